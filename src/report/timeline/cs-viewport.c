#include "report/timeline/cs-viewport.h"

#include <math.h>

#include "report/timeline/cs-time-scale.h"

CsViewport
cs_viewport_around (const CsTraceRegion *part, const CsTraceRegion *whole)
{
  guint first = G_MAXUINT;
  guint last = 0;

  for (guint i = 0; i < part->lines->len; i++)
    if (cs_trace_region_contains (whole, cs_trace_region_get_line (part, i)))
      {
        const guint position = cs_trace_region_find (whole, cs_trace_region_get_line (part, i));

        first = MIN (first, position);
        last = MAX (last, position);
      }

  if (first > last)
    return (CsViewport){ part->range, 0, whole->lines->len };
  return (CsViewport){ part->range, first, last - first + 1 };
}

gboolean
cs_viewport_equal (CsViewport self, CsViewport other)
{
  return self.range.start == other.range.start && self.range.end == other.range.end
         && self.first_line == other.first_line && self.n_lines == other.n_lines;
}

CsViewport
cs_viewport_clamp (CsViewport self, const CsTraceRegion *whole)
{
  self.range = cs_time_scale_pan (&(CsTimeScale){ self.range, 0, 1 }, 0, whole->range);
  self.n_lines = CLAMP (self.n_lines, 1, whole->lines->len);
  self.first_line = CLAMP (self.first_line, 0, whole->lines->len - self.n_lines);
  return self;
}

CsTraceRegion *
cs_viewport_dup_region (CsViewport self, const CsTraceRegion *whole)
{
  const guint n_lines = (guint) lround (self.n_lines);
  const guint first = MIN ((guint) lround (self.first_line), whole->lines->len - n_lines);

  return cs_trace_region_new_part (whole, first, first + n_lines - 1, self.range);
}

CsViewport
cs_viewport_zoom_time (CsViewport self, double x, double factor, const CsTraceRegion *whole)
{
  if (factor != 1)
    self.range = cs_time_scale_zoom (&(CsTimeScale){ self.range, 0, 1 }, x, factor, whole->range);
  return self;
}

CsViewport
cs_viewport_zoom_lines (CsViewport self, double y, double factor, const CsTraceRegion *whole)
{
  const double n_lines = CLAMP (self.n_lines / factor, 1, whole->lines->len);

  self.first_line += y * (self.n_lines - n_lines);
  self.n_lines = n_lines;
  return cs_viewport_clamp (self, whole);
}

CsViewport
cs_viewport_pan (CsViewport self, double x, double y, const CsTraceRegion *whole)
{
  self.range = cs_time_scale_pan (&(CsTimeScale){ self.range, 0, 1 }, x, whole->range);
  self.first_line += y * self.n_lines;
  return cs_viewport_clamp (self, whole);
}

CsViewport
cs_viewport_center (CsViewport self, double x, double y, const CsTraceRegion *whole)
{
  const gint64 length = cs_time_range_get_length (self.range);
  const gint64 start =
    cs_time_scale_get_time (&(CsTimeScale){ whole->range, 0, 1 }, x) - length / 2;

  return (CsViewport){ { start, start + length },
                       y * whole->lines->len - self.n_lines / 2,
                       self.n_lines };
}

CsViewport
cs_viewport_reveal (CsViewport self, guint position, gint64 time)
{
  const gint64 length = cs_time_range_get_length (self.range);
  const gint64 start = CLAMP (self.range.start, time + 1 - length, time);

  return (CsViewport){ { start, start + length },
                       CLAMP (self.first_line, position + 1 - round (self.n_lines), position),
                       self.n_lines };
}
