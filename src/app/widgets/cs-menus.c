#include "app/widgets/cs-menus.h"

#include "app/state/cs-object.h"

void
cs_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

void
cs_menu_pop_up (GtkWidget **popover, GtkWidget *parent, GMenuModel *menu, GdkRectangle place)
{
  g_clear_pointer (popover, gtk_widget_unparent);
  *popover = gtk_popover_menu_new_from_model (menu);
  gtk_widget_set_parent (*popover, parent);
  g_object_set (*popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to", &place,
                NULL);
  gtk_popover_popup (GTK_POPOVER (*popover));
}

static gboolean
grab_focus_cb (gpointer widget)
{
  gtk_widget_grab_focus (widget);
  return G_SOURCE_REMOVE;
}

/* A popover may still hand the focus to its button after it has closed. */
static void
return_focus_cb (GtkWidget *origin, GtkPopover *popover)
{
  g_signal_handlers_disconnect_by_func (popover, return_focus_cb, origin);
  g_idle_add_full (G_PRIORITY_DEFAULT, grab_focus_cb, g_object_ref (origin), g_object_unref);
}

void
cs_menu_button_pop_up_from (GtkMenuButton *button, GtkWidget *origin)
{
  cs_follow (gtk_menu_button_get_popover (button), "closed", return_focus_cb, origin);
  gtk_menu_button_popup (button);
}
