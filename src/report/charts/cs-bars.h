#pragma once

#include "report/charts/cs-chart-frame.h"
#include "report/charts/cs-histogram.h"

G_BEGIN_DECLS

/* The placement of a histogram's bars, for one run or two. */

/* The minimum height of a bar, so that one thread among many thousands is visible. */
#define CS_LEAST_BAR_HEIGHT 3

/* The picture options for a histogram's axis of counts. */
CsAxisOffer cs_bars_offer_counts (CsGrouping grouping);

/* The column of the plot for @bin. With @is_alone it is widened, since a bin of equal values has no
 * width of its own. */
cairo_rectangle_t cs_bars_place_slot (const CsChartFrame *frame,
                                      const CsBin *bin,
                                      double least_width,
                                      gboolean is_alone);

cairo_rectangle_t
cs_bars_place_bar (const CsChartFrame *frame, cairo_rectangle_t slot, guint count);

/* Draws a break near the top of @bar, if the axis ends below its @count. */
void cs_bars_draw_break (const CsChartFrame *frame,
                         cairo_rectangle_t bar,
                         guint count,
                         cairo_t *cr,
                         const CsPalette *palette);

/* Finds which of @slots, an array of cairo_rectangle_t, the pointer is in or just beside. */
gboolean cs_bars_find_slot (const GArray *slots, double x, double y, guint *index);

G_END_DECLS
