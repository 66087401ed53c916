#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* The functions whose names contain some text, anywhere in the run. */
typedef struct
{
  char *text;
  GHashTable *names; /* the tree's own strings */

  /* Of the total: the cost with a match on its call stack, or in a flat view the matches' own. */
  double share;
} CsFlameSearch;

/* Case is ignored, and * and ? are wildcards. @metric is the one that gives the widths in @view.
 * It reads values, so it belongs in a worker thread. */
CsFlameSearch *cs_flame_search_new (const CsView *view,
                                    CsMetric *metric,
                                    const char *text,
                                    CsProgress *progress,
                                    GError **error);
void cs_flame_search_free (CsFlameSearch *self);

gboolean cs_flame_search_matches (const CsFlameSearch *self, const CsScope *scope);

G_END_DECLS
