#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

/* Lists the contexts that the selected row stands for, and goes to the one that is chosen. */
#define CS_TYPE_CONTEXT_LIST (cs_context_list_get_type ())
G_DECLARE_FINAL_TYPE (CsContextList, cs_context_list, CS, CONTEXT_LIST, GtkPopover)

/* Pops up as soon as the contexts are ranked. */
void cs_context_list_open (CsContextList *self, CsPageState *state);
void cs_context_list_close (CsContextList *self);

G_END_DECLS
