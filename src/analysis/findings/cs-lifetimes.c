#include "analysis/findings/cs-lifetimes.h"

#include "model/cs-compare.h"

struct _CsLifetimes
{
  CsExperiment *experiment;
  const CsThreadList *threads;
  CsTrack *tracks; /* by thread, without records if it has none; NULL until first use */
};

CsLifetimes *
cs_lifetimes_new (CsExperiment *experiment, const CsThreadList *threads)
{
  CsLifetimes *self = g_new (CsLifetimes, 1);

  *self = (CsLifetimes){ experiment, threads };
  return self;
}

void
cs_lifetimes_free (CsLifetimes *self)
{
  g_free (self->tracks);
  g_free (self);
}

/* In the order of a thread list; 0 only for threads that their numbers do not tell apart. */
static int
compare_numbers (const CsThread *a, const CsThread *b)
{
  if (a->rank != b->rank)
    return CS_COMPARE (a->rank, b->rank);
  if (a->is_gpu_stream != b->is_gpu_stream)
    return CS_COMPARE (a->is_gpu_stream, b->is_gpu_stream);
  return CS_COMPARE (a->thread, b->thread);
}

/* A trace that cannot be read tells as little as none, and the timeline reports why. */
static void
find_tracks (CsLifetimes *self)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (self->experiment, NULL, NULL);
  const CsThreadList *traced = trace != NULL ? cs_trace_get_threads (trace) : NULL;
  const guint n_tracks = traced != NULL ? cs_thread_list_get_length (traced) : 0;
  const guint n_threads = cs_thread_list_get_length (self->threads);
  guint track = 0;

  self->tracks = g_new0 (CsTrack, n_threads);
  for (guint i = 0; i < n_threads; i++)
    {
      const CsThread *thread = cs_thread_list_get (self->threads, i);
      guint n_matches = 0;

      for (; track < n_tracks && compare_numbers (cs_thread_list_get (traced, track), thread) <= 0;
           track++)
        n_matches += compare_numbers (cs_thread_list_get (traced, track), thread) == 0;
      if (n_matches == 1)
        self->tracks[i] = *cs_trace_get_track (trace, track - 1);
    }
}

static gboolean
find_lifetime (CsLifetimes *self, guint position, CsTimeRange *lifetime)
{
  *lifetime = cs_thread_list_get (self->threads, position)->lifetime;
  if (lifetime->end != 0)
    return TRUE;

  if (self->tracks == NULL)
    find_tracks (self);
  *lifetime = self->tracks[position].extent;
  return self->tracks[position].n_records > 0;
}

CsOverlap
cs_lifetimes_get_overlap (CsLifetimes *self, const guint *positions, guint n_positions)
{
  CsTimeRange common = { 0, G_MAXINT64 };
  CsTimeRange lifetime;
  gboolean are_all_known = TRUE;

  for (guint i = 0; i < n_positions; i++)
    if (find_lifetime (self, positions[i], &lifetime))
      common = cs_time_range_intersect (common, lifetime);
    else
      are_all_known = FALSE;

  if (common.start > common.end)
    return CS_OVERLAP_NEVER;
  return are_all_known ? CS_OVERLAP_AT_SOME_TIME : CS_OVERLAP_UNKNOWN;
}
