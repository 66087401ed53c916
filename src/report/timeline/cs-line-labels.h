#pragma once

#include "report/timeline/cs-timeline-layout.h"

G_BEGIN_DECLS

/* The room that the labels of these lines need, left of a plot. */
double cs_line_labels_measure (const CsThreadList *threads, const CsChartStyle *style);

/* Names every line if there is room, or else some ranks or lines. A bar marks each GPU stream. */
void cs_line_labels_draw (const CsTimelineLayout *layout, cairo_t *cr, const CsChartStyle *style);

G_END_DECLS
