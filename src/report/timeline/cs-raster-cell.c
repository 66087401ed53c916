#include "report/timeline/cs-raster-cell.h"

#include "report/timeline/cs-time-scale.h"

gboolean
cs_trace_raster_find_cell (const CsTraceRaster *raster,
                           guint track,
                           gint64 time,
                           CsRasterCell *cell)
{
  const CsTraceRegion *region = raster->region;
  const double column =
    cs_time_scale_get_x (&(CsTimeScale){ region->range, 0, raster->width }, time);
  const guint64 position = cs_trace_region_find (region, track);
  guint band;

  if (!cs_trace_region_contains (region, track) || column < 0 || column >= raster->width)
    return FALSE;

  /* The last band that starts at or before the track. */
  band = ((position + 1) * raster->height - 1) / region->tracks->len;
  *cell = (CsRasterCell){ cs_trace_raster_get_band_start (raster, band),
                          cs_trace_raster_get_band_start (raster, band + 1) - 1,
                          raster->labels[(gsize) band * raster->width + (gsize) column] };
  return TRUE;
}

gboolean
cs_find_shown_moment (CsTrace *trace,
                      const CsTraceRaster *raster,
                      guint track,
                      CsTimeRange slice,
                      CsTraceMoment *moment,
                      CsProgress *progress,
                      GError **error)
{
  g_autoptr (GArray) tracks = g_array_append_val (g_array_new (FALSE, FALSE, sizeof track), track);
  g_autoptr (GByteArray) marks = NULL;
  g_autoptr (CsTraceRegion) region = NULL;
  CsRasterCell cell;

  if (raster != NULL
      && cs_trace_raster_find_cell (raster, track, cs_time_range_get_edge (slice, 1, 2), &cell)
      && cell.label != CS_NO_LABEL)
    {
      marks = g_byte_array_set_size (g_byte_array_new (), cs_trace_get_idle_row (trace) + 1);
      for (CsRow row = 0; row < marks->len; row++)
        marks->data[row] = raster->cut->labels[row] == cell.label;
      g_array_append_vals (tracks, &g_array_index (raster->region->tracks, guint, cell.first),
                           cell.last - cell.first + 1);
    }

  region = cs_trace_region_new (trace, tracks, slice);
  return cs_find_typical_moment (region, marks, moment, progress, error);
}
