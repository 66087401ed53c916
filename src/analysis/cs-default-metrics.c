#include "analysis/cs-default-metrics.h"

#include "model/cs-metric-names.h"

static guint
rate (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  return 32 * (info->visibility != CS_VISIBILITY_INTERNAL) + 16 * cs_metric_has_values (metric)
         + 8 * !cs_metric_is_empty (metric) + 4 * !!info->is_additive
         + 2 * (info->visibility == CS_VISIBILITY_SHOWN) + (info->cost == CS_COST_INCLUSIVE);
}

/* The first of the best rated, leaving out the quantity of @except. */
static CsMetric *
find_best (const CsExperiment *experiment, const CsMetric *except)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  CsMetric *best = NULL;

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);

      if (except != NULL
          && g_str_equal (cs_metric_get_info (metric)->quantity,
                          cs_metric_get_info (except)->quantity))
        continue;
      if (best == NULL || rate (metric) > rate (best))
        best = metric;
    }
  return best;
}

CsMetric *
cs_find_default_metric (const CsExperiment *experiment)
{
  return find_best (experiment, NULL);
}

CsMetric *
cs_find_kernel_metric (const CsExperiment *experiment)
{
  CsMetric *metric = cs_metrics_find (cs_experiment_get_metrics (experiment), "GKER (I)", NULL);

  return metric != NULL && cs_metric_has_values (metric) ? metric : NULL;
}

static void
add_both_costs (GPtrArray *metrics, const CsExperiment *experiment, CsMetric *metric)
{
  CsMetric *exclusive = cs_experiment_find_sum (experiment, metric, CS_COST_EXCLUSIVE);

  g_ptr_array_add (metrics, g_object_ref (metric));
  if (exclusive != NULL && exclusive != metric
      && cs_metric_get_info (exclusive)->visibility != CS_VISIBILITY_INTERNAL)
    g_ptr_array_add (metrics, g_object_ref (exclusive));
}

GPtrArray *
cs_list_default_metrics (const CsExperiment *experiment)
{
  GPtrArray *metrics = g_ptr_array_new_with_free_func (g_object_unref);
  CsMetric *first = cs_find_default_metric (experiment);
  CsMetric *second = cs_find_kernel_metric (experiment);

  if (first == NULL)
    return metrics;

  if (second == NULL || second == first)
    second = find_best (experiment, first);

  add_both_costs (metrics, experiment, first);
  if (second != NULL && !cs_metric_is_empty (second) && cs_metric_get_info (second)->is_additive
      && cs_metric_get_info (second)->visibility == CS_VISIBILITY_SHOWN)
    add_both_costs (metrics, experiment, second);
  return metrics;
}

CsMetric *
cs_find_share_metric (const CsExperiment *experiment, CsMetric *sorted)
{
  CsMetric *inclusive = cs_experiment_find_sum (experiment, sorted, CS_COST_INCLUSIVE);

  return inclusive != NULL ? inclusive : cs_find_default_metric (experiment);
}

CsMetric *
cs_find_hot_path_metric (const CsExperiment *experiment, CsMetric *sorted, CsViewKind kind)
{
  const CsMetricInfo *info = cs_metric_get_info (sorted);
  CsMetric *inclusive = cs_experiment_find_sum (experiment, sorted, CS_COST_INCLUSIVE);

  if (inclusive != NULL && info->cost == CS_COST_EXCLUSIVE && kind != CS_VIEW_BOTTOM_UP)
    return inclusive;
  return info->spread_of != NULL ? info->spread_of : sorted;
}
