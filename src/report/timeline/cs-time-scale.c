#include "report/timeline/cs-time-scale.h"

#include <math.h>

#include "model/cs-trace-source.h"

#define SHORTEST_RANGE 10 /* nanoseconds */

static double
get_length (const CsTimeScale *self)
{
  return (double) MAX (cs_time_range_get_length (self->range), 1);
}

static gint64
floor_time (double time)
{
  const gint64 limit = CS_LATEST_TIME;

  return (gint64) floor (fmin (fmax (time, (double) -limit), (double) limit));
}

static double
get_fraction (const CsTimeScale *self, double x)
{
  return (x - self->x) / fmax (self->width, 1);
}

double
cs_time_scale_get_x (const CsTimeScale *self, gint64 time)
{
  return self->x + self->width * ((double) (time - self->range.start) / get_length (self));
}

gint64
cs_time_scale_get_time (const CsTimeScale *self, double x)
{
  return self->range.start + floor_time (get_fraction (self, x) * get_length (self));
}

static CsTimeRange
place_within (gint64 start, gint64 length, CsTimeRange extent)
{
  length = MIN (length, cs_time_range_get_length (extent));
  start = CLAMP (start, extent.start, extent.end - length);
  return (CsTimeRange){ start, start + length };
}

CsTimeRange
cs_time_scale_zoom (const CsTimeScale *self, double x, double factor, CsTimeRange extent)
{
  const double exact = get_length (self) / factor;
  const gint64 length = MAX (floor_time (factor < 1 ? ceil (exact) : exact), SHORTEST_RANGE);

  return place_within (cs_time_scale_get_time (self, x)
                         - floor_time (get_fraction (self, x) * (double) length),
                       length, extent);
}

CsTimeRange
cs_time_scale_pan (const CsTimeScale *self, double distance, CsTimeRange extent)
{
  const double shift = round (distance / fmax (self->width, 1) * get_length (self));

  return place_within (self->range.start + floor_time (shift),
                       cs_time_range_get_length (self->range), extent);
}
