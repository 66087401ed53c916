#include "app/widgets/cs-alert.h"

GtkWidget *
cs_alert_show (GtkWidget *widget,
               const char *heading,
               const char *body,
               const char *button,
               GtkWidget *extra_child)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  AdwAlertDialog *alert = ADW_ALERT_DIALOG (adw_alert_dialog_new (heading, body));

  adw_alert_dialog_add_response (alert, "close", button);
  adw_alert_dialog_set_extra_child (alert, extra_child);
  adw_dialog_present (ADW_DIALOG (alert), widget);
#else
  AdwMessageDialog *alert = ADW_MESSAGE_DIALOG (
    adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, body));

  adw_message_dialog_add_response (alert, "close", button);
  adw_message_dialog_set_extra_child (alert, extra_child);
  gtk_window_present (GTK_WINDOW (alert));
#endif
  return GTK_WIDGET (alert);
}

GtkWidget *
cs_alert_confirm (GtkWidget *widget,
                  const char *heading,
                  const char *body,
                  const char *cancel_button,
                  const char *confirm_button)
{
  GtkWidget *alert = cs_alert_show (widget, heading, body, cancel_button, NULL);

#if ADW_CHECK_VERSION(1, 5, 0)
  adw_alert_dialog_add_response (ADW_ALERT_DIALOG (alert), "confirm", confirm_button);
  adw_alert_dialog_set_response_appearance (ADW_ALERT_DIALOG (alert), "confirm",
                                            ADW_RESPONSE_DESTRUCTIVE);
#else
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (alert), "confirm", confirm_button);
  adw_message_dialog_set_response_appearance (ADW_MESSAGE_DIALOG (alert), "confirm",
                                              ADW_RESPONSE_DESTRUCTIVE);
#endif
  return alert;
}

void
cs_alert_close (GtkWidget *alert)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  adw_dialog_force_close (ADW_DIALOG (alert));
#else
  gtk_window_destroy (GTK_WINDOW (alert));
#endif
}
