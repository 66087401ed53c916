#include "app/threads/cs-thread-message.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-pane.h"
#include "model/cs-error.h"

struct _CsThreadMessage
{
  GtkBox parent_instance;

  GtkLabel *title_label;
  GtkLabel *explanation_label;
};

G_DEFINE_FINAL_TYPE (CsThreadMessage, cs_thread_message, GTK_TYPE_BOX)

static void
cs_thread_message_class_init (CsThreadMessageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  cs_class_set_template (klass, "threads/cs-thread-message.ui");
  gtk_widget_class_bind_template_child (widget_class, CsThreadMessage, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadMessage, explanation_label);
}

static void
cs_thread_message_init (CsThreadMessage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* A line must not break inside a command-line option, which is there to be copied. */
static char *
dup_explanation_markup (const char *explanation)
{
  g_autoptr (GRegex) option = g_regex_new ("--[\\w-]+", 0, 0, NULL);
  g_autofree char *escaped = g_markup_escape_text (explanation, -1);

  return g_regex_replace (option, escaped, -1, 0, "<span allow_breaks='false'>\\0</span>", 0, NULL);
}

void
cs_thread_message_say (CsThreadMessage *self, const char *title, const char *explanation)
{
  g_autofree char *markup = dup_explanation_markup (explanation);

  gtk_label_set_text (self->title_label, title);
  gtk_label_set_markup (self->explanation_label, markup);
}

void
cs_thread_message_explain_error (CsThreadMessage *self, const GError *error)
{
  const gboolean is_lacking = g_error_matches (error, CS_ERROR, CS_ERROR_MISSING)
                              || g_error_matches (error, CS_ERROR, CS_ERROR_USAGE);

  cs_thread_message_say (self, is_lacking ? _ ("Nothing to Plot") : _ ("Reading Failed"),
                         error->message);
}

gboolean
cs_thread_message_explain_values (CsThreadMessage *self,
                                  const CsThreadValues *values,
                                  gboolean are_chosen)
{
  const CsSpread *spread = cs_thread_values_get_spread (values);

  if (spread->count > 0 && (spread->min != 0 || spread->max != 0))
    return FALSE;

  if (spread->count == 0 && cs_thread_values_get_length (values) > 0)
    cs_thread_message_say (
      self, _ ("Undefined in This Row"),
      _ ("This metric has no value here on any thread. Choose another row or metric."));
  else if (are_chosen)
    cs_thread_message_say (
      self, _ ("No Cost on These Threads"),
      _ ("This metric is zero here on the chosen threads. Choose another row or "
         "metric, or go back to all threads."));
  else
    cs_thread_message_say (
      self, _ ("No Cost in This Row"),
      _ ("This metric is zero here on every thread. Choose another row or metric."));
  return TRUE;
}
