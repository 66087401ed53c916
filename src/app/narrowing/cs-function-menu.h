#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* The first section of the context menus of the table, the flame graph and the timeline. Its
 * actions apply to the cursor's selected row. The caller gets no reference. */
GMenuModel *cs_function_menu_get_model (void);

/* Gives @page the actions "function.*", and adds the switches "own-code" and "fold-recursion" to
 * @profile_actions, where the window's keys reach them. */
void
cs_function_menu_add_actions (GtkWidget *page, GActionMap *profile_actions, CsPageState *state);

G_END_DECLS
