#include "analysis/cs-spread.h"

#include "model/cs-column.h"

CsSpread
cs_spread_compute (const double *values, guint n_values)
{
  CsSpread spread = {
    .min = NAN, .mean = NAN, .max = NAN, .stddev = NAN, .imbalance = NAN, .lost = NAN
  };
  double sum = 0;
  double squares = 0;

  for (guint i = 0; i < n_values; i++)
    if (!isnan (values[i]))
      {
        if (spread.count++ == 0 || values[i] > spread.max)
          {
            spread.max = values[i];
            spread.worst = i;
          }
        spread.min = fmin (spread.min, values[i]);
        sum += values[i];
      }
  if (spread.count == 0)
    return spread;

  /* Rounding must not put the mean of equal values beside them. */
  spread.mean = CLAMP (sum / spread.count, spread.min, spread.max);
  for (guint i = 0; i < n_values; i++)
    if (!isnan (values[i]))
      {
        squares += (values[i] - spread.mean) * (values[i] - spread.mean);
        spread.n_active += values[i] > CS_ACTIVE_FRACTION * spread.max;
      }

  spread.stddev = sqrt (squares / spread.count);
  spread.imbalance = spread.mean != 0 ? spread.max / spread.mean : NAN;
  spread.lost = spread.max - spread.mean;
  return spread;
}
