#include "analysis/cs-spread.h"

#include <math.h>

void
cs_spread_conclude (CsSpread *self, double sum, double squares)
{
  if (self->count == 0)
    {
      *self = (CsSpread){
        .min = NAN, .mean = NAN, .max = NAN, .stddev = NAN, .imbalance = NAN, .lost = NAN
      };
      return;
    }

  /* Rounding must not make equal values seem to differ. */
  self->mean = CLAMP (sum / self->count, self->min, self->max);
  self->stddev = self->min < self->max ? sqrt (fmax (squares, 0) / self->count) : 0;
  self->imbalance = self->mean != 0 ? self->max / self->mean : NAN;
  self->lost = self->max - self->mean;
}

CsSpread
cs_spread_compute (const double *values, guint n_values)
{
  CsSpread spread = { .min = INFINITY, .max = -INFINITY };
  double sum = 0;
  double squares = 0;

  for (guint i = 0; i < n_values; i++)
    if (!isnan (values[i]))
      {
        if (values[i] > spread.max)
          {
            spread.max = values[i];
            spread.worst = i;
          }
        spread.min = MIN (spread.min, values[i]);
        spread.count++;
        sum += values[i];
      }

  for (guint i = 0; i < n_values; i++)
    if (!isnan (values[i]))
      {
        const double distance = values[i] - sum / spread.count;

        squares += distance * distance;
        spread.n_active += values[i] > CS_ACTIVE_FRACTION * fmax (spread.max, 0);
      }

  cs_spread_conclude (&spread, sum, squares);
  return spread;
}
