#include "analysis/cs-first-columns.h"

#include "analysis/cs-default-metrics.h"
#include "model/cs-metric-names.h"

#define N_QUANTITIES 2

/* A larger tree has rows inside one another, whose two costs differ. */
#define MOST_ROWS_WITHOUT_NESTING 10000

typedef struct
{
  CsExperiment *experiment;
  GPtrArray *columns;
  CsProgress *progress;
  GError *error;
} Choice;

static gboolean
is_named (const CsMetric *metric, const char *name)
{
  g_autofree char *bare = cs_quantity_dup_bare_name (cs_metric_get_info (metric)->quantity);

  return g_ascii_strcasecmp (bare, name) == 0;
}

static gboolean
is_offered (const CsMetric *metric)
{
  return cs_metric_get_info (metric)->visibility == CS_VISIBILITY_SHOWN
         && !cs_metric_is_empty (metric);
}

static CsMetric *
find_offered (const CsExperiment *experiment, const char *name)
{
  CsMetric *metric = cs_metrics_find (cs_experiment_get_metrics (experiment), name, NULL);

  return metric != NULL && is_offered (metric) && is_named (metric, name) ? metric : NULL;
}

static gboolean
values_equal (double a, double b)
{
  return isnan (a) ? isnan (b) : fabs (a - b) <= 1e-9 * fabs (a);
}

static gboolean
may_repeat (const Choice *self, const CsMetricInfo *a, const CsMetricInfo *b)
{
  return a->unit == b->unit && a->total != 0 && values_equal (a->total, b->total)
         && (a->cost == b->cost
             || cs_experiment_get_tree (self->experiment)->n_rows <= MOST_ROWS_WITHOUT_NESTING);
}

static gboolean
repeats (Choice *self, const CsMetric *a, const CsMetric *b)
{
  const CsInput pair[] = { cs_formula_get_plain_input (cs_metric_get_info (a)->formula),
                           cs_formula_get_plain_input (cs_metric_get_info (b)->formula) };
  const guint32 n_rows = cs_experiment_get_tree (self->experiment)->n_rows;
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = NULL;
  gboolean are_same;

  if (self->error != NULL || pair[0] == CS_NO_INPUT || pair[1] == CS_NO_INPUT
      || !may_repeat (self, cs_metric_get_info (a), cs_metric_get_info (b)))
    return FALSE;
  if (pair[0] == pair[1])
    return TRUE;

  g_array_append_vals (inputs, pair, G_N_ELEMENTS (pair));
  columns = cs_experiment_load_columns (self->experiment, inputs, self->progress, &self->error);
  are_same = columns != NULL;
  for (CsRow row = 1; are_same && row < n_rows; row++)
    are_same = values_equal (cs_column_get_values (columns->pdata[0])[row],
                             cs_column_get_values (columns->pdata[1])[row]);
  return are_same;
}

static gboolean
add_column (Choice *self, CsMetric *metric)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (self->columns->pdata[i] == metric || repeats (self, self->columns->pdata[i], metric))
      return FALSE;

  g_ptr_array_add (self->columns, g_object_ref (metric));
  return TRUE;
}

/* Adds both costs of @metric (optional), and gives whether it told anything new. */
static gboolean
add_quantity (Choice *self, CsMetric *metric)
{
  CsMetric *exclusive;

  for (guint i = 0; metric != NULL && i < self->columns->len; i++)
    if (g_str_equal (cs_metric_get_info (self->columns->pdata[i])->quantity,
                     cs_metric_get_info (metric)->quantity))
      return FALSE;
  if (metric == NULL || !add_column (self, metric))
    return FALSE;

  exclusive = cs_experiment_find_sum (self->experiment, metric, CS_COST_EXCLUSIVE);
  if (exclusive != NULL && cs_metric_get_info (exclusive)->visibility != CS_VISIBILITY_INTERNAL)
    add_column (self, exclusive);
  return TRUE;
}

/* It is what VTune's analysis of memory access is run for. */
static CsMetric *
find_memory_bound (const CsExperiment *experiment)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);

  for (guint i = 0; i < metrics->len; i++)
    if (is_offered (metrics->pdata[i])
        && g_str_has_suffix (cs_metric_get_info (metrics->pdata[i])->quantity, "Memory Bound"))
      return metrics->pdata[i];
  return NULL;
}

/* PAPI gives these for every region, whichever events the user asked it for. */
static gboolean
is_unasked (const CsExperiment *experiment, const CsMetric *metric)
{
  return (is_named (metric, "cycles") || is_named (metric, "perf::TASK-CLOCK")
          || is_named (metric, "region_count"))
         && cs_metrics_find (cs_experiment_get_metrics (experiment), "region_count", NULL) != NULL;
}

/* A quantity that is costly to read is not worth a later first tree. */
static gboolean
add_next_sum (Choice *self, gboolean takes_unasked)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (self->experiment);

  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    for (guint i = 0; i < metrics->len; i++)
      {
        CsMetric *metric = metrics->pdata[i];
        const CsMetricInfo *info = cs_metric_get_info (metric);

        if (info->cost == cost && info->is_additive && is_offered (metric) && info->deferred == NULL
            && (takes_unasked || !is_unasked (self->experiment, metric))
            && add_quantity (self, metric))
          return TRUE;
      }
  return FALSE;
}

/* Instructions are sampled for their stalls, and where all of a GPU's time is in kernels, their
 * name says more. */
static CsMetric *
choose_leader (Choice *self, CsMetric *stalls, CsMetric *kernels)
{
  CsMetric *usual = cs_find_default_metric (self->experiment);

  if (usual != NULL && stalls != NULL && is_named (usual, "GINS"))
    return stalls;
  return usual != NULL && kernels != NULL && is_named (usual, "GPUOP")
             && repeats (self, usual, kernels)
           ? kernels
           : usual;
}

/* Kernels alone would hide a GPU that mostly copies. */
static CsMetric *
choose_gpu_time (const CsExperiment *experiment, CsMetric *kernels)
{
  CsMetric *all = find_offered (experiment, "GPUOP");

  return all != NULL && kernels != NULL
             && cs_metric_get_total (kernels) < cs_metric_get_total (all) / 2
           ? all
           : kernels;
}

GPtrArray *
cs_choose_first_columns (CsExperiment *experiment, CsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new_with_free_func (g_object_unref);
  Choice choice = { experiment, columns, progress };
  CsMetric *stalls = find_offered (experiment, "GINS:STL_ANY");
  CsMetric *kernels = find_offered (experiment, "GKER");
  guint count = add_quantity (&choice, choose_leader (&choice, stalls, kernels));

  count += add_quantity (&choice, stalls);
  count += add_quantity (&choice, choose_gpu_time (experiment, kernels));
  count += add_quantity (&choice, find_memory_bound (experiment));
  if (count < N_QUANTITIES && !add_next_sum (&choice, FALSE))
    add_next_sum (&choice, TRUE);

  if (choice.error == NULL)
    return g_steal_pointer (&columns);
  g_propagate_error (error, choice.error);
  return NULL;
}
