#include "app/tree/cs-bar-painter.h"

#include <adwaita.h>

#include "app/cs-drawing.h"
#include "report/charts/cs-chart-style.h"
#include "report/cs-cells.h"
#include "report/cs-numbers.h"
#include "report/cs-titles.h"

/* The cell's text must stay legible on top. */
#define BAR_ALPHA 0.45F

/* A diverging bar runs below the text, where its edges cannot pass for a sign or a digit. */
#define DIVERGING_HEIGHT 4

/* Below a cell, as in the style sheet. */
#define CELL_MARGIN 2

/* Blue and orange, which every kind of colour vision tells apart. */
#define SAVING_COLOR 0
#define GROWTH_COLOR 1

static GdkRGBA
get_color (guint part)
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
      const GdkRGBA color = get_color (segment->part);
      const float width = (float) (segment->width * gtk_widget_get_width (cell));

      gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (x, 0, width, height));
      x += width;
    }
}

void
cs_diverging_bar_snapshot (GtkWidget *cell, GtkSnapshot *snapshot, double fraction)
{
  GdkRGBA color = get_color (fraction > 0 ? GROWTH_COLOR : SAVING_COLOR);
  const float middle = floorf ((float) gtk_widget_get_width (cell) / 2);
  const float width = (float) MIN (fabs (fraction), 1) * middle;
  const float top = (float) gtk_widget_get_height (cell) - DIVERGING_HEIGHT + CELL_MARGIN;

  color.alpha = 1;
  gtk_snapshot_append_color (
    snapshot, &color,
    &GRAPHENE_RECT_INIT (fraction > 0 ? middle : middle - width, top, width, DIVERGING_HEIGHT));
}

static GtkWidget *
new_swatch (guint part)
{
  const GdkRGBA color = get_color (part);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes,
                          pango_attr_foreground_new ((guint16) (color.red * G_MAXUINT16),
                                                     (guint16) (color.green * G_MAXUINT16),
                                                     (guint16) (color.blue * G_MAXUINT16)));
  return g_object_new (GTK_TYPE_LABEL, "label", "■", "attributes", attributes, NULL);
}

static GtkWidget *
new_label (const char *text, double xalign)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", xalign, "max-width-chars", 70,
                       "ellipsize", xalign == 0 ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
}

GtkWidget *
cs_stacked_bar_new_legend (const CsView *view, CsRow row, const CsMetricFamily *family)
{
  g_autoptr (GArray) segments = cs_view_list_bar_segments (view, row, family);
  GtkGrid *grid;

  if (segments->len == 0)
    return NULL;

  grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 10, "row-spacing", 2, NULL);
  for (int i = 0; i < (int) segments->len; i++)
    {
      const CsBarSegment *segment = &g_array_index (segments, CsBarSegment, i);
      const CsMetric *part = g_ptr_array_index (family->parts, segment->part);
      g_autofree char *title = cs_metric_dup_title (part);
      g_autofree char *value = cs_view_dup_cell_text (view, row, part);
      g_autofree char *share = cs_format_share (segment->share);
      GtkWidget *description = new_label (cs_metric_get_info (part)->description, 0);

      gtk_widget_add_css_class (description, "dim-label");
      gtk_grid_attach (grid, new_swatch (segment->part), 0, i, 1, 1);
      gtk_grid_attach (grid, new_label (title, 0), 1, i, 1, 1);
      gtk_grid_attach (grid, new_label (value, 1), 2, i, 1, 1);
      gtk_grid_attach (grid, new_label (share, 1), 3, i, 1, 1);
      gtk_grid_attach (grid, description, 4, i, 1, 1);
    }
  return GTK_WIDGET (grid);
}
