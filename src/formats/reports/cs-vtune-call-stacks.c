#include "formats/reports/cs-vtune-layouts.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* Chains may differ from their function by this much, beyond the rounding of their digits. */
#define TOLERANCE 1e-3

static CsNode
add_function (const CsVtuneRows *rows, guint row, CsNode parent, CsBuilder *builder)
{
  const CsFunctionInfo function = cs_vtune_rows_get_function (rows, row);

  return cs_builder_add_function (builder, parent, &function, FALSE);
}

/* Adds the chain that begins at @row, innermost caller first, and moves past it. */
static CsNode
add_chain (const CsVtuneRows *rows, guint function, guint *row, CsBuilder *builder)
{
  const guint first = (*row)++;
  CsNode node = CS_ROOT_ROW;

  while (cs_vtune_rows_is_caller (rows, *row) && !cs_vtune_rows_has_cost (rows, *row))
    (*row)++;
  for (guint caller = *row; caller-- > first;)
    node = add_function (rows, caller, node, builder);
  return add_function (rows, function, node, builder);
}

/* What the chains of one function hold of a metric. */
typedef struct
{
  double cost;
  double rounding;
  CsNode last_costly;
} Chains;

/* A function's own row has all its cost, and the first row of each chain has that chain's part. */
static gboolean
add_callers (CsVtuneRows *rows, guint function, guint *row, CsBuilder *builder, GError **error)
{
  const CsGrid *grid = cs_vtune_rows_get_grid (rows);
  const guint n_metrics = cs_vtune_rows_get_n_metrics (rows);
  g_autofree Chains *chains = g_new0 (Chains, n_metrics);

  for (;;)
    {
      guint first;
      CsNode node;

      while (*row < grid->rows->len && cs_vtune_rows_is_blank (rows, *row))
        (*row)++;
      if (!cs_vtune_rows_is_caller (rows, *row))
        break;

      first = *row;
      node = add_chain (rows, function, row, builder);
      for (guint i = 0; i < n_metrics; i++)
        {
          const CsVtuneMetric *metric = cs_vtune_rows_get_metric (rows, i);
          const double cost = cs_vtune_rows_get_cost (rows, first, i);

          if (cost == 0)
            continue;

          cs_builder_add_value (builder, node, metric->target, cost);
          chains[i].cost += cost;
          chains[i].last_costly = node;
          if (g_str_has_suffix (cs_grid_get_cell (grid, first, metric->column), "s")
              || g_str_has_suffix (cs_grid_get_cell (grid, first, metric->column), "B"))
            chains[i].rounding += cs_vtune_rows_get_rounding (rows, first, metric->column)
                                  + cs_vtune_rows_get_rounding (rows, function, metric->column);
        }
    }

  for (guint i = 0; i < n_metrics; i++)
    {
      const double rest =
        cs_value_add (cs_vtune_rows_get_cost (rows, function, i), -chains[i].cost);
      const gboolean is_rounding =
        chains[i].cost > 0
        && fabs (rest) <= fmax (TOLERANCE * chains[i].cost, (1 + TOLERANCE) * chains[i].rounding);

      if (rest < 0 && chains[i].cost > 0 && !is_rounding)
        return cs_fail (error, CS_ERROR_DAMAGED,
                        _ ("the callers of the function on line %u add up to more than its cost"),
                        cs_grid_get_row (grid, function)->line);
      if (rest != 0)
        cs_builder_add_value (builder,
                              is_rounding ? chains[i].last_costly
                                          : add_function (rows, function, CS_ROOT_ROW, builder),
                              cs_vtune_rows_get_metric (rows, i)->target, rest);
    }
  return TRUE;
}

gboolean
cs_vtune_add_call_stacks (CsVtuneRows *rows, CsBuilder *builder, GError **error)
{
  const CsGrid *grid = cs_vtune_rows_get_grid (rows);

  for (guint row = 0; row < grid->rows->len;)
    {
      const guint function = row++;

      if (cs_vtune_rows_is_caller (rows, function))
        return cs_fail (error, CS_ERROR_DAMAGED,
                        _ ("line %u has a caller, but no function above it"),
                        cs_grid_get_row (grid, function)->line);
      if (!cs_vtune_rows_is_blank (rows, function) && !cs_vtune_rows_is_total (rows, function)
          && !add_callers (rows, function, &row, builder, error))
        return FALSE;
    }
  return TRUE;
}
