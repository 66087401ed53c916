#pragma once

#include "analysis/trace/cs-trace-region.h"
#include "report/charts/cs-chart-style.h"
#include "report/timeline/cs-time-scale.h"

G_BEGIN_DECLS

/* The places of a region's tracks and times, with labels on the left and a time axis below. */
typedef struct
{
  CsTraceRegion *region;
  cairo_rectangle_t plot; /* the same for all regions of a trace */
  CsTimeScale scale;
  double pixel; /* the size of a pixel in the finished picture */
} CsTimelineLayout;

/* @region is the visible part. */
CsTimelineLayout *cs_timeline_layout_new (CsTraceRegion *region,
                                          const CsChartStyle *style,
                                          cairo_rectangle_t bounds,
                                          double pixel);

/* A layout in which the plot fills @bounds, as in a mini map. */
CsTimelineLayout *
cs_timeline_layout_new_bare (CsTraceRegion *region, cairo_rectangle_t bounds, double pixel);

void cs_timeline_layout_free (CsTimelineLayout *self);

/* The plot's size in pixels. A larger raster would lose cells when drawn. */
guint cs_timeline_layout_count_columns (const CsTimelineLayout *self);
guint cs_timeline_layout_count_bands (const CsTimelineLayout *self);

/* The top of the track at @position in the region. It extrapolates beyond the ends. */
double cs_timeline_layout_get_y (const CsTimelineLayout *self, double position);

/* The position of the track nearest to @y. */
guint cs_timeline_layout_find_position (const CsTimelineLayout *self, double y);

/* Draws the axis and the labels. */
void cs_timeline_layout_draw (const CsTimelineLayout *self, cairo_t *cr, const CsChartStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTimelineLayout, cs_timeline_layout_free)

G_END_DECLS
