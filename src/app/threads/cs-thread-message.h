#pragma once

#include <gtk/gtk.h>

#include "analysis/cs-thread-values.h"

G_BEGIN_DECLS

/* A message in place of a chart, which says why there is none and what to do. All texts are
 * plain. */
#define CS_TYPE_THREAD_MESSAGE (cs_thread_message_get_type ())
G_DECLARE_FINAL_TYPE (CsThreadMessage, cs_thread_message, CS, THREAD_MESSAGE, GtkBox)

void cs_thread_message_say (CsThreadMessage *self, const char *title, const char *explanation);
void cs_thread_message_explain_error (CsThreadMessage *self, const GError *error);

/* Explains why @values make no chart. If they do make one, it shows nothing and returns FALSE.
 * @are_chosen says whether the user has chosen their threads. */
gboolean cs_thread_message_explain_values (CsThreadMessage *self,
                                           const CsThreadValues *values,
                                           gboolean are_chosen);

G_END_DECLS
