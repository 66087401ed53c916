#pragma once

#include "report/timeline/cs-timeline-image.h"

G_BEGIN_DECLS

double cs_timeline_legend_get_height (const CsChartStyle *style);

/* Draws a legend of the procedures with the most cells, as many as fit. With marks, only marked
 * cells count. It has no figures, since cells do not measure time. */
void cs_timeline_legend_draw (const CsTimelineImage *image,
                              double width,
                              cairo_t *cr,
                              const CsChartStyle *style);

G_END_DECLS
