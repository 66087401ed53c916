#include "formats/cs-hpcrun-trace.h"

void
cs_hpcrun_trace_move_to_functions (const CsTree *tree, GArray *rows)
{
  g_autofree CsRow *functions = g_new (CsRow, tree->n_rows);

  for (CsRow row = 0; row < tree->n_rows; row++)
    {
      const CsKind kind = tree->kind[row];
      const gboolean is_inside_function =
        cs_kind_is_statement (kind) || kind == CS_KIND_INLINED || kind == CS_KIND_INLINED_REGION;

      functions[row] =
        is_inside_function && tree->parent[row] != CS_ROOT_ROW ? functions[tree->parent[row]] : row;
    }

  for (guint i = 0; i < rows->len; i++)
    if (g_array_index (rows, CsRow, i) < tree->n_rows)
      g_array_index (rows, CsRow, i) = functions[g_array_index (rows, CsRow, i)];
}
