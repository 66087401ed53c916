#include "analysis/groups/cs-clusters.h"

#include <math.h>
#include <stdlib.h>

#include "model/cs-compare.h"

/* Gaps are looked for between so many bins, which spares sorting. */
#define N_BINS 1024

/* A gap matters from this share of a member's cost. docs/overview.md has all the rules. */
#define LEAST_SHARE 0.03

/* Among few members, a gap must be this share, this part of the value, and so many deviations of
 * the values beside it and of sampling. */
#define LEAST_SHARE_OF_FEW 0.08
#define DEVIATIONS_OF_FEW 3
#define LEAST_RATIO 0.12
#define SAMPLING_DEVIATIONS 5

/* Many members show their own noise. */
#define MANY_MEMBERS 16
#define OWN_DEVIATIONS 6
#define GAP_DEVIATIONS 1.5
#define LEAST_RATIO_OF_MANY 0.08
#define LEAST_SAMPLES 5

/* Without a gap, the means of the two sides must differ by this part of the larger, and this share.
 */
#define WIDE_RATIO 0.5
#define WIDE_SHARE 0.25

typedef struct
{
  guint count;
  double min;
  double max;
  double sum;
  double squares;
} Bin;

typedef struct
{
  double gap;      /* weighted by how many it sets apart; 0 if there is none */
  double variance; /* that a split without a gap takes away; 0 if there is none either */
  guint feature;
  double threshold;
} Split;

typedef struct
{
  guint number;
  guint count;
  guint first;
  Split split;
} Cluster;

static void
add_bin (Bin *self, const Bin *other)
{
  self->min = self->count > 0 && self->min < other->min ? self->min : other->min;
  self->max = self->count > 0 && self->max > other->max ? self->max : other->max;
  self->count += other->count;
  self->sum += other->sum;
  self->squares += other->squares;
}

static double
get_high_mean (const Bin *low, const Bin *all)
{
  return (all->sum - low->sum) / (all->count - low->count);
}

/* The sum of squares between the values in @low and the others. */
static double
get_variance (const Bin *low, const Bin *all)
{
  return pow (get_high_mean (low, all) - low->sum / low->count, 2) * low->count
         * (all->count - low->count) / all->count;
}

static gboolean
is_wide (const CsFeatureTable *table, const Bin *low, const Bin *all)
{
  const double high_mean = get_high_mean (low, all);

  return high_mean - low->sum / low->count
         > fmax (fmax (WIDE_RATIO * high_mean, WIDE_SHARE * table->usual_total),
                 SAMPLING_DEVIATIONS * sqrt (table->sample * high_mean));
}

/* @low has the values just below a gap that ends at @above, and @all also those just above. */
static gboolean
is_real (const CsFeatureTable *table, const Bin *low, const Bin *all, double above)
{
  const double gap = above - low->max;
  const double low_mean = low->sum / low->count;
  const double high_mean = get_high_mean (low, all);
  const double squares = all->squares - low_mean * low->sum - high_mean * (all->sum - low->sum);
  const double deviation = sqrt (fmax (squares, 0) / all->count);

  if (gap > LEAST_SHARE_OF_FEW * table->usual_total && gap > LEAST_RATIO * above
      && gap > DEVIATIONS_OF_FEW * deviation
      && gap > SAMPLING_DEVIATIONS * sqrt (table->sample * above))
    return TRUE;
  return all->count >= MANY_MEMBERS && gap > LEAST_SAMPLES * table->sample
         && gap > GAP_DEVIATIONS * deviation
         && high_mean - low_mean
              > fmax (OWN_DEVIATIONS * deviation, LEAST_RATIO_OF_MANY * high_mean);
}

static Bin
fill_bins (const CsFeatureTable *table, const double *values, const GArray *members, Bin *bins)
{
  Bin all = { 0 };

  for (guint i = 0; i < members->len; i++)
    {
      const double value = values[g_array_index (members, guint, i)];

      add_bin (&all, &(Bin){ 1, value, value, value, value * value });
    }

  for (guint i = 0; i < members->len && all.max - all.min > LEAST_SHARE * table->usual_total
                    && isfinite (all.squares);
       i++)
    {
      const double value = values[g_array_index (members, guint, i)];

      add_bin (&bins[(guint) ((value - all.min) / (all.max - all.min) * (N_BINS - 1))],
               &(Bin){ 1, value, value, value, value * value });
    }
  return all;
}

/* The values from the bin at @start in one @direction, until a gap of @limit. Those beyond may be
 * another group, and are no noise. */
static Bin
join_run (const Bin *bins, int n_bins, int start, int direction, double limit)
{
  Bin run = bins[start];

  for (int i = start + direction;
       i >= 0 && i < n_bins && fmax (bins[i].min - run.max, run.min - bins[i].max) < limit;
       i += direction)
    add_bin (&run, &bins[i]);
  return run;
}

/* @bins are not empty. */
static gboolean
ends_gap (const CsFeatureTable *table, const Bin *bins, int n_bins, int position)
{
  const double gap = bins[position].min - bins[position - 1].max;
  Bin low;
  Bin both;

  if (gap <= LEAST_SHARE * table->usual_total)
    return FALSE;

  low = join_run (bins, n_bins, position - 1, -1, gap / 2);
  both = join_run (bins, n_bins, position, 1, gap / 2);
  add_bin (&both, &low);
  return is_real (table, &low, &both, bins[position].min);
}

static void
look_for_split (const CsFeatureTable *table, guint feature, const GArray *members, Split *best)
{
  g_autofree Bin *bins = g_new0 (Bin, N_BINS);
  const Bin all =
    fill_bins (table, table->values + (gsize) feature * table->n_members, members, bins);
  Bin low = bins[0];
  Bin halved = low;
  int n_bins = 0;

  for (int i = 0; i < N_BINS; i++)
    if (bins[i].count > 0)
      bins[n_bins++] = bins[i];

  for (int i = 1; i < n_bins; i++)
    {
      const double gap =
        (bins[i].min - low.max) * (1 + log (MIN (low.count, all.count - low.count)));

      if (gap > best->gap && ends_gap (table, bins, n_bins, i))
        *best = (Split){ gap, 0, feature, low.max };
      if (get_variance (&low, &all) > get_variance (&halved, &all))
        halved = low;
      add_bin (&low, &bins[i]);
    }

  if (best->gap == 0 && n_bins > 1 && get_variance (&halved, &all) > best->variance
      && is_wide (table, &halved, &all))
    *best = (Split){ 0, get_variance (&halved, &all), feature, halved.max };
}

static Cluster
examine (const CsFeatureTable *table, const guint8 *clusters, guint number)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (guint));
  Split best = { 0 };

  for (guint i = 0; i < table->n_members; i++)
    if (clusters[i] == number)
      g_array_append_val (members, i);
  for (guint feature = 0; feature < table->n_features; feature++)
    look_for_split (table, feature, members, &best);
  return (Cluster){ number, members->len, g_array_index (members, guint, 0), best };
}

static int
compare_clusters (const void *first, const void *second)
{
  const Cluster *a = first;
  const Cluster *b = second;

  return a->count != b->count ? CS_COMPARE (b->count, a->count) : CS_COMPARE (a->first, b->first);
}

guint8 *
cs_find_clusters (const CsFeatureTable *table, guint *n_clusters)
{
  guint8 *clusters = g_new0 (guint8, table->n_members);
  Cluster found[CS_MAX_CLUSTERS] = { examine (table, clusters, 0) };
  guint8 places[CS_MAX_CLUSTERS] = { 0 };
  guint count = 1;

  for (; count < CS_MAX_CLUSTERS; count++)
    {
      Cluster *widest = &found[0];
      const double *values;

      for (guint i = 1; i < count; i++)
        if (found[i].split.gap != widest->split.gap
              ? found[i].split.gap > widest->split.gap
              : found[i].split.variance > widest->split.variance)
          widest = &found[i];
      if (widest->split.gap == 0 && widest->split.variance == 0)
        break;

      values = table->values + (gsize) widest->split.feature * table->n_members;
      for (guint i = 0; i < table->n_members; i++)
        if (clusters[i] == widest->number && values[i] > widest->split.threshold)
          clusters[i] = count;
      *widest = examine (table, clusters, widest->number);
      found[count] = examine (table, clusters, count);
    }

  qsort (found, count, sizeof *found, compare_clusters);
  for (guint i = 0; i < count; i++)
    places[found[i].number] = i;
  for (guint i = 0; i < table->n_members; i++)
    clusters[i] = places[clusters[i]];
  *n_clusters = count;
  return clusters;
}
