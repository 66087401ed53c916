#include "report/charts/cs-histogram.h"

#include <math.h>

#include "report/charts/cs-round-step.h"
#include "report/cs-numbers.h"

#define MOST_AUTOMATIC_BINS 60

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
divide_at_round_numbers (CsHistogram *self, const CsThreadValues *values)
{
  const CsSpread *spread = cs_thread_values_get_spread (values);
  const CsUnit unit = cs_metric_get_info (cs_thread_values_get_metric (values))->unit;
  const double most_bins = CLAMP (3 * sqrt (spread->count), 10, MOST_AUTOMATIC_BINS);
  const gboolean is_whole = are_whole_numbers (values);
  const double width = fmax ((spread->max - spread->min) / most_bins, is_whole ? 1 : 0);

  /* Edges are round in the unit that they are shown in, which matters for MiB and hours. */
  const double divisor = cs_scale_choose (fmax (spread->max, -spread->min), unit).divisor;
  const double factor = divisor > 1 && fmod (log10 (divisor), 1) != 0 ? divisor : 1;
  const CsRoundStep step = cs_round_step_at_least (width / factor);
  double first = floor (spread->min / factor / cs_round_step_times (step, 1)) + 1;
  guint n_bins = 1;

  while (factor * cs_round_step_times (step, first) > spread->min)
    first--;
  while (factor * cs_round_step_times (step, first + n_bins) < spread->max)
    n_bins++;

  /* Otherwise the last bin would hold one more of the whole numbers than the others do. */
  if (is_whole && factor * cs_round_step_times (step, first + n_bins) == spread->max)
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
  const CsSpread *spread = cs_thread_values_get_spread (values);
  const double *numbers = cs_thread_values_get_values (values);
  CsHistogram *self;

  g_return_val_if_fail (n_bins <= CS_MAX_BINS, NULL);

  self = g_new0 (CsHistogram, 1);
  if (spread->count == 0)
    return self;

  if (n_bins == 0 && cs_round_step_can_divide (spread->min, spread->max))
    divide_at_round_numbers (self, values);
  else
    divide_evenly (self, spread->min, spread->max, MAX (n_bins, 1));

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    if (!isnan (numbers[i]))
      self->bins[cs_histogram_find_bin (self, numbers[i])].count++;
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
