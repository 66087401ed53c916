#include "report/timeline/cs-place-words.h"

#include <glib/gi18n.h>

#include "report/timeline/cs-raster-cell.h"
#include "report/timeline/cs-trace-words.h"

char *
cs_trace_region_dup_place (const CsTraceRegion *shown, guint track, gint64 time)
{
  g_autofree char *name =
    cs_thread_list_dup_description (cs_trace_get_threads (shown->trace), track);
  g_autofree char *moment = cs_time_dup_description (time, shown->range);

  /* Translators: a thread and a time, as in "rank 3 thread 0 at 1.250 s". */
  return g_strdup_printf (_ ("%s at %s"), name, moment);
}

static char *
dup_shared_place (const CsTraceRegion *shown, guint track, guint n_others, gint64 time)
{
  g_autofree char *name = cs_thread_list_dup_label (cs_trace_get_threads (shown->trace), track);
  g_autofree char *moment = cs_time_dup_description (time, shown->range);

  /* Translators: as in "rank 3 thread 0 and 4 more at 1.250 s". */
  return g_strdup_printf (ngettext ("%s and %u more at %s", "%s and %u more at %s", n_others), name,
                          n_others, moment);
}

char *
cs_trace_region_dup_pointed (const CsTraceRegion *shown,
                             const CsTraceRaster *raster,
                             guint track,
                             gint64 time)
{
  g_autofree char *place = NULL;
  g_autofree char *name = NULL;
  CsRasterCell cell;

  if (raster == NULL || !cs_trace_raster_find_cell (raster, track, time, &cell))
    return cs_trace_region_dup_place (shown, track, time);

  place = cell.first == cell.last
            ? cs_trace_region_dup_place (shown, track, time)
            : dup_shared_place (shown, cs_trace_region_get_track (raster->region, cell.first),
                                cell.last - cell.first, time);
  if (cell.label != CS_NO_LABEL)
    name = cs_label_dup_name (raster->cut, cell.label);
  return g_strjoin ("\n", place, name, NULL);
}
