#include "formats/building/cs-column-info.h"

#include "model/cs-compare.h"

static CsFormula *
new_call (const char *name, CsFormula *first, CsFormula *second)
{
  g_autoptr (GPtrArray) operands = cs_formula_array_new ();

  g_ptr_array_add (operands, first);
  g_ptr_array_add (operands, second);
  return cs_formula_new_call (name, operands, NULL);
}

static CsFormula *
new_formula (const CsColumnInfo *column, guint position, CsCost cost)
{
  if (column->factor == 0)
    return cs_formula_new_input (cs_column_get_input (position, cost));
  return new_call ("/",
                   new_call ("*", cs_formula_new_constant (column->factor),
                             cs_formula_new_input (cs_column_get_input (column->numerator, cost))),
                   cs_formula_new_input (cs_column_get_input (
                     column->denominator, column->is_per_call ? CS_COST_EXCLUSIVE : cost)));
}

static void
add_metric (CsExperiment *experiment, const CsColumnInfo *column, guint position, CsCost cost)
{
  g_autofree char *name = g_strconcat (column->name, cs_cost_get_suffix (cost), NULL);
  g_autoptr (CsFormula) formula = new_formula (column, position, cost);
  CsMetricInfo info = {
    .number = cs_column_get_input (position, cost),
    .name = name,
    .quantity = column->name,
    .alias = column->alias,
    .part_of = column->part_of,
    .description = column->description,
    .cost = cost,
    .statistic = column->is_additive ? CS_STATISTIC_SUM : CS_STATISTIC_OTHER,
    .visibility = column->is_hidden ? CS_VISIBILITY_HIDDEN : CS_VISIBILITY_SHOWN,
    .unit = column->unit,
    .formula = formula,
    .is_additive = column->is_additive,
    .is_stand_in =
      cost == CS_COST_INCLUSIVE
        ? column->lacks_callees
        : column->has_cost[CS_COST_INCLUSIVE] && cs_experiment_get_info (experiment)->has_no_total,
  };

  /* Filters need both costs of a sum, even one that the report does not tell. */
  if (!column->has_cost[cost] || info.is_stand_in)
    info.visibility = CS_VISIBILITY_INTERNAL;
  if (column->has_cost[cost] || column->is_additive)
    cs_experiment_add_metric (experiment, &info);
}

static gboolean
is_ratio_of_shares (const CsColumnInfo *all, guint position)
{
  return all[position].factor != 0
         && (all[all[position].numerator].unit == CS_UNIT_PERCENT
             || all[all[position].denominator].unit == CS_UNIT_PERCENT);
}

static int
compare_orders (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const CsColumnInfo *all = user_data;

  return CS_COMPARE (all[*(const guint *) a].order, all[*(const guint *) b].order);
}

void
cs_experiment_add_columns (CsExperiment *self, const GArray *columns, const double *totals)
{
  const CsColumnInfo *all = (gconstpointer) columns->data;
  g_autoptr (GArray) listed = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < columns->len; i++)
    {
      for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
        cs_experiment_add_input (self, &(CsInputInfo){ cost, all[i].is_additive }, totals[i]);
      if (!is_ratio_of_shares (all, i))
        g_array_append_val (listed, i);
    }

  g_array_sort_with_data (listed, compare_orders, columns->data);
  for (guint i = 0; i < listed->len; i++)
    for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
      add_metric (self, &all[g_array_index (listed, guint, i)], g_array_index (listed, guint, i),
                  cost);
}
