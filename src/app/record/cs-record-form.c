#include "config.h"

#include "app/record/cs-record-form.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-field-row.h"
#include "app/widgets/cs-file-dialog.h"
#include "app/widgets/cs-pane.h"

struct _CsRecordForm
{
  AdwBin parent_instance;

  GtkEditable *command_entry;
  GtkEditable *directory_entry;
  GtkCheckButton *cpu_time_check;
  GtkCheckButton *real_time_check;
  GtkEditable *events_entry;
  GtkSpinButton *frequency_spin;
  GtkCheckButton *trace_check;
  GtkEditable *parent_entry;
  GtkEditable *name_entry;

  GtkEditable *wrong_entry; /* or NULL */
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (CsRecordForm, cs_record_form, ADW_TYPE_BIN)

/* Gives the entry that is at fault, or NULL. */
static GtkEditable *
fill_plan (const CsRecordForm *self, CsRecordPlan *plan, GError **error)
{
  g_autofree char *events =
    g_strjoin (" ", gtk_check_button_get_active (self->cpu_time_check) ? "CPUTIME" : "",
               gtk_check_button_get_active (self->real_time_check) ? "REALTIME" : "",
               gtk_editable_get_text (self->events_entry), NULL);

  plan->has_trace = gtk_check_button_get_active (self->trace_check);
  if (!cs_record_plan_set_command (plan, gtk_editable_get_text (self->command_entry), error))
    return self->command_entry;
  if (!cs_record_plan_set_directory (plan, gtk_editable_get_text (self->directory_entry), error))
    return self->directory_entry;
  if (!cs_record_plan_set_events (plan, events,
                                  gtk_spin_button_get_value_as_int (self->frequency_spin), error))
    return self->events_entry;
  if (!cs_record_plan_set_folder (plan, gtk_editable_get_text (self->parent_entry),
                                  gtk_editable_get_text (self->name_entry), error))
    return self->name_entry;
  return NULL;
}

/* @entry and @message are NULL for none. */
static void
show_error (CsRecordForm *self, GtkEditable *entry, const char *message)
{
  if (self->wrong_entry != NULL)
    cs_field_show_error (self->wrong_entry, NULL);
  self->wrong_entry = entry;
  if (entry != NULL)
    {
      cs_field_show_error (entry, message);
      gtk_entry_grab_focus_without_selecting (GTK_ENTRY (entry));
    }
}

gboolean
cs_record_form_submit (CsRecordForm *self, CsRecordPlan *plan)
{
  g_autoptr (GError) error = NULL;
  GtkEditable *wrong_entry;

  gtk_spin_button_update (self->frequency_spin);
  wrong_entry = fill_plan (self, plan, &error);
  show_error (self, wrong_entry, error != NULL ? error->message : NULL);
  if (wrong_entry == NULL)
    g_settings_apply (self->settings);
  return wrong_entry == NULL;
}

static gboolean
names_an_event (const CsRecordForm *self, const char *message)
{
  g_auto (GStrv) words = g_strsplit_set (gtk_editable_get_text (self->events_entry), " ,@", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0' && !g_ascii_isdigit (*words[i]) && strstr (message, words[i]) != NULL)
      return TRUE;
  return FALSE;
}

/* The recorder tells only in words what it could not do. */
void
cs_record_form_show_error (CsRecordForm *self, const char *message)
{
  g_auto (CsRecordPlan) plan = { 0 };
  GtkEditable *entry = self->command_entry;

  fill_plan (self, &plan, NULL);
  if (names_an_event (self, message))
    entry = self->events_entry;
  else if (plan.folder != NULL && strstr (message, plan.folder) != NULL)
    entry = self->parent_entry;
  show_error (self, entry, message);
}

void
cs_record_form_choose_trace (CsRecordForm *self)
{
  gtk_check_button_set_active (self->trace_check, TRUE);
}

static void
suggest_name (CsRecordForm *self)
{
  g_auto (CsRecordPlan) plan = { 0 };
  g_autofree char *name = NULL;

  fill_plan (self, &plan, NULL);
  name = plan.folder != NULL ? g_filename_display_basename (plan.folder) : NULL;
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->name_entry),
                                  name != NULL ? name : _ ("A new name"));
}

static void
changed_cb (CsRecordForm *self)
{
  show_error (self, NULL, NULL);
  suggest_name (self);
}

static void
folder_chosen (GtkWidget *entry, GFile *folder)
{
  g_autofree char *path = g_file_get_parse_name (folder);

  gtk_editable_set_text (GTK_EDITABLE (entry), path);
}

static void
choose_folder_cb (GtkWidget *entry, GtkWidget *button)
{
  const char *path = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_autoptr (GFile) folder = *path != '\0' ? g_file_parse_name (path) : NULL;

  cs_file_dialog_show_in (entry, folder, CS_CHOOSE_FOLDER, _ ("Choose a Folder"), folder_chosen);
}

static gboolean
cs_record_form_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CS_RECORD_FORM (widget)->command_entry));
}

static void
cs_record_form_dispose (GObject *object)
{
  g_clear_object (&CS_RECORD_FORM (object)->settings);

  G_OBJECT_CLASS (cs_record_form_parent_class)->dispose (object);
}

static void
cs_record_form_class_init (CsRecordFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_record_form_dispose;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_record_form_grab_focus;

  cs_class_set_template (klass, "record/cs-record-form.ui");
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, command_entry);
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, directory_entry);
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, cpu_time_check);
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, real_time_check);
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, events_entry);
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, frequency_spin);
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, trace_check);
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, parent_entry);
  gtk_widget_class_bind_template_child (widget_class, CsRecordForm, name_entry);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder_cb);
  gtk_widget_class_bind_template_callback (widget_class, suggest_name);
}

static void
remember (CsRecordForm *self, const char *key, gpointer widget, const char *property)
{
  g_settings_bind (self->settings, key, widget, property, G_SETTINGS_BIND_NO_SENSITIVITY);
}

static void
cs_record_form_init (CsRecordForm *self)
{
  g_autofree char *here = g_get_current_dir ();
  g_autofree char *shown_here = g_filename_display_name (here);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->directory_entry), shown_here);

  self->settings = g_settings_new (APPLICATION_ID);
  g_settings_delay (self->settings);
  remember (self, "record-command", self->command_entry, "text");
  remember (self, "record-working-folder", self->directory_entry, "text");
  remember (self, "record-cpu-time", self->cpu_time_check, "active");
  remember (self, "record-real-time", self->real_time_check, "active");
  remember (self, "record-events", self->events_entry, "text");
  remember (self, "record-frequency", self->frequency_spin, "value");
  remember (self, "record-trace", self->trace_check, "active");
  remember (self, "record-save-folder", self->parent_entry, "text");
}
