#include "analysis/trace/cs-line-history.h"

#include "analysis/trace/cs-gpu-state.h"
#include "analysis/trace/cs-row-times.h"

/* As in a raster, work hides <gpu sync>, and either hides idleness. */
static void
keep_foremost (GArray *times, const guint8 *gpu_states)
{
  CsGpuState foremost = CS_GPU_IDLE;

  for (guint i = 0; i < times->len; i++)
    foremost = MAX (foremost, gpu_states[g_array_index (times, CsRowTime, i).row]);
  for (guint i = times->len; i-- > 0;)
    if (gpu_states[g_array_index (times, CsRowTime, i).row] != foremost)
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

GArray *
cs_list_line_history (CsTrace *trace,
                      guint line,
                      CsTimeRange range,
                      guint width,
                      CsProgress *progress,
                      GError **error)
{
  const gboolean is_gpu = cs_thread_list_get (cs_trace_get_threads (trace), line)->is_gpu_stream;
  g_autofree guint8 *gpu_states = is_gpu ? cs_list_gpu_states (cs_trace_get_tree (trace)) : NULL;
  const guint n_slices = MAX (MIN (width, cs_time_range_get_length (range)), 1);
  g_autoptr (CsTraceCursor) cursor = cs_trace_cursor_new (
    trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress, cs_trace_get_line (trace, line)->n_records);
  g_autoptr (CsRowTimer) timer = cs_row_timer_new (trace);
  g_autoptr (GArray) rows = g_array_sized_new (FALSE, FALSE, sizeof (CsRow), n_slices);

  cs_trace_cursor_begin (cursor, line, range);
  for (guint slice = 0; slice < n_slices; slice++)
    {
      GArray *times =
        cs_row_timer_run (timer, cursor, cs_time_range_get_edge (range, slice + 1, n_slices));
      CsRow row;

      if (is_gpu)
        keep_foremost (times, gpu_states);
      row = find_median (times);
      g_array_append_vals (rows, &row, 1);
    }
  return cs_trace_cursor_check (cursor, error) ? g_steal_pointer (&rows) : NULL;
}
