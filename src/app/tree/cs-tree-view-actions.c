#include "app/tree/cs-tree-view-private.h"

static void
toggle_cb (GtkWidget *widget, const char *action, GVariant *row)
{
  cs_tree_view_toggle (CS_TREE_VIEW (widget), g_variant_get_uint32 (row));
}

static void
go_out_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsTreeView *self = CS_TREE_VIEW (widget);
  const CsRow row = cs_page_state_get_row (self->state);
  const CsRow parent = cs_view_get_parent (cs_page_state_get_view (self->state), row);
  const CsRowItem *selected = gtk_single_selection_get_selected_item (self->selection);

  if (selected != NULL && cs_row_is_fold (cs_row_item_get_row (selected)))
    {
      gtk_single_selection_set_selected (self->selection, cs_row_model_find (self->rows, row));
      gtk_widget_grab_focus (widget);
    }
  else if (cs_row_model_is_expanded (self->rows, row))
    cs_tree_view_toggle (self, row);
  else if (row != cs_page_state_get_zoom (self->state))
    cs_page_state_select_row (self->state, parent);
}

static void
go_in_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsTreeView *self = CS_TREE_VIEW (widget);
  const guint position = gtk_single_selection_get_selected (self->selection);
  CsRow row;

  if (position == GTK_INVALID_LIST_POSITION)
    return;

  row = cs_row_model_get_row (self->rows, position);
  if (cs_row_model_is_expanded (self->rows, row))
    cs_page_state_select_row (self->state, cs_row_model_get_row (self->rows, position + 1));
  else
    cs_tree_view_toggle (self, row);
}

static void
copy_name_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const CsPageState *state = CS_TREE_VIEW (widget)->state;
  const CsScope scope =
    cs_view_get_scope (cs_page_state_get_view (state), cs_page_state_get_row (state));
  g_autofree char *name = cs_scope_dup_name (&scope);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), name);
}

static void
move_sort_cb (GtkWidget *widget, const char *action, GVariant *distance)
{
  cs_tree_columns_move_sort (CS_TREE_VIEW (widget)->columns, g_variant_get_int32 (distance));
}

static void
reverse_sort_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_tree_columns_reverse_sort (CS_TREE_VIEW (widget)->columns);
}

static void
show_menu_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_tree_view_show_menu (CS_TREE_VIEW (widget), NULL);
}

static void
show_column_menu_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsTreeView *self = CS_TREE_VIEW (widget);

  cs_tree_view_show_column_menu (self, cs_tree_columns_get_sorted (self->columns));
}

static void
show_parts_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_tree_view_show_parts (CS_TREE_VIEW (widget));
}

/* Their keys are in the template. */
void
cs_tree_view_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "tree.toggle", "u", toggle_cb);
  gtk_widget_class_install_action (widget_class, "tree.go-out", NULL, go_out_cb);
  gtk_widget_class_install_action (widget_class, "tree.go-in", NULL, go_in_cb);
  gtk_widget_class_install_action (widget_class, "tree.copy-name", NULL, copy_name_cb);
  gtk_widget_class_install_action (widget_class, "tree.move-sort", "i", move_sort_cb);
  gtk_widget_class_install_action (widget_class, "tree.reverse-sort", NULL, reverse_sort_cb);
  gtk_widget_class_install_action (widget_class, "tree.show-menu", NULL, show_menu_cb);
  gtk_widget_class_install_action (widget_class, "tree.show-column-menu", NULL,
                                   show_column_menu_cb);
  gtk_widget_class_install_action (widget_class, "tree.show-parts", NULL, show_parts_cb);
}
