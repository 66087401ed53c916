#pragma once

#include "analysis/compare/cs-pairing.h"

G_BEGIN_DECLS

/* One tree with the rows of two runs. Rows are matched by identity, never by cost, and each row of
 * a run maps to exactly one merged row. Duplicates, such as two calls of a function from one line,
 * cannot be told apart, and so share a row. It is immutable. */
typedef struct
{
  CsTree *tree;
  GArray *side_rows[CS_N_SIDES]; /* of CsRow, by merged row: the first duplicate, or CS_NO_ROW */
  CsRow *rows[CS_N_SIDES];       /* the merged row, by row of that run */
} CsMatching;

/* With @is_root_only, only the roots are matched. */
CsMatching *cs_matching_new (const CsExperiment *ref_run,
                             const CsExperiment *dev_run,
                             gboolean is_root_only,
                             CsProgress *progress,
                             GError **error);
void cs_matching_free (CsMatching *self);

static inline CsRow
cs_matching_get_side_row (const CsMatching *self, CsSide side, CsRow row)
{
  return g_array_index (self->side_rows[side], CsRow, row);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMatching, cs_matching_free)

G_END_DECLS
