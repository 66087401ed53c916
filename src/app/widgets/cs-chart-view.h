#pragma once

#include <gtk/gtk.h>

#include "report/charts/cs-chart.h"

G_BEGIN_DECLS

/* Shows any chart, and names the part that the pointer or the arrow keys are on. It emits
 * "activated" with the CsChartHit that the user clicks, drags over or presses Enter on. */
#define CS_TYPE_CHART_VIEW (cs_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (CsChartView, cs_chart_view, CS, CHART_VIEW, GtkWidget)

/* @chart may be NULL. */
void cs_chart_view_set_chart (CsChartView *self, CsChart *chart);
CsChart *cs_chart_view_get_chart (CsChartView *self);

/* The highlighted part, or NULL. */
const CsChartHit *cs_chart_view_get_hit (CsChartView *self);

G_END_DECLS
