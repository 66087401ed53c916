#pragma once

#include "report/charts/cs-axis.h"
#include "report/charts/cs-chart-style.h"
#include "report/timeline/cs-time-scale.h"

G_BEGIN_DECLS

/* Round times as an array of CsTick, as many as there is room for. Values are places on @scale, and
 * labels have as many digits as tell them apart. */
GArray *cs_time_axis_list_ticks (const CsTimeScale *scale, const CsChartStyle *style);

double cs_time_axis_get_height (const CsChartStyle *style);

/* It hangs down from @y. */
void cs_time_axis_draw (const CsTimeScale *scale, double y, cairo_t *cr, const CsChartStyle *style);

G_END_DECLS
