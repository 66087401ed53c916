#pragma once

#include "report/charts/cs-values-chart.h"

G_BEGIN_DECLS

/* A histogram of how many threads have each value. Its items are the bins that are not empty. */
#define CS_TYPE_HISTOGRAM_CHART (cs_histogram_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsHistogramChart, cs_histogram_chart, CS, HISTOGRAM_CHART, CsValuesChart)

CsChart *cs_histogram_chart_new (CsThreadValues *values,
                                 guint n_bins,
                                 const char *label,
                                 const char *value_caption);

G_END_DECLS
