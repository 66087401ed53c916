#include "report/charts/cs-thread-chart.h"

#include <glib/gi18n.h>

#include "report/charts/cs-histogram-chart.h"
#include "report/charts/cs-map-chart.h"
#include "report/charts/cs-point-chart.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

CsChart *
cs_thread_chart_new (CsThreadValues *values,
                     CsThreadChartKind kind,
                     guint n_bins,
                     const char *row_name,
                     const char *metric_title)
{
  g_autofree char *title = cs_metric_dup_title (cs_thread_values_get_metric (values));
  g_autofree char *metric = cs_text_dup_printable (metric_title != NULL ? metric_title : title);
  g_autofree char *row = cs_text_dup_printable (row_name);
  g_autofree char *label = NULL;

  if (kind == CS_THREAD_CHART_HISTOGRAM)
    {
      /* Translators: a metric, then a function, as in "Histogram of CPU time for solve". */
      label = g_strdup_printf (_ ("Histogram of %s for %s"), metric, row);
      return cs_histogram_chart_new (values, n_bins, label, metric);
    }

  if (kind == CS_THREAD_CHART_MAP)
    {
      label = g_strdup_printf (_ ("Map of %s for %s"), metric, row);
      return cs_map_chart_new (values, label, metric);
    }

  label = kind == CS_THREAD_CHART_SORTED
            ? g_strdup_printf (_ ("Sorted plot of %s for %s"), metric, row)
            : g_strdup_printf (_ ("Plot of %s for %s"), metric, row);
  return cs_point_chart_new (values, kind == CS_THREAD_CHART_SORTED, label, metric);
}
