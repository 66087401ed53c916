#include "report/cs-cells.h"

#include "analysis/spread/cs-view-spread.h"
#include "report/cs-numbers.h"

char *
cs_metric_format_value (const CsMetric *metric, double value)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  return info->is_signed ? cs_format_change (value, info->unit)
                         : cs_format_value (value, info->unit);
}

char *
cs_view_dup_cell_text (const CsView *view, CsRow row, const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const double value = cs_view_get_value (view, row, metric);

  if (info->figure == CS_FIGURE_WORST && !isnan (value))
    return cs_view_dup_worst_label (view, row, metric);
  if (value == 0 || isnan (value))
    return g_strdup ("");
  if (info->figure == CS_FIGURE_IMBALANCE)
    return g_strdup_printf ("%.*f×", value < 99.95 ? 2 : 0, value);
  if (info->figure == CS_FIGURE_ACTIVE)
    return g_strdup_printf ("%.0f", value);
  return cs_metric_format_value (metric, value);
}
