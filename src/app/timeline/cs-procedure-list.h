#pragma once

#include <adwaita.h>

#include "app/timeline/cs-procedure-row.h"

G_BEGIN_DECLS

/* Procedures with their colours, of which one may be selected. "chosen" gives the position that
 * the user clicks or moves to, and "activated" that of a double click or Enter,
 * which is then selected. */
#define CS_TYPE_PROCEDURE_LIST (cs_procedure_list_get_type ())
G_DECLARE_FINAL_TYPE (CsProcedureList, cs_procedure_list, CS, PROCEDURE_LIST, AdwBin)

/* Shows the entry at @position in @row. */
typedef void (*CsProcedureFunc) (gpointer owner, guint position, CsProcedureRow *row);

void cs_procedure_list_set_func (CsProcedureList *self, CsProcedureFunc func, gpointer owner);
void cs_procedure_list_set_label (CsProcedureList *self, const char *label);

/* Asks anew for all entries. The rows stay, and with them the focus and the scrolling. */
void cs_procedure_list_refill (CsProcedureList *self, guint n_entries);

/* GTK_INVALID_LIST_POSITION is none. Selecting brings it into view, and is not "chosen". */
guint cs_procedure_list_get_selected (const CsProcedureList *self);
void cs_procedure_list_select (CsProcedureList *self, guint position);

G_END_DECLS
