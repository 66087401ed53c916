#pragma once

#include "report/charts/cs-values-chart.h"

G_BEGIN_DECLS

/* A point for each thread, by rank or by value. Its items are the points, from left to right. */
#define CS_TYPE_POINT_CHART (cs_point_chart_get_type ())
G_DECLARE_FINAL_TYPE (CsPointChart, cs_point_chart, CS, POINT_CHART, CsValuesChart)

CsChart *cs_point_chart_new (CsThreadValues *values,
                             gboolean is_sorted,
                             const char *label,
                             const char *value_caption);

G_END_DECLS
