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
cs_trace_region_new (CsTrace *trace, GArray *lines, CsTimeRange range)
{
  CsTraceRegion *self = g_atomic_rc_box_new (CsTraceRegion);

  self->trace = g_object_ref (trace);
  self->lines = lines != NULL ? g_array_ref (lines)
                              : cs_thread_list_dup_positions (cs_trace_get_threads (trace));
  self->range = range;
  self->order = NULL;
  return self;
}

CsTraceRegion *
cs_trace_region_new_for_line (CsTrace *trace, guint line, CsTimeRange range)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint));

  return cs_trace_region_new (trace, g_array_append_val (lines, line), range);
}

static CsTraceRegion *
new_ordered (CsTrace *trace, GArray *lines, CsTimeRange range, CsLineOrder *order)
{
  CsTraceRegion *self = cs_trace_region_new (trace, lines, range);

  self->order = order != NULL ? cs_line_order_ref (order) : NULL;
  return self;
}

static int
compare_places (gconstpointer first, gconstpointer second, gpointer order)
{
  const guint a = cs_line_order_get_place (order, *(const guint *) first);
  const guint b = cs_line_order_get_place (order, *(const guint *) second);

  return (a > b) - (a < b);
}

CsTraceRegion *
cs_trace_region_new_in_order (const CsTraceRegion *self, CsLineOrder *order)
{
  g_autoptr (GArray) lines = g_array_copy (self->lines);

  if (order != self->order)
    g_array_sort_with_data (lines, compare_places, order);
  return new_ordered (self->trace, lines, self->range, order);
}

CsTraceRegion *
cs_trace_region_new_part (const CsTraceRegion *whole, guint first, guint last, CsTimeRange range)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_vals (lines, &g_array_index (whole->lines, guint, MIN (first, last)),
                       MAX (first, last) - MIN (first, last) + 1);
  return new_ordered (whole->trace, lines, range, whole->order);
}

CsTraceRegion *
cs_trace_region_new_on_shared_lines (const CsTraceRegion *self, const CsTraceRegion *other)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint8 *is_others =
    g_new0 (guint8, cs_thread_list_get_length (cs_trace_get_threads (self->trace)));

  for (guint i = 0; i < other->lines->len; i++)
    is_others[cs_trace_region_get_line (other, i)] = TRUE;
  for (guint i = 0; i < self->lines->len; i++)
    if (is_others[cs_trace_region_get_line (self, i)])
      g_array_append_val (lines, g_array_index (self->lines, guint, i));
  return lines->len > 0 ? new_ordered (self->trace, lines, self->range, self->order) : NULL;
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
  g_array_unref (self->lines);
  g_clear_pointer (&self->order, cs_line_order_unref);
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
         && self->lines->len == other->lines->len
         && (self->lines->len == 0
             || memcmp (self->lines->data, other->lines->data, self->lines->len * sizeof (guint))
                  == 0);
}

guint
cs_trace_region_find (const CsTraceRegion *self, guint line)
{
  guint low = 0;
  guint high = self->lines->len;

  while (low < high)
    {
      const guint middle = low + (high - low) / 2;

      if (compare_places (&g_array_index (self->lines, guint, middle), &line, self->order) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gboolean
cs_trace_region_contains (const CsTraceRegion *self, guint line)
{
  const guint position = cs_trace_region_find (self, line);

  return position < self->lines->len && cs_trace_region_get_line (self, position) == line;
}

gboolean
cs_trace_region_has_gpu (const CsTraceRegion *self)
{
  for (guint i = 0; i < self->lines->len; i++)
    if (cs_trace_region_get_thread (self, i)->is_gpu_stream)
      return TRUE;
  return FALSE;
}

guint64
cs_trace_region_estimate_records (const CsTraceRegion *self)
{
  double count = 0;

  for (guint i = 0; i < self->lines->len; i++)
    {
      const CsTraceLine *line = cs_trace_get_line (self->trace, cs_trace_region_get_line (self, i));
      const gint64 covered =
        cs_time_range_get_length (cs_time_range_intersect (line->extent, self->range));

      if (covered > 0)
        count += 1
                 + (double) line->n_records * (double) covered
                     / (double) cs_time_range_get_length (line->extent);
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
