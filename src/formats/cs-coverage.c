#include "formats/cs-coverage.h"

static const CsMetric *
find_first_sum (const CsExperiment *experiment, CsThreadSource *source)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (metrics, i);
      const CsMetricInfo *info = cs_metric_get_info (metric);

      if (info->is_additive && cs_metric_has_values (metric)
          && cs_thread_source_has_input (source, cs_formula_get_plain_input (info->formula)))
        return metric;
    }
  return NULL;
}

gboolean
cs_check_coverage (const CsExperiment *experiment,
                   CsThreadSource *source,
                   const GPtrArray *sources,
                   CsCoverageCheck *check,
                   CsProgress *progress,
                   GError **error)
{
  const CsRow root = CS_ROOT_ROW;
  g_autoptr (GArray) rows =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsRow)), &root, 1);

  *check = (CsCoverageCheck){ find_first_sum (experiment, source), 1 };
  if (check->metric == NULL)
    return TRUE;

  check->share = 0;
  for (guint i = 0; i < sources->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (check->metric);
      const CsInput input = cs_formula_get_plain_input (info->formula);
      CsThreadSource *part = g_ptr_array_index (sources, i);
      const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (part));
      g_autofree double *values = g_new0 (double, n_threads + 1);

      if (cs_thread_source_has_input (part, input)
          && !cs_thread_source_add_rows (part, input, rows, values, progress, error))
        return FALSE;
      for (guint thread = 0; thread < n_threads; thread++)
        check->share += values[thread] / info->total;
    }
  return TRUE;
}
