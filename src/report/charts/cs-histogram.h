#pragma once

#include "report/charts/cs-omissions.h"

G_BEGIN_DECLS

/* A bin for the values from @low up to but not including @high. The last bin includes @high too. */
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
  CsOmissions omissions;
} CsHistogram;

/* Makes @n_bins bins of equal width from the least to the greatest value. If those are equal, the
 * first bin has them all. With 0, the number of bins suits the data, and the edges are round
 * numbers. Undefined values are left out, and if all are undefined there are no bins. */
CsHistogram *cs_histogram_new (const CsThreadValues *values, guint n_bins);

/* Counts @values in bins that cover @other too, and that are the same if the two are swapped. Both
 * have the same unit, and either may be NULL. The bins start and end where @range (optional) says.
 * In a logarithmic range they have equal ratios instead of equal widths. */
CsHistogram *cs_histogram_new_beside (const CsThreadValues *values,
                                      const CsThreadValues *other,
                                      guint n_bins,
                                      const CsAxisRange *range);

void cs_histogram_free (CsHistogram *self);

guint cs_histogram_find_highest (const CsHistogram *self);

/* The bin for @value, which must be one of the counted values. */
guint cs_histogram_find_bin (const CsHistogram *self, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHistogram, cs_histogram_free)

G_END_DECLS
