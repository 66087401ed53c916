#include "app/tree/cs-parts-legend.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-drawing.h"
#include "report/cs-cells.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

#define GREATEST_HEIGHT 320

static GtkWidget *
new_swatch (guint part)
{
  const GdkRGBA color = cs_get_series_color (part, 1);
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
  g_autofree char *printable = cs_text_dup_printable_lines (text);

  return g_object_new (GTK_TYPE_LABEL, "label", printable, "xalign", xalign, "max-width-chars", 70,
                       "ellipsize", xalign == 0 ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
}

GtkWidget *
cs_parts_legend_new (const CsView *view,
                     CsRow row,
                     const CsMetricFamily *family,
                     const CsColumnStyles *styles)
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
      g_autofree char *title = cs_column_styles_dup_title (styles, view, part);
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

static const CsMetricFamily *
find_family (const CsPageState *state, guint column)
{
  const CsMetric *metric = g_ptr_array_index (cs_column_set_get_columns (state->columns), column);

  return cs_view_source_describe_column (cs_cursor_get_source (state->cursor), metric).family;
}

gboolean
cs_parts_legend_is_needed (const CsPageState *state)
{
  for (guint i = 0; i < cs_column_set_get_columns (state->columns)->len; i++)
    if (find_family (state, i) != NULL)
      return TRUE;
  return FALSE;
}

static void
append_family (GtkBox *box, const CsPageState *state, const CsMetricFamily *family)
{
  g_autofree char *title = cs_page_state_dup_title (state, family->whole);
  GtkWidget *heading = new_label (title, 0);
  GtkWidget *legend =
    cs_parts_legend_new (cs_cursor_get_view (state->cursor), cs_cursor_get_row (state->cursor),
                         family, cs_column_set_get_styles (state->columns));

  gtk_widget_add_css_class (heading, "heading");
  gtk_box_append (box, heading);
  gtk_box_append (box, legend != NULL ? legend : new_label (_ ("None in this row"), 0));
}

GtkWidget *
cs_parts_legend_new_for_selection (const CsPageState *state)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *scroller =
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy", GTK_POLICY_NEVER,
                  "propagate-natural-width", TRUE, "propagate-natural-height", TRUE,
                  "max-content-height", GREATEST_HEIGHT, NULL);

  for (guint i = 0; i < cs_column_set_get_columns (state->columns)->len; i++)
    if (find_family (state, i) != NULL)
      append_family (GTK_BOX (box), state, find_family (state, i));
  gtk_accessible_update_property (GTK_ACCESSIBLE (scroller), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Parts of the selected row"), -1);
  return scroller;
}
