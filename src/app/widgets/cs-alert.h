#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Shows a message with one button over the window of @widget. @body and @extra_child are optional.
 * The dialog emits "response" when the user dismisses it, and belongs to the window. */
GtkWidget *cs_alert_show (GtkWidget *widget,
                          const char *heading,
                          const char *body,
                          const char *button,
                          GtkWidget *extra_child);

/* The same for a question before something that cannot be undone. Agreeing gives the response
 * "confirm". */
GtkWidget *cs_alert_confirm (GtkWidget *widget,
                             const char *heading,
                             const char *body,
                             const char *cancel_button,
                             const char *confirm_button);

void cs_alert_close (GtkWidget *alert);

G_END_DECLS
