#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* The functions whose names contain some text, anywhere in the run. */
typedef struct
{
  char *text;
  GHashTable *names; /* the tree's own strings */

  /* The share of the total that has a match on its call stack. In a flat view, the matches' own
   * share. */
  double share;
} CsFlameSearch;

/* Case is ignored, and * and ? are wildcards. @metric gives the widths in @view. It reads values,
 * so call it in a worker thread. */
CsFlameSearch *cs_flame_search_new (const CsView *view,
                                    CsMetric *metric,
                                    const char *text,
                                    CsProgress *progress,
                                    GError **error);
void cs_flame_search_free (CsFlameSearch *self);

gboolean cs_flame_search_matches (const CsFlameSearch *self, const CsScope *scope);

G_END_DECLS
