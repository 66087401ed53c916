#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* The contexts that make up a row's cost, ranked by cost. */
typedef struct
{
  CsView *view;   /* the top-down view that they are rows of */
  GArray *rows;   /* of CsRow: the costliest first, and undefined costs last */
  guint n_nested; /* how many more contexts are nested inside those, through recursion */
} CsRankedContexts;

/* Reads values, so call it in a worker thread. Without a @metric, the contexts are in stored
 * order. */
CsRankedContexts *cs_ranked_contexts_new (const CsView *view,
                                          CsRow row,
                                          const CsMetric *metric,
                                          CsProgress *progress,
                                          GError **error);
void cs_ranked_contexts_free (CsRankedContexts *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRankedContexts, cs_ranked_contexts_free)

G_END_DECLS
