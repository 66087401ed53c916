#include "report/timeline/cs-viewport.h"

#include <math.h>

#include "report/timeline/cs-time-scale.h"

CsViewport
cs_viewport_around (const CsTraceRegion *part, const CsTraceRegion *whole)
{
  guint first = G_MAXUINT;
  guint last = 0;

  for (guint i = 0; i < part->tracks->len; i++)
    if (cs_trace_region_contains (whole, cs_trace_region_get_track (part, i)))
      {
        const guint position = cs_trace_region_find (whole, cs_trace_region_get_track (part, i));

        first = MIN (first, position);
        last = MAX (last, position);
      }

  if (first > last)
    return (CsViewport){ part->range, 0, whole->tracks->len };
  return (CsViewport){ part->range, first, last - first + 1 };
}

gboolean
cs_viewport_equal (CsViewport self, CsViewport other)
{
  return self.range.start == other.range.start && self.range.end == other.range.end
         && self.first_track == other.first_track && self.n_tracks == other.n_tracks;
}

CsViewport
cs_viewport_clamp (CsViewport self, const CsTraceRegion *whole)
{
  self.range = cs_time_scale_pan (&(CsTimeScale){ self.range, 0, 1 }, 0, whole->range);
  self.n_tracks = CLAMP (self.n_tracks, 1, whole->tracks->len);
  self.first_track = CLAMP (self.first_track, 0, whole->tracks->len - self.n_tracks);
  return self;
}

CsTraceRegion *
cs_viewport_dup_region (CsViewport self, const CsTraceRegion *whole)
{
  const guint n_tracks = (guint) lround (self.n_tracks);
  const guint first = MIN ((guint) lround (self.first_track), whole->tracks->len - n_tracks);

  return cs_trace_region_new_part (whole, first, first + n_tracks - 1, self.range);
}

CsViewport
cs_viewport_zoom_time (CsViewport self, double x, double factor, const CsTraceRegion *whole)
{
  if (factor != 1)
    self.range = cs_time_scale_zoom (&(CsTimeScale){ self.range, 0, 1 }, x, factor, whole->range);
  return self;
}

CsViewport
cs_viewport_zoom_tracks (CsViewport self, double y, double factor, const CsTraceRegion *whole)
{
  const double n_tracks = CLAMP (self.n_tracks / factor, 1, whole->tracks->len);

  self.first_track += y * (self.n_tracks - n_tracks);
  self.n_tracks = n_tracks;
  return cs_viewport_clamp (self, whole);
}

CsViewport
cs_viewport_pan (CsViewport self, double x, double y, const CsTraceRegion *whole)
{
  self.range = cs_time_scale_pan (&(CsTimeScale){ self.range, 0, 1 }, x, whole->range);
  self.first_track += y * self.n_tracks;
  return cs_viewport_clamp (self, whole);
}

CsViewport
cs_viewport_center (CsViewport self, double x, double y, const CsTraceRegion *whole)
{
  const gint64 length = cs_time_range_get_length (self.range);
  const gint64 start =
    cs_time_scale_get_time (&(CsTimeScale){ whole->range, 0, 1 }, x) - length / 2;

  return (CsViewport){ { start, start + length },
                       y * whole->tracks->len - self.n_tracks / 2,
                       self.n_tracks };
}

CsViewport
cs_viewport_reveal (CsViewport self, guint position, gint64 time)
{
  const gint64 length = cs_time_range_get_length (self.range);
  const gint64 start = CLAMP (self.range.start, time + 1 - length, time);

  return (CsViewport){ { start, start + length },
                       CLAMP (self.first_track, position + 1 - round (self.n_tracks), position),
                       self.n_tracks };
}
