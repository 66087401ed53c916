#pragma once

#include "report/charts/cs-axis.h"
#include "report/charts/cs-chart-style.h"
#include "report/timeline/cs-time-scale.h"

G_BEGIN_DECLS

/* Round times as an array of CsTick, as many as fit. Their values are places on @scale, and their
 * labels have enough digits to differ. */
GArray *cs_time_axis_list_ticks (const CsTimeScale *scale, const CsChartStyle *style);

double cs_time_axis_get_height (const CsChartStyle *style);

/* Draws the axis below @y. */
void cs_time_axis_draw (const CsTimeScale *scale, double y, cairo_t *cr, const CsChartStyle *style);

G_END_DECLS
