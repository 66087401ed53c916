#pragma once

#include "analysis/cs-glob.h"
#include "model/cs-metric.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

/* Rows of a top-down tree that count as one. The exclusive cost of the set is that of all its
 * members; the inclusive cost is that of the outermost ones, so recursion counts once. */
typedef struct _CsContextSet CsContextSet;

CsContextSet *cs_context_set_new (void);

/* From ascending rows, and the outermost of them. */
CsContextSet *cs_context_set_new_from_rows (const CsRow *all,
                                            guint n_all,
                                            const CsRow *outermost,
                                            guint n_outermost);

/* Every frame whose name matches. */
CsContextSet *cs_context_set_new_for_functions (const CsTree *tree, const CsGlob *glob);

CsContextSet *cs_context_set_ref (CsContextSet *self);
void cs_context_set_unref (CsContextSet *self);

/* Rows must be added in ascending order, to a set that began empty and is not yet shared. */
void cs_context_set_add (CsContextSet *self, const CsTree *tree, CsRow row);

gboolean cs_context_set_contains (const CsContextSet *self, CsRow row);

/* The array of CsRow whose values add up to the set's @cost. */
const GArray *cs_context_set_get_rows (const CsContextSet *self, CsCost cost);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsContextSet, cs_context_set_unref)

G_END_DECLS
