#include "app/tree/cs-table-parts.h"

static GtkWidget *
get_header (GtkColumnView *table)
{
  return gtk_widget_get_first_child (GTK_WIDGET (table));
}

static GtkWidget *
get_list (GtkColumnView *table)
{
  return gtk_widget_get_last_child (GTK_WIDGET (table));
}

static GtkWidget *
get_nth_child (GtkWidget *parent, guint index)
{
  GtkWidget *child = parent != NULL ? gtk_widget_get_first_child (parent) : NULL;

  for (; index > 0 && child != NULL; index--)
    child = gtk_widget_get_next_sibling (child);
  return child;
}

GtkWidget *
cs_table_get_title (GtkColumnView *table, guint column)
{
  return get_nth_child (get_header (table), column);
}

GtkLabel *
cs_table_get_title_label (GtkWidget *title)
{
  return GTK_LABEL (gtk_widget_get_first_child (gtk_widget_get_first_child (title)));
}

void
cs_label_wrap_as_title (GtkLabel *label, GtkJustification justification)
{
  const float aligns[] = {
    [GTK_JUSTIFY_LEFT] = 0, [GTK_JUSTIFY_RIGHT] = 1, [GTK_JUSTIFY_CENTER] = 0.5F
  };
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  g_object_set (label, "attributes", attributes, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 3, "justify",
                justification, "xalign", aligns[justification], "hexpand",
                justification != GTK_JUSTIFY_CENTER, NULL);
}

GtkWidget *
cs_table_get_row (GtkWidget *cell)
{
  GtkWidget *frame = gtk_widget_get_parent (cell);

  return frame != NULL ? gtk_widget_get_parent (frame) : NULL;
}

GtkWidget *
cs_table_find_cell (GtkWidget *picked)
{
  return picked != NULL && g_str_equal (gtk_widget_get_css_name (picked), "cell")
           ? gtk_widget_get_first_child (picked)
           : picked;
}

int
cs_table_measure_row_height (GtkColumnView *table)
{
  GtkWidget *row = get_nth_child (get_list (table), 0);
  int height = 0;

  if (row != NULL)
    gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  return height;
}

void
cs_table_scroll_to (GtkColumnView *table, guint position)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_column_view_scroll_to (table, position, NULL, GTK_LIST_SCROLL_NONE, NULL);
#else
  gtk_widget_activate_action (get_list (table), "list.scroll-to-item", "u", position);
#endif
}

static int
note_column_cb (gconstpointer table, gconstpointer other, gpointer column)
{
  g_object_set_data ((gpointer) table, "cs-sorted", column);
  return GTK_ORDERING_SMALLER;
}

void
cs_table_make_sortable (GtkColumnViewColumn *column)
{
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (note_column_cb, column, NULL);

  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
}

GtkColumnViewColumn *
cs_table_get_sorted (GtkColumnView *table)
{
  GtkSorter *sorter = gtk_column_view_get_sorter (table);

#if GTK_CHECK_VERSION(4, 10, 0)
  return gtk_column_view_sorter_get_primary_sort_column (GTK_COLUMN_VIEW_SORTER (sorter));
#else
  /* It passes a comparison on to that column's sorter, which makes itself known. */
  gtk_sorter_compare (sorter, table, sorter);
  return g_object_steal_data (G_OBJECT (table), "cs-sorted");
#endif
}

void
cs_table_arrange_titles (GtkColumnView *table, const GPtrArray *titles)
{
  for (guint i = 0; i < titles->len; i++)
    gtk_widget_insert_before (g_ptr_array_index (titles, i), get_header (table), NULL);
}
