#include "app/widgets/cs-notice.h"

#include "app/widgets/cs-pane.h"
#include "report/cs-text.h"

struct _CsNotice
{
  AdwBin parent_instance;

  GtkLabel *label;
  GSignalGroup *followed;
  guint n_warnings_shown;
};

G_DEFINE_FINAL_TYPE (CsNotice, cs_notice, ADW_TYPE_BIN)

static void
dismiss_cb (CsNotice *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
add_new_warnings (CsNotice *self, CsWarnings *warnings)
{
  for (const CsWarning *warning;
       (warning = cs_warnings_get (warnings, self->n_warnings_shown)) != NULL;
       self->n_warnings_shown++)
    cs_notice_add (self, warning->message);
}

static void
cs_notice_finalize (GObject *object)
{
  g_object_unref (CS_NOTICE (object)->followed);

  G_OBJECT_CLASS (cs_notice_parent_class)->finalize (object);
}

static void
cs_notice_class_init (CsNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_notice_finalize;

  gtk_widget_class_set_css_name (widget_class, "notice");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  cs_class_set_template (klass, "widgets/cs-notice.ui");
  gtk_widget_class_bind_template_child (widget_class, CsNotice, label);
  gtk_widget_class_bind_template_callback (widget_class, dismiss_cb);
}

static void
cs_notice_init (CsNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->followed = g_signal_group_new (CS_TYPE_WARNINGS);
  g_signal_group_connect_object (self->followed, "changed", G_CALLBACK (add_new_warnings), self,
                                 G_CONNECT_SWAPPED);
}

void
cs_notice_add (CsNotice *self, const char *message)
{
  g_autofree char *line = cs_text_dup_printable (message);
  const char *shown =
    gtk_widget_get_visible (GTK_WIDGET (self)) ? gtk_label_get_text (self->label) : NULL;
  g_autofree char *text = shown != NULL ? g_strjoin ("\n", shown, line, NULL) : g_strdup (line);

  /* A damaged file is reported both by the profile and by the job that failed on it. */
  if (shown != NULL && strstr (shown, line) != NULL)
    return;

  gtk_label_set_text (self->label, text);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
cs_notice_follow (CsNotice *self, CsWarnings *warnings)
{
  dismiss_cb (self);
  self->n_warnings_shown = 0;
  g_signal_group_set_target (self->followed, warnings);
  add_new_warnings (self, warnings);
}
