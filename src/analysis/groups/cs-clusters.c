#include "analysis/groups/cs-clusters.h"

#include <math.h>
#include <stdlib.h>

#include "model/cs-compare.h"

/* Gaps are looked for between so many bins, which spares sorting. */
#define N_BINS 1024

/* A gap matters from this share of a member's cost. docs/threads.md has all the rules. */
#define LEAST_SHARE 0.03

/* Among few members, a gap must be this part of the value, and so many deviations of sampling. */
#define LEAST_RATIO 0.12
#define SAMPLING_DEVIATIONS 5

/* Many members show their own noise. */
#define MANY_MEMBERS 16
#define OWN_DEVIATIONS 6
#define GAP_DEVIATIONS 1.5
#define LEAST_RATIO_OF_MANY 0.08
#define LEAST_SAMPLES 5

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
  double gap; /* 0 if there is none */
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

/* @low has the values below a gap that ends at @above. */
static gboolean
is_real (const CsFeatureTable *table, const Bin *low, const Bin *all, double above)
{
  const double gap = above - low->max;
  const double low_mean = low->sum / low->count;
  const double high_mean = (all->sum - low->sum) / (all->count - low->count);
  const double squares = all->squares - low_mean * low->sum - high_mean * (all->sum - low->sum);
  const double deviation = sqrt (fmax (squares, 0) / all->count);

  if (gap > LEAST_RATIO * above && gap > SAMPLING_DEVIATIONS * sqrt (table->sample * above))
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

static void
look_for_gap (const CsFeatureTable *table, guint feature, const GArray *members, Split *best)
{
  g_autofree Bin *bins = g_new0 (Bin, N_BINS);
  const Bin all =
    fill_bins (table, table->values + (gsize) feature * table->n_members, members, bins);
  Bin low = bins[0];

  for (guint i = 1; i < N_BINS; i++)
    if (bins[i].count > 0)
      {
        const double gap = bins[i].min - low.max;

        if (gap > fmax (best->gap, LEAST_SHARE * table->usual_total)
            && is_real (table, &low, &all, bins[i].min))
          *best = (Split){ gap, feature, low.max };
        add_bin (&low, &bins[i]);
      }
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
    look_for_gap (table, feature, members, &best);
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
        widest = found[i].split.gap > widest->split.gap ? &found[i] : widest;
      if (widest->split.gap == 0)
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
