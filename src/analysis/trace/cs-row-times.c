#include "analysis/trace/cs-row-times.h"

struct _CsRowTimer
{
  gint64 *times; /* by row; all zero between runs */
  GArray *result;
};

typedef struct
{
  const CsTraceRegion *region;
  CsRowTimesFunc func;
  gpointer user_data;
  GMutex lock;
} Measurement;

CsRowTimer *
cs_row_timer_new (const CsTrace *trace)
{
  CsRowTimer *self = g_new (CsRowTimer, 1);

  self->times = g_new0 (gint64, cs_trace_get_idle_row (trace) + 1);
  self->result = g_array_new (FALSE, FALSE, sizeof (CsRowTime));
  return self;
}

void
cs_row_timer_free (CsRowTimer *self)
{
  g_free (self->times);
  g_array_unref (self->result);
  g_free (self);
}

/* Out of line, so that the loop over all records stays short. */
G_GNUC_NO_INLINE static void
add_row (GArray *result, CsRow row)
{
  g_array_append_vals (result, &(CsRowTime){ row }, 1);
}

static inline void
add_span_cb (CsRow row, gint64 time, gpointer user_data)
{
  const CsRowTimer *self = user_data;

  if (G_UNLIKELY (self->times[row] == 0))
    add_row (self->result, row);
  self->times[row] += time;
}

GArray *
cs_row_timer_run (CsRowTimer *self, CsTraceCursor *cursor, gint64 until)
{
  gint64 *times = self->times;
  CsRowTimer copy = *self; /* which can stay in registers */

  g_array_set_size (self->result, 0);
  cs_trace_cursor_visit (cursor, until, add_span_cb, &copy);

  for (guint i = 0; i < self->result->len; i++)
    {
      CsRowTime *entry = &g_array_index (self->result, CsRowTime, i);

      entry->time = times[entry->row];
      times[entry->row] = 0;
    }
  return self->result;
}

static void
measure_part (CsTraceCursor *cursor, guint part, guint n_parts, gpointer user_data)
{
  Measurement *self = user_data;
  const CsTraceRegion *region = self->region;
  g_autoptr (CsRowTimer) timer = cs_row_timer_new (region->trace);

  for (guint i = part; i < region->tracks->len && cursor->error == NULL; i += n_parts)
    {
      const GArray *times;

      cs_trace_cursor_begin (cursor, cs_trace_region_get_track (region, i), region->range);
      times = cs_row_timer_run (timer, cursor, region->range.end);

      g_mutex_lock (&self->lock);
      self->func (i, times, self->user_data);
      g_mutex_unlock (&self->lock);
    }
}

gboolean
cs_measure_row_times (const CsTraceRegion *region,
                      CsRowTimesFunc func,
                      gpointer user_data,
                      CsProgress *progress,
                      GError **error)
{
  Measurement measurement = { region, func, user_data };
  gboolean has_succeeded;

  g_mutex_init (&measurement.lock);
  has_succeeded = cs_trace_region_run (region, measure_part, &measurement, progress, error);
  g_mutex_clear (&measurement.lock);
  return has_succeeded;
}
