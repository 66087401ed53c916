#pragma once

#include "app/tree/cs-tree-columns.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* Moves, renames, hides and fits columns. It shows nothing but its popovers, and lies along the
 * top of the table. */
#define CS_TYPE_COLUMN_MENU (cs_column_menu_get_type ())
G_DECLARE_FINAL_TYPE (CsColumnMenu, cs_column_menu, CS, COLUMN_MENU, CsPane)

/* Opens the menu below the title of @metric, or for NULL below the title of the names. */
void cs_column_menu_open (CsColumnMenu *self, CsTreeColumns *columns, CsMetric *metric);

GtkWidget *cs_column_menu_get_open_popover (const CsColumnMenu *self);

G_END_DECLS
