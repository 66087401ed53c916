#include "analysis/series/cs-series-tree.h"

#include <glib/gi18n.h>

#include "analysis/compare/cs-alignment.h"
#include "analysis/compare/cs-matching.h"
#include "analysis/compare/cs-merged-run.h"
#include "analysis/cs-source-file.h"
#include "model/cs-error.h"
#include "model/cs-formula-parser.h"

typedef struct
{
  const CsSeriesTree *tree;
  CsCost cost;
  double growth;
} Operands;

static guint32
count_rows (const CsExperiment *experiment)
{
  return cs_experiment_get_tree (experiment)->n_rows;
}

static CsRow *
list_rows (const CsExperiment *experiment)
{
  CsRow *rows = g_new (CsRow, count_rows (experiment));

  for (CsRow row = 0; row < count_rows (experiment); row++)
    rows[row] = row;
  return rows;
}

/* Matches one run after another against the tree so far. @maps gets the rows of each in it. */
static CsTree *
match_runs (const GPtrArray *runs, GPtrArray *maps, CsProgress *progress, GError **error)
{
  g_autoptr (CsTree) tree = cs_tree_ref (cs_experiment_get_tree (runs->pdata[0]));

  g_ptr_array_add (maps, list_rows (runs->pdata[0]));
  for (guint i = 1; i < runs->len; i++)
    {
      g_autoptr (CsExperiment) merged = cs_experiment_new_derived (runs->pdata[0], tree, NULL);
      g_autoptr (CsMatching) matching =
        cs_matching_new (merged, runs->pdata[i], FALSE, progress, error);

      if (matching == NULL)
        return NULL;

      g_ptr_array_add (maps, list_rows (runs->pdata[i]));
      for (guint run = 0; run <= i; run++)
        {
          CsRow *rows = maps->pdata[run];

          for (CsRow row = 0; row < count_rows (runs->pdata[run]); row++)
            rows[row] = matching->rows[run == i ? CS_SIDE_DEV : CS_SIDE_REF][rows[row]];
        }
      cs_tree_unref (tree);
      tree = cs_tree_ref (matching->tree);
    }
  return g_steal_pointer (&tree);
}

/* Gives the last of the runs. */
static CsMergedRun *
merge_runs (const CsSeries *series,
            const GPtrArray *runs,
            const GPtrArray *maps,
            const CsTree *tree)
{
  CsMergedRun *last = NULL;

  for (guint i = 0; i < runs->len; i++)
    {
      const CsSeriesRun *run = &g_array_index (series->runs, CsSeriesRun, i);
      g_autoptr (CsMergedRun) previous = last;
      CsMergedRunInfo info = {
        runs->pdata[i],
        i,
        .factor = run->factor,
        .sum_factor = run->factor,
        .rows = g_steal_pointer (&maps->pdata[i]),
        .n_own_rows = count_rows (runs->pdata[i]),
        .n_rows = tree->n_rows,
      };

      for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
        {
          const CsMetric *sum = cs_experiment_find_sum (info.experiment, run->metric, cost);

          info.inputs[cost] = sum != NULL
                                ? cs_formula_get_plain_input (cs_metric_get_info (sum)->formula)
                                : CS_NO_INPUT;
        }
      last = cs_merged_run_new (&info, previous);
    }
  return last;
}

/* $n is an input, {first} and {last} are points, and {growth} is the ideal one between them. */
static CsFormula *
resolve (char sigil, const char *name, gpointer user_data, GError **error)
{
  const Operands *operands = user_data;
  const GPtrArray *points = operands->tree->points[operands->cost];

  if (sigil == '$')
    return cs_formula_new_input (g_ascii_strtoull (name, NULL, 10));
  if (g_str_equal (name, "growth"))
    return cs_formula_new_constant (operands->growth);
  return cs_formula_ref (
    cs_metric_get_info (points->pdata[g_str_equal (name, "first") ? 0 : points->len - 1])->formula);
}

static CsMetric *
add_metric (const Operands *operands, CsMetricInfo info, const char *text)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (operands->tree->experiment);
  g_autoptr (CsFormula) formula = cs_formula_parse (text, resolve, (gpointer) operands, NULL, NULL);
  g_autofree char *name = g_strconcat (info.quantity, cs_cost_get_suffix (operands->cost), NULL);

  info.number = metrics->len;
  info.name = name;
  info.cost = operands->cost;
  info.statistic = info.is_additive ? CS_STATISTIC_SUM : CS_STATISTIC_OTHER;
  info.formula = formula;
  cs_experiment_add_metric (operands->tree->experiment, &info);
  return metrics->pdata[metrics->len - 1];
}

static char *
dup_mean (const CsPoint *point, CsCost cost)
{
  GString *text = g_string_new ("(");

  for (guint i = 0; i < point->runs->len; i++)
    g_string_append_printf (text, "%s$%u", i > 0 ? " + " : "",
                            cs_get_merged_input (g_array_index (point->runs, guint, i), cost));
  g_string_append_printf (text, point->runs->len > 1 ? ") / %u" : ")", point->runs->len);
  return g_string_free (text, FALSE);
}

static void
add_metrics (CsSeriesTree *self,
             const CsSeries *series,
             const char *const *titles,
             CsUnit unit,
             CsCost cost)
{
  const Operands operands = { self, cost,
                              cs_series_get_point (series, series->points->len - 1)->growth };

  /* The last comes first, to be the metric of the flame graph and the source. */
  for (guint i = series->points->len; i-- > 0;)
    {
      g_autofree char *quantity = g_strdup_printf ("point %u", i + 1);
      g_autofree char *mean = dup_mean (cs_series_get_point (series, i), cost);

      g_ptr_array_insert (
        self->points[cost], 0,
        add_metric (&operands,
                    (CsMetricInfo){ .quantity = quantity,
                                    .alias = titles[i],
                                    .unit = unit,
                                    .is_additive = TRUE,
                                    .description =
                                      _ ("The sum over all threads, averaged over repeated runs") },
                    mean));
    }

  if (series->scaling != CS_SCALING_NONE)
    self->loss[cost] = add_metric (
      &operands,
      (CsMetricInfo){ .quantity = "loss",
                      .alias = _ ("Scaling loss"),
                      .unit = CS_UNIT_PERCENT,
                      .is_signed = TRUE,
                      .description = _ ("The percentage of the last run that is lost to scaling "
                                        "here, compared with the first run") },
      "100 * ({last} - {growth} * {first}) / total({last})");
  else
    self->loss[cost] = add_metric (
      &operands,
      (CsMetricInfo){ .quantity = "diff",
                      .alias = _ ("Difference"),
                      .unit = unit,
                      .is_signed = TRUE,
                      .description = _ ("How much the cost grew from the first run to the last") },
      "{last} - {first}");
  self->leading[cost] = series->scaling != CS_SCALING_NONE
                          ? self->loss[cost]
                          : add_metric (&operands,
                                        (CsMetricInfo){ .quantity = "change",
                                                        .alias = _ ("Size of the change"),
                                                        .unit = unit,
                                                        .visibility = CS_VISIBILITY_INTERNAL },
                                        "abs({last} - {first})");
  self->weight[cost] =
    add_metric (&operands,
                (CsMetricInfo){
                  .quantity = "weight", .visibility = CS_VISIBILITY_INTERNAL, .is_additive = TRUE },
                "max(if({first}, {first} / total({first})), if({last}, {last} / total({last})))");

  for (guint i = 0; i < series->runs->len; i++)
    {
      g_autofree char *quantity = g_strdup_printf ("run %u", i + 1);
      g_autofree char *input = g_strdup_printf ("$%u", cs_get_merged_input (i, cost));

      g_ptr_array_add (self->runs[cost],
                       add_metric (&operands,
                                   (CsMetricInfo){ .quantity = quantity,
                                                   .unit = unit,
                                                   .is_additive = TRUE,

                                                   .visibility = CS_VISIBILITY_INTERNAL },
                                   input));
    }
}

static gboolean
describe (const GPtrArray *runs, CsExperimentInfo *info, GError **error)
{
  *info = *cs_experiment_get_info (runs->pdata[0]);
  info->format = _ ("Series");
  info->n_threads = 0;
  info->has_trace = info->has_all_sums = FALSE;
  for (guint i = 1; i < runs->len; i++)
    {
      const CsExperimentInfo *other = cs_experiment_get_info (runs->pdata[i]);

      if (!other->is_flat != !info->is_flat)
        return cs_fail (error, CS_ERROR_MISSING,
                        _ ("Only some runs have call paths; “callscope-cli study --by function” "
                           "compares their functions."));
      info->precision.tolerance = MAX (info->precision.tolerance, other->precision.tolerance);
      info->precision.may_be_pruned |= other->precision.may_be_pruned;
    }
  return TRUE;
}

CsSeriesTree *
cs_series_tree_new (const CsSeries *series,
                    const GPtrArray *experiments,
                    const char *const *titles,
                    CsProgress *progress,
                    GError **error)
{
  const CsSeriesRun *first = &g_array_index (series->runs, CsSeriesRun, 0);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) maps = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (CsTree) tree = NULL;
  CsExperimentInfo info;
  g_autoptr (CsMergedRun) last = NULL;
  CsSeriesTree *self;

  for (guint i = 0; i < experiments->len; i++)
    g_ptr_array_add (runs, g_object_ref (experiments->pdata[i]));
  if (!describe (experiments, &info, error)
      || !cs_align_trees ((CsExperiment **) runs->pdata, runs->len, progress, error))
    return NULL;

  tree = match_runs (runs, maps, progress, error);
  if (tree == NULL)
    return NULL;

  last = merge_runs (series, runs, maps, tree);
  self = g_new (CsSeriesTree, 1);
  *self = (CsSeriesTree){ cs_experiment_new (&info, tree, CS_SUMMARY_SOURCE (last)),
                          { g_ptr_array_new (), g_ptr_array_new () },
                          { g_ptr_array_new (), g_ptr_array_new () } };
  cs_experiment_set_threads_missing (self->experiment, _ ("No run has per-thread values."));
  for (guint i = 0; i < runs->len; i++)
    for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
      cs_experiment_add_input (self->experiment, &(CsInputInfo){ cost, TRUE },
                               g_array_index (series->runs, CsSeriesRun, i).figures.total);
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    add_metrics (self, series, titles, cs_metric_get_info (first->metric)->unit, cost);
  cs_source_share (runs->pdata[0], self->experiment);
  cs_merged_runs_add_threads (last, self->experiment);
  return self;
}

void
cs_series_tree_free (CsSeriesTree *self)
{
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    {
      g_ptr_array_unref (self->runs[cost]);
      g_ptr_array_unref (self->points[cost]);
    }
  g_object_unref (self->experiment);
  g_free (self);
}
