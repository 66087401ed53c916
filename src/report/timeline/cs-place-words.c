#include "report/timeline/cs-place-words.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-line-choice.h"
#include "report/cs-text.h"
#include "report/timeline/cs-time-scale.h"
#include "report/timeline/cs-trace-words.h"

char *
cs_trace_region_dup_place (const CsTraceRegion *shown, guint line, gint64 time)
{
  g_autofree char *name = cs_thread_list_dup_label (cs_trace_get_threads (shown->trace), line);
  g_autofree char *moment = cs_time_dup_description (time, shown->range);

  /* Translators: a thread and a time, as in "rank 3 thread 0 at 1.250 s". */
  return g_strdup_printf (_ ("%s at %s"), name, moment);
}

char *
cs_trace_raster_dup_name (const CsTraceRaster *raster, guint line, gint64 time)
{
  const CsTraceRegion *region = raster->region;
  const double column =
    cs_time_scale_get_x (&(CsTimeScale){ region->range, 0, raster->width }, time);
  const guint64 position = cs_lines_find (region->lines, line);
  gsize band;
  CsLabel label;

  if (!cs_lines_contain (region->lines, line) || column < 0 || column >= raster->width)
    return NULL;

  /* The last band that starts at or before the line. */
  band = ((position + 1) * raster->height - 1) / region->lines->len;
  label = raster->labels[band * raster->width + (gsize) column];
  return label != CS_NO_LABEL
           ? cs_scope_dup_short_name (cs_stack_cut_get_scope (raster->cut, label))
           : NULL;
}
