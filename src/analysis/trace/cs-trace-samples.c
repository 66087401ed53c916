#include "analysis/trace/cs-trace-samples.h"

GArray *
cs_sample_lines (const CsTraceRegion *region)
{
  const guint count = MIN (region->lines->len, CS_MAX_SAMPLED_LINES);
  GArray *lines = g_array_sized_new (FALSE, FALSE, sizeof (guint), count);

  for (guint i = 0; i < count; i++)
    {
      const guint line =
        cs_trace_region_get_line (region, (guint64) region->lines->len * i / count);

      g_array_append_val (lines, line);
    }
  return lines;
}

/* Moves *@low, but not past @high, to the first record that is later than @time. */
static gboolean
skip_until (const CsTrace *trace,
            guint line,
            gint64 time,
            guint64 *low,
            guint64 high,
            GError **error)
{
  while (*low < high)
    {
      const guint64 middle = *low + (high - *low) / 2;
      CsTraceRecord record;

      if (!cs_trace_read (trace, line, middle, 1, &record, error))
        return FALSE;
      if (record.time <= time)
        *low = middle + 1;
      else
        high = middle;
    }
  return TRUE;
}

/* The records from *@first up to *@end hold during @range. */
static gboolean
find_records (const CsTrace *trace,
              guint line,
              CsTimeRange range,
              guint64 *first,
              guint64 *end,
              GError **error)
{
  const CsTraceLine *whole = cs_trace_get_line (trace, line);
  guint64 second = 1;

  *first = *end = 0;
  if (cs_time_range_get_length (cs_time_range_intersect (range, whole->extent)) == 0)
    return TRUE;
  if (range.start > whole->extent.start
      && !skip_until (trace, line, range.start, &second, whole->n_records, error))
    return FALSE;

  *first = second - 1;
  *end = range.end < whole->extent.end ? second : whole->n_records;
  return skip_until (trace, line, range.end - 1, end, whole->n_records, error);
}

GArray *
cs_sample_contexts (const CsTrace *trace,
                    guint line,
                    CsTimeRange range,
                    guint n_looks,
                    GError **error)
{
  g_autoptr (GArray) contexts = g_array_new (FALSE, FALSE, sizeof (CsRow));
  guint64 first, end;

  if (!find_records (trace, line, range, &first, &end, error))
    return NULL;

  n_looks = MIN (n_looks, end - first);
  for (guint i = 0; i < n_looks; i++)
    {
      /* Two records, since on a GPU line every other one is idle. */
      const guint64 position = first + (end - first) * i / n_looks;
      const guint count = MIN (end - position, 2);
      CsTraceRecord records[2];

      if (!cs_trace_read (trace, line, position, count, records, error))
        return NULL;
      g_array_append_val (
        contexts, records[records[0].row < cs_trace_get_idle_row (trace) ? 0 : count - 1].row);
    }
  return g_steal_pointer (&contexts);
}
