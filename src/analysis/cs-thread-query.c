#include "analysis/cs-thread-query.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* A formula's inputs for each group of threads, in the row and in the root. */
typedef struct
{
  const CsExperiment *experiment;
  CsThreadSource *source;
  CsThreadList *groups;
  guint *group_of_thread;
  GArray *inputs;
  double *in_row; /* both by input, then group */
  double *in_root;
  guint current_group;
} Operands;

static void
operands_clear (Operands *self)
{
  g_clear_object (&self->groups);
  g_clear_pointer (&self->inputs, g_array_unref);
  g_free (self->group_of_thread);
  g_free (self->in_row);
  g_free (self->in_root);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Operands, operands_clear)

static CsMetric *
get_plotted_metric (const CsExperiment *experiment, CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  CsMetric *sum = NULL;

  if (info->statistic != CS_STATISTIC_SUM && info->statistic != CS_STATISTIC_OTHER)
    sum = cs_experiment_find_sum (experiment, metric, info->cost);
  return sum != NULL ? sum : metric;
}

static gboolean
has_inputs (CsThreadSource *source, const GArray *inputs)
{
  for (guint i = 0; i < inputs->len; i++)
    if (!cs_thread_source_has_input (source, g_array_index (inputs, CsInput, i)))
      return FALSE;
  return TRUE;
}

static gboolean
choose_source (Operands *self, const CsMetric *metric, guint wanted_group, GError **error)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (self->experiment);
  g_autoptr (GString) groups = g_string_new (NULL);

  if (sources->len == 0)
    return cs_fail (error, CS_ERROR_MISSING, "%s",
                    cs_experiment_explain_missing_threads (self->experiment));

  for (guint i = 0; i < sources->len; i++)
    {
      self->source = g_ptr_array_index (sources, i);
      if (!has_inputs (self->source, self->inputs))
        continue;
      if (wanted_group == 0 || wanted_group == cs_thread_source_get_group (self->source))
        return TRUE;
      g_string_append_printf (groups, "%s%u", groups->len > 0 ? ", " : "",
                              cs_thread_source_get_group (self->source));
    }

  if (groups->len > 0)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("Experiment group %u has no values for “%s”. These groups have: %s."),
                    wanted_group, cs_metric_get_info (metric)->name, groups->str);
  return cs_fail (error, CS_ERROR_MISSING, _ ("The database keeps no per-thread values for “%s”."),
                  cs_metric_get_info (metric)->name);
}

static void
group_threads (Operands *self, CsGrouping grouping)
{
  CsThreadList *threads = cs_thread_source_get_threads (self->source);
  const guint n_threads = cs_thread_list_get_length (threads);

  self->group_of_thread = g_new (guint, n_threads);
  if (grouping != CS_GROUPING_THREAD)
    {
      self->groups = cs_thread_list_group (threads, grouping, self->group_of_thread);
      return;
    }

  self->groups = g_object_ref (threads);
  for (guint i = 0; i < n_threads; i++)
    self->group_of_thread[i] = i;
}

static double *
read_operands (const Operands *self,
               const CsContextSet *contexts,
               CsProgress *progress,
               GError **error)
{
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (self->source));
  const gsize n_groups = cs_thread_list_get_length (self->groups);
  g_autofree double *sums = g_new0 (double, self->inputs->len *n_groups + 1);

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const CsInput input = g_array_index (self->inputs, CsInput, i);
      const GArray *rows =
        cs_context_set_get_rows (contexts, cs_experiment_get_input (self->experiment, input)->cost);
      g_autofree double *values = g_new0 (double, n_threads);

      if (!cs_thread_source_add_rows (self->source, input, rows, values, progress, error))
        return NULL;
      for (guint thread = 0; thread < n_threads; thread++)
        sums[i * n_groups + self->group_of_thread[thread]] += values[thread];
    }
  return g_steal_pointer (&sums);
}

static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const Operands *self = user_data;
  const double *values = place == CS_PLACE_ROOT ? self->in_root : self->in_row;
  const gsize n_groups = cs_thread_list_get_length (self->groups);

  for (guint i = 0; place != CS_PLACE_PARENT && i < self->inputs->len; i++)
    if (g_array_index (self->inputs, CsInput, i) == input)
      return values[i * n_groups + self->current_group];
  return NAN;
}

static gboolean
has_worked (const Operands *self, guint group)
{
  const gsize n_groups = cs_thread_list_get_length (self->groups);

  for (guint i = 0; i < self->inputs->len; i++)
    if (self->in_root[i * n_groups + group] != 0 || self->in_row[i * n_groups + group] != 0)
      return TRUE;
  return FALSE;
}

static CsThreadValues *
evaluate (Operands *self, CsMetric *metric, CsCoverage coverage)
{
  const guint n_groups = cs_thread_list_get_length (self->groups);
  g_autofree double *values = g_new (double, n_groups);
  g_autofree gboolean *is_listed = g_new (gboolean, n_groups);
  double max = 0;

  for (guint i = 0; i < n_groups; i++)
    {
      self->current_group = i;
      values[i] = cs_formula_evaluate (cs_metric_get_info (metric)->formula, get_operand, self);
      max = fmax (max, values[i]);
    }

  for (guint i = 0; i < n_groups; i++)
    if (coverage == CS_COVERAGE_ACTIVE)
      is_listed[i] = values[i] > CS_ACTIVE_FRACTION * max;
    else
      is_listed[i] = coverage == CS_COVERAGE_ALL || has_worked (self, i);

  return cs_thread_values_new (metric, self->groups, values, is_listed);
}

CsThreadValues *
cs_query_threads_of_contexts (const CsView *view,
                              const CsContextSet *contexts,
                              CsMetric *metric,
                              const CsThreadOptions *options,
                              CsProgress *progress,
                              GError **error)
{
  g_auto (Operands) operands = { .experiment = cs_view_get_experiment (view) };
  g_autoptr (CsContextSet) root = cs_view_list_contexts (view, CS_ROOT_ROW);

  metric = get_plotted_metric (operands.experiment, metric);
  operands.inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  cs_formula_collect_inputs (cs_metric_get_info (metric)->formula, operands.inputs);
  if (!choose_source (&operands, metric, options->experiment_group, error))
    return NULL;

  cs_progress_begin (progress, _ ("Reading per-thread values"));
  group_threads (&operands, options->grouping);
  if ((operands.in_row = read_operands (&operands, contexts, progress, error)) == NULL
      || (operands.in_root = read_operands (&operands, root, progress, error)) == NULL)
    return NULL;

  return evaluate (&operands, metric, options->coverage);
}

CsThreadValues *
cs_query_threads_of_row (const CsView *view,
                         CsRow row,
                         CsMetric *metric,
                         const CsThreadOptions *options,
                         CsProgress *progress,
                         GError **error)
{
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, row);

  return cs_query_threads_of_contexts (view, contexts, metric, options, progress, error);
}
