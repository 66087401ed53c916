#pragma once

#include "analysis/cs-thread-values.h"
#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* How many threads have each value. Its items are the bins that are not empty. */
#define CS_TYPE_HISTOGRAM_CHART (cs_histogram_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsHistogramChart, cs_histogram_chart, CS, HISTOGRAM_CHART, GObject)

CsChart *cs_histogram_chart_new (CsThreadValues *values,
                                 guint n_bins,
                                 const char *label,
                                 const char *value_caption);

G_END_DECLS
