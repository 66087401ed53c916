#include "analysis/cs-thread-query.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-thread-plan.h"

/* One input of a set of contexts, by group. */
static double *
read_input (const CsView *view,
            const CsThreadPlan *plan,
            const CsContextSet *contexts,
            CsInput input,
            CsProgress *progress,
            GError **error)
{
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (plan->source));
  const GArray *rows = cs_context_set_get_rows (
    contexts, cs_experiment_get_input (cs_view_get_experiment (view), input)->cost);
  g_autofree double *values = g_new0 (double, n_threads + 1);
  const gboolean is_defined =
    cs_experiment_can_add_up (cs_view_get_experiment (view), input, rows->len);
  double *sums;

  if (!cs_thread_source_add_rows (plan->source, input, rows, values, progress, error))
    return NULL;

  sums = g_new0 (double, plan->n_groups + 1);
  for (guint thread = 0; thread < n_threads; thread++)
    sums[plan->group_of_thread[thread]] += is_defined ? values[thread] : NAN;
  return sums;
}

/* The inputs of a set of contexts, by group and then input. */
static double *
read_operands (const CsView *view,
               const CsThreadPlan *plan,
               const CsContextSet *contexts,
               CsProgress *progress,
               GError **error)
{
  const gsize n_inputs = plan->inputs->len;
  g_autofree double *sums = g_new0 (double, n_inputs * plan->n_groups + 1);

  for (guint i = 0; i < n_inputs; i++)
    {
      g_autofree double *values = read_input (
        view, plan, contexts, g_array_index (plan->inputs, CsInput, i), progress, error);

      if (values == NULL)
        return NULL;
      for (guint group = 0; group < plan->n_groups; group++)
        sums[group * n_inputs + i] = values[group];
    }
  return g_steal_pointer (&sums);
}

/* On each thread, <other> has what the other rows leave of that thread's total. */
static double *
read_other (const CsView *view, const CsThreadPlan *plan, CsProgress *progress, GError **error)
{
  const CsPrecision *precision = &cs_experiment_get_info (cs_view_get_experiment (view))->precision;
  const gsize n_inputs = plan->inputs->len;
  g_autoptr (CsContextSet) root = cs_view_list_contexts (view, CS_ROOT_ROW);
  g_autoptr (CsContextSet) contexts = cs_view_list_covered_contexts (view);
  g_autofree double *sums = g_new0 (double, n_inputs * plan->n_groups + 1);

  for (guint i = 0; i < n_inputs; i++)
    {
      const CsInput input =
        cs_view_get_other_input (view, g_array_index (plan->inputs, CsInput, i));
      const gboolean is_known =
        input != CS_NO_INPUT && cs_thread_source_has_input (plan->source, input);
      g_autofree double *totals = NULL;
      g_autofree double *covered = NULL;

      if (is_known
          && ((totals = read_input (view, plan, root, input, progress, error)) == NULL
              || (covered = read_input (view, plan, contexts, input, progress, error)) == NULL))
        return NULL;
      for (guint group = 0; group < plan->n_groups; group++)
        sums[group * n_inputs + i] =
          is_known ? cs_precision_subtract (precision, totals[group], covered[group]) : NAN;
    }
  return g_steal_pointer (&sums);
}

static double *
read_row (const CsView *view,
          const CsThreadPlan *plan,
          CsRow row,
          CsProgress *progress,
          GError **error)
{
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, row);

  return read_operands (view, plan, contexts, progress, error);
}

/* @all has the values of every group. */
static CsThreadValues *
evaluate (const CsThreadPlan *plan, const CsPlanOperands *all, CsCoverage coverage)
{
  g_autofree double *values = g_new (double, plan->n_groups);
  g_autofree gboolean *is_listed = g_new (gboolean, plan->n_groups);
  g_autofree gboolean *is_aside = g_new0 (gboolean, plan->n_groups);
  CsThreadValues *result;
  double max = 0;
  double total = 0;

  for (gsize i = 0; i < plan->n_groups; i++)
    {
      CsPlanOperands one = *all;

      for (CsPlace place = CS_PLACE_ROW; place <= CS_PLACE_ROOT; place++)
        one.values[place] =
          all->values[place] != NULL ? all->values[place] + i * plan->inputs->len : NULL;

      values[i] = cs_thread_plan_evaluate (plan, &one);
      total += plan->inputs->len > 0 ? one.values[CS_PLACE_ROOT][0] : 0;
      is_listed[i] = cs_thread_plan_counts_idle (plan, i, coverage)
                     || cs_thread_plan_has_cost (plan, one.values[CS_PLACE_ROOT])
                     || cs_thread_plan_has_cost (plan, one.values[CS_PLACE_ROW]);
      if (cs_thread_plan_sets_aside (plan, i, coverage))
        {
          is_aside[i] = is_listed[i] && coverage != CS_COVERAGE_ACTIVE;
          is_listed[i] = FALSE;
        }
      else
        max = fmax (max, values[i]);
    }

  for (guint i = 0; coverage == CS_COVERAGE_ACTIVE && i < plan->n_groups; i++)
    is_listed[i] = is_listed[i] && values[i] > CS_ACTIVE_FRACTION * max;

  result = cs_thread_values_new (plan->metric, plan->groups, values, is_listed);
  cs_thread_values_set_aside (result, values, is_aside);
  if (cs_metric_get_info (plan->metric)->is_additive)
    cs_thread_values_set_total (result, total);
  return result;
}

/* @row is CS_NO_ROW for contexts that are no row of the view, and so have no parent or depth. */
static CsThreadValues *
query (const CsView *view,
       const CsContextSet *contexts,
       CsRow row,
       CsMetric *metric,
       const CsThreadOptions *options,
       CsProgress *progress,
       GError **error)
{
  g_autoptr (CsThreadPlan) plan =
    cs_thread_plan_new (cs_view_get_experiment (view), metric, options, error);
  const CsRow parent = row != CS_NO_ROW ? cs_view_get_parent (view, row) : CS_NO_ROW;
  const double origin = cs_view_get_query (view)->depth_origin;
  g_autofree double *in_row = NULL;
  g_autofree double *in_parent = NULL;
  g_autofree double *in_root = NULL;
  double depth = NAN;

  cs_progress_begin (progress, _ ("Reading per-thread values"));
  if (plan == NULL)
    return NULL;

  in_row = row != CS_NO_ROW && row == cs_view_get_other_row (view)
             ? read_other (view, plan, progress, error)
             : read_operands (view, plan, contexts, progress, error);
  if (in_row == NULL || (in_root = read_row (view, plan, CS_ROOT_ROW, progress, error)) == NULL)
    return NULL;

  if (parent != CS_NO_ROW && cs_formula_reads_place (plan->formula, CS_PLACE_PARENT)
      && (in_parent = read_row (view, plan, parent, progress, error)) == NULL)
    return NULL;
  if (row != CS_NO_ROW && cs_formula_reads_depth (plan->formula))
    depth = cs_view_get_depth (view, row) - origin;

  return evaluate (
    plan, &(CsPlanOperands){ { in_row, in_parent, in_root }, { depth, depth - 1, -origin } },
    options->coverage);
}

CsThreadValues *
cs_query_threads_of_contexts (const CsView *view,
                              const CsContextSet *contexts,
                              CsMetric *metric,
                              const CsThreadOptions *options,
                              CsProgress *progress,
                              GError **error)
{
  return query (view, contexts, CS_NO_ROW, metric, options, progress, error);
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

  return query (view, contexts, row, metric, options, progress, error);
}

guint
cs_view_find_thread_group (const CsView *view, CsMetric *metric)
{
  /* Grouping the threads would take time, and change nothing. */
  const CsThreadOptions options = { CS_GROUPING_THREAD,
                                    .experiment_group =
                                      cs_view_get_query (view)->spread.experiment_group };
  g_autoptr (CsThreadPlan) plan =
    metric != NULL ? cs_thread_plan_new (cs_experiment_get_original (cs_view_get_experiment (view)),
                                         metric, &options, NULL)
                   : NULL;

  return plan != NULL ? cs_thread_source_get_group (plan->source) : 0;
}
