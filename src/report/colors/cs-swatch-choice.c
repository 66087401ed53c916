#include "report/colors/cs-swatch-choice.h"

#include <math.h>

#include "analysis/trace/cs-auto-depth.h"
#include "analysis/trace/cs-trace-samples.h"

#define N_LOOKS 1024
#define MAX_CHOSEN 96
#define N_LEVELS 32

/* Callers and callees touch in a stack, but never stand for each other. */
#define NEIGHBOR_WEIGHT 0.001

/* A timeline is mostly seen at the depth that it opens on, and then at the innermost frames. */
#define OPENING_WEIGHT 4
#define OTHER_DEPTH_WEIGHT 0.05

/* Colours that some eyes confuse are still far better than the same colour twice. */
#define SAMENESS 4

typedef struct
{
  const char *name;
  guint count;           /* of the looks that had it on the stack */
  guint look;            /* the latest of them, from 1 */
  guint shown[N_LEVELS]; /* the looks in which it shows at each depth; the last is for the rest */
  double prominence;
  CsSwatch swatch;
} Candidate;

typedef struct
{
  const CsTree *tree;
  GHashTable *by_name;
  GPtrArray *candidates;
  guint n_looks;
} Survey;

static void
note_frame (Survey *self, CsRow row, guint level, gboolean is_innermost)
{
  const char *name = cs_tree_get_scope (self->tree, row).procedure;
  Candidate *candidate = g_hash_table_lookup (self->by_name, name);

  if (candidate == NULL)
    {
      candidate = g_new0 (Candidate, 1);
      candidate->name = name;
      g_hash_table_insert (self->by_name, (gpointer) name, candidate);
      g_ptr_array_add (self->candidates, candidate);
    }
  candidate->count += candidate->look != self->n_looks;
  candidate->look = self->n_looks;

  /* The innermost frame shows at all depths below its own, too. */
  for (guint i = MIN (level, N_LEVELS - 1); i < (is_innermost ? N_LEVELS : level + 1); i++)
    candidate->shown[i]++;
}

static void
note_stack (Survey *self, CsRow context)
{
  const CsTree *tree = self->tree;
  guint depth = 0;

  for (CsRow row = context; row < tree->n_rows; row = tree->parent[row])
    depth += cs_kind_is_frame (tree->kind[row]);

  self->n_looks++;
  for (guint row = context, level = depth; level > 0; row = tree->parent[row])
    if (cs_kind_is_frame (tree->kind[row]))
      {
        const gboolean is_innermost = level-- == depth;

        if (is_innermost || level < N_LEVELS - 1)
          note_frame (self, row, level, is_innermost);
      }
}

/* Looks that are even in time find what fills the picture. Some that are even among the records
 * find what little there is on a track that is mostly idle. */
static void
plan_track (GArray *samples, const CsTrace *trace, guint track, guint n_looks)
{
  const CsTimeRange extent = cs_trace_get_extent (trace);

  g_array_append_vals (samples, &(CsSample){ track, n_looks / 2, extent }, 1);
  for (guint i = 0; i < n_looks; i++)
    {
      const gint64 time = cs_time_range_get_edge (extent, 2 * i + 1, 2 * n_looks);

      g_array_append_vals (samples, &(CsSample){ track, 1, { time, time + 1 } }, 1);
    }
}

/* The first GPU streams are looked at too, as there may be few among many threads. */
static void
survey_trace (Survey *self, const CsTrace *trace, CsProgress *progress)
{
  const CsThreadList *threads = cs_trace_get_threads (trace);
  const guint n_tracks = cs_thread_list_get_length (threads);
  g_autoptr (CsTraceRegion) whole =
    cs_trace_region_new ((CsTrace *) trace, NULL, cs_trace_get_extent (trace));
  g_autoptr (GArray) tracks = cs_sample_tracks (whole);
  const guint n_looks = N_LOOKS / MAX (tracks->len, 1);
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (CsSample));
  g_autoptr (GPtrArray) taken = NULL;
  guint n_streams = 0;

  for (guint i = 0; i < tracks->len; i++)
    plan_track (samples, trace, g_array_index (tracks, guint, i), n_looks);

  for (guint track = 0;
       tracks->len < n_tracks && track < n_tracks && n_streams < CS_MAX_SAMPLED_TRACKS / 4; track++)
    if (cs_thread_list_get (threads, track)->is_gpu_stream)
      {
        plan_track (samples, trace, track, n_looks);
        n_streams++;
      }

  taken = cs_sample_contexts (whole->trace, samples, progress, NULL);
  for (guint i = 0; taken != NULL && i < taken->len; i++)
    {
      const GArray *contexts = taken->pdata[i];

      for (guint j = 0; j < contexts->len; j++)
        note_stack (self, g_array_index (contexts, CsRow, j));
    }
}

static int
compare_prominence (gconstpointer first, gconstpointer second)
{
  const Candidate *a = *(Candidate *const *) first;
  const Candidate *b = *(Candidate *const *) second;

  if (a->prominence != b->prominence)
    return a->prominence < b->prominence ? 1 : -1;
  return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                              : strcmp (a->name, b->name);
}

/* By level, how much its picture matters. */
static void
weigh_levels (const CsTrace *trace, double weights[N_LEVELS], CsProgress *progress)
{
  g_autoptr (CsTraceRegion) whole =
    cs_trace_region_new ((CsTrace *) trace, NULL, cs_trace_get_extent (trace));
  g_autoptr (CsStackCut) cut = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, NULL);
  const guint opening_depth = cs_find_auto_depth (whole, cut, progress, NULL);

  for (guint i = 0; i < N_LEVELS; i++)
    weights[i] = i + 1 < N_LEVELS ? OTHER_DEPTH_WEIGHT : 1;
  weights[CLAMP (opening_depth, 1, N_LEVELS) - 1] = OPENING_WEIGHT;
}

static void
rank_candidates (GPtrArray *candidates, const double *level_weights)
{
  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = g_ptr_array_index (candidates, i);

      for (guint level = 0; level < N_LEVELS; level++)
        candidate->prominence =
          fmax (candidate->prominence, level_weights[level] * candidate->shown[level]);
    }
  g_ptr_array_sort (candidates, compare_prominence);
}

/* How much it matters that two differ: as much as they share a picture. */
static double
weigh_rivalry (const Candidate *a, const Candidate *b, const double *level_weights)
{
  double weight = 0;

  for (guint i = 0; i < N_LEVELS; i++)
    weight = fmax (weight, level_weights[i] * a->shown[i] * b->shown[i]);
  for (guint i = 1; i < N_LEVELS; i++)
    weight = fmax (weight, NEIGHBOR_WEIGHT
                             * fmax ((double) a->shown[i] * b->shown[i - 1],
                                     (double) a->shown[i - 1] * b->shown[i]));
  return weight;
}

/* The first swatch from its own on that clashes least with those of the candidates before it.
 * Distinct ones go first, since any other would spoil several of those for later candidates. */
static CsSwatch
choose (const GPtrArray *candidates,
        guint position,
        const double *level_weights,
        const double *similarities)
{
  const Candidate *self = g_ptr_array_index (candidates, position);
  const CsSwatch own = cs_swatch_for_name (self->name);
  double clashes[CS_N_SWATCHES] = { 0 };
  CsSwatch best = own;

  for (guint i = 0; i < position; i++)
    {
      const Candidate *rival = g_ptr_array_index (candidates, i);
      const double weight = weigh_rivalry (self, rival, level_weights);

      for (CsSwatch swatch = 0; swatch < CS_N_SWATCHES; swatch++)
        clashes[swatch] += weight * similarities[rival->swatch * CS_N_SWATCHES + swatch];
    }

  for (CsSwatch next = cs_swatch_get_next (own); next != own; next = cs_swatch_get_next (next))
    if (clashes[next] < clashes[best]
        || (clashes[next] == clashes[best] && cs_swatch_is_distinct (next)
            && !cs_swatch_is_distinct (best)))
      best = next;
  return best;
}

static double
measure_similarity (CsSwatch a, CsSwatch b)
{
  return a == b ? SAMENESS
                : fdim (1, pow (cs_swatch_get_distance (a, b) / CS_DISTINCT_DISTANCE, 2));
}

GHashTable *
cs_choose_swatches (const CsTrace *trace, CsProgress *progress)
{
  GHashTable *swatches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);
  double level_weights[N_LEVELS];
  double similarities[CS_N_SWATCHES * CS_N_SWATCHES];

  survey_trace (&(Survey){ cs_trace_get_tree (trace), by_name, candidates }, trace, progress);
  weigh_levels (trace, level_weights, progress);
  rank_candidates (candidates, level_weights);

  for (guint i = 0; i < G_N_ELEMENTS (similarities); i++)
    similarities[i] = measure_similarity (i / CS_N_SWATCHES, i % CS_N_SWATCHES);

  for (guint i = 0; i < MIN (candidates->len, MAX_CHOSEN); i++)
    {
      Candidate *candidate = g_ptr_array_index (candidates, i);

      candidate->swatch = choose (candidates, i, level_weights, similarities);
      g_hash_table_insert (swatches, g_strdup (candidate->name),
                           GUINT_TO_POINTER (candidate->swatch));
    }
  return swatches;
}
