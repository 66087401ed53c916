#include "analysis/cs-spread.h"

#include <math.h>

#include "rpc/cs-packing.h"

void
cs_spread_finish (CsSpread *self, double sum, double squares)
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

  cs_spread_finish (&spread, sum, squares);
  return spread;
}

#define N_FIELDS 9

GVariant *
cs_spreads_pack (const CsSpread *spreads, guint count)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, N_FIELDS * sizeof (double));

  for (const CsSpread *each = spreads; each < spreads + count; each++)
    g_array_append_vals (values,
                         (const double[N_FIELDS]){ each->count, each->n_active, each->worst,
                                                   each->min, each->mean, each->max, each->stddev,
                                                   each->imbalance, each->lost },
                         1);
  return cs_pack_array (values);
}

gboolean
cs_spreads_unpack (GVariant *packed, CsSpread *spreads, guint count, guint n_values, GError **error)
{
  g_autofree double *all = g_new (double, (gsize) count *N_FIELDS);

  if (!cs_unpack_into (packed, all, count, N_FIELDS * sizeof (double), error))
    return FALSE;

  for (gsize i = 0; i < count; i++)
    {
      const double *v = all + i * N_FIELDS;

      if (!(v[1] >= 0 && v[1] <= v[0] && v[0] <= n_values && v[2] >= 0 && v[2] < MAX (n_values, 1)))
        return cs_fail_as_malformed (error);
      spreads[i] =
        (CsSpread){ (guint) v[0], (guint) v[1], (guint) v[2], v[3], v[4], v[5], v[6], v[7], v[8] };
    }
  return TRUE;
}
