#include "analysis/trace/cs-marked-time.h"

#include "analysis/trace/cs-row-times.h"

typedef struct
{
  const guint8 *flags;
  gint64 *times;
} Sums;

static void
add_line_cb (guint line, const GArray *times, gpointer user_data)
{
  const Sums *sums = user_data;

  for (guint i = 0; i < times->len; i++)
    if (sums->flags[g_array_index (times, CsRowTime, i).row])
      sums->times[line] += g_array_index (times, CsRowTime, i).time;
}

CsLineOrder *
cs_order_lines (CsTrace *trace,
                CsTimeRange range,
                const GByteArray *marks,
                const char *name,
                CsProgress *progress,
                GError **error)
{
  g_autoptr (CsTraceRegion) all = cs_trace_region_new (trace, NULL, range);
  g_autofree gint64 *times = g_new0 (gint64, all->lines->len);

  if (!cs_measure_row_times (all, add_line_cb, &(Sums){ marks->data, times }, progress, error))
    return NULL;
  return cs_line_order_new (name, range, g_steal_pointer (&times), all->lines->len);
}

/* The first or the last place within @range where marked time begins. */
static gboolean
find_on_line (CsTraceCursor *cursor,
              const GByteArray *marks,
              guint line,
              CsTimeRange range,
              gboolean wants_last,
              CsTraceMoment *moment)
{
  gboolean was_marked = FALSE;
  gboolean is_found = FALSE;
  CsSpan span;

  /* From just before, to tell what begins at the start from what goes on there. */
  cs_trace_cursor_begin (cursor, line, (CsTimeRange){ range.start - 1, range.end });
  while ((wants_last || !is_found) && cs_trace_cursor_take (cursor, range.end, &span))
    {
      if (marks->data[span.row] && !was_marked && span.start >= range.start)
        {
          *moment = (CsTraceMoment){ line, span.start, span.row };
          is_found = TRUE;
        }
      was_marked = marks->data[span.row];
    }
  return is_found;
}

gboolean
cs_find_occurrence (const CsTraceRegion *region,
                    const GByteArray *marks,
                    int direction,
                    CsTraceMoment *moment,
                    CsProgress *progress,
                    GError **error)
{
  const guint n_lines = region->lines->len;
  const guint origin = cs_trace_region_find (region, moment->line);
  const gboolean is_backward = direction < 0;
  const CsTimeRange rest = is_backward ? (CsTimeRange){ region->range.start, moment->time }
                                       : (CsTimeRange){ moment->time + 1, region->range.end };
  g_autoptr (CsTraceCursor) cursor =
    cs_trace_cursor_new (region->trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress,
                         cs_trace_region_estimate_records (region));

  moment->context = CS_NO_ROW;
  for (guint i = 0; i <= n_lines && cursor->error == NULL; i++)
    {
      const guint position = (origin + (is_backward ? n_lines - i : i)) % n_lines;

      if (find_on_line (cursor, marks, cs_trace_region_get_line (region, position),
                        i == 0 ? rest : region->range, is_backward, moment))
        break;
    }
  return cs_trace_cursor_check (cursor, error);
}
