#include "report/charts/cs-histogram.h"

#include <float.h>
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

/* The nearest short decimal, if only rounding sets @edge apart from it. Otherwise a value of 0.3 or
 * 100 could be counted below the edge that reads the same. */
static double
snap (double edge, double width)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  const double decimal = g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.12g", edge), NULL);

  if (fabs (edge) < 1e-9 * width)
    return 0;
  return fabs (decimal - edge) < 1e-6 * width ? decimal : edge;
}

static void
divide_range (CsHistogram *self, double min, double max, guint n_bins, gboolean is_log)
{
  divide_evenly (self, is_log ? log10 (min) : min, is_log ? log10 (max) : max, n_bins);
  self->bins[0].low = min;
  for (guint i = 1; i < n_bins; i++)
    {
      const double previous = self->bins[i - 1].low;
      const double edge = is_log ? pow (10, self->bins[i].low) : self->bins[i].low;

      self->bins[i].low = self->bins[i - 1].high =
        fmin (fmax (snap (edge, edge - previous), previous), max);
    }
  self->bins[n_bins - 1].high = max;
}

static void
extend (Extent *extent, const CsThreadValues *values, const CsAxisRange *range)
{
  if (values == NULL)
    return;

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    {
      const double value = cs_thread_values_get_values (values)[i];

      if (!cs_axis_range_admits (range, value, NULL))
        continue;
      extent->min = fmin (extent->min, value);
      extent->max = fmax (extent->max, value);
      extent->is_whole &= value == floor (value);
    }
  extent->count = MAX (extent->count, cs_thread_values_get_spread (values)->count);
  extent->unit = cs_metric_get_info (cs_thread_values_get_metric (values))->unit;
}

static double
count_most_bins (const Extent *extent)
{
  return CLAMP (3 * sqrt (extent->count), 10, MOST_AUTOMATIC_BINS);
}

static void
divide_at_round_powers (CsHistogram *self, const Extent *extent)
{
  const double low = log10 (extent->min);
  const CsRoundStep step =
    cs_round_step_at_least ((log10 (extent->max) - low) / count_most_bins (extent));
  double first = floor (low / cs_round_step_times (step, 1)) + 1;
  guint n_bins = 1;

  while (pow (10, cs_round_step_times (step, first)) > extent->min)
    first--;
  while (pow (10, cs_round_step_times (step, first + n_bins)) < extent->max)
    n_bins++;

  allocate_bins (self, n_bins);
  for (guint i = 0; i < n_bins; i++)
    {
      self->bins[i].low = fmax (pow (10, cs_round_step_times (step, first + i)), DBL_TRUE_MIN);
      self->bins[i].high = pow (10, cs_round_step_times (step, first + i + 1));
    }
}

static void
divide_at_round_numbers (CsHistogram *self, const Extent *extent)
{
  const double width =
    fmax ((extent->max - extent->min) / count_most_bins (extent), extent->is_whole ? 1 : 0);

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

/* Round edges may miss the ends of @range. Cutting off the outer bins would make them seem to hold
 * less, so all are drawn anew. */
static void
fit_to_range (CsHistogram *self, const CsAxisRange *range)
{
  const double low = self->bins[0].low;
  const double high = self->bins[self->n_bins - 1].high;
  const double min = range->has_min ? range->min : low;
  const double max = range->has_max ? range->max : high;
  const double share =
    range->is_log ? (log (max) - log (min)) / (log (high) - log (low)) : (max - min) / (high - low);

  if (min == low && max == high)
    return;

  g_free (self->bins);
  divide_range (self, min, max, (guint) fmax (round (share * self->n_bins), 1), range->is_log);
}

static void
divide (CsHistogram *self, const Extent *extent, guint n_bins, const CsAxisRange *range)
{
  const gboolean can_divide = cs_round_step_can_divide (extent->min, extent->max);

  if (can_divide && n_bins == 0)
    {
      (range->is_log ? divide_at_round_powers : divide_at_round_numbers) (self, extent);
      fit_to_range (self, range);
    }
  else if (can_divide && (range->is_log || range->has_min || range->has_max))
    divide_range (self, extent->min, extent->max, n_bins, range->is_log);
  else
    divide_evenly (self, extent->min, extent->max, MAX (n_bins, 1));
}

CsHistogram *
cs_histogram_new (const CsThreadValues *values, guint n_bins)
{
  return cs_histogram_new_beside (values, NULL, n_bins, NULL);
}

CsHistogram *
cs_histogram_new_beside (const CsThreadValues *values,
                         const CsThreadValues *other,
                         guint n_bins,
                         const CsAxisRange *range)
{
  static const CsAxisRange everything = { 0 };
  Extent extent = { NAN, NAN, .is_whole = TRUE };
  CsHistogram *self;

  g_return_val_if_fail (n_bins <= CS_MAX_BINS, NULL);

  self = g_new0 (CsHistogram, 1);
  range = range != NULL ? range : &everything;
  extend (&extent, values, range);
  extend (&extent, other, range);
  extent.min = range->has_min ? range->min : extent.min;
  extent.max = range->has_max ? range->max : extent.max;
  if (extent.min <= extent.max)
    divide (self, &extent, n_bins, range);

  for (guint i = 0; values != NULL && i < cs_thread_values_get_length (values); i++)
    {
      const double value = cs_thread_values_get_values (values)[i];

      if (cs_axis_range_admits (range, value, &self->omissions))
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

guint
cs_histogram_find_highest (const CsHistogram *self)
{
  guint highest = 0;

  for (guint i = 0; i < self->n_bins; i++)
    highest = MAX (highest, self->bins[i].count);
  return highest;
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
