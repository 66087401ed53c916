#include "analysis/trace/cs-trace-time.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-trace-call.h"
#include "analysis/trace/cs-trace-time-source.h"

#define QUANTITY "Trace time (sec)"

static CsMetric *
new_metric (CsCost cost)
{
  g_autoptr (CsFormula) formula = cs_formula_new_input (cost);
  g_autofree char *name = g_strconcat (QUANTITY, cs_cost_get_suffix (cost), NULL);

  return cs_metric_new (&(CsMetricInfo){
    .number = cost,
    .name = name,
    .quantity = QUANTITY,
    .description = _ ("Time in the chosen part of the trace, summed over its tracks"),
    .cost = cost,
    .unit = CS_UNIT_SECONDS,
    .formula = formula,
    .is_additive = TRUE,
    .total = NAN,
  });
}

CsMetric *
cs_trace_time_get_metric (CsCost cost)
{
  static CsMetric *metrics[2];

  if (g_once_init_enter (&metrics[cost]))
    g_once_init_leave (&metrics[cost], new_metric (cost));
  return metrics[cost];
}

static CsTrace *
share_trace (const CsExperiment *experiment, gpointer trace, CsProgress *progress, GError **error)
{
  return g_object_ref (trace);
}

static CsExperiment *
build_experiment (CsExperimentInfo info, CsTrace *trace, CsTraceTimeSource *source)
{
  CsWarnings *warnings = cs_trace_get_warnings (trace);
  CsExperiment *experiment;

  info.n_threads = cs_thread_list_get_length (cs_trace_get_threads (trace));
  info.precision = CS_FULL_PRECISION;

  /* The time of unknown contexts is in the root alone. */
  info.precision.may_be_pruned = cs_warnings_get (warnings, 0) != NULL;

  experiment = cs_experiment_new (&info, cs_trace_get_tree (trace), CS_SUMMARY_SOURCE (source));
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    {
      cs_experiment_add_input (experiment, &(CsInputInfo){ cost, TRUE },
                               cs_trace_time_source_get_total (source));
      cs_experiment_share_metric (experiment, cs_trace_time_get_metric (cost));
    }
  cs_warnings_forward (warnings, cs_experiment_get_warnings (experiment), NULL);
  cs_experiment_add_thread_source (experiment, CS_THREAD_SOURCE (source));
  cs_experiment_set_trace_opener (experiment, share_trace, g_object_ref (trace), g_object_unref);
  return experiment;
}

static gpointer
make_range (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsTimeRange range;

  g_variant_get (arguments, "(xx)", &range.start, &range.end);
  return cs_trace_time_new (experiment, cs_time_range_limit (range), progress, error);
}

const CsRemoteStep cs_range_step = { "range", cs_experiment_get_type, "(xx)", make_range };

CsExperiment *
cs_trace_time_new (CsExperiment *experiment,
                   CsTimeRange range,
                   CsProgress *progress,
                   GError **error)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, progress, error);
  g_autoptr (CsTraceTimeSource) source = NULL;
  g_autoptr (CsProxy) proxy = NULL;
  CsExperiment *timed;
  CsTimeRange known;

  if (trace == NULL)
    return NULL;

  range = cs_time_range_intersect (range, cs_trace_get_extent (trace));
  if (cs_experiment_is_trace_time (experiment, &known) && known.start == range.start
      && known.end == range.end)
    return g_object_ref (cs_experiment_get_original (experiment));

  if (cs_trace_is_remote (trace))
    proxy = cs_proxy_derive (cs_proxy_find (trace, CS_ALL_VALUES), &cs_range_step,
                             g_variant_new ("(xx)", range.start, range.end));
  source = cs_trace_time_source_new (trace, range, proxy, progress, error);
  if (source == NULL)
    return NULL;

  timed = build_experiment (*cs_experiment_get_info (experiment), trace, source);
  if (proxy != NULL)
    cs_proxy_attach (proxy, timed, CS_ALL_VALUES);
  return timed;
}

gboolean
cs_metric_is_trace_time (const CsMetric *metric)
{
  return metric == cs_trace_time_get_metric (cs_metric_get_info (metric)->cost);
}

gboolean
cs_experiment_is_trace_time (CsExperiment *experiment, CsTimeRange *range)
{
  const GPtrArray *sources =
    cs_experiment_get_thread_sources (cs_experiment_get_original (experiment));

  if (sources->len == 0 || !CS_IS_TRACE_TIME_SOURCE (g_ptr_array_index (sources, 0)))
    return FALSE;

  if (range != NULL)
    *range = cs_trace_time_source_get_range (g_ptr_array_index (sources, 0));
  return TRUE;
}

const char *
cs_experiment_explain_missing_lines (CsExperiment *experiment)
{
  return cs_experiment_is_trace_time (experiment, NULL)
             && !cs_experiment_get_info (experiment)->is_trace_exact
           ? _ ("hpcrun traces functions, not lines: loops, lines and inlined code have only the "
                "time of the calls that they make.")
           : NULL;
}
