#include "app/series/cs-run-row.h"

#include "app/widgets/cs-pane.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

struct _CsRunRow
{
  GtkBox parent_instance;

  GtkCheckButton *check;
  GtkLabel *name;
  GtkEditable *x_entry;
  GtkEditable *label_entry;

  double x; /* as it was shown */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (CsRunRow, cs_run_row, GTK_TYPE_BOX)

static void
changed_cb (CsRunRow *self)
{
  if (!self->is_updating)
    g_signal_emit_by_name (self, "changed");
}

static void
cs_run_row_class_init (CsRunRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  cs_class_add_signal (klass, "changed", G_TYPE_NONE);
  cs_class_set_template (klass, "series/cs-run-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsRunRow, check);
  gtk_widget_class_bind_template_child (widget_class, CsRunRow, name);
  gtk_widget_class_bind_template_child (widget_class, CsRunRow, x_entry);
  gtk_widget_class_bind_template_child (widget_class, CsRunRow, label_entry);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
}

static void
cs_run_row_init (CsRunRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_run_row_show (CsRunRow *self, const CsSeriesEntry *entry, double x)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *failure = entry->failure != NULL ? cs_text_dup_printable (entry->failure) : NULL;

  self->is_updating = TRUE;
  self->x = !isnan (x) ? x : entry->x;
  gtk_check_button_set_active (self->check, !entry->is_left_out && failure == NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->check), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  entry->name, -1);
  gtk_label_set_text (self->name, entry->name);
  gtk_editable_set_text (self->x_entry, !isnan (self->x) ? cs_format_exact (buffer, self->x) : "");
  gtk_editable_set_text (self->label_entry, entry->label != NULL ? entry->label : "");
  cs_widget_set_tooltip (self, failure);
  gtk_widget_set_sensitive (GTK_WIDGET (self), failure == NULL);
  self->is_updating = FALSE;
}

gboolean
cs_run_row_read (const CsRunRow *self, CsSeriesEntry *entry)
{
  g_autofree char *typed =
    g_strdelimit (g_strstrip (g_strdup (gtk_editable_get_text (self->x_entry))), ",", '.');
  const char *label = gtk_editable_get_text (self->label_entry);
  char *end;
  const double x = g_ascii_strtod (typed, &end);

  entry->is_left_out = !gtk_check_button_get_active (self->check);
  entry->x = end > typed && *end == '\0' && isfinite (x) ? x : self->x;
  g_free (entry->label);
  entry->label = *label != '\0' ? g_strdup (label) : NULL;
  return !isnan (entry->x) && entry->x != self->x;
}
