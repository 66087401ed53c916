#include "report/timeline/cs-timeline-image.h"

#include <math.h>

#include "report/timeline/cs-label-painter.h"

#define UNMARKED_STRENGTH 0.12
#define LEAST_MARKED_STRENGTH 0.75

/* The height in pixels from which tracks, or else ranks, are kept apart. */
#define SEPARATED_HEIGHT 8

/* Cairo's coordinates are fixed-point numbers. */
#define MAX_SIDE 32767

static CsColor
get_cell_color (CsLabelPainter *painter, CsLabel label, int mark, const CsPalette *palette)
{
  const CsColor color = cs_label_painter_get_color (painter, label);

  if (mark == G_MAXUINT8)
    return color;
  if (mark == 0)
    return cs_color_mix (color, palette->background, UNMARKED_STRENGTH);
  return cs_color_mix (color, palette->background,
                       LEAST_MARKED_STRENGTH + (1 - LEAST_MARKED_STRENGTH) * mark / G_MAXUINT8);
}

static int
get_mark (const CsTraceRaster *raster, gsize cell)
{
  return raster->marks != NULL ? raster->marks[cell] : G_MAXUINT8;
}

static void
color_cells (const CsTimelineImage *self, const CsPalette *palette)
{
  const CsTraceRaster *raster = self->raster;
  g_autoptr (CsLabelPainter) painter =
    cs_label_painter_new (raster->cut, self->colors, &(CsChartStyle){ palette });
  guint32 *pixels = (gpointer) cairo_image_surface_get_data (self->surface);

  for (gsize cell = 0; pixels != NULL && cell < (gsize) raster->width * raster->height; cell++)
    {
      const CsLabel label = raster->labels[cell];

      if (label != CS_NO_LABEL)
        pixels[cell] =
          0xff000000 | get_cell_color (painter, label, get_mark (raster, cell), palette) >> 8;
    }
  cairo_surface_mark_dirty (self->surface);
}

CsTimelineImage *
cs_timeline_image_new (CsTraceRaster *raster, CsProcedureColors *colors, const CsPalette *palette)
{
  CsTimelineImage *self = g_new (CsTimelineImage, 1);

  self->raster = cs_trace_raster_ref (raster);
  self->colors = cs_procedure_colors_ref (colors);
  self->surface =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) raster->width, (int) raster->height);
  color_cells (self, palette);
  return self;
}

void
cs_timeline_image_free (CsTimelineImage *self)
{
  cairo_surface_destroy (self->surface);
  cs_procedure_colors_unref (self->colors);
  cs_trace_raster_unref (self->raster);
  g_free (self);
}

/* The position in @shown at which the tracks of @drawn begin, which may be negative. Fails unless
 * the two are overlapping parts of one list. */
static gboolean
find_shift (const CsTraceRegion *drawn, const CsTraceRegion *shown, double *shift)
{
  guint i = cs_trace_region_find (drawn, cs_trace_region_get_track (shown, 0));
  guint j = cs_trace_region_find (shown, cs_trace_region_get_track (drawn, 0));

  if (drawn->order != shown->order || i == drawn->tracks->len || j == shown->tracks->len)
    return FALSE;

  *shift = (double) j - i;
  for (; i < drawn->tracks->len && j < shown->tracks->len; i++, j++)
    if (cs_trace_region_get_track (drawn, i) != cs_trace_region_get_track (shown, j))
      return FALSE;
  return TRUE;
}

/* Where the whole raster lies, which may be far beyond the plot. */
static gboolean
locate (const CsTimelineImage *self, const CsTimelineLayout *layout, cairo_rectangle_t *area)
{
  const CsTraceRegion *region = self->raster->region;
  double shift;

  if (!find_shift (region, layout->region, &shift))
    return FALSE;

  area->x = cs_time_scale_get_x (&layout->scale, region->range.start);
  area->y = cs_timeline_layout_get_y (layout, shift);
  area->width = cs_time_scale_get_x (&layout->scale, region->range.end) - area->x;
  area->height = cs_timeline_layout_get_y (layout, shift + region->tracks->len) - area->y;
  return area->width > 0;
}

/* The cell under the middle of a pixel, or -1. */
static int
find_cell (double place, double start, double length, guint n_cells)
{
  const double cell = floor ((place - start) / length * n_cells);

  return cell >= 0 && cell < n_cells ? (int) cell : -1;
}

/* The plot, pixel for pixel. Cairo's own scaling fails at great zooms, and viewers of SVG and PDF
 * would blur the cells. */
static cairo_surface_t *
resample (const CsTimelineImage *self, const CsTimelineLayout *layout, cairo_rectangle_t area)
{
  const CsTraceRaster *raster = self->raster;
  const gsize width = MIN (cs_timeline_layout_count_columns (layout), MAX_SIDE);
  const gsize height = MIN (cs_timeline_layout_count_bands (layout), MAX_SIDE);
  cairo_surface_t *surface =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) width, (int) height);
  const guint32 *cells = (gpointer) cairo_image_surface_get_data (self->surface);
  guint32 *pixels = (gpointer) cairo_image_surface_get_data (surface);
  g_autofree int *columns = g_new (int, width);
  int previous = -1;

  for (guint x = 0; x < width; x++)
    columns[x] =
      find_cell (layout->plot.x + (x + 0.5) * layout->pixel, area.x, area.width, raster->width);

  for (guint y = 0; cells != NULL && pixels != NULL && y < height; y++, pixels += width)
    {
      const int band =
        find_cell (layout->plot.y + (y + 0.5) * layout->pixel, area.y, area.height, raster->height);

      if (band >= 0 && band == previous)
        memcpy (pixels, pixels - width, width * sizeof *pixels);
      else if (band >= 0)
        for (guint x = 0; x < width; x++)
          pixels[x] = columns[x] >= 0 ? cells[(gsize) band * raster->width + columns[x]] : 0;
      previous = band;
    }
  cairo_surface_mark_dirty (surface);
  return surface;
}

void
cs_timeline_image_paint (const CsTimelineImage *self, const CsTimelineLayout *layout, cairo_t *cr)
{
  cairo_rectangle_t area;
  cairo_surface_t *surface;

  if (!locate (self, layout, &area))
    return;

  surface = resample (self, layout, area);
  cairo_save (cr);
  cairo_translate (cr, layout->plot.x, layout->plot.y);
  cairo_scale (cr, layout->pixel, layout->pixel);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
}

static void
draw_separators (const CsTimelineLayout *layout, cairo_t *cr, const CsPalette *palette)
{
  const CsTraceRegion *region = layout->region;
  const double pixel = layout->pixel;
  const double line_height = layout->plot.height / pixel / region->tracks->len;
  guint rank_start = 0;

  /* A thinner track would disappear under a separator. */
  for (guint position = 1; line_height >= 3 && position < region->tracks->len; position++)
    {
      const gboolean begins_rank = region->order == NULL
                                   && cs_trace_region_get_thread (region, position)->rank
                                        != cs_trace_region_get_thread (region, position - 1)->rank;
      const double y = round (cs_timeline_layout_get_y (layout, position) / pixel) * pixel;
      const guint n_above = begins_rank ? position - rank_start : 1;
      const int thickness = (line_height >= SEPARATED_HEIGHT)
                            + (n_above > 1 && n_above * line_height >= SEPARATED_HEIGHT);

      cairo_rectangle (cr, layout->plot.x, y - thickness * pixel, layout->plot.width,
                       thickness * pixel);
      rank_start = begins_rank ? position : rank_start;
    }
  cs_color_apply (palette->background, cr);
  cairo_fill (cr);
}

static void
write_band (const CsTraceRaster *raster,
            guint band,
            cairo_rectangle_t area,
            const cairo_rectangle_t *plot,
            CsLabelPainter *painter,
            cairo_t *cr)
{
  const gsize first = (gsize) band * raster->width;
  const CsLabel *labels = raster->labels + first;
  const double height = area.height / raster->height;
  const double top = area.y + band * height;

  if (top + height / 2 < plot->y || top + height / 2 > plot->y + plot->height)
    return;

  for (guint start = 0, end = 0; start < raster->width; start = end)
    {
      const gboolean is_faded = get_mark (raster, first + start) == 0;
      const double left = fmax (area.x + area.width * start / raster->width, plot->x);
      double right;

      while (end < raster->width && labels[end] == labels[start]
             && (get_mark (raster, first + end) == 0) == is_faded)
        end++;

      right = fmin (area.x + area.width * end / raster->width, plot->x + plot->width);
      if (!is_faded)
        cs_label_painter_write (painter, labels[start],
                                cs_label_painter_get_color (painter, labels[start]),
                                (cairo_rectangle_t){ left, top, right - left, height }, cr);
    }
}

void
cs_timeline_image_draw (const CsTimelineImage *self,
                        const CsTimelineLayout *layout,
                        cairo_t *cr,
                        const CsChartStyle *style)
{
  const CsTraceRaster *raster = self->raster;
  g_autoptr (CsLabelPainter) painter = cs_label_painter_new (raster->cut, self->colors, style);
  cairo_rectangle_t area;

  if (!locate (self, layout, &area))
    return;

  cs_timeline_image_paint (self, layout, cr);
  draw_separators (layout, cr, style->palette);
  if (raster->height == raster->region->tracks->len
      && area.height / raster->height >= SEPARATED_HEIGHT)
    for (guint band = 0; band < raster->height; band++)
      write_band (raster, band, area, &layout->plot, painter, cr);
}
