#include "analysis/trace/cs-trace-time-source.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-row-times.h"
#include "model/cs-rollup.h"
#include "model/cs-summary-source.h"
#include "model/cs-thread-source.h"
#include "rpc/cs-packing.h"
#include "rpc/cs-value-calls.h"

/* 32 MiB of CsRowTime */
#define MAX_KEPT_TIMES (2U << 20)

struct _CsTraceTimeSource
{
  GObject parent_instance;

  CsTraceRegion *region;
  const CsTree *tree;
  double *times; /* nanoseconds by row, over all tracks */
  GArray **kept; /* of CsRowTime, by track; NULL for one that must be read again */
  gsize n_kept;
  double total;
  CsProxy *proxy;
};

static void cs_trace_time_source_summary_init (CsSummarySourceInterface *iface);
static void cs_trace_time_source_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsTraceTimeSource,
                               cs_trace_time_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_trace_time_source_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_trace_time_source_threads_init))

/* Times are rolled up in nanoseconds, whose sums are exact. */
static double
get_seconds (const CsRolledCost *rolled, CsInput input)
{
  return rolled->costs[input] / CS_NANOSECONDS_PER_SECOND;
}

static gboolean
cs_trace_time_source_read (CsSummarySource *source,
                           const CsColumnRequest *requests,
                           guint n_requests,
                           CsProgress *progress,
                           GError **error)
{
  const CsTraceTimeSource *self = CS_TRACE_TIME_SOURCE (source);
  const CsTree *tree = self->tree;
  g_autoptr (CsRollup) rollup = cs_rollup_new (tree->parent, tree->kind, tree->n_rows);
  const GArray *rolled;

  for (CsRow row = 0; row < tree->n_rows; row++)
    cs_rollup_add (rollup, row, self->times[row]);

  rolled = cs_rollup_finish (rollup);
  for (const CsColumnRequest *request = requests; request < requests + n_requests; request++)
    for (guint i = 0; i < rolled->len; i++)
      request->values[g_array_index (rolled, CsRolledCost, i).row] =
        get_seconds (&g_array_index (rolled, CsRolledCost, i), request->input);
  return TRUE;
}

static void
fill_cells (GArray *cells, const GArray *rolled, const GArray *inputs)
{
  guint n_cells = 0;

  g_array_set_size (cells, rolled->len * inputs->len);
  for (guint operand = 0; operand < inputs->len; operand++)
    for (guint i = 0; i < rolled->len; i++)
      {
        const CsRolledCost *entry = &g_array_index (rolled, CsRolledCost, i);
        const double value = get_seconds (entry, g_array_index (inputs, CsInput, operand));

        if (value != 0)
          g_array_index (cells, CsCell, n_cells++) = (CsCell){ entry->row, operand, value };
      }
  g_array_set_size (cells, n_cells);
}

static gboolean
cs_trace_time_source_scan (CsThreadSource *source,
                           const CsScanRequest *request,
                           CsProgress *progress,
                           GError **error)
{
  const CsTraceTimeSource *self = CS_TRACE_TIME_SOURCE (source);
  const CsTraceRegion *region = self->region;
  const CsTree *tree = self->tree;
  g_autoptr (CsTraceCursor) cursor =
    cs_trace_cursor_new (region->trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress,
                         cs_trace_region_estimate_records (region));
  g_autoptr (CsRowTimer) timer = cs_row_timer_new (region->trace);
  g_autoptr (CsRollup) rollup = cs_rollup_new (tree->parent, tree->kind, tree->n_rows);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));

  for (guint step = 0; step < request->threads->len; step++)
    {
      const guint track = g_array_index (request->threads, guint, step);
      const GArray *times = self->kept[track];

      if (times == NULL)
        {
          cs_trace_cursor_begin (cursor, track, region->range);
          times = cs_row_timer_run (timer, cursor, region->range.end);
        }
      if (!cs_trace_cursor_check (cursor, error)
          || !cs_progress_update (progress, step, request->threads->len, error))
        return FALSE;

      for (guint i = 0; i < times->len; i++)
        if (g_array_index (times, CsRowTime, i).row != cs_trace_get_idle_row (region->trace))
          cs_rollup_add (rollup, g_array_index (times, CsRowTime, i).row,
                         (double) g_array_index (times, CsRowTime, i).time);
      fill_cells (cells, cs_rollup_finish (rollup), request->inputs);
      request->func (step, cells, request->user_data);
    }
  return TRUE;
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

  return self->proxy != NULL
           ? cs_proxy_add_rows (self->proxy, source, input, rows, values, progress, error)
           : cs_thread_source_add_rows_by_scan (source, self->tree->n_rows, input, rows, values,
                                                progress, error);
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

static void
cs_trace_time_source_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_trace_time_source_read;
}

static void
cs_trace_time_source_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_threads = cs_trace_time_source_get_threads;
  iface->has_input = cs_trace_time_source_has_input;
  iface->add_rows = cs_trace_time_source_add_rows;
  iface->scan = cs_trace_time_source_scan;
}

static void
cs_trace_time_source_finalize (GObject *object)
{
  CsTraceTimeSource *self = CS_TRACE_TIME_SOURCE (object);

  for (guint track = 0; track < self->region->tracks->len; track++)
    g_clear_pointer (&self->kept[track], g_array_unref);
  g_clear_pointer (&self->kept, g_free);
  g_clear_object (&self->proxy);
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
keep_track_cb (guint track, const GArray *times, gpointer user_data)
{
  CsTraceTimeSource *self = user_data;

  for (guint i = 0; i < times->len; i++)
    self->times[g_array_index (times, CsRowTime, i).row] +=
      (double) g_array_index (times, CsRowTime, i).time;

  if (self->n_kept + times->len > MAX_KEPT_TIMES)
    return;

  self->n_kept += times->len;
  self->kept[track] = g_array_append_vals (
    g_array_sized_new (FALSE, FALSE, sizeof (CsRowTime), times->len), times->data, times->len);
}

static GVariant *
serve_times (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsThreadSource *source = cs_experiment_find_thread_source (experiment, 1);
  const CsTraceTimeSource *self = CS_IS_TRACE_TIME_SOURCE (source) ? (gpointer) source : NULL;

  if (self != NULL)
    return cs_pack (self->times, self->tree->n_rows, sizeof (double));

  cs_fail_as_malformed (error);
  return NULL;
}

const CsRemoteCall cs_range_times_call = { "range-times", cs_experiment_get_type, "()", "ay",
                                           serve_times };

static gboolean
fetch_times (CsTraceTimeSource *self, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) packed = NULL;

  cs_progress_begin (progress, _ ("Reading the trace"));
  packed = cs_proxy_call (self->proxy, &cs_range_times_call, NULL, progress, error);
  return packed != NULL && cs_unpack_values (packed, self->times, self->tree->n_rows, error);
}

CsTraceTimeSource *
cs_trace_time_source_new (CsTrace *trace,
                          CsTimeRange range,
                          CsProxy *proxy,
                          CsProgress *progress,
                          GError **error)
{
  g_autoptr (CsTraceTimeSource) self = g_object_new (CS_TYPE_TRACE_TIME_SOURCE, NULL);

  self->region = cs_trace_region_new (trace, NULL, range);
  self->tree = cs_trace_get_tree (trace);
  self->times = g_new0 (double, cs_trace_get_idle_row (trace) + 1);
  self->kept = g_new0 (GArray *, self->region->tracks->len);
  g_set_object (&self->proxy, proxy);
  if (proxy != NULL ? !fetch_times (self, progress, error)
                    : !cs_measure_row_times (self->region, keep_track_cb, self, progress, error))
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
