#pragma once

#include "report/timeline/cs-timeline-image.h"

G_BEGIN_DECLS

double cs_timeline_legend_get_height (const CsChartStyle *style);

/* Names the procedures that have the most cells, as many as fit. With marks, only marked cells
 * count. It gives no figures, since cells are no measure of time. */
void cs_timeline_legend_draw (const CsTimelineImage *image,
                              double width,
                              cairo_t *cr,
                              const CsChartStyle *style);

G_END_DECLS
