#include "app/tree/cs-bar-painter.h"

#include <adwaita.h>

#include "app/cs-drawing.h"
#include "report/charts/cs-chart-style.h"

/* The cell's text must stay legible on top. */
#define BAR_ALPHA 0.45F

/* Parts can be told apart without their colours. */
#define PART_GAP 1.0F

/* A diverging bar runs below the text, where its edges cannot pass for a sign or a digit. */
#define DIVERGING_HEIGHT 4

/* Below a cell, as in the style sheet. */
#define CELL_MARGIN 2

/* Blue and orange, which every kind of colour vision tells apart. */
#define SAVING_COLOR 0
#define GROWTH_COLOR 1

GdkRGBA
cs_bar_get_color (guint part)
{
  const CsPalette *palette = cs_get_current_palette ();
  const CsColor color = palette->series[part % CS_N_SERIES_COLORS];

  return (GdkRGBA){ (float) (color >> 24) / 255, (float) (color >> 16 & 0xff) / 255,
                    (float) (color >> 8 & 0xff) / 255, BAR_ALPHA };
}

void
cs_stacked_bar_snapshot (GtkWidget *cell,
                         GtkSnapshot *snapshot,
                         const CsView *view,
                         CsRow row,
                         const CsMetricFamily *family)
{
  g_autoptr (GArray) segments = cs_view_list_bar_segments (view, row, family);
  const float height = (float) gtk_widget_get_height (cell);
  float x = 0;

  for (guint i = 0; i < segments->len; i++)
    {
      const CsBarSegment *segment = &g_array_index (segments, CsBarSegment, i);
      const GdkRGBA color = cs_bar_get_color (segment->part);
      const float width = (float) (segment->width * gtk_widget_get_width (cell));
      const float painted = width > 2 * PART_GAP ? width - PART_GAP : width;

      gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (x, 0, painted, height));
      x += width;
    }
}

void
cs_diverging_bar_snapshot (GtkWidget *cell, GtkSnapshot *snapshot, double fraction)
{
  GdkRGBA color = cs_bar_get_color (fraction > 0 ? GROWTH_COLOR : SAVING_COLOR);
  const float middle = floorf ((float) gtk_widget_get_width (cell) / 2);
  const float width = (float) MIN (fabs (fraction), 1) * middle;
  const float top = (float) gtk_widget_get_height (cell) - DIVERGING_HEIGHT + CELL_MARGIN;

  color.alpha = 1;
  gtk_snapshot_append_color (
    snapshot, &color,
    &GRAPHENE_RECT_INIT (fraction > 0 ? middle : middle - width, top, width, DIVERGING_HEIGHT));
}
