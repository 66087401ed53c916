#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A thread is active in a row if it holds more than this fraction of the row's maximum. */
#define CS_ACTIVE_FRACTION 0.01

/* How one row's cost is spread over threads. Undefined values are left out. If all are undefined,
 * the doubles here are NaN. */
typedef struct
{
  guint count;
  guint n_active;
  guint worst; /* the position of the first maximum */
  double min;
  double mean;
  double max;
  double stddev;    /* divided by the count */
  double imbalance; /* max / mean */
  double lost;      /* max - mean */
} CsSpread;

CsSpread cs_spread_compute (const double *values, guint n_values);

/* Completes a spread whose counts and extremes are set. @sum is the sum of the values, and @squares
 * the sum of their squared distances from the mean. */
void cs_spread_finish (CsSpread *self, double sum, double squares);

/* Packs spreads as in cs-packing.h. Unpacking fails if a spread has more than @n_values values. */
GVariant *cs_spreads_pack (const CsSpread *spreads, guint count);
gboolean cs_spreads_unpack (GVariant *packed,
                            CsSpread *spreads,
                            guint count,
                            guint n_values,
                            GError **error);

G_END_DECLS
