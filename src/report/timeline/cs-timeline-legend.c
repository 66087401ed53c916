#include "report/timeline/cs-timeline-legend.h"

#include <math.h>

#include "report/cs-text.h"
#include "report/timeline/cs-label-painter.h"
#include "report/timeline/cs-trace-words.h"

#define N_ROWS 2
#define MAX_NAME_WIDTH 32

static int
compare_counts (gconstpointer first, gconstpointer second, gpointer counts)
{
  const gsize a = ((const gsize *) counts)[*(const CsLabel *) first];
  const gsize b = ((const gsize *) counts)[*(const CsLabel *) second];

  return (a < b) - (a > b);
}

static GArray *
rank_labels (const CsTraceRaster *raster)
{
  g_autofree gsize *counts = g_new0 (gsize, raster->cut->scopes->len);
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (CsLabel));

  for (gsize cell = 0; cell < (gsize) raster->width * raster->height; cell++)
    if (raster->labels[cell] != CS_NO_LABEL && (raster->marks == NULL || raster->marks[cell] > 0)
        && counts[raster->labels[cell]]++ == 0)
      g_array_append_val (labels, raster->labels[cell]);
  g_array_sort_with_data (labels, compare_counts, counts);
  return labels;
}

static char *
dup_name (const CsStackCut *cut, CsLabel label)
{
  g_autofree char *name = cs_label_dup_name (cut, label);

  return cs_text_dup_fitted (
    cs_text_get_width (name) > MAX_NAME_WIDTH ? cs_name_skip_qualifiers (name) : name,
    MAX_NAME_WIDTH);
}

static void
draw_swatch (CsColor color, double x, double middle, cairo_t *cr, const CsChartStyle *style)
{
  const double side = round (0.7 * cs_chart_style_get_line_height (style));

  cairo_rectangle (cr, round (x), round (middle - side / 2), side, side);
  cs_color_apply (color, cr);
  cairo_fill_preserve (cr);
  cs_color_apply (style->palette->grid, cr);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

double
cs_timeline_legend_get_height (const CsChartStyle *style)
{
  return ceil ((N_ROWS + 0.5) * cs_chart_style_get_line_height (style));
}

void
cs_timeline_legend_draw (const CsTimelineImage *image,
                         double width,
                         cairo_t *cr,
                         const CsChartStyle *style)
{
  const double line_height = cs_chart_style_get_line_height (style);
  g_autoptr (GArray) labels = rank_labels (image->raster);
  g_autoptr (CsLabelPainter) painter =
    cs_label_painter_new (image->raster->cut, image->colors, style);
  guint row = 0;
  double x = 0;

  for (guint i = 0; i < labels->len; i++)
    {
      const CsLabel label = g_array_index (labels, CsLabel, i);
      g_autofree char *name = dup_name (image->raster->cut, label);
      const double size = line_height + cs_chart_style_measure (style, name);

      if (x > 0 && x + size > width)
        {
          x = 0;
          if (++row == N_ROWS)
            return;
        }

      draw_swatch (cs_label_painter_get_color (painter, label), x, (row + 0.5) * line_height, cr,
                   style);
      cs_color_apply (style->palette->dim_text, cr);
      cs_chart_style_draw_text (style, cr, name, x + line_height, (row + 0.5) * line_height, 0);
      x += size + line_height;
    }
}
