#include "report/timeline/cs-raster-cell.h"

#include "report/timeline/cs-time-scale.h"

gboolean
cs_trace_raster_find_cell (const CsTraceRaster *raster, guint line, gint64 time, CsRasterCell *cell)
{
  const CsTraceRegion *region = raster->region;
  const double column =
    cs_time_scale_get_x (&(CsTimeScale){ region->range, 0, raster->width }, time);
  const guint64 position = cs_trace_region_find (region, line);
  guint band;

  if (!cs_trace_region_contains (region, line) || column < 0 || column >= raster->width)
    return FALSE;

  /* The last band that starts at or before the line. */
  band = ((position + 1) * raster->height - 1) / region->lines->len;
  *cell = (CsRasterCell){ cs_trace_raster_get_band_start (raster, band),
                          cs_trace_raster_get_band_start (raster, band + 1) - 1,
                          raster->labels[(gsize) band * raster->width + (gsize) column] };
  return TRUE;
}

static gboolean
seek_label (CsTraceCursor *cursor,
            const CsStackCut *cut,
            CsLabel label,
            guint line,
            CsTimeRange slice,
            CsTraceMoment *moment)
{
  CsSpan span;

  cs_trace_cursor_begin (cursor, line, slice);
  while (cs_trace_cursor_take (cursor, slice.end, &span))
    if (cut->labels[span.row] == label)
      {
        *moment = (CsTraceMoment){ line, span.start + (span.end - span.start) / 2, span.row };
        return TRUE;
      }
  return FALSE;
}

gboolean
cs_find_shown_moment (CsTrace *trace,
                      const CsTraceRaster *raster,
                      guint line,
                      CsTimeRange slice,
                      CsTraceMoment *moment,
                      CsProgress *progress,
                      GError **error)
{
  g_autoptr (CsTraceCursor) cursor = NULL;
  CsRasterCell cell;
  gboolean is_found;

  if (!cs_find_typical_moment (trace, line, slice, moment, progress, error))
    return FALSE;
  if (raster == NULL
      || !cs_trace_raster_find_cell (raster, line, cs_time_range_get_edge (slice, 1, 2), &cell)
      || cell.label == CS_NO_LABEL
      || (moment->context != CS_NO_ROW && raster->cut->labels[moment->context] == cell.label))
    return TRUE;

  cursor = cs_trace_cursor_new (trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress,
                                cs_trace_get_line (trace, line)->n_records);
  is_found = seek_label (cursor, raster->cut, cell.label, line, slice, moment);
  for (guint position = cell.first; !is_found && position <= cell.last; position++)
    is_found = seek_label (cursor, raster->cut, cell.label,
                           cs_trace_region_get_line (raster->region, position), slice, moment);
  return cs_trace_cursor_check (cursor, error);
}
