#include "formats/cube/cs-cube-costs.h"

#include <string.h>

#include "model/cs-column.h"

void
cs_cube_derive_costs (const CsTree *tree,
                      const CsCubeRows *rows,
                      const double *stored,
                      CsCost cost,
                      double *costs)
{
  const gboolean is_inclusive = cs_cube_rows_are_inclusive (rows);
  double total = 0;

  memcpy (costs, stored, tree->n_rows * sizeof *costs);
  for (CsRow row = 1; row < tree->n_rows; row = is_inclusive ? tree->end[row] : row + 1)
    total += stored[row];

  if (!is_inclusive && cost == CS_COST_INCLUSIVE)
    for (CsRow row = tree->n_rows - 1; row > CS_ROOT_ROW; row--)
      costs[tree->parent[row]] += costs[row];
  else if (is_inclusive && cost == CS_COST_EXCLUSIVE)
    for (CsRow row = 1; row < tree->n_rows; row++)
      {
        double below = 0;

        for (CsRow child = row + 1; child < tree->end[row]; child = tree->end[child])
          below += stored[child];
        costs[row] = cs_cube_rows_are_whole_numbers (rows) ? stored[row] - below
                                                           : cs_value_add (stored[row], -below);
      }
  costs[CS_ROOT_ROW] = total;
}

gint32 *
cs_cube_weigh_contexts (const CsTree *tree,
                        const CsCubeRows *rows,
                        const GArray *requested,
                        CsCost cost)
{
  gint32 *weights = g_new0 (gint32, tree->n_rows);

  for (guint i = 0; i < requested->len; i++)
    weights[g_array_index (requested, CsRow, i)]++;

  /* First those of the self costs. Both costs of the root are the total. */
  for (CsRow row = 1; row < tree->n_rows; row++)
    weights[row] += weights[cost == CS_COST_INCLUSIVE ? tree->parent[row] : CS_ROOT_ROW];

  for (CsRow row = tree->n_rows - 1; cs_cube_rows_are_inclusive (rows) && row > CS_ROOT_ROW; row--)
    weights[row] -= tree->parent[row] != CS_ROOT_ROW ? weights[tree->parent[row]] : 0;
  return weights;
}
