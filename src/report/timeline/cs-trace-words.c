#include "report/timeline/cs-trace-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_DECIMALS 9

char *
cs_time_range_dup_description (CsTimeRange range)
{
  const double length = cs_time_to_seconds (MAX (cs_time_range_get_length (range), 1));
  const int decimals = CLAMP (2 - (int) floor (log10 (length)), 0, MAX_DECIMALS);

  return g_strdup_printf (_ ("%.*f s to %.*f s"), range.start != 0 ? decimals : 0,
                          cs_time_to_seconds (range.start), decimals,
                          cs_time_to_seconds (range.end));
}

char *
cs_trace_region_dup_description (const CsTraceRegion *region)
{
  const guint n_lines = cs_thread_list_get_length (cs_trace_get_threads (region->trace));
  g_autofree char *range = cs_time_range_dup_description (region->range);

  if (region->lines->len == n_lines)
    return g_strdup_printf (ngettext ("%u line, %s", "%u lines, %s", n_lines), n_lines, range);
  return g_strdup_printf (ngettext ("%u of %u line, %s", "%u of %u lines, %s", n_lines),
                          region->lines->len, n_lines, range);
}
