#pragma once

#include "app/tree/cs-indentation.h"

G_BEGIN_DECLS

/* A row's expander, icon, name and call site, at the same cost for any depth. A click on the
 * expander activates "tree.toggle" with the row. */
#define CS_TYPE_NAME_CELL (cs_name_cell_get_type ())
G_DECLARE_FINAL_TYPE (CsNameCell, cs_name_cell, CS, NAME_CELL, GtkWidget)

GtkWidget *cs_name_cell_new (CsRowModel *rows, CsIndentation *indentation);
void cs_name_cell_show (CsNameCell *self, const CsRowItem *item);
void cs_name_cell_clear (CsNameCell *self);

/* CS_NO_ROW until it has shown one. */
CsRow cs_name_cell_get_row (const CsNameCell *self);

G_END_DECLS
