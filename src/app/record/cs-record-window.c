#include "app/record/cs-record-window.h"

#include <glib/gi18n.h>

#include "app/record/cs-output-view.h"
#include "app/record/cs-record-form.h"
#include "app/record/cs-record-job.h"
#include "app/widgets/cs-alert.h"
#include "app/widgets/cs-pane.h"
#include "measure/cs-child.h"

/* Enough for the loader's complaint, and the recorder's after it. */
#define N_ERROR_LINES 3

struct _CsRecordWindow
{
  AdwWindow parent_instance;

  GtkWidget *back_button;
  GtkWidget *record_button;
  GtkButton *stop_button;
  GtkWidget *open_button;
  GtkStack *stack;
  CsRecordForm *form;
  GtkWidget *run_page;
  GtkWidget *spinner;
  GtkLabel *status_label;
  GtkLabel *command_label;
  CsOutputView *output;

  CsRecordJob *job;    /* NULL while the form is shown */
  GtkWidget *question; /* weak */
};

G_DEFINE_FINAL_TYPE (CsRecordWindow, cs_record_window, ADW_TYPE_WINDOW)

static gboolean
is_busy (const CsRecordWindow *self)
{
  return self->job != NULL && cs_record_job_get_stage (self->job) <= CS_RECORD_ANALYZING;
}

static void
update_controls (CsRecordWindow *self)
{
  const gboolean has_job = self->job != NULL;

  gtk_stack_set_visible_child (self->stack, has_job ? self->run_page : GTK_WIDGET (self->form));
  gtk_widget_set_visible (self->record_button, !has_job);
  gtk_window_set_default_widget (GTK_WINDOW (self), has_job ? NULL : self->record_button);
  gtk_widget_set_visible (GTK_WIDGET (self->stop_button), is_busy (self));
  gtk_widget_set_visible (self->spinner, is_busy (self));
  gtk_widget_set_visible (self->back_button, has_job && !is_busy (self));
  gtk_widget_set_visible (self->open_button,
                          has_job && cs_record_job_get_stage (self->job) == CS_RECORD_DATABASE);
}

static void
show_form (CsRecordWindow *self)
{
  g_clear_object (&self->job);
  update_controls (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->form));
}

static void
open_result (CsRecordWindow *self)
{
  g_autoptr (GFile) folder = g_file_new_for_path (cs_record_job_get_folder (self->job));

  g_signal_emit_by_name (self, "recorded", folder);
  gtk_window_destroy (GTK_WINDOW (self));
}

static char *
dup_advice_on_samples (const CsRecordWindow *self)
{
  g_autofree char *command = cs_command_dup_quoted ((const char *const[]){
    "callscope-cli", "analyze", cs_record_job_get_folder (self->job), NULL });

  return g_strdup_printf (_ ("The samples are kept, and “%s” makes a profile of them."), command);
}

static void
show_progress (CsRecordWindow *self, const char *status, const char *stop_label)
{
  gtk_label_set_text (self->status_label, status);
  gtk_button_set_label (self->stop_button, stop_label);
}

static void
show_outcome (CsRecordWindow *self, const char *problem, const char *advice, GtkWidget *next_step)
{
  g_autofree char *status = g_strjoin (" ", problem, advice, NULL);

  gtk_label_set_text (self->status_label, status);
  gtk_widget_grab_focus (next_step);
}

static void
finish_with_database (CsRecordWindow *self)
{
  g_autofree char *failure = cs_record_job_dup_failure (self->job);

  if (failure != NULL)
    show_outcome (self, failure, _ ("The profile covers the run up to that point."),
                  self->open_button);
  else
    open_result (self);
}

static void
finish_with_samples (CsRecordWindow *self)
{
  g_autofree char *advice = dup_advice_on_samples (self);

  show_outcome (self, _ ("The profile was not finished."), advice, self->back_button);
}

/* The recorder has said why, and the remedy is in the form. */
static void
finish_with_nothing (CsRecordWindow *self)
{
  g_autofree char *lines = cs_output_view_dup_last_lines (self->output, N_ERROR_LINES);
  g_autoptr (GString) message = g_string_new (lines);

  g_string_replace (message, "callscope-cli: ", "", 0);
  show_form (self);
  cs_record_form_show_error (self->form,
                             message->len > 0 ? message->str : _ ("Nothing was recorded."));
}

static void
follow_job (CsRecordWindow *self)
{
  update_controls (self);
  if (!is_busy (self) && self->question != NULL)
    cs_alert_close (self->question);

  switch (cs_record_job_get_stage (self->job))
    {
    case CS_RECORD_RUNNING:
      show_progress (self, _ ("Recording…"), _ ("_Stop"));
      break;
    case CS_RECORD_STOPPING:
      show_progress (self, _ ("Waiting for the program to end…"), _ ("Force _Stop"));
      break;
    case CS_RECORD_ANALYZING:
      show_progress (self, _ ("Making the profile…"), _ ("_Stop"));
      break;
    case CS_RECORD_NOTHING:
      finish_with_nothing (self);
      break;
    case CS_RECORD_SAMPLES:
      finish_with_samples (self);
      break;
    case CS_RECORD_DATABASE:
      finish_with_database (self);
      break;
    }
}

static void
record_cb (CsRecordWindow *self)
{
  g_auto (CsRecordPlan) plan = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;
  g_autofree char *command = NULL;

  if (self->job != NULL || !cs_record_form_submit (self->form, &plan))
    return;

  self->job = cs_record_job_new (&plan, &error);
  if (self->job == NULL)
    {
      cs_record_form_show_error (self->form, error->message);
      return;
    }

  g_strv_builder_addv (builder, (const char **) plan.variables);
  g_strv_builder_addv (builder, (const char **) plan.command);
  words = g_strv_builder_end (builder);
  command = cs_command_dup_quoted ((const char *const *) words);
  gtk_label_set_text (self->command_label, command);
  cs_output_view_clear (self->output);
  cs_follow (self->job, "output", cs_output_view_append, self->output);
  cs_follow (self->job, "changed", follow_job, self);
  follow_job (self);

  /* Not on Stop, which a second Enter would press. */
  gtk_widget_child_focus (GTK_WIDGET (self->output), GTK_DIR_TAB_FORWARD);
}

static void
stop_cb (CsRecordWindow *self)
{
  if (is_busy (self))
    cs_record_job_stop (self->job);
}

static void
abandon_cb (CsRecordWindow *self)
{
  g_clear_object (&self->job);
}

static gboolean
close_cb (gpointer window)
{
  gtk_window_close (window);
  return G_SOURCE_REMOVE;
}

/* The question is still in use, and GTK 4.8 crashes if it outlives its window. */
static void
close_soon (GtkWindow *window)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, close_cb, g_object_ref (window), g_object_unref);
}

/* @window is this one or its parent. */
static gboolean
close_request_cb (CsRecordWindow *self, GtkWindow *window)
{
  g_autofree char *advice = NULL;

  if (!is_busy (self))
    return GDK_EVENT_PROPAGATE;
  if (self->question != NULL)
    cs_alert_close (self->question);

  advice = dup_advice_on_samples (self);
  gtk_window_present (GTK_WINDOW (self));
  g_set_weak_pointer (&self->question,
                      cs_alert_confirm (GTK_WIDGET (self), _ ("End the Program and Close?"), advice,
                                        _ ("_Keep Recording"), _ ("_End and Close")));
  cs_follow (self->question, "response::confirm", abandon_cb, self);
  cs_follow (self->question, "response::confirm", close_soon, window);
  return GDK_EVENT_STOP;
}

/* The application's keys work only in its own windows. */
static gboolean
quit_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return gtk_widget_activate_action (
    GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (widget))), "app.quit", NULL);
}

/* Unlike disposal, this does not wait for the last reference. */
static void
cs_record_window_unrealize (GtkWidget *widget)
{
  CsRecordWindow *self = CS_RECORD_WINDOW (widget);

  g_clear_object (&self->job);
  g_clear_weak_pointer (&self->question);

  GTK_WIDGET_CLASS (cs_record_window_parent_class)->unrealize (widget);
}

static void
cs_record_window_class_init (CsRecordWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unrealize = cs_record_window_unrealize;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_q, GDK_CONTROL_MASK, quit_cb, NULL);
  cs_class_add_signal (klass, "recorded", G_TYPE_FILE);

  cs_class_set_template (klass, "record/cs-record-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, back_button);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, record_button);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, stop_button);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, form);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, run_page);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, status_label);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, command_label);
  gtk_widget_class_bind_template_child (widget_class, CsRecordWindow, output);
  gtk_widget_class_bind_template_callback (widget_class, close_request_cb);
  gtk_widget_class_bind_template_callback (widget_class, open_result);
  gtk_widget_class_bind_template_callback (widget_class, record_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_form);
  gtk_widget_class_bind_template_callback (widget_class, stop_cb);
}

static void
cs_record_window_init (CsRecordWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  show_form (self);
}

CsRecordWindow *
cs_record_window_find (GtkWindow *parent)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (CS_IS_RECORD_WINDOW (link->data) && gtk_window_get_transient_for (link->data) == parent)
      return link->data;
  return NULL;
}

CsRecordWindow *
cs_record_window_new (GtkWindow *parent)
{
  CsRecordWindow *self = g_object_new (CS_TYPE_RECORD_WINDOW, "transient-for", parent, NULL);

  cs_follow (parent, "close-request", close_request_cb, self);
  cs_follow (parent, "unrealize", gtk_window_destroy, self);
  return self;
}

void
cs_record_window_choose_trace (CsRecordWindow *self)
{
  cs_record_form_choose_trace (self->form);
}
