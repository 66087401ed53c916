#pragma once

#include "analysis/views/cs-noise.h"

G_BEGIN_DECLS

/* Sibling rows of a view taken as one, such as those too small to list. Like any row, it has the
 * self cost of all their contexts and the inclusive cost of the outermost. It is immutable. */
typedef struct _CsFold CsFold;

/* @rows is an array of CsRow, and not empty. */
CsFold *cs_fold_new (CsView *view, const GArray *rows);

/* All the rows between @head and the end of its @chain. Its self cost is what the end lacks. */
CsFold *cs_fold_new_for_chain (CsView *view, CsRow head, const CsChain *chain);

CsFold *cs_fold_ref (CsFold *self);
void cs_fold_unref (CsFold *self);

guint cs_fold_get_n_rows (const CsFold *self);
const CsView *cs_fold_get_view (const CsFold *self);

/* NULL for a fold of siblings. */
const CsChain *cs_fold_get_chain (const CsFold *self);

/* Whether any of the view's sums is other than zero. */
gboolean cs_fold_has_cost (const CsFold *self);

/* As for a row of the view, but figures of spread are undefined. */
double cs_fold_get_value (const CsFold *self, const CsMetric *metric);
double cs_fold_get_share (const CsFold *self, const CsMetric *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFold, cs_fold_unref)

G_END_DECLS
