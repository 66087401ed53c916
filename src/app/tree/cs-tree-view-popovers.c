#include "app/tree/cs-column-menu.h"
#include "app/tree/cs-context-list.h"
#include "app/tree/cs-parts-legend.h"
#include "app/tree/cs-tree-view-private.h"

static void
point_popover (CsTreeView *self, GtkWidget *popover, const graphene_point_t *point)
{
  GtkWidget *row = cs_tree_view_reveal_selected_row (self);
  graphene_rect_t bounds;
  GdkRectangle target = { 0 };

  if (point != NULL)
    target = (GdkRectangle){ (int) point->x, (int) point->y, 1, 1 };
  else if (row != NULL && gtk_widget_compute_bounds (row, GTK_WIDGET (self), &bounds))
    target = (GdkRectangle){ gtk_widget_get_width (GTK_WIDGET (self)) / 4, (int) bounds.origin.y, 1,
                             (int) bounds.size.height };

  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &target);
}

void
cs_tree_view_show_menu (CsTreeView *self, const graphene_point_t *point)
{
  point_popover (self, self->menu, point);
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

void
cs_tree_view_list_contexts (CsTreeView *self)
{
  point_popover (self, self->context_list, NULL);
  cs_context_list_open (CS_CONTEXT_LIST (self->context_list));
}

void
cs_tree_view_show_parts (CsTreeView *self)
{
  gtk_popover_set_child (GTK_POPOVER (self->parts_popover),
                         cs_parts_legend_new_for_selection (self->state));
  point_popover (self, self->parts_popover, NULL);
  gtk_popover_popup (GTK_POPOVER (self->parts_popover));
}

void
cs_tree_view_show_column_menu (CsTreeView *self, CsMetric *metric)
{
  cs_column_menu_open (CS_COLUMN_MENU (self->column_menu), metric);
}

static void
secondary_pressed_cb (CsTreeView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  const CsRow row = cs_tree_scroller_find_row (self->scroller, picked);
  CsMetric *metric;

  if (cs_tree_columns_find_title (self->columns, picked, &metric))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      cs_tree_view_show_column_menu (self, metric);
    }
  else if (row != CS_NO_ROW && !cs_row_is_fold (row))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      cs_page_state_select_row (self->state, row);
      gtk_widget_grab_focus (GTK_WIDGET (self));
      cs_tree_view_show_menu (self, &GRAPHENE_POINT_INIT ((float) x, (float) y));
    }
}

static void
update_parts_action (CsTreeView *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tree.show-parts",
                                 cs_parts_legend_is_needed (self->state));
}

void
cs_tree_view_add_popovers (CsTreeView *self)
{
  self->context_list = cs_context_list_new (self->state);
  self->column_menu = cs_column_menu_new (self->state, self->columns);
  gtk_widget_set_parent (self->context_list, GTK_WIDGET (self));
  gtk_widget_insert_after (self->column_menu, GTK_WIDGET (self), NULL);

  g_signal_connect_swapped (self->secondary_click, "pressed", G_CALLBACK (secondary_pressed_cb),
                            self);
  g_signal_connect_object (self->state, "view-changed", G_CALLBACK (update_parts_action), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "selection-changed", G_CALLBACK (gtk_popover_popdown),
                           self->parts_popover, G_CONNECT_SWAPPED);
  update_parts_action (self);
}

GtkWidget *
cs_tree_view_get_open_popover (const CsTreeView *self)
{
  GtkWidget *const popovers[] = { self->menu, self->context_list, self->parts_popover };

  for (gsize i = 0; i < G_N_ELEMENTS (popovers); i++)
    if (gtk_widget_get_visible (popovers[i]))
      return popovers[i];
  return cs_column_menu_get_open_popover (CS_COLUMN_MENU (self->column_menu));
}
