#include "analysis/cs-thread-query.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-thread-plan.h"
#include "analysis/views/cs-view-proxy.h"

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

typedef enum
{
  LEFT_OUT,
  LISTED,
  AUXILIARY,
} Standing;

/* What a query finds, by group. */
typedef struct
{
  double *values;
  guint8 *standings;
  double total;
} Answer;

static void
answer_clear (Answer *self)
{
  g_free (self->values);
  g_free (self->standings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Answer, answer_clear)

static Answer
new_answer (const CsThreadPlan *plan)
{
  return (Answer){ g_new (double, plan->n_groups), g_new (guint8, plan->n_groups) };
}

/* @all has the values of every group. */
static void
evaluate (const CsThreadPlan *plan, const CsPlanOperands *all, CsCoverage coverage, Answer *answer)
{
  double max = 0;

  for (gsize i = 0; i < plan->n_groups; i++)
    {
      CsPlanOperands one = *all;
      gboolean counts;

      for (CsPlace place = CS_PLACE_ROW; place <= CS_PLACE_ROOT; place++)
        one.values[place] =
          all->values[place] != NULL ? all->values[place] + i * plan->inputs->len : NULL;

      answer->values[i] = cs_thread_plan_evaluate (plan, &one);
      answer->total += plan->inputs->len > 0 ? one.values[CS_PLACE_ROOT][0] : 0;
      counts = cs_thread_plan_counts_idle (plan, i, coverage)
               || cs_thread_plan_has_cost (plan, one.values[CS_PLACE_ROOT])
               || cs_thread_plan_has_cost (plan, one.values[CS_PLACE_ROW]);
      if (cs_thread_plan_is_auxiliary (plan, i, coverage))
        answer->standings[i] = counts && coverage != CS_COVERAGE_ACTIVE ? AUXILIARY : LEFT_OUT;
      else
        {
          answer->standings[i] = counts ? LISTED : LEFT_OUT;
          max = fmax (max, answer->values[i]);
        }
    }

  for (guint i = 0; coverage == CS_COVERAGE_ACTIVE && i < plan->n_groups; i++)
    if (!(answer->values[i] > CS_ACTIVE_FRACTION * max))
      answer->standings[i] = LEFT_OUT;
}

static CsThreadValues *
conclude (const CsThreadPlan *plan, const Answer *answer)
{
  g_autofree gboolean *is_listed = g_new (gboolean, plan->n_groups);
  g_autofree gboolean *is_auxiliary = g_new (gboolean, plan->n_groups);
  CsThreadValues *result;

  for (guint i = 0; i < plan->n_groups; i++)
    {
      is_listed[i] = answer->standings[i] == LISTED;
      is_auxiliary[i] = answer->standings[i] == AUXILIARY;
    }

  result = cs_thread_values_new (plan->metric, plan->groups, answer->values, is_listed);
  cs_thread_values_set_auxiliary (result, answer->values, is_auxiliary);
  if (cs_metric_get_info (plan->metric)->is_additive)
    cs_thread_values_set_total (result, answer->total);
  return result;
}

/* Without @contexts it takes those of @row. That is CS_NO_ROW for contexts that are no row of the
 * view, and so have no parent or depth. */
static gboolean
measure (const CsView *view,
         const CsThreadPlan *plan,
         const CsContextSet *contexts,
         CsRow row,
         CsCoverage coverage,
         Answer *answer,
         CsProgress *progress,
         GError **error)
{
  const CsRow parent = row != CS_NO_ROW ? cs_view_get_parent (view, row) : CS_NO_ROW;
  const double origin = cs_view_get_query (view)->depth_origin;
  g_autofree double *in_row = NULL;
  g_autofree double *in_parent = NULL;
  g_autofree double *in_root = NULL;
  double depth = NAN;

  if (contexts != NULL)
    in_row = read_operands (view, plan, contexts, progress, error);
  else
    in_row = row == cs_view_get_other_number (view) ? read_other (view, plan, progress, error)
                                                    : read_row (view, plan, row, progress, error);
  if (in_row == NULL || (in_root = read_row (view, plan, CS_ROOT_ROW, progress, error)) == NULL)
    return FALSE;
  if (parent != CS_NO_ROW && cs_formula_reads_place (plan->formula, CS_PLACE_PARENT)
      && (in_parent = read_row (view, plan, parent, progress, error)) == NULL)
    return FALSE;

  if (row != CS_NO_ROW && cs_formula_reads_depth (plan->formula))
    depth = cs_view_get_depth (view, row) - origin;
  evaluate (plan,
            &(CsPlanOperands){ { in_row, in_parent, in_root }, { depth, depth - 1, -origin } },
            coverage, answer);
  return TRUE;
}

static GVariant *
serve_threads (gpointer view, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsExperiment *experiment = cs_view_get_experiment (view);
  g_autoptr (GVariant) described_row = g_variant_get_child_value (arguments, 0);
  g_autoptr (GVariant) described_metric = g_variant_get_child_value (arguments, 1);
  g_autoptr (GVariant) described_options = g_variant_get_child_value (arguments, 2);
  g_autoptr (GArray) rows = cs_view_find_described_rows (view, described_row, error);
  g_autoptr (CsMetric) metric = NULL;
  g_autoptr (CsThreadPlan) plan = NULL;
  g_auto (Answer) answer = { 0 };
  CsThreadOptions options;

  if (rows == NULL || !cs_thread_options_parse (&options, described_options, error)
      || (metric = cs_metric_new_from_description (described_metric, experiment, error)) == NULL
      || (plan = cs_thread_plan_new (experiment, metric, &options, error)) == NULL)
    return NULL;

  answer = new_answer (plan);
  return measure (view, plan, NULL, g_array_index (rows, CsRow, 0), options.coverage, &answer,
                  progress, error)
           ? g_variant_new ("(**d)", cs_pack (answer.values, plan->n_groups, sizeof (double)),
                            cs_pack (answer.standings, plan->n_groups, 1), answer.total)
           : NULL;
}

const CsRemoteCall cs_threads_call = { "threads", cs_view_get_type,
                                       "(" CS_ROWS_TYPE CS_METRIC_TYPE CS_THREAD_OPTIONS_TYPE ")",
                                       "(ayayd)", serve_threads };

static gboolean
fetch (CsProxy *proxy,
       const CsView *view,
       const CsThreadPlan *plan,
       CsRow row,
       const CsThreadOptions *options,
       Answer *answer,
       CsProgress *progress,
       GError **error)
{
  g_autoptr (GVariant) result = cs_proxy_call (
    proxy, &cs_threads_call,
    g_variant_new ("(***)", cs_view_describe_rows (view, &row, 1),
                   cs_metric_describe (plan->metric), cs_thread_options_describe (options)),
    progress, error);
  g_autoptr (GVariant) values = NULL;
  g_autoptr (GVariant) standings = NULL;

  if (result == NULL)
    return FALSE;

  g_variant_get (result, "(**d)", &values, &standings, &answer->total);
  return cs_unpack_values (values, answer->values, plan->n_groups, error)
         && cs_unpack_into (standings, answer->standings, plan->n_groups, 1, error);
}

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

  /* A few more calls cost less than sending a comparison's tree to the server. */
  CsProxy *proxy = contexts == NULL ? cs_view_find_proxy (view, CS_ALL_VALUES) : NULL;
  g_auto (Answer) answer = { 0 };

  cs_progress_begin (progress, _ ("Reading per-thread values"));
  if (plan == NULL)
    return NULL;

  answer = new_answer (plan);
  return (proxy != NULL
            ? fetch (proxy, view, plan, row, options, &answer, progress, error)
            : measure (view, plan, contexts, row, options->coverage, &answer, progress, error))
           ? conclude (plan, &answer)
           : NULL;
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
  return query (view, NULL, row, metric, options, progress, error);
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
