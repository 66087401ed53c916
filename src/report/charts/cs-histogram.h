#pragma once

#include "analysis/cs-thread-values.h"

G_BEGIN_DECLS

#define CS_MAX_BINS 10000

/* It counts the values from @low up to but not including @high. The last includes @high too. */
typedef struct
{
  double low;
  double high;
  guint count;
} CsBin;

typedef struct
{
  guint n_bins;
  CsBin *bins;
} CsHistogram;

/* Makes @n_bins bins of equal width from the least to the greatest value; if those are equal, the
 * first bin has them all. With 0, the count suits the data and the edges are round numbers.
 * Undefined values are left out, and without any others there are no bins. */
CsHistogram *cs_histogram_new (const CsThreadValues *values, guint n_bins);

/* Counts @values in bins that cover @other too, and that stay the same if the two change places.
 * They have one unit, and either may be NULL. */
CsHistogram *
cs_histogram_new_beside (const CsThreadValues *values, const CsThreadValues *other, guint n_bins);

void cs_histogram_free (CsHistogram *self);

/* The bin that counts @value, which is one of the defined values. */
guint cs_histogram_find_bin (const CsHistogram *self, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHistogram, cs_histogram_free)

G_END_DECLS
