#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Decides which of a page's three panes are shown, and how much room each gets. */
#define CS_TYPE_PANE_LAYOUT (cs_pane_layout_get_type ())
G_DECLARE_FINAL_TYPE (CsPaneLayout, cs_pane_layout, CS, PANE_LAYOUT, GObject)

/* The start child of @paned is the table or flame graph. @side lies in its end child, and has the
 * details above the source. It adds the actions "details", "show-table", "show-details",
 * "show-source" and "maximize" to @actions. The widgets must outlive it. */
CsPaneLayout *
cs_pane_layout_new (GtkPaned *paned, GtkPaned *side, GtkStack *details, GActionMap *actions);

/* Makes the table visible, for an action whose result is shown there. */
void cs_pane_layout_reveal_table (CsPaneLayout *self);

G_END_DECLS
