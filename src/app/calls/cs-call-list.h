#pragma once

#include "app/calls/cs-call-row.h"

G_BEGIN_DECLS

/* A list of callers or callees, under a title. It emits "activated" with the CsCall that the user
 * has chosen. */
#define CS_TYPE_CALL_LIST (cs_call_list_get_type ())
G_DECLARE_FINAL_TYPE (CsCallList, cs_call_list, CS, CALL_LIST, GtkBox)

void cs_call_list_set_title (CsCallList *self, const char *title);

/* Shows the calls from position @first up to @end, and borrows them until the next call. */
void cs_call_list_show (CsCallList *self, const CsCallFormat *format, guint first, guint end);

G_END_DECLS
