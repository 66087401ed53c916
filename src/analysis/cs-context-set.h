#pragma once

#include "analysis/cs-glob.h"
#include "model/cs-metric.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

/* A set of rows of a top-down tree that count as one. Its exclusive cost is the sum over all
 * members. Its inclusive cost is the sum over the outermost members, so recursion counts once. It
 * is immutable. */
typedef struct _CsContextSet CsContextSet;

/* @rows must be in ascending order. */
CsContextSet *cs_context_set_new (const CsTree *tree, const CsRow *rows, guint n_rows);

/* The set of all frames whose name matches @glob. */
CsContextSet *cs_context_set_new_for_functions (const CsTree *tree, const CsGlob *glob);

/* The union of an array of CsContextSet. */
CsContextSet *cs_context_set_new_union (const CsTree *tree, const GPtrArray *sets);

CsContextSet *cs_context_set_ref (CsContextSet *self);
void cs_context_set_unref (CsContextSet *self);

gboolean cs_context_set_contains (const CsContextSet *self, CsRow row);

/* The ascending array of CsRow whose values add up to the set's @cost. */
const GArray *cs_context_set_get_rows (const CsContextSet *self, CsCost cost);

/* The set's @cost. @values has that cost for each row of the tree. */
double cs_context_set_add_up (const CsContextSet *self, CsCost cost, const double *values);

/* Splits the ascending @rows into an array of @n_groups CsContextSet. Each row joins the set
 * numbered by its entry in @groups, counted from 1, or none for 0. NULL @rows means all rows of the
 * tree. */
GPtrArray *
cs_group_contexts (const CsTree *tree, const GArray *rows, const guint32 *groups, guint n_groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsContextSet, cs_context_set_unref)

G_END_DECLS
