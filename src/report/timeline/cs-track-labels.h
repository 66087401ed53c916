#pragma once

#include "report/timeline/cs-timeline-layout.h"

G_BEGIN_DECLS

/* The width that the labels of these tracks need, to the left of a plot. */
double cs_track_labels_measure (const CsThreadList *threads, const CsChartStyle *style);

/* Labels every track if there is room, or else some ranks or tracks. A bar marks each GPU
 * stream. */
void cs_track_labels_draw (const CsTimelineLayout *layout, cairo_t *cr, const CsChartStyle *style);

G_END_DECLS
