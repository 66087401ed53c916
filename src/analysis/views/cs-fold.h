#pragma once

#include "analysis/views/cs-noise.h"

G_BEGIN_DECLS

/* Sibling rows of a view combined into one, such as those too small to list. Like any row, it has
 * the self cost of all their contexts and the inclusive cost of the outermost ones. It is
 * immutable. */
typedef struct _CsFold CsFold;

/* @rows is an array of CsRow, and not empty. */
CsFold *cs_fold_new (CsView *view, const GArray *rows);

/* A fold of the rows between @head and the end of its @chain. Its self cost is the cost that does
 * not reach the end. */
CsFold *cs_fold_new_for_chain (CsView *view, CsRow head, const CsChain *chain);

CsFold *cs_fold_ref (CsFold *self);
void cs_fold_unref (CsFold *self);

guint cs_fold_get_n_rows (const CsFold *self);
const CsView *cs_fold_get_view (const CsFold *self);

/* The fold's chain, or NULL for a fold of siblings. */
const CsChain *cs_fold_get_chain (const CsFold *self);

/* Whether any of the view's sums is not zero in the fold. */
gboolean cs_fold_has_cost (const CsFold *self);

/* The fold's value, as for a row of the view. Figures of spread are undefined. */
double cs_fold_get_value (const CsFold *self, const CsMetric *metric);
double cs_fold_get_share (const CsFold *self, const CsMetric *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFold, cs_fold_unref)

G_END_DECLS
