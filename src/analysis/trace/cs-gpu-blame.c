#include "analysis/trace/cs-gpu-blame.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-gpu-state.h"
#include "analysis/trace/cs-trace-call.h"

/* The records that all of a rank's cursors may hold together. */
#define RECORDS_PER_RANK (256 * 1024)
#define LEAST_CAPACITY 16

typedef struct
{
  CsTraceCursor *cursor;
  gboolean is_gpu;
  CsRow row;
  gint64 until;        /* when it leaves that row */
  double share_before; /* the sweep's share when it entered */
} Track;

/* Goes through all the tracks of a rank together, from one change to the next. */
typedef struct
{
  const CsTraceRegion *region;
  const CsLabel *labels;
  const guint8 *gpu_states;
  double *blames;

  GArray *tracks;
  Track **heap; /* the earliest to change is first */
  guint n_live;
  guint n_running;
  guint n_working_gpus;
  double share; /* the blame of a thread that had been running all along */
} Sweep;

static void
sift_down (Sweep *self, guint parent)
{
  Track *track = self->heap[parent];

  for (guint child = 2 * parent + 1; child < self->n_live; parent = child, child = 2 * child + 1)
    {
      child += child + 1 < self->n_live && self->heap[child + 1]->until < self->heap[child]->until;
      if (track->until <= self->heap[child]->until)
        break;
      self->heap[parent] = self->heap[child];
    }
  self->heap[parent] = track;
}

static void
move_track (Sweep *self, Track *track, CsRow row)
{
  const CsRow idle = cs_trace_get_idle_row (self->region->trace);

  if (track->is_gpu)
    self->n_working_gpus +=
      (self->gpu_states[row] == CS_GPU_WORK) - (self->gpu_states[track->row] == CS_GPU_WORK);
  else
    self->n_running += (row != idle) - (track->row != idle);

  if (!track->is_gpu && track->row != idle)
    self->blames[self->labels[track->row]] += self->share - track->share_before;
  track->row = row;
  track->share_before = self->share;
}

static gboolean
sweep_tracks (Sweep *self, GError **error)
{
  self->share = 0;
  for (gint64 now = 0; self->n_live > 0; sift_down (self, 0))
    {
      Track *track = self->heap[0];
      CsSpan span;

      if (self->n_working_gpus == 0 && self->n_running > 0)
        self->share += (double) (track->until - now) / self->n_running;
      now = track->until;

      if (cs_trace_cursor_take (track->cursor, self->region->range.end, &span))
        track->until = span.end;
      else if (cs_trace_cursor_check (track->cursor, error))
        {
          span.row = cs_trace_get_idle_row (self->region->trace);
          self->heap[0] = self->heap[--self->n_live];
        }
      else
        return FALSE;
      move_track (self, track, span.row);
    }
  return TRUE;
}

static void
clear_track (gpointer data)
{
  cs_trace_cursor_free (((Track *) data)->cursor);
}

static gboolean
blame_rank (Sweep *self, guint start, guint end, CsProgress *progress, GError **error)
{
  const CsTraceRegion *region = self->region;
  const guint capacity =
    CLAMP (RECORDS_PER_RANK / (end - start), LEAST_CAPACITY, CS_TRACE_CURSOR_FULL_CAPACITY);

  g_array_set_size (self->tracks, 0);
  for (guint i = start; i < end; i++)
    {
      const guint position = cs_trace_region_get_track (region, i);
      const CsTrack *whole = cs_trace_get_track (region->trace, position);
      const Track track = {
        cs_trace_cursor_new (region->trace, capacity, progress, whole->n_records),
        cs_trace_region_get_thread (region, i)->is_gpu_stream,
        cs_trace_get_idle_row (region->trace),
        MAX (whole->extent.start, region->range.start),
      };

      /* The cursors share the job's progress, in which this rank is one step. */
      track.cursor->n_expected = whole->n_records * region->tracks->len / (end - start);
      track.cursor->n_read = whole->n_records * start / (end - start);
      cs_trace_cursor_begin (track.cursor, position, region->range);
      g_array_append_vals (self->tracks, &track, 1);
    }

  self->n_live = self->tracks->len;
  for (guint i = self->n_live; i-- > 0;)
    {
      self->heap[i] = &g_array_index (self->tracks, Track, i);
      sift_down (self, i);
    }
  return sweep_tracks (self, error);
}

static GVariant *
serve_blame (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  g_autoptr (CsTraceStatistics) blames = NULL;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, CS_NEEDS_CUT, progress, error))
    return NULL;

  blames = cs_blame_gpu_idleness (asked.region, asked.cut, progress, error);
  return blames != NULL ? cs_trace_statistics_describe (blames) : NULL;
}

const CsRemoteCall cs_blame_call = CS_TRACE_CALL ("blame", "()", CS_STATISTICS_TYPE, serve_blame);

CsTraceStatistics *
cs_blame_gpu_idleness (const CsTraceRegion *shown,
                       CsStackCut *cut,
                       CsProgress *progress,
                       GError **error)
{
  g_autoptr (CsTraceRegion) region = cs_trace_region_new_in_order (shown, NULL); /* rank by rank */
  g_autofree guint8 *gpu_states = cs_list_gpu_states (cut->tree);
  g_autofree double *blames = g_new0 (double, cut->scopes->len);
  g_autofree Track **heap = g_new (Track *, region->tracks->len + 1);
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (Track));
  Sweep sweep = { region, cut->labels, gpu_states, blames, tracks, heap };

  if (cs_trace_is_remote (region->trace))
    return cs_trace_statistics_fetch (&cs_blame_call, region, cut, progress, error);

  g_array_set_clear_func (tracks, clear_track);
  cs_progress_begin (progress, _ ("Finding what the GPUs wait for"));
  for (guint start = 0, end = 0; start < region->tracks->len; start = end)
    {
      const gint64 rank = cs_trace_region_get_thread (region, start)->rank;
      gboolean has_gpu = FALSE;

      while (end < region->tracks->len && cs_trace_region_get_thread (region, end)->rank == rank)
        has_gpu |= cs_trace_region_get_thread (region, end++)->is_gpu_stream;
      if (has_gpu && !blame_rank (&sweep, start, end, progress, error))
        return NULL;
    }
  return cs_trace_statistics_new_from_times (cut, blames);
}
