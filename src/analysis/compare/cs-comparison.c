#include "analysis/compare/cs-comparison.h"

#include <glib/gi18n.h>

#include "analysis/compare/cs-alignment.h"
#include "analysis/compare/cs-matching.h"
#include "analysis/compare/cs-merged-run.h"
#include "analysis/cs-openmp.h"
#include "analysis/cs-source-file.h"
#include "analysis/cs-waiting.h"
#include "analysis/groups/cs-efficiency.h"
#include "analysis/spread/cs-view-spread.h"
#include "model/cs-error.h"
#include "model/cs-formula-parser.h"

struct _CsComparison
{
  GObject parent_instance;

  CsPairing pairing;
  char *labels[CS_N_SIDES];
  CsMatching *matching;
  CsExperiment *experiment;
  CsMetric *metrics[CS_N_COMPARED][2];
  CsSpread spreads[CS_N_SIDES];
  CsGrouping groupings[CS_N_SIDES];
  double lost_work[CS_N_SIDES];

  /* Only where figures of spread are compared. What views read, and the columns that
   * take the place of the sums. */
  GPtrArray *figures;
  CsMetric *figure_columns[CS_N_COMPARED][2];
};

G_DEFINE_FINAL_TYPE (CsComparison, cs_comparison, G_TYPE_OBJECT)

/* {ref} and {dev} are the two costs, and {p} and {q} the units that each is divided by. */
static const struct
{
  const char *name;
  const char *title;
  const char *formula;
  const char *description;
} columns[] = {
  [CS_COMPARED_REF] = { "ref", N_ ("Ref"), "{ref}", N_ ("The cost in the reference run") },
  [CS_COMPARED_DEV] = { "dev", N_ ("Dev"), "{dev}", N_ ("The cost in the other run") },
  [CS_COMPARED_DIFF] = { "diff", N_ ("Difference"), "{dev} - {ref}",
                         N_ ("How much the cost grew") },
  [CS_COMPARED_PERCENT] = { "percent", N_ ("Change"), "100 * (({dev} - {ref}) / {ref})",
                            N_ ("The growth as a percentage of the reference") },
  [CS_COMPARED_LOSS] = { "loss", N_ ("Scaling loss"),
                         "100 * ({dev} / {q} - {ref} / {p}) / (total({dev}) / {q})",
                         N_ ("The percentage of the larger run that is lost to scaling here") },
  [CS_COMPARED_CHANGE] = { "change", N_ ("Size of the change"), "abs({dev} - {ref})" },
  [CS_COMPARED_WEIGHT] = { "weight", N_ ("Larger share"),
                           "max(if({ref}, {ref} / total({ref})), if({dev}, {dev} / "
                           "total({dev})))" },
};

static void
cs_comparison_finalize (GObject *object)
{
  CsComparison *self = CS_COMPARISON (object);

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_clear_object (&self->pairing.experiments[side]);
      g_clear_object (&self->pairing.selections[side]);
      g_free (self->labels[side]);
    }
  g_clear_pointer (&self->matching, cs_matching_free);
  g_clear_object (&self->experiment);
  g_ptr_array_unref (self->figures);

  G_OBJECT_CLASS (cs_comparison_parent_class)->finalize (object);
}

static void
cs_comparison_class_init (CsComparisonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_comparison_finalize;
}

static void
cs_comparison_init (CsComparison *self)
{
  self->figures = g_ptr_array_new_with_free_func (g_object_unref);
}

typedef struct
{
  const CsPairing *pairing;
  CsCost cost;
  gboolean is_figure;
} Operands;

static CsFormula *
resolve (char sigil, const char *name, gpointer user_data, GError **error)
{
  const Operands *operands = user_data;
  const CsSide side =
    g_str_equal (name, "ref") || g_str_equal (name, "p") ? CS_SIDE_REF : CS_SIDE_DEV;

  if (name[1] != '\0')
    return cs_formula_new_input (cs_get_merged_input (side, operands->cost)
                                 + (operands->is_figure ? CS_FIRST_FIGURE_INPUT : 0));
  return cs_formula_new_constant (
    operands->pairing->scaling == CS_SCALING_WEAK ? operands->pairing->units[side] : 1);
}

/* A caller without an inclusive cost is not small, so its weight is undefined instead of 0. */
static const char *
get_formula (const CsComparison *self, CsCompared column, CsCost cost)
{
  if (column == CS_COMPARED_WEIGHT && cost == CS_COST_INCLUSIVE
      && (cs_experiment_get_info (self->pairing.experiments[CS_SIDE_REF])->lacks_calls
          || cs_experiment_get_info (self->pairing.experiments[CS_SIDE_DEV])->lacks_calls))
    return "max({ref} / total({ref}), {dev} / total({dev}))";
  return columns[column].formula;
}

static gboolean
has_figure (const CsComparison *self, CsCompared column)
{
  return self->pairing.figure != CS_FIGURE_NONE && column != CS_COMPARED_LOSS
         && column != CS_COMPARED_WEIGHT;
}

static CsMetric *
add_metric (const CsComparison *self, CsCompared column, CsCost cost, gboolean is_figure)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (self->experiment);
  g_autoptr (CsFormula) formula =
    cs_formula_parse (get_formula (self, column, cost), resolve,
                      &(Operands){ &self->pairing, cost, is_figure }, NULL, NULL);
  const gboolean is_side = column == CS_COMPARED_REF || column == CS_COMPARED_DEV;
  const gboolean gives_way = !is_figure && has_figure (self, column);
  g_autofree char *quantity = g_strconcat (columns[column].name, gives_way ? " sum" : "", NULL);
  g_autofree char *name =
    g_strconcat (quantity, cost != self->pairing.cost ? cs_cost_get_suffix (cost) : "", NULL);
  CsMetricInfo info = {
    .number = 2 * (column + (gives_way ? CS_N_COMPARED : 0)) + cost,
    .name = name,
    .quantity = quantity,
    .alias = is_side ? self->labels[column] : _ (columns[column].title),
    .description = columns[column].description != NULL ? _ (columns[column].description) : NULL,
    .cost = cost,
    .statistic = is_side && !is_figure ? CS_STATISTIC_SUM : CS_STATISTIC_OTHER,
    .visibility =
      column >= CS_COMPARED_CHANGE || gives_way ? CS_VISIBILITY_INTERNAL : CS_VISIBILITY_SHOWN,
    .unit = cs_metric_get_info (self->pairing.metrics[CS_SIDE_REF])->unit,
    .formula = formula,
    .is_signed = !is_side && column < CS_COMPARED_CHANGE,
    .is_additive = (is_side && !is_figure) || column == CS_COMPARED_WEIGHT,
  };

  if (column == CS_COMPARED_PERCENT || column == CS_COMPARED_LOSS)
    info.unit = CS_UNIT_PERCENT;
  else if (column == CS_COMPARED_WEIGHT)
    info.unit = CS_UNIT_NONE;

  cs_experiment_add_metric (self->experiment, &info);
  return g_ptr_array_index (metrics, metrics->len - 1);
}

static void
add_figure (CsComparison *self, CsSide side, CsCost cost)
{
  const CsSpread *spread = &self->spreads[side];
  CsMetricInfo info = *cs_metric_get_info (self->metrics[side][cost]);
  CsMetric *sum;

  info.has_grouping = TRUE;
  info.grouping = self->groupings[side];
  g_ptr_array_add (self->figures, sum = cs_metric_new (&info));
  g_ptr_array_add (self->figures, cs_metric_new_figure (sum, self->pairing.figure));
  cs_experiment_add_input (
    self->experiment, &(CsInputInfo){ cost, FALSE, self->figures->pdata[self->figures->len - 1] },
    self->pairing.figure == CS_FIGURE_MAX ? spread->max : spread->lost);
}

static void
add_metrics (CsComparison *self)
{
  for (CsCompared column = 0; column < CS_N_COMPARED; column++)
    for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
      {
        if (column != CS_COMPARED_LOSS || self->pairing.scaling != CS_SCALING_NONE)
          self->metrics[column][cost] = add_metric (self, column, cost, FALSE);
        if (has_figure (self, column) && column <= CS_COMPARED_DEV)
          add_figure (self, (CsSide) column, cost);
        if (has_figure (self, column))
          self->figure_columns[column][cost] = add_metric (self, column, cost, TRUE);
      }
}

static gboolean
read_lost_work (CsComparison *self,
                CsSide side,
                const CsMembers *members,
                CsProgress *progress,
                GError **error)
{
  const CsTree *tree = cs_experiment_get_tree (self->pairing.experiments[side]);
  g_autofree guint8 *openmp = cs_classify_openmp (tree->symbols);
  g_autofree guint8 *waiting = cs_classify_waiting_rows (tree, openmp);
  CsEfficiency efficiency;

  if (!cs_efficiency_measure (&efficiency, members, tree, waiting, progress, error))
    return FALSE;

  self->lost_work[side] = cs_pairing_get_factor (&self->pairing, side) * efficiency.work.lost;
  return TRUE;
}

/* Sums can be compared without these. */
static gboolean
read_spreads (CsComparison *self, CsProgress *progress, GError **error)
{
  const gboolean is_needed = self->pairing.figure != CS_FIGURE_NONE;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      const CsGrouping grouping = cs_pairing_choose_grouping (&self->pairing, side);
      g_autoptr (GError) cause = NULL;
      g_autoptr (CsMembers) members = cs_members_new (
        self->pairing.experiments[side], self->pairing.metrics[side], &grouping, progress, &cause);

      if (members == NULL && (is_needed || cs_error_is_interruption (cause)))
        {
          g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", self->labels[side]);
          return FALSE;
        }
      if (members == NULL)
        continue;
      if (self->pairing.figure == CS_FIGURE_LOST
          && !read_lost_work (self, side, members, progress, error))
        return FALSE;

      /* As in the figures of each row, idle ranks are left out. */
      for (guint i = 0; i < members->length; i++)
        members->totals[i] *=
          members->totals[i] != 0
              || cs_thread_plan_counts_idle (members->plan, members->groups[i], CS_COVERAGE_WORKING)
            ? cs_pairing_get_factor (&self->pairing, side)
            : NAN;
      self->spreads[side] = cs_spread_compute (members->totals, members->length);
      self->groupings[side] = grouping;
    }
  return TRUE;
}

/* A metric's own total is over all threads, so that of a choice of them must be read. */
static gboolean
read_total (const CsPairing *pairing,
            CsSide side,
            double *total,
            CsProgress *progress,
            GError **error)
{
  const CsMetricInfo *info = cs_metric_get_info (pairing->metrics[side]);
  CsExperiment *experiment = pairing->experiments[side];
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) values = NULL;

  *total = cs_experiment_evaluate_total (experiment, info->formula);
  if (experiment != cs_experiment_get_original (experiment))
    {
      cs_formula_collect_inputs (info->formula, inputs);
      values = cs_experiment_load_columns (experiment, inputs, progress, error);
      if (values == NULL)
        return FALSE;
      *total = cs_column_get_values (g_ptr_array_index (values, 0))[CS_ROOT_ROW];
    }

  *total *= cs_pairing_get_sum_factor (pairing, side);
  return TRUE;
}

static CsMergedRun *
merge_run (const CsComparison *self, CsSide side, gboolean is_root_only, CsMergedRun *previous)
{
  CsExperiment *experiment = self->pairing.experiments[side];
  const guint32 n_rows = is_root_only ? 1 : cs_experiment_get_tree (experiment)->n_rows;
  CsMergedRunInfo info = {
    experiment,
    side,
    .factor = cs_pairing_get_factor (&self->pairing, side),
    .sum_factor = cs_pairing_get_sum_factor (&self->pairing, side),
    .rows = g_memdup2 (self->matching->rows[side], n_rows * sizeof (CsRow)),
    .n_own_rows = n_rows,
    .n_rows = self->matching->tree->n_rows,
  };

  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    {
      const CsMetric *sum = cs_pairing_get_sum (&self->pairing, side, cost);

      info.inputs[cost] =
        sum != NULL ? cs_formula_get_plain_input (cs_metric_get_info (sum)->formula) : CS_NO_INPUT;
    }
  return cs_merged_run_new (&info, previous);
}

static gboolean
build_experiment (CsComparison *self, gboolean is_root_only, CsProgress *progress, GError **error)
{
  const CsExperimentInfo *ref = cs_experiment_get_info (self->pairing.experiments[CS_SIDE_REF]);
  const CsExperimentInfo *dev = cs_experiment_get_info (self->pairing.experiments[CS_SIDE_DEV]);
  CsExperimentInfo info = *ref;
  g_autoptr (CsMergedRun) first = merge_run (self, CS_SIDE_REF, is_root_only, NULL);
  g_autoptr (CsMergedRun) last = merge_run (self, CS_SIDE_DEV, is_root_only, first);

  info.format = _ ("Comparison");
  info.n_contexts = self->matching->tree->n_rows;
  info.n_threads = 0;
  info.has_trace = FALSE;
  info.has_all_sums = FALSE;
  info.precision.tolerance = MAX (ref->precision.tolerance, dev->precision.tolerance);
  info.precision.may_be_pruned |= dev->precision.may_be_pruned;
  info.has_no_total = ref->has_no_total || dev->has_no_total;
  info.lacks_calls = ref->lacks_calls && dev->lacks_calls;
  info.is_by_line = ref->is_by_line || dev->is_by_line;

  self->experiment = cs_experiment_new (&info, self->matching->tree, CS_SUMMARY_SOURCE (last));
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      double total;

      if (!read_total (&self->pairing, side, &total, progress, error))
        return FALSE;
      for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
        cs_experiment_add_input (self->experiment, &(CsInputInfo){ cost, TRUE }, total);
    }

  cs_experiment_set_threads_missing (self->experiment, _ ("Neither run has per-thread values."));
  add_metrics (self);
  cs_source_share (self->pairing.experiments[CS_SIDE_REF], self->experiment);
  if (!is_root_only)
    cs_merged_runs_add_threads (last, self->experiment);
  return TRUE;
}

CsComparison *
cs_comparison_new (const CsPairing *pairing,
                   gboolean is_root_only,
                   CsProgress *progress,
                   GError **error)
{
  g_autoptr (CsComparison) self = g_object_new (CS_TYPE_COMPARISON, NULL);
  CsExperiment **experiments = self->pairing.experiments;

  self->pairing = *pairing;
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_object_ref (experiments[side]);
      if (pairing->selections[side] != NULL)
        g_object_ref (pairing->selections[side]);
      self->labels[side] = g_utf8_make_valid (
        pairing->labels[side] != NULL ? pairing->labels[side] : _ (columns[side].title), -1);
      self->pairing.labels[side] = self->labels[side];
    }

  if (pairing->scaling != CS_SCALING_NONE && pairing->divisors[CS_SIDE_REF] > 0)
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("the scaling loss needs sums, so it cannot be used with means"));
      return NULL;
    }
  if (pairing->scaling == CS_SCALING_WEAK
      && (pairing->units[CS_SIDE_REF] == 0 || pairing->units[CS_SIDE_DEV] == 0))
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("weak scaling needs the number of ranks or threads, which one of the runs does "
                  "not record"));
      return NULL;
    }
  if (!is_root_only
      && !cs_experiment_get_info (experiments[CS_SIDE_REF])->is_flat
           != !cs_experiment_get_info (experiments[CS_SIDE_DEV])->is_flat)
    {
      cs_fail (error, CS_ERROR_MISSING,
               _ ("One run has no call paths, so only their tables of hotspots can be compared."));
      return NULL;
    }
  if (!is_root_only && !cs_align_trees (experiments, CS_N_SIDES, progress, error))
    return NULL;

  self->matching = cs_matching_new (experiments[CS_SIDE_REF], experiments[CS_SIDE_DEV],
                                    is_root_only, progress, error);
  if (self->matching == NULL || !read_spreads (self, progress, error)
      || !build_experiment (self, is_root_only, progress, error))
    return NULL;

  cs_pairing_warn (pairing, self->experiment);
  return g_steal_pointer (&self);
}

const CsPairing *
cs_comparison_get_pairing (const CsComparison *self)
{
  return &self->pairing;
}

CsExperiment *
cs_comparison_get_experiment (const CsComparison *self)
{
  return self->experiment;
}

CsMetric *
cs_comparison_get_metric (const CsComparison *self, CsCompared column, CsCost cost)
{
  return self->metrics[column][cost];
}

CsMetric *
cs_comparison_get_column (const CsComparison *self, CsCompared column, CsCost cost)
{
  return (has_figure (self, column) ? self->figure_columns : self->metrics)[column][cost];
}

const CsSpread *
cs_comparison_get_spread (const CsComparison *self, CsSide side, CsGrouping *grouping)
{
  *grouping = self->groupings[side];
  return &self->spreads[side];
}

double
cs_comparison_get_lost_work (const CsComparison *self, CsSide side)
{
  return self->lost_work[side];
}

GPtrArray *
cs_comparison_list_columns (const CsComparison *self, CsCost cost)
{
  GPtrArray *shown = g_ptr_array_new_with_free_func (g_object_unref);

  for (CsCompared column = 0; column < CS_COMPARED_CHANGE; column++)
    if (self->metrics[column][cost] != NULL)
      g_ptr_array_add (shown, g_object_ref (cs_comparison_get_column (self, column, cost)));
  return shown;
}

CsMetric *
cs_comparison_get_leading_metric (const CsComparison *self, CsCost cost)
{
  return cs_comparison_get_column (
    self, self->pairing.scaling != CS_SCALING_NONE ? CS_COMPARED_LOSS : CS_COMPARED_CHANGE, cost);
}

double
cs_comparison_get_total (const CsComparison *self, CsCompared column)
{
  return cs_metric_get_total (self->metrics[column][CS_COST_INCLUSIVE]);
}

CsRow
cs_comparison_find_side_context (const CsComparison *self,
                                 const CsView *view,
                                 CsRow row,
                                 CsSide side)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (view));
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, row);
  const GArray *rows = cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE);
  CsRow own = CS_NO_ROW;

  /* A context's id is its row in the matched tree, whatever has been filtered since. */
  for (guint i = 0; i < rows->len && own == CS_NO_ROW; i++)
    own = cs_matching_get_side_row (self->matching, side, tree->id[g_array_index (rows, CsRow, i)]);
  return own;
}

CsPresence
cs_comparison_get_presence (const CsComparison *self, const CsView *view, CsRow row)
{
  if (row == cs_view_get_other_row (view))
    return CS_PRESENCE_BOTH;
  if (cs_comparison_find_side_context (self, view, row, CS_SIDE_REF) == CS_NO_ROW)
    return CS_PRESENCE_NEW;
  return cs_comparison_find_side_context (self, view, row, CS_SIDE_DEV) == CS_NO_ROW
           ? CS_PRESENCE_VANISHED
           : CS_PRESENCE_BOTH;
}

/* CS_NO_ROW if filters hide it. */
static CsRow
find_swapped_context (const CsComparison *self,
                      const CsView *view,
                      const CsComparison *swapped,
                      const CsView *swapped_view,
                      CsRow row)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      const CsRow own = cs_comparison_find_side_context (swapped, swapped_view, row, side);

      if (own != CS_NO_ROW)
        return cs_tree_find_id (cs_experiment_get_tree (cs_view_get_experiment (view)),
                                self->matching->rows[!side][own]);
    }
  return CS_NO_ROW;
}

static CsRow
find_child (const CsView *view, CsRow parent, CsKind kind, CsRow context)
{
  g_autoptr (GArray) children = cs_view_list_children (view, parent);

  for (guint i = 0; i < children->len && context != CS_NO_ROW; i++)
    {
      const CsRow child = g_array_index (children, CsRow, i);
      g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, child);

      if (cs_view_get_scope (view, child).kind == kind
          && cs_context_set_contains (contexts, context))
        return child;
    }
  return CS_NO_ROW;
}

CsRow
cs_comparison_find_context (const CsComparison *self, const CsTree *tree, CsRow context)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (tree == cs_experiment_get_tree (cs_comparison_get_pairing (self)->experiments[side]))
      return self->matching->rows[side][context];
  return CS_NO_ROW;
}

CsRow
cs_comparison_find_swapped_row (const CsComparison *self,
                                const CsView *view,
                                const CsComparison *swapped,
                                const CsView *swapped_view,
                                CsRow row)
{
  const CsRow context = find_swapped_context (self, view, swapped, swapped_view, row);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (CsRow));
  CsRow found = CS_ROOT_ROW;

  if (row == CS_ROOT_ROW || context == CS_NO_ROW)
    return CS_ROOT_ROW;
  if (cs_view_get_query (view)->kind == CS_VIEW_TOP_DOWN)
    return cs_view_find_context (view, context);

  /* In the other views a context is in several rows, which only the way there tells apart. */
  for (; row != CS_ROOT_ROW; row = cs_view_get_parent (swapped_view, row))
    g_array_append_val (path, row);
  for (guint i = path->len; i > 0 && found != CS_NO_ROW; i--)
    {
      const CsRow step = g_array_index (path, CsRow, i - 1);

      found = find_child (view, found, cs_view_get_scope (swapped_view, step).kind,
                          find_swapped_context (self, view, swapped, swapped_view, step));
    }
  return found != CS_NO_ROW ? found : cs_view_find_context (view, context);
}
