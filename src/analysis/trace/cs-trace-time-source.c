#include "analysis/trace/cs-trace-time-source.h"

#include "analysis/trace/cs-time-rollup.h"
#include "model/cs-summary-source.h"
#include "model/cs-thread-source.h"

/* 32 MiB of CsRowTime */
#define MAX_KEPT_TIMES (2U << 20)

struct _CsTraceTimeSource
{
  GObject parent_instance;

  CsTraceRegion *region;
  const CsTree *tree;
  double *times; /* nanoseconds by row, over all lines */
  GArray **kept; /* of CsRowTime, by line; NULL for one that must be read again */
  gsize n_kept;
  double total;
};

typedef void (*LineFunc) (guint step, const GArray *rolled, gconstpointer user_data);

static void cs_trace_time_source_summary_init (CsSummarySourceInterface *iface);
static void cs_trace_time_source_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsTraceTimeSource,
                               cs_trace_time_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_trace_time_source_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_trace_time_source_threads_init))

static gboolean
cs_trace_time_source_read (CsSummarySource *source,
                           const CsColumnRequest *requests,
                           guint n_requests,
                           CsProgress *progress,
                           GError **error)
{
  const CsTraceTimeSource *self = CS_TRACE_TIME_SOURCE (source);
  g_autoptr (CsTimeRollup) rollup = cs_time_rollup_new (self->tree);
  const GArray *rolled;

  for (CsRow row = 0; row < self->tree->n_rows; row++)
    cs_time_rollup_add (rollup, row, self->times[row]);

  rolled = cs_time_rollup_finish (rollup);
  for (const CsColumnRequest *request = requests; request < requests + n_requests; request++)
    for (guint i = 0; i < rolled->len; i++)
      {
        const CsRolledTime *entry = &g_array_index (rolled, CsRolledTime, i);

        request->values[entry->row] = entry->seconds[request->input];
      }
  return TRUE;
}

/* Gives @func an array of CsRolledTime for each of @lines in turn. */
static gboolean
visit_lines (const CsTraceTimeSource *self,
             const GArray *lines,
             LineFunc func,
             gconstpointer user_data,
             CsProgress *progress,
             GError **error)
{
  const CsTraceRegion *region = self->region;
  g_autoptr (CsTraceCursor) cursor =
    cs_trace_cursor_new (region->trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress,
                         cs_trace_region_estimate_records (region));
  g_autoptr (CsRowTimer) timer = cs_row_timer_new (region->trace);
  g_autoptr (CsTimeRollup) rollup = cs_time_rollup_new (self->tree);

  for (guint step = 0; step < lines->len; step++)
    {
      const guint line = g_array_index (lines, guint, step);
      const GArray *times = self->kept[line];

      if (times == NULL)
        {
          cs_trace_cursor_begin (cursor, line, region->range);
          times = cs_row_timer_run (timer, cursor, region->range.end);
        }
      if (!cs_trace_cursor_check (cursor, error)
          || !cs_progress_update (progress, step, lines->len, error))
        return FALSE;

      for (guint i = 0; i < times->len; i++)
        cs_time_rollup_add (rollup, g_array_index (times, CsRowTime, i).row,
                            (double) g_array_index (times, CsRowTime, i).time);
      func (step, cs_time_rollup_finish (rollup), user_data);
    }
  return TRUE;
}

typedef struct
{
  CsInput input;
  const guint32 *counts; /* by row: how often it is to be added */
  double *values;
} Addition;

static void
add_line_cb (guint step, const GArray *rolled, gconstpointer user_data)
{
  const Addition *addition = user_data;

  for (guint i = 0; i < rolled->len; i++)
    {
      const CsRolledTime *entry = &g_array_index (rolled, CsRolledTime, i);

      addition->values[step] += addition->counts[entry->row] * entry->seconds[addition->input];
    }
}

static gboolean
cs_trace_time_source_add_rows (CsThreadSource *source,
                               CsInput input,
                               const GArray *rows,
                               double *values,
                               CsProgress *progress,
                               GError **error)
{
  const CsTraceTimeSource *self = CS_TRACE_TIME_SOURCE (source);
  g_autofree guint32 *counts = g_new0 (guint32, self->tree->n_rows);

  for (guint i = 0; i < rows->len; i++)
    counts[g_array_index (rows, CsRow, i)]++;
  return visit_lines (self, self->region->lines, add_line_cb, &(Addition){ input, counts, values },
                      progress, error);
}

typedef struct
{
  const CsScanRequest *request;
  GArray *cells;
} Scan;

static void
scan_line_cb (guint step, const GArray *rolled, gconstpointer user_data)
{
  const Scan *scan = user_data;
  const GArray *inputs = scan->request->inputs;
  guint n_cells = 0;

  g_array_set_size (scan->cells, rolled->len * inputs->len);
  for (guint operand = 0; operand < inputs->len; operand++)
    for (guint i = 0; i < rolled->len; i++)
      {
        const CsRolledTime *entry = &g_array_index (rolled, CsRolledTime, i);
        const double value = entry->seconds[g_array_index (inputs, CsInput, operand)];

        if (value != 0)
          g_array_index (scan->cells, CsCell, n_cells++) = (CsCell){ entry->row, operand, value };
      }
  scan->request->func (step, g_array_set_size (scan->cells, n_cells), scan->request->user_data);
}

static gboolean
cs_trace_time_source_scan (CsThreadSource *source,
                           const CsScanRequest *request,
                           CsProgress *progress,
                           GError **error)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));

  return visit_lines (CS_TRACE_TIME_SOURCE (source), request->threads, scan_line_cb,
                      &(Scan){ request, cells }, progress, error);
}

static guint
cs_trace_time_source_get_group (CsThreadSource *source)
{
  return 1;
}

static CsThreadList *
cs_trace_time_source_get_threads (CsThreadSource *source)
{
  return cs_trace_get_threads (CS_TRACE_TIME_SOURCE (source)->region->trace);
}

static gboolean
cs_trace_time_source_has_input (CsThreadSource *source, CsInput input)
{
  return input <= CS_COST_EXCLUSIVE;
}

static gboolean
cs_trace_time_source_is_quick_by_row (CsThreadSource *source)
{
  return FALSE;
}

static void
cs_trace_time_source_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_trace_time_source_read;
}

static void
cs_trace_time_source_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_trace_time_source_get_group;
  iface->get_threads = cs_trace_time_source_get_threads;
  iface->has_input = cs_trace_time_source_has_input;
  iface->is_quick_by_row = cs_trace_time_source_is_quick_by_row;
  iface->add_rows = cs_trace_time_source_add_rows;
  iface->scan = cs_trace_time_source_scan;
}

static void
cs_trace_time_source_finalize (GObject *object)
{
  CsTraceTimeSource *self = CS_TRACE_TIME_SOURCE (object);

  for (guint line = 0; line < self->region->lines->len; line++)
    g_clear_pointer (&self->kept[line], g_array_unref);
  g_clear_pointer (&self->kept, g_free);
  g_clear_pointer (&self->times, g_free);
  g_clear_pointer (&self->region, cs_trace_region_unref);

  G_OBJECT_CLASS (cs_trace_time_source_parent_class)->finalize (object);
}

static void
cs_trace_time_source_class_init (CsTraceTimeSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_trace_time_source_finalize;
}

static void
cs_trace_time_source_init (CsTraceTimeSource *self)
{
}

static void
keep_line_cb (guint line, const GArray *times, gpointer user_data)
{
  CsTraceTimeSource *self = user_data;

  for (guint i = 0; i < times->len; i++)
    self->times[g_array_index (times, CsRowTime, i).row] +=
      (double) g_array_index (times, CsRowTime, i).time;

  if (self->n_kept + times->len > MAX_KEPT_TIMES)
    return;

  self->n_kept += times->len;
  self->kept[line] = g_array_append_vals (
    g_array_sized_new (FALSE, FALSE, sizeof (CsRowTime), times->len), times->data, times->len);
}

CsTraceTimeSource *
cs_trace_time_source_new (CsTrace *trace, CsTimeRange range, CsProgress *progress, GError **error)
{
  g_autoptr (CsTraceTimeSource) self = g_object_new (CS_TYPE_TRACE_TIME_SOURCE, NULL);

  self->region = cs_trace_region_new (trace, NULL, range);
  self->tree = cs_trace_get_tree (trace);
  self->times = g_new0 (double, cs_trace_get_idle_row (trace) + 1);
  self->kept = g_new0 (GArray *, self->region->lines->len);
  if (!cs_measure_row_times (self->region, keep_line_cb, self, progress, error))
    return NULL;

  for (CsRow row = 0; row < self->tree->n_rows; row++)
    self->total += self->times[row];
  self->total /= CS_NANOSECONDS_PER_SECOND;
  return g_steal_pointer (&self);
}

CsTimeRange
cs_trace_time_source_get_range (const CsTraceTimeSource *self)
{
  return self->region->range;
}

double
cs_trace_time_source_get_total (const CsTraceTimeSource *self)
{
  return self->total;
}
