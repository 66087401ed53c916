#pragma once

#include "analysis/cs-glob.h"
#include "model/cs-metric.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

/* Rows of a top-down tree that count as one. The exclusive cost of the set is that of all its
 * members; the inclusive cost is that of the outermost ones, so recursion counts once. It is
 * immutable. */
typedef struct _CsContextSet CsContextSet;

/* @rows must ascend. */
CsContextSet *cs_context_set_new (const CsTree *tree, const CsRow *rows, guint n_rows);

/* Every frame whose name matches. */
CsContextSet *cs_context_set_new_for_functions (const CsTree *tree, const CsGlob *glob);

/* The members of all of an array of CsContextSet. */
CsContextSet *cs_context_set_new_union (const CsTree *tree, const GPtrArray *sets);

CsContextSet *cs_context_set_ref (CsContextSet *self);
void cs_context_set_unref (CsContextSet *self);

gboolean cs_context_set_contains (const CsContextSet *self, CsRow row);

/* The ascending array of CsRow whose values add up to the set's @cost. */
const GArray *cs_context_set_get_rows (const CsContextSet *self, CsCost cost);

/* The set's @cost, given that cost for each row of the tree. */
double cs_context_set_add_up (const CsContextSet *self, CsCost cost, const double *values);

/* Gives an array of @n_groups CsContextSet. Each of the ascending @rows joins the set that its
 * entry in @groups names, counted from 1, or none for 0. NULL @rows stands for all rows of the
 * tree. */
GPtrArray *
cs_group_contexts (const CsTree *tree, const GArray *rows, const guint32 *groups, guint n_groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsContextSet, cs_context_set_unref)

G_END_DECLS
