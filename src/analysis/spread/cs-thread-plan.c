#include "analysis/spread/cs-thread-plan.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

static CsMetric *
get_plotted_metric (const CsExperiment *experiment, CsMetric *metric)
{
  const CsMetricInfo *info;
  CsMetric *sum = NULL;

  if (cs_metric_get_info (metric)->spread_of != NULL)
    metric = cs_metric_get_info (metric)->spread_of;

  info = cs_metric_get_info (metric);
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
choose_source (CsThreadPlan *self,
               const CsExperiment *experiment,
               const CsMetric *metric,
               guint requested_group,
               GError **error)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  g_autoptr (GString) groups = g_string_new (NULL);

  if (sources->len == 0)
    return cs_fail (error, CS_ERROR_MISSING, "%s",
                    cs_experiment_explain_missing_threads (experiment));

  for (guint i = 0; i < sources->len; i++)
    {
      self->source = g_ptr_array_index (sources, i);
      if (!has_inputs (self->source, self->inputs))
        continue;
      if (requested_group == 0 || requested_group == cs_thread_source_get_group (self->source))
        return TRUE;
      g_string_append_printf (groups, "%s%u", groups->len > 0 ? ", " : "",
                              cs_thread_source_get_group (self->source));
    }

  if (groups->len > 0)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("Experiment group %u has no values for “%s”. These groups have: %s."),
                    requested_group, cs_metric_get_info (metric)->name, groups->str);
  return cs_fail (error, CS_ERROR_MISSING, _ ("The database keeps no per-thread values for “%s”."),
                  cs_metric_get_info (metric)->name);
}

static void
group_threads (CsThreadPlan *self, CsGrouping grouping)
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

static gboolean
is_worker (const CsThreadPlan *self, guint group)
{
  const CsThread *thread = cs_thread_list_get (self->groups, group);

  return !thread->is_auxiliary && !thread->is_helper;
}

CsThreadPlan *
cs_thread_plan_new (const CsExperiment *experiment,
                    CsMetric *metric,
                    const CsThreadOptions *options,
                    GError **error)
{
  g_autoptr (CsThreadPlan) self = g_new0 (CsThreadPlan, 1);

  self->metric = get_plotted_metric (experiment, metric);
  self->formula = cs_metric_get_info (self->metric)->formula;
  self->inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  cs_formula_collect_inputs (self->formula, self->inputs);
  if (!choose_source (self, experiment, self->metric, options->experiment_group, error))
    return NULL;

  group_threads (self, cs_metric_get_info (self->metric)->has_grouping
                         ? cs_metric_get_info (self->metric)->grouping
                         : options->grouping);
  self->n_groups = cs_thread_list_get_length (self->groups);
  for (guint i = 0; i < self->n_groups && !self->has_workers; i++)
    self->has_workers = is_worker (self, i);
  return g_steal_pointer (&self);
}

void
cs_thread_plan_free (CsThreadPlan *self)
{
  g_array_unref (self->inputs);
  g_clear_object (&self->groups);
  g_free (self->group_of_thread);
  g_free (self);
}

typedef struct
{
  const GArray *inputs;
  const CsPlanOperands *operands;
} Evaluation;

static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const Evaluation *evaluation = user_data;
  const double *values = evaluation->operands->values[place];

  if (values != NULL && input == CS_NO_INPUT)
    return evaluation->operands->depths[place];

  for (guint i = 0; values != NULL && i < evaluation->inputs->len; i++)
    if (g_array_index (evaluation->inputs, CsInput, i) == input)
      return values[i];
  return NAN;
}

double
cs_thread_plan_evaluate (const CsThreadPlan *self, const CsPlanOperands *operands)
{
  return cs_formula_evaluate (self->formula, get_operand, &(Evaluation){ self->inputs, operands });
}

gboolean
cs_thread_plan_is_auxiliary (const CsThreadPlan *self, guint group, CsCoverage coverage)
{
  return coverage != CS_COVERAGE_ALL && self->has_workers && !is_worker (self, group);
}

gboolean
cs_thread_plan_counts_idle (const CsThreadPlan *self, guint group, CsCoverage coverage)
{
  return coverage == CS_COVERAGE_ALL || cs_thread_list_get (self->groups, group)->is_in_team;
}

gboolean
cs_thread_plan_has_cost (const CsThreadPlan *self, const double *values)
{
  for (guint i = 0; i < self->inputs->len; i++)
    if (values[i] != 0)
      return TRUE;
  return self->inputs->len == 0;
}
