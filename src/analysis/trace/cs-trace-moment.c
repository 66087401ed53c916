#include "analysis/trace/cs-trace-moment.h"

#include "analysis/trace/cs-line-history.h"
#include "model/cs-trace-cursor.h"

gboolean
cs_find_typical_moment (CsTrace *trace,
                        guint line,
                        CsTimeRange slice,
                        CsTraceMoment *moment,
                        CsProgress *progress,
                        GError **error)
{
  g_autoptr (GArray) history = cs_list_line_history (trace, line, slice, 1, progress, error);
  g_autoptr (CsTraceCursor) cursor = NULL;
  CsSpan span;

  if (history == NULL)
    return FALSE;

  *moment = (CsTraceMoment){ line, cs_time_range_get_edge (slice, 1, 2),
                             g_array_index (history, CsRow, 0) };
  cursor = cs_trace_cursor_new (trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress,
                                cs_trace_get_line (trace, line)->n_records);
  cs_trace_cursor_begin (cursor, line, slice);
  while (cs_trace_cursor_take (cursor, slice.end, &span))
    if (span.row == moment->context)
      {
        moment->time = CLAMP (moment->time, span.start, span.end - 1);
        break;
      }
  return cs_trace_cursor_check (cursor, error);
}
