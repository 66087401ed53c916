#include "analysis/trace/cs-trace-region.h"

#include <glib/gi18n.h>

#include "model/cs-bulk.h"

typedef struct
{
  const CsTraceRegion *region;
  guint64 n_records;
  CsTracePartFunc func;
  gpointer user_data;
  CsProgress *progress;
} Run;

CsTraceRegion *
cs_trace_region_new (CsTrace *trace, GArray *tracks, CsTimeRange range)
{
  CsTraceRegion *self = g_atomic_rc_box_new (CsTraceRegion);

  self->trace = g_object_ref (trace);
  self->tracks = tracks != NULL ? g_array_ref (tracks)
                                : cs_thread_list_dup_positions (cs_trace_get_threads (trace));
  self->range = range;
  self->order = NULL;
  return self;
}

CsTraceRegion *
cs_trace_region_new_for_track (CsTrace *trace, guint track, CsTimeRange range)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint));

  return cs_trace_region_new (trace, g_array_append_val (tracks, track), range);
}

static CsTraceRegion *
new_ordered (CsTrace *trace, GArray *tracks, CsTimeRange range, CsTrackOrder *order)
{
  CsTraceRegion *self = cs_trace_region_new (trace, tracks, range);

  self->order = order != NULL ? cs_track_order_ref (order) : NULL;
  return self;
}

static int
compare_places (gconstpointer first, gconstpointer second, gpointer order)
{
  const guint a = cs_track_order_get_place (order, *(const guint *) first);
  const guint b = cs_track_order_get_place (order, *(const guint *) second);

  return (a > b) - (a < b);
}

CsTraceRegion *
cs_trace_region_new_in_order (const CsTraceRegion *self, CsTrackOrder *order)
{
  g_autoptr (GArray) tracks = g_array_copy (self->tracks);

  if (order != self->order)
    g_array_sort_with_data (tracks, compare_places, order);
  return new_ordered (self->trace, tracks, self->range, order);
}

CsTraceRegion *
cs_trace_region_new_part (const CsTraceRegion *whole, guint first, guint last, CsTimeRange range)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_vals (tracks, &g_array_index (whole->tracks, guint, MIN (first, last)),
                       MAX (first, last) - MIN (first, last) + 1);
  return new_ordered (whole->trace, tracks, range, whole->order);
}

CsTraceRegion *
cs_trace_region_new_on_shared_tracks (const CsTraceRegion *self, const CsTraceRegion *other)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint8 *is_others =
    g_new0 (guint8, cs_thread_list_get_length (cs_trace_get_threads (self->trace)));

  for (guint i = 0; i < other->tracks->len; i++)
    is_others[cs_trace_region_get_track (other, i)] = TRUE;
  for (guint i = 0; i < self->tracks->len; i++)
    if (is_others[cs_trace_region_get_track (self, i)])
      g_array_append_val (tracks, g_array_index (self->tracks, guint, i));
  return tracks->len > 0 ? new_ordered (self->trace, tracks, self->range, self->order) : NULL;
}

CsTraceRegion *
cs_trace_region_ref (CsTraceRegion *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_region (gpointer data)
{
  CsTraceRegion *self = data;

  g_object_unref (self->trace);
  g_array_unref (self->tracks);
  g_clear_pointer (&self->order, cs_track_order_unref);
}

void
cs_trace_region_unref (CsTraceRegion *self)
{
  g_atomic_rc_box_release_full (self, clear_region);
}

gboolean
cs_trace_region_equal (const CsTraceRegion *self, const CsTraceRegion *other)
{
  if (self == NULL || other == NULL)
    return self == other;

  return self->trace == other->trace && self->order == other->order
         && self->range.start == other->range.start && self->range.end == other->range.end
         && self->tracks->len == other->tracks->len
         && (self->tracks->len == 0
             || memcmp (self->tracks->data, other->tracks->data, self->tracks->len * sizeof (guint))
                  == 0);
}

guint
cs_trace_region_find (const CsTraceRegion *self, guint track)
{
  guint low = 0;
  guint high = self->tracks->len;

  while (low < high)
    {
      const guint middle = low + (high - low) / 2;

      if (compare_places (&g_array_index (self->tracks, guint, middle), &track, self->order) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gboolean
cs_trace_region_contains (const CsTraceRegion *self, guint track)
{
  const guint position = cs_trace_region_find (self, track);

  return position < self->tracks->len && cs_trace_region_get_track (self, position) == track;
}

gboolean
cs_trace_region_has_gpu (const CsTraceRegion *self)
{
  for (guint i = 0; i < self->tracks->len; i++)
    if (cs_trace_region_get_thread (self, i)->is_gpu_stream)
      return TRUE;
  return FALSE;
}

guint64
cs_trace_region_estimate_records (const CsTraceRegion *self)
{
  double count = 0;

  for (guint i = 0; i < self->tracks->len; i++)
    {
      const CsTrack *track = cs_trace_get_track (self->trace, cs_trace_region_get_track (self, i));
      const gint64 covered =
        cs_time_range_get_length (cs_time_range_intersect (track->extent, self->range));

      if (covered > 0)
        count += 1
                 + (double) track->n_records * (double) covered
                     / (double) cs_time_range_get_length (track->extent);
    }
  return (guint64) count;
}

static gboolean
run_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const Run *run = user_data;
  g_autoptr (CsTraceCursor) cursor = cs_trace_cursor_new (
    run->region->trace, CS_TRACE_CURSOR_FULL_CAPACITY, run->progress, run->n_records / n_parts);

  run->func (cursor, part, n_parts, run->user_data);
  return cs_trace_cursor_check (cursor, error);
}

gboolean
cs_trace_region_run (const CsTraceRegion *self,
                     CsTracePartFunc func,
                     gpointer user_data,
                     CsProgress *progress,
                     GError **error)
{
  Run run = { self, cs_trace_region_estimate_records (self), func, user_data, progress };

  cs_progress_begin (progress, _ ("Reading the trace"));
  return cs_bulk_run (cs_bulk_count_parts (run.n_records), run_part, &run, error);
}
