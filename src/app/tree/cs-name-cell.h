#pragma once

#include "app/tree/cs-indentation.h"
#include "app/tree/cs-table-cell.h"

G_BEGIN_DECLS

/* A cell with a row's expander, icon, name and call site. It is equally fast at any depth. */
#define CS_TYPE_NAME_CELL (cs_name_cell_get_type ())
G_DECLARE_FINAL_TYPE (CsNameCell, cs_name_cell, CS, NAME_CELL, CsTableCell)

GtkWidget *cs_name_cell_new (CsIndentation *indentation);
void cs_name_cell_show (CsNameCell *self, CsListing *listing, guint position);

/* Renders the icons in other threads, since they would take a third of the table's first frame. */
void cs_name_cell_preload_icons (GtkWidget *table);

/* Whether the cell has an expander at @x. A fold's whole cell counts as one. */
gboolean cs_name_cell_hits_expander (CsNameCell *self, double x);

G_END_DECLS
