#include "analysis/trace/cs-trace-summary.h"

#include "analysis/trace/cs-trace-call.h"

#define MAX_NAMED_SERIES 30

typedef struct
{
  CsTraceSummary *summary;
  const guint8 *series_by_row; /* no activity is one past the last series */
  GMutex lock;
} Summing;

typedef struct
{
  const guint8 *series_by_row;
  double *times;
} Column;

/* Gives the series of each row. */
static guint8 *
choose_series (CsTraceSummary *self, const CsTraceStatistics *statistics)
{
  static const CsLabel others = CS_NO_LABEL;
  g_autofree guint8 *series_by_label = g_new (guint8, self->cut->scopes->len);
  guint8 *series_by_row = g_new (guint8, self->cut->tree->n_rows + 1);

  for (guint i = 0; i < statistics->ranking->len && self->series->len < MAX_NAMED_SERIES; i++)
    if (g_array_index (statistics->ranking, CsProcedureTime, i).label != CS_LABEL_NO_ACTIVITY)
      g_array_append_val (self->series,
                          g_array_index (statistics->ranking, CsProcedureTime, i).label);

  for (CsLabel label = 0; label < self->cut->scopes->len; label++)
    series_by_label[label] = self->series->len;
  for (guint i = 0; i < self->series->len; i++)
    series_by_label[g_array_index (self->series, CsLabel, i)] = i;
  series_by_label[CS_LABEL_NO_ACTIVITY] = g_array_append_vals (self->series, &others, 1)->len;

  for (CsRow row = 0; row <= self->cut->tree->n_rows; row++)
    series_by_row[row] = series_by_label[self->cut->labels[row]];
  return series_by_row;
}

static inline void
add_span_cb (CsRow row, gint64 time, gpointer user_data)
{
  const Column *column = user_data;

  column->times[column->series_by_row[row]] += (double) time;
}

static void
sum_part (CsTraceCursor *cursor, guint part, guint n_parts, gpointer user_data)
{
  Summing *summing = user_data;
  const CsTraceSummary *self = summing->summary;
  const CsTraceRegion *region = self->region;
  const gsize n_series = self->series->len;
  g_autofree double *times = g_new0 (double, (n_series + 1) * self->width);
  g_autofree gint64 *edges = g_new (gint64, self->width + 1);

  for (guint column = 0; column <= self->width; column++)
    edges[column] = cs_time_range_get_edge (region->range, column, self->width);

  for (guint i = part; i < region->tracks->len && cursor->error == NULL; i += n_parts)
    {
      cs_trace_cursor_begin (cursor, cs_trace_region_get_track (region, i), region->range);
      for (guint column = 0; column < self->width; column++)
        cs_trace_cursor_visit (
          cursor, edges[column + 1], add_span_cb,
          &(Column){ summing->series_by_row, times + column * (n_series + 1) });
    }

  g_mutex_lock (&summing->lock);
  for (guint column = 0; column < self->width; column++)
    for (gsize i = 0; i < n_series; i++)
      self->shares[column * n_series + i] += times[column * (n_series + 1) + i]
                                             / (double) MAX (edges[column + 1] - edges[column], 1)
                                             / MAX (region->tracks->len, 1);
  g_mutex_unlock (&summing->lock);
}

static gboolean
measure (CsTraceSummary *self, CsProgress *progress, GError **error)
{
  g_autoptr (CsTraceStatistics) statistics =
    cs_trace_statistics_new (self->region, self->cut, progress, error);
  g_autofree guint8 *series_by_row = statistics != NULL ? choose_series (self, statistics) : NULL;
  Summing summing = { self, series_by_row };
  gboolean has_succeeded;

  if (statistics == NULL)
    return FALSE;

  self->shares = g_new0 (double, (gsize) self->width * self->series->len);
  g_mutex_init (&summing.lock);
  has_succeeded = cs_trace_region_run (self->region, sum_part, &summing, progress, error);
  g_mutex_clear (&summing.lock);
  return has_succeeded;
}

static GVariant *
serve_summary (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  g_autoptr (CsTraceSummary) self = NULL;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, CS_NEEDS_CUT, progress, error))
    return NULL;

  self = cs_trace_summary_new (asked.region, asked.cut, g_variant_get_uint16 (asked.details),
                               progress, error);
  return self != NULL ? g_variant_new (
           "(**)", cs_pack (self->series->data, self->series->len - 1, sizeof (CsLabel)),
           cs_pack (self->shares, (gsize) self->width * self->series->len, sizeof (double)))
                      : NULL;
}

const CsRemoteCall cs_summary_call = CS_TRACE_CALL ("summary", "q", "(ayay)", serve_summary);

static gboolean
fetch (CsTraceSummary *self, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) result = cs_trace_call (&cs_summary_call, self->region, self->cut, NULL,
                                               g_variant_new_uint16 (self->width), progress, error);
  g_autoptr (GVariant) labels = NULL;
  g_autoptr (GVariant) shares = NULL;
  g_autoptr (GArray) named = NULL;

  if (result == NULL)
    return FALSE;

  g_variant_get (result, "(**)", &labels, &shares);
  named = cs_unpack_indices (labels, self->cut->scopes->len, NULL);
  if (named == NULL || named->len > MAX_NAMED_SERIES)
    return cs_fail_as_malformed (error);

  g_array_append_vals (self->series, named->data, named->len);
  g_array_append_vals (self->series, &(CsLabel){ CS_NO_LABEL }, 1);
  self->shares = g_new (double, (gsize) self->width * self->series->len);
  return cs_unpack_values (shares, self->shares, (gsize) self->width * self->series->len, error);
}

CsTraceSummary *
cs_trace_summary_new (CsTraceRegion *region,
                      CsStackCut *cut,
                      guint width,
                      CsProgress *progress,
                      GError **error)
{
  g_autoptr (CsTraceSummary) self = g_new0 (CsTraceSummary, 1);

  self->region = cs_trace_region_ref (region);
  self->cut = cs_stack_cut_ref (cut);
  self->width = MAX (MIN (width, cs_time_range_get_length (region->range)), 1);
  self->series = g_array_new (FALSE, FALSE, sizeof (CsLabel));
  return (cs_trace_is_remote (region->trace) ? fetch : measure) (self, progress, error)
           ? g_steal_pointer (&self)
           : NULL;
}

void
cs_trace_summary_free (CsTraceSummary *self)
{
  cs_trace_region_unref (self->region);
  cs_stack_cut_unref (self->cut);
  g_array_unref (self->series);
  g_free (self->shares);
  g_free (self);
}
