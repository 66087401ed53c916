#include "app/tree/cs-table-cell.h"

#include "app/widgets/cs-drawing.h"

typedef struct
{
  CsListing *listing;
  CsEntry entry;
  CsTextSize text_size; /* as last measured */
  char *label;
} CsTableCellPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (CsTableCell, cs_table_cell, GTK_TYPE_WIDGET)

static CsTableCellPrivate *
get_private (gpointer self)
{
  return cs_table_cell_get_instance_private (self);
}

CsTextSize
cs_table_measure_text (GtkWidget *table)
{
  PangoFontMetrics *metrics =
    pango_context_get_metrics (gtk_widget_get_pango_context (table), NULL, NULL);
  const CsTextSize size = {
    MAX (pango_font_metrics_get_approximate_char_width (metrics),
         pango_font_metrics_get_approximate_digit_width (metrics)),
    pango_font_metrics_get_ascent (metrics) + pango_font_metrics_get_descent (metrics),
  };

  pango_font_metrics_unref (metrics);
  return size;
}

/* The table's context has the metrics at hand. The cell's own would have to work them out. */
CsTextSize
cs_table_cell_get_text_size (CsTableCell *self)
{
  GtkWidget *table = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_COLUMN_VIEW);

  get_private (self)->text_size = cs_table_measure_text (table != NULL ? table : GTK_WIDGET (self));
  return get_private (self)->text_size;
}

static void
cs_table_cell_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  const CsTextSize before = get_private (widget)->text_size;
  CsTextSize now;

  GTK_WIDGET_CLASS (cs_table_cell_parent_class)->css_changed (widget, change);

  now = cs_table_cell_get_text_size (CS_TABLE_CELL (widget));
  if (now.char_width != before.char_width || now.line_height != before.line_height)
    gtk_widget_queue_resize (widget);
  gtk_widget_queue_draw (widget);
}

static void
cs_table_cell_finalize (GObject *object)
{
  g_clear_pointer (&get_private (object)->listing, cs_listing_unref);
  g_free (get_private (object)->label);

  G_OBJECT_CLASS (cs_table_cell_parent_class)->finalize (object);
}

static void
cs_table_cell_class_init (CsTableCellClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_table_cell_finalize;
  GTK_WIDGET_CLASS (klass)->css_changed = cs_table_cell_css_changed;
}

static void
cs_table_cell_init (CsTableCell *self)
{
  get_private (self)->entry.row = CS_NO_ROW;
}

void
cs_table_cell_set_entry (CsTableCell *self, CsListing *listing, guint position)
{
  CsTableCellPrivate *priv = get_private (self);
  g_autoptr (CsListing) before G_GNUC_UNUSED = priv->listing;

  priv->listing = cs_listing_ref (listing);
  priv->entry = cs_listing_get (listing, position);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const CsListing *
cs_table_cell_get_listing (CsTableCell *self)
{
  return get_private (self)->listing;
}

CsEntry
cs_table_cell_get_entry (CsTableCell *self)
{
  return get_private (self)->entry;
}

void
cs_table_cell_set_label (CsTableCell *self, const char *text, const char *second_text)
{
  CsTableCellPrivate *priv = get_private (self);
  g_autofree char *before = priv->label;

  priv->label = g_strjoin ("\t", text, second_text, NULL);
  if (g_strcmp0 (priv->label, before) != 0)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    priv->label, -1);
}

const char *
cs_table_cell_get_label (CsTableCell *self)
{
  return get_private (self)->label;
}

PangoLayout *
cs_table_cell_lay_out (CsTableCell *self, const char *text, double scale, int width)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (scale));
  if (gtk_widget_has_css_class (GTK_WIDGET (self), "numeric"))
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, width >= 0 ? width * PANGO_SCALE : -1);
  return layout;
}

void
cs_table_cell_draw_text (CsTableCell *self,
                         GtkSnapshot *snapshot,
                         PangoLayout *text,
                         int x,
                         float opacity)
{
  const GdkRGBA color = cs_widget_get_text_color (GTK_WIDGET (self), opacity);
  int height;
  int y;

  pango_layout_get_pixel_size (text, NULL, &height);
  y = (gtk_widget_get_height (GTK_WIDGET (self)) - height) / 2;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float) x, (float) y));
  gtk_snapshot_append_layout (snapshot, text, &color);
  gtk_snapshot_restore (snapshot);
}

void
cs_draw_rounded (GtkSnapshot *snapshot, graphene_rect_t bounds, float radius, GdkRGBA color)
{
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip (snapshot,
                                  gsk_rounded_rect_init_from_rect (&outline, &bounds, radius));
  gtk_snapshot_append_color (snapshot, &color, &bounds);
  gtk_snapshot_pop (snapshot);
}
