#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Appends an item that shows @text as it is, without a mnemonic. @target may be floating. */
void cs_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target);

/* Shows a context menu at @place in @parent. It replaces *@popover, which starts as NULL, and which
 * @parent unparents when it is disposed of. */
void cs_menu_pop_up (GtkWidget **popover, GtkWidget *parent, GMenuModel *menu, GdkRectangle place);

/* For a key pressed in @origin, which gets the focus back when the popover closes. */
void cs_menu_button_pop_up_from (GtkMenuButton *button, GtkWidget *origin);

G_END_DECLS
