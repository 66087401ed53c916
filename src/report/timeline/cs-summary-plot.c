#include "report/timeline/cs-summary-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/cs-numbers.h"
#include "report/timeline/cs-label-painter.h"
#include "report/timeline/cs-trace-words.h"

#define LABEL_GAP 9
#define OTHERS_STRENGTH 0.35
#define ROUNDING 1e-9

static double
get_share (const CsTraceSummary *summary, guint column, guint series)
{
  return summary->shares[(gsize) column * summary->series->len + series];
}

/* The share at the top of the plot. It is all of the tracks unless few ever run at once. */
static double
choose_top (const CsTraceSummary *summary)
{
  static const double tops[] = { 0.001, 0.002, 0.004, 0.01, 0.02, 0.04, 0.1, 0.2, 0.4 };
  double peak = 0;

  for (guint column = 0; column < summary->width; column++)
    {
      double sum = 0;

      for (guint series = 0; series < summary->series->len; series++)
        sum += get_share (summary, column, series);
      peak = fmax (peak, sum);
    }

  for (gsize i = 0; peak > 0 && i < G_N_ELEMENTS (tops); i++)
    if (peak <= tops[i] + ROUNDING)
      return tops[i];
  return 1;
}

static double
get_edge (const CsSummaryPlot *self, guint column)
{
  const CsTraceSummary *summary = self->summary;
  const double x = cs_time_scale_get_x (
    &self->scale, cs_time_range_get_edge (summary->region->range, column, summary->width));

  return CLAMP (round (x), self->scale.x, self->scale.x + self->scale.width);
}

/* Stacks a series on @floors, in whole units so that no seams show. */
static void
draw_series (const CsSummaryPlot *self, guint series, double top_share, double *floors, cairo_t *cr)
{
  for (guint column = 0; column < self->summary->width; column++)
    {
      const double left = get_edge (self, column);
      const double bottom = round (self->y + self->height * (1 - floors[column]));
      double top;

      floors[column] += get_share (self->summary, column, series) / top_share;
      top = round (self->y + self->height * (1 - floors[column]));
      if (top < bottom)
        cairo_rectangle (cr, left, top, get_edge (self, column + 1) - left, bottom - top);
    }
  cairo_fill (cr);
}

static void
draw_axis (const CsSummaryPlot *self, double top_share, cairo_t *cr, const CsChartStyle *style)
{
  const double line_height = cs_chart_style_get_line_height (style);
  const guint n_steps = self->height >= 4 * line_height ? 2 : 1;

  for (guint step = 0; step <= n_steps; step++)
    {
      const double share = (double) step / n_steps;
      g_autofree char *label = g_strdup_printf (_ ("%g%%"), 100 * share * top_share);

      cs_color_apply (style->palette->grid, cr);
      cairo_rectangle (cr, self->scale.x, round (self->y + (self->height - 1) * (1 - share)),
                       self->scale.width, 1);
      cairo_fill (cr);
      cs_color_apply (style->palette->dim_text, cr);
      cs_chart_style_draw_text (
        style, cr, label, self->scale.x - LABEL_GAP,
        self->y + line_height / 2 + (self->height - line_height) * (1 - share), 1);
    }
}

void
cs_summary_plot_draw (const CsSummaryPlot *self,
                      const CsProcedureColors *colors,
                      cairo_t *cr,
                      const CsChartStyle *style)
{
  const CsTraceSummary *summary = self->summary;
  const CsPalette *palette = style->palette;
  g_autoptr (CsLabelPainter) painter = cs_label_painter_new (summary->cut, colors, style);
  const double top_share = choose_top (summary);
  g_autofree double *floors = g_new0 (double, summary->width);

  draw_axis (self, top_share, cr, style);
  for (guint series = 0; series < summary->series->len; series++)
    {
      const CsLabel label = g_array_index (summary->series, CsLabel, series);

      cs_color_apply (label != CS_NO_LABEL
                        ? cs_label_painter_get_color (painter, label)
                        : cs_color_mix (palette->text, palette->background, OTHERS_STRENGTH),
                      cr);
      draw_series (self, series, top_share, floors, cr);
    }
}

gboolean
cs_summary_plot_hit_test (const CsSummaryPlot *self,
                          double x,
                          double y,
                          CsLabel *label,
                          double *share)
{
  const CsTraceSummary *summary = self->summary;
  double rest = choose_top (summary) * (1 - (y - self->y) / self->height);
  guint column = 0;

  while (column < summary->width && get_edge (self, column + 1) <= x)
    column++;
  if (column == summary->width || x < get_edge (self, 0) || rest < 0)
    return FALSE;

  for (guint series = 0; series < summary->series->len; series++)
    {
      *label = g_array_index (summary->series, CsLabel, series);
      *share = get_share (summary, column, series);
      rest -= *share;
      if (rest < 0)
        return TRUE;
    }
  return FALSE;
}

char *
cs_summary_plot_dup_text (const CsSummaryPlot *self, double x, double y)
{
  g_autofree char *name = NULL;
  g_autofree char *percentage = NULL;
  g_autofree char *time = NULL;
  CsLabel label;
  double share;

  if (!cs_summary_plot_hit_test (self, x, y, &label, &share))
    return NULL;

  name = label != CS_NO_LABEL ? cs_label_dup_name (self->summary->cut, label)
                              : g_strdup (_ ("Other procedures"));
  percentage = cs_format_share (share);
  time = cs_time_dup_description (cs_time_scale_get_time (&self->scale, x), self->scale.range);
  return g_strdup_printf (_ ("%s\n%s of the tracks at %s"), name, percentage, time);
}
