#include "report/colors/cs-swatch-choice.h"

#include <math.h>

#define MAX_LINES 31 /* a prime, so that it is out of step with threads per rank */
#define LOOKS_PER_LINE 64
#define MAX_CHOSEN 96
#define MAX_LEVEL 63
#define CLEAR_DISTANCE 0.15

/* Callers and callees touch in a stack, but never stand for each other. */
#define NEIGHBOR_WEIGHT 0.1

typedef struct
{
  const char *name;
  guint count;    /* of the looks that had it on the stack */
  guint look;     /* the latest of them, from 1 */
  guint64 levels; /* a bit for each depth at which it shows; the last is for all deeper ones */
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
note_frame (Survey *self, CsRow row, guint64 levels)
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
  candidate->levels |= levels;
}

static void
note_stack (Survey *self, CsRow context)
{
  const CsTree *tree = self->tree;
  guint64 levels = G_MAXUINT64; /* the innermost frame shows at all depths below its own */
  guint level = 0;

  for (CsRow row = context; row < tree->n_rows; row = tree->parent[row])
    level += cs_kind_is_frame (tree->kind[row]);

  self->n_looks++;
  for (CsRow row = context; level > 0; row = tree->parent[row])
    if (cs_kind_is_frame (tree->kind[row]))
      {
        level--;
        if (level <= MAX_LEVEL || levels != 1)
          note_frame (self, row, levels << MIN (level, MAX_LEVEL));
        levels = 1;
      }
}

static void
survey_line (Survey *self, const CsTrace *trace, guint line)
{
  const guint64 n_records = cs_trace_get_line (trace, line)->n_records;
  const guint n_looks = MIN (n_records, LOOKS_PER_LINE);

  for (guint i = 0; i < n_looks; i++)
    {
      /* Two records, since on a GPU line every other one is idle. */
      const guint64 first = n_records * i / n_looks;
      const guint count = MIN (n_records - first, 2);
      CsTraceRecord records[2];

      if (!cs_trace_read (trace, line, first, count, records, NULL))
        return;
      note_stack (self, records[records[0].row < self->tree->n_rows ? 0 : count - 1].row);
    }
}

/* The first GPU streams are looked at too, as there may be few among many threads. */
static void
survey_trace (Survey *self, const CsTrace *trace)
{
  const CsThreadList *threads = cs_trace_get_threads (trace);
  const guint n_lines = cs_thread_list_get_length (threads);
  const guint n_looks = MIN (n_lines, MAX_LINES);
  guint n_streams = 0;

  for (guint i = 0; i < n_looks; i++)
    survey_line (self, trace, (guint64) n_lines * i / n_looks);

  for (guint line = 0; n_looks < n_lines && line < n_lines && n_streams < MAX_LINES / 4; line++)
    if (cs_thread_list_get (threads, line)->is_gpu_stream)
      {
        survey_line (self, trace, line);
        n_streams++;
      }
}

static int
compare_counts (gconstpointer first, gconstpointer second)
{
  const Candidate *a = *(Candidate *const *) first;
  const Candidate *b = *(Candidate *const *) second;

  return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                              : strcmp (a->name, b->name);
}

/* How much it matters that @self differs from a costlier @rival. */
static double
weigh_rival (const Candidate *self, const Candidate *rival)
{
  if ((self->levels & rival->levels) != 0)
    return rival->count;
  if (((self->levels << 1 | self->levels >> 1) & rival->levels) != 0)
    return NEIGHBOR_WEIGHT * rival->count;
  return 0;
}

/* The first swatch from its own on that clashes least with those of the candidates before it. */
static CsSwatch
choose (const GPtrArray *candidates, guint position, const double *likenesses)
{
  const Candidate *self = g_ptr_array_index (candidates, position);
  const CsSwatch own = cs_swatch_for_name (self->name);
  CsSwatch swatch = own;
  CsSwatch best = own;
  double least = INFINITY;

  do
    {
      double clash = 0;

      for (guint i = 0; i < position; i++)
        {
          const Candidate *rival = g_ptr_array_index (candidates, i);

          clash += weigh_rival (self, rival) * likenesses[swatch * CS_N_SWATCHES + rival->swatch];
        }
      if (clash < least)
        {
          least = clash;
          best = swatch;
        }
      swatch = cs_swatch_get_next (swatch);
    }
  while (swatch != own);
  return best;
}

GHashTable *
cs_choose_swatches (const CsTrace *trace)
{
  GHashTable *swatches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);
  double likenesses[CS_N_SWATCHES * CS_N_SWATCHES];

  survey_trace (&(Survey){ cs_trace_get_tree (trace), by_name, candidates }, trace);
  g_ptr_array_sort (candidates, compare_counts);

  for (guint i = 0; i < G_N_ELEMENTS (likenesses); i++)
    likenesses[i] = pow (
      fdim (1, cs_swatch_get_distance (i / CS_N_SWATCHES, i % CS_N_SWATCHES) / CLEAR_DISTANCE), 3);

  for (guint i = 0; i < MIN (candidates->len, MAX_CHOSEN); i++)
    {
      Candidate *candidate = g_ptr_array_index (candidates, i);

      candidate->swatch = choose (candidates, i, likenesses);
      g_hash_table_insert (swatches, g_strdup (candidate->name),
                           GUINT_TO_POINTER (candidate->swatch));
    }
  return swatches;
}
