#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-history.h"

G_BEGIN_DECLS

/* Adds "back" and "forward" to @actions, and binds the mouse's side buttons to them within @widget.
 * It also tells @history, which must outlive @widget, what kind of input the user is giving. */
void cs_history_add_controls (CsHistory *history, GtkWidget *widget, GActionMap *actions);

G_END_DECLS
