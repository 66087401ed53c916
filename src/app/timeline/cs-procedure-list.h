#pragma once

#include <adwaita.h>

#include "app/timeline/cs-procedure-row.h"

G_BEGIN_DECLS

/* A list of procedures with their colors, of which one may be selected. It emits "chosen" with the
 * position that the user clicks or moves to. It emits "activated" for a double click or Enter,
 * which also selects that position. */
#define CS_TYPE_PROCEDURE_LIST (cs_procedure_list_get_type ())
G_DECLARE_FINAL_TYPE (CsProcedureList, cs_procedure_list, CS, PROCEDURE_LIST, AdwBin)

/* Shows the entry at @position in @row. */
typedef void (*CsProcedureFunc) (gpointer owner, guint position, CsProcedureRow *row);

void cs_procedure_list_set_func (CsProcedureList *self, CsProcedureFunc func, gpointer owner);
void cs_procedure_list_set_label (CsProcedureList *self, const char *label);

/* Refills all entries. The rows are kept, and with them the focus and the scroll position. */
void cs_procedure_list_refill (CsProcedureList *self, guint n_entries);

/* GTK_INVALID_LIST_POSITION means none. Selecting scrolls the entry into view, and does not emit
 * "chosen". */
guint cs_procedure_list_get_selected (const CsProcedureList *self);
void cs_procedure_list_select (CsProcedureList *self, guint position);

G_END_DECLS
