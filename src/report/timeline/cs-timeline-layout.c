#include "report/timeline/cs-timeline-layout.h"

#include <math.h>

#include "report/timeline/cs-time-axis.h"
#include "report/timeline/cs-track-labels.h"

#define MAX_LABEL_SHARE 0.3

CsTimelineLayout *
cs_timeline_layout_new_bare (CsTraceRegion *region, cairo_rectangle_t bounds, double pixel)
{
  CsTimelineLayout *self = g_new (CsTimelineLayout, 1);
  const cairo_rectangle_t plot = { ceil (bounds.x / pixel) * pixel, ceil (bounds.y / pixel) * pixel,
                                   fmax (floor (bounds.width / pixel), 1) * pixel,
                                   fmax (floor (bounds.height / pixel), 1) * pixel };

  *self = (CsTimelineLayout){
    cs_trace_region_ref (region), plot, { region->range, plot.x, plot.width }, pixel
  };
  return self;
}

CsTimelineLayout *
cs_timeline_layout_new (CsTraceRegion *region,
                        const CsChartStyle *style,
                        cairo_rectangle_t bounds,
                        double pixel)
{
  const double margin = fmin (cs_track_labels_measure (cs_trace_get_threads (region->trace), style),
                              floor (MAX_LABEL_SHARE * bounds.width));

  bounds.x += margin;
  bounds.width -= margin;
  bounds.height -= cs_time_axis_get_height (style);
  return cs_timeline_layout_new_bare (region, bounds, pixel);
}

void
cs_timeline_layout_free (CsTimelineLayout *self)
{
  cs_trace_region_unref (self->region);
  g_free (self);
}

guint
cs_timeline_layout_count_columns (const CsTimelineLayout *self)
{
  return (guint) lround (self->plot.width / self->pixel);
}

guint
cs_timeline_layout_count_bands (const CsTimelineLayout *self)
{
  return (guint) lround (self->plot.height / self->pixel);
}

double
cs_timeline_layout_get_y (const CsTimelineLayout *self, double position)
{
  return self->plot.y + self->plot.height * position / MAX (self->region->tracks->len, 1);
}

guint
cs_timeline_layout_find_position (const CsTimelineLayout *self, double y)
{
  const double n_tracks = self->region->tracks->len;

  return (guint) fmax (fmin ((y - self->plot.y) / self->plot.height * n_tracks, n_tracks - 1), 0);
}

void
cs_timeline_layout_draw (const CsTimelineLayout *self, cairo_t *cr, const CsChartStyle *style)
{
  cs_track_labels_draw (self, cr, style);
  cs_time_axis_draw (&self->scale, self->plot.y + self->plot.height, cr, style);
}
