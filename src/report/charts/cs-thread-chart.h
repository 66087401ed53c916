#pragma once

#include "analysis/cs-thread-values.h"
#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

typedef enum
{
  CS_THREAD_CHART_HISTOGRAM,
  CS_THREAD_CHART_PLOT,
  CS_THREAD_CHART_SORTED,
  CS_THREAD_CHART_MAP,
} CsThreadChartKind;

/* A chart of one row's cost across threads, whose hits have positions in @values. @n_bins is as in
 * cs_histogram_new(). Without defined values, the chart is blank. @metric_title is NULL for the
 * metric's own title. */
CsChart *cs_thread_chart_new (CsThreadValues *values,
                              CsThreadChartKind kind,
                              guint n_bins,
                              const char *row_name,
                              const char *metric_title);

G_END_DECLS
