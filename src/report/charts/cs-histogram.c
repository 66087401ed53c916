#include "report/charts/cs-histogram.h"

#include <math.h>

#include "report/charts/cs-round-step.h"
#include "report/cs-numbers.h"

#define MOST_AUTOMATIC_BINS 60

/* What the edges of the bins depend on. */
typedef struct
{
  double min;
  double max;
  guint count; /* of the largest set of values */
  gboolean is_whole;
  CsUnit unit;
} Extent;

static void
allocate_bins (CsHistogram *self, guint n_bins)
{
  self->n_bins = n_bins;
  self->bins = g_new0 (CsBin, n_bins);
}

static void
divide_evenly (CsHistogram *self, double min, double max, guint n_bins)
{
  /* Halves, because the whole range may be too large for a double. */
  const double half_width = (max / 2 - min / 2) / n_bins;

  allocate_bins (self, n_bins);
  self->bins[0].low = min;
  for (guint i = 1; i < n_bins; i++)
    self->bins[i].low = self->bins[i - 1].high = CLAMP (2 * (min / 2 + i * half_width), min, max);
  self->bins[n_bins - 1].high = max;
}

static gboolean
are_whole_numbers (const CsThreadValues *values)
{
  const double *numbers = cs_thread_values_get_values (values);

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    if (!isnan (numbers[i]) && numbers[i] != floor (numbers[i]))
      return FALSE;
  return TRUE;
}

static void
extend (Extent *extent, const CsThreadValues *values)
{
  const CsSpread *spread;

  if (values == NULL)
    return;

  spread = cs_thread_values_get_spread (values);
  extent->min = fmin (extent->min, spread->min);
  extent->max = fmax (extent->max, spread->max);
  extent->count = MAX (extent->count, spread->count);
  extent->is_whole &= are_whole_numbers (values);
  extent->unit = cs_metric_get_info (cs_thread_values_get_metric (values))->unit;
}

static void
divide_at_round_numbers (CsHistogram *self, const Extent *extent)
{
  const double most_bins = CLAMP (3 * sqrt (extent->count), 10, MOST_AUTOMATIC_BINS);
  const double width = fmax ((extent->max - extent->min) / most_bins, extent->is_whole ? 1 : 0);

  /* Edges are round in the unit that they are shown in, which matters for MiB and hours. */
  const double divisor = cs_scale_choose (fmax (extent->max, -extent->min), extent->unit).divisor;
  const double factor = divisor > 1 && fmod (log10 (divisor), 1) != 0 ? divisor : 1;
  const CsRoundStep step = cs_round_step_at_least (width / factor);
  double first = floor (extent->min / factor / cs_round_step_times (step, 1)) + 1;
  guint n_bins = 1;

  while (factor * cs_round_step_times (step, first) > extent->min)
    first--;
  while (factor * cs_round_step_times (step, first + n_bins) < extent->max)
    n_bins++;

  /* Otherwise the last bin would hold one more of the whole numbers than the others do. */
  if (extent->is_whole && factor * cs_round_step_times (step, first + n_bins) == extent->max)
    n_bins++;

  allocate_bins (self, n_bins);
  for (guint i = 0; i < n_bins; i++)
    {
      self->bins[i].low = factor * cs_round_step_times (step, first + i);
      self->bins[i].high = factor * cs_round_step_times (step, first + i + 1);
    }
}

CsHistogram *
cs_histogram_new (const CsThreadValues *values, guint n_bins)
{
  return cs_histogram_new_beside (values, NULL, n_bins);
}

CsHistogram *
cs_histogram_new_beside (const CsThreadValues *values, const CsThreadValues *other, guint n_bins)
{
  Extent extent = { NAN, NAN, .is_whole = TRUE };
  CsHistogram *self;

  g_return_val_if_fail (n_bins <= CS_MAX_BINS, NULL);

  self = g_new0 (CsHistogram, 1);
  extend (&extent, values);
  extend (&extent, other);
  if (extent.count == 0)
    return self;

  if (n_bins == 0 && cs_round_step_can_divide (extent.min, extent.max))
    divide_at_round_numbers (self, &extent);
  else
    divide_evenly (self, extent.min, extent.max, MAX (n_bins, 1));

  for (guint i = 0; values != NULL && i < cs_thread_values_get_length (values); i++)
    {
      const double value = cs_thread_values_get_values (values)[i];

      if (!isnan (value))
        self->bins[cs_histogram_find_bin (self, value)].count++;
    }
  return self;
}

void
cs_histogram_free (CsHistogram *self)
{
  g_free (self->bins);
  g_free (self);
}

/* Searching the edges, rather than dividing by the width, keeps rounding from putting a value
 * outside its bin. */
guint
cs_histogram_find_bin (const CsHistogram *self, double value)
{
  guint first = 0;
  guint last = self->n_bins - 1;

  if (self->bins[first].low == self->bins[last].high)
    return 0;

  while (first < last)
    {
      const guint middle = (first + last) / 2;

      if (value < self->bins[middle].high)
        last = middle;
      else
        first = middle + 1;
    }
  return first;
}
