#pragma once

#include "analysis/cs-view.h"
#include "app/tree/cs-row-item.h"

G_BEGIN_DECLS

/* A GListModel of CsRowItem: the contexts whose costs make up a row's, the costliest first. */
#define CS_TYPE_CONTEXT_RANKING (cs_context_ranking_get_type ())
G_DECLARE_FINAL_TYPE (CsContextRanking, cs_context_ranking, CS, CONTEXT_RANKING, GObject)

/* Reads values, so it belongs in a worker thread. Without a @metric they are in stored order. */
CsContextRanking *cs_context_ranking_new (const CsView *view,
                                          CsRow row,
                                          const CsMetric *metric,
                                          CsProgress *progress,
                                          GError **error);

/* The top-down view that the contexts are rows of. */
const CsView *cs_context_ranking_get_view (const CsContextRanking *self);

/* How many more there are inside the listed ones, through recursion. */
guint cs_context_ranking_count_nested (const CsContextRanking *self);

/* A context and its nearest callers, @length in all: "exp ← torch_flux ← …". */
char *cs_context_ranking_dup_path (const CsContextRanking *self,
                                   CsRow context,
                                   guint length,
                                   const char *separator);

G_END_DECLS
