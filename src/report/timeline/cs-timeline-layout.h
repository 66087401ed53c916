#pragma once

#include "analysis/trace/cs-trace-region.h"
#include "report/charts/cs-chart-style.h"
#include "report/timeline/cs-time-scale.h"

G_BEGIN_DECLS

/* Where the tracks and times of a region lie, with labels on the left and a time axis below. */
typedef struct
{
  CsTraceRegion *region;
  cairo_rectangle_t plot; /* the same for all regions of a trace */
  CsTimeScale scale;
  double pixel; /* the size of one in the finished picture */
} CsTimelineLayout;

/* @region is what is visible. */
CsTimelineLayout *cs_timeline_layout_new (CsTraceRegion *region,
                                          const CsChartStyle *style,
                                          cairo_rectangle_t bounds,
                                          double pixel);

/* All of @bounds is the plot, as in a mini map. */
CsTimelineLayout *
cs_timeline_layout_new_bare (CsTraceRegion *region, cairo_rectangle_t bounds, double pixel);

void cs_timeline_layout_free (CsTimelineLayout *self);

/* The plot in pixels. A larger raster would lose cells when drawn. */
guint cs_timeline_layout_count_columns (const CsTimelineLayout *self);
guint cs_timeline_layout_count_bands (const CsTimelineLayout *self);

/* The top of a position among the region's tracks. It goes on beyond the ends. */
double cs_timeline_layout_get_y (const CsTimelineLayout *self, double position);

/* The position of the track nearest to @y. */
guint cs_timeline_layout_find_position (const CsTimelineLayout *self, double y);

/* The axis and the labels. */
void cs_timeline_layout_draw (const CsTimelineLayout *self, cairo_t *cr, const CsChartStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTimelineLayout, cs_timeline_layout_free)

G_END_DECLS
