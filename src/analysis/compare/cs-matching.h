#pragma once

#include "analysis/compare/cs-pairing.h"

G_BEGIN_DECLS

/* One tree with the rows of two runs. Rows are matched by what they are, never by their cost, and
 * each row of a run is in exactly one of these. Twins, such as two calls of a function from one
 * line, cannot be told apart, and so share a row. It is immutable. */
typedef struct
{
  CsTree *tree;
  GArray *side_rows[CS_N_SIDES]; /* of CsRow, by row here: the first duplicate, or CS_NO_ROW */
  CsRow *rows[CS_N_SIDES];       /* by row of that run */
} CsMatching;

/* With @is_root_only, it stops at the root. */
CsMatching *cs_matching_new (const CsExperiment *ref_run,
                             const CsExperiment *dev_run,
                             gboolean is_root_only,
                             CsProgress *progress,
                             GError **error);
CsMatching *cs_matching_ref (CsMatching *self);
void cs_matching_unref (CsMatching *self);

static inline CsRow
cs_matching_get_side_row (const CsMatching *self, CsSide side, CsRow row)
{
  return g_array_index (self->side_rows[side], CsRow, row);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMatching, cs_matching_unref)

G_END_DECLS
