#include "analysis/trace/cs-track-history.h"

#include "analysis/trace/cs-gpu-state.h"
#include "analysis/trace/cs-row-times.h"
#include "analysis/trace/cs-trace-call.h"

/* As in a raster, work hides <gpu sync>, and either hides idleness. */
static void
keep_busiest (GArray *times, const guint8 *gpu_states)
{
  CsGpuState busiest = CS_GPU_IDLE;

  for (guint i = 0; i < times->len; i++)
    busiest = MAX (busiest, gpu_states[g_array_index (times, CsRowTime, i).row]);
  for (guint i = times->len; i-- > 0;)
    if (gpu_states[g_array_index (times, CsRowTime, i).row] != busiest)
      g_array_remove_index_fast (times, i);
}

/* A subtree is a range of rows, so one with over half of the time holds the weighted median. */
static CsRow
find_median (GArray *times)
{
  gint64 total = 0;
  gint64 passed = 0;

  g_array_sort (times, cs_row_compare);
  for (guint i = 0; i < times->len; i++)
    total += g_array_index (times, CsRowTime, i).time;

  for (guint i = 0; i < times->len; i++)
    {
      passed += g_array_index (times, CsRowTime, i).time;
      if (2 * passed >= total)
        return g_array_index (times, CsRowTime, i).row;
    }
  return CS_NO_ROW;
}

static GArray *
read_history (CsTrace *trace,
              guint track,
              CsTimeRange range,
              guint n_slices,
              CsProgress *progress,
              GError **error)
{
  const gboolean is_gpu = cs_thread_list_get (cs_trace_get_threads (trace), track)->is_gpu_stream;
  g_autofree guint8 *gpu_states = is_gpu ? cs_list_gpu_states (cs_trace_get_tree (trace)) : NULL;
  g_autoptr (CsTraceCursor) cursor = cs_trace_cursor_new (
    trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress, cs_trace_get_track (trace, track)->n_records);
  g_autoptr (CsRowTimer) timer = cs_row_timer_new (trace);
  g_autoptr (GArray) rows = g_array_sized_new (FALSE, FALSE, sizeof (CsRow), n_slices);

  cs_trace_cursor_begin (cursor, track, range);
  for (guint slice = 0; slice < n_slices; slice++)
    {
      GArray *times =
        cs_row_timer_run (timer, cursor, cs_time_range_get_edge (range, slice + 1, n_slices));
      CsRow row;

      if (is_gpu)
        keep_busiest (times, gpu_states);
      row = find_median (times);
      g_array_append_vals (rows, &row, 1);
    }
  return cs_trace_cursor_check (cursor, error) ? g_steal_pointer (&rows) : NULL;
}

static GVariant *
serve_history (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  g_autoptr (GArray) rows = NULL;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, CS_NEEDS_TRACKS, progress, error))
    return NULL;

  rows = cs_list_track_history (asked.region->trace, cs_trace_region_get_track (asked.region, 0),
                                asked.region->range, g_variant_get_uint16 (asked.details), progress,
                                error);
  return rows != NULL ? cs_pack_array (rows) : NULL;
}

const CsRemoteCall cs_history_call = CS_TRACE_CALL ("history", "q", "ay", serve_history);

static GArray *
fetch_history (CsTrace *trace,
               guint track,
               CsTimeRange range,
               guint n_slices,
               CsProgress *progress,
               GError **error)
{
  g_autoptr (CsTraceRegion) region = cs_trace_region_new_for_track (trace, track, range);
  g_autoptr (GVariant) packed = cs_trace_call (&cs_history_call, region, NULL, NULL,
                                               g_variant_new_uint16 (n_slices), progress, error);
  g_autoptr (GArray) rows = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (CsRow)), n_slices);

  if (packed == NULL || !cs_unpack_into (packed, rows->data, n_slices, sizeof (CsRow), error))
    return NULL;

  for (const CsRow *row = (gconstpointer) rows->data; n_slices-- > 0; row++)
    if (*row > cs_trace_get_idle_row (trace) && *row != CS_NO_ROW)
      {
        cs_fail_as_malformed (error);
        return NULL;
      }
  return g_steal_pointer (&rows);
}

GArray *
cs_list_track_history (CsTrace *trace,
                       guint track,
                       CsTimeRange range,
                       guint width,
                       CsProgress *progress,
                       GError **error)
{
  const guint n_slices = MAX (MIN (width, cs_time_range_get_length (range)), 1);

  return (cs_trace_is_remote (trace) ? fetch_history : read_history) (trace, track, range, n_slices,
                                                                      progress, error);
}
