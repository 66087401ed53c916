#pragma once

#include "report/charts/cs-chart-frame.h"
#include "report/charts/cs-histogram.h"

G_BEGIN_DECLS

/* Where the bars of a histogram go, be it of one run or of two. */

/* No bar is lower, so that one thread among many thousands is seen. */
#define CS_LEAST_BAR_HEIGHT 3

/* What a picture of a histogram offers on its axis of counts. */
CsAxisOffer cs_bars_offer_counts (CsGrouping grouping);

/* The column of the plot that belongs to @bin. One that @is_alone is made wide, since the bin of
 * equal values has no width of its own. */
cairo_rectangle_t cs_bars_place_slot (const CsChartFrame *frame,
                                      const CsBin *bin,
                                      double least_width,
                                      gboolean is_alone);

cairo_rectangle_t
cs_bars_place_bar (const CsChartFrame *frame, cairo_rectangle_t slot, guint count);

/* Breaks the @bar of @count near its top, if the axis ends below that count. */
void cs_bars_draw_break (const CsChartFrame *frame,
                         cairo_rectangle_t bar,
                         guint count,
                         cairo_t *cr,
                         const CsPalette *palette);

/* Finds the one of @slots, an array of cairo_rectangle_t, that the pointer is in or just beside. */
gboolean cs_bars_find_slot (const GArray *slots, double x, double y, guint *index);

G_END_DECLS
