#include "app/cs-page-private.h"

#include <glib/gi18n.h>

#include "app/columns/cs-column-memory.h"
#include "app/cs-focus.h"
#include "app/cs-profile-file.h"
#include "app/cs-profile-labels.h"
#include "model/cs-error.h"
#include "report/cs-text.h"

/* The page stays blank for the first of these, so that a quick load does not flicker. */
#define PROGRESS_INTERVAL_MS 250

static guint changed_signal;

G_DEFINE_FINAL_TYPE (CsPage, cs_page, ADW_TYPE_BIN)

static gpointer
open_worker (gconstpointer request, CsProgress *progress, GError **error)
{
  g_autoptr (CsExperiment) experiment =
    cs_profile_file_read (G_FILE ((gpointer) request), progress, error);

  return experiment != NULL ? cs_opening_new (experiment, progress, error) : NULL;
}

/* NULL where the message says it all. */
static const char *
get_advice (const GError *error)
{
  if (g_error_matches (error, CS_ERROR, CS_ERROR_DAMAGED))
    return _ ("If it is still being written or copied, wait and try again. Otherwise copy it "
              "afresh, or run hpcprof again.");
  if (g_error_matches (error, CS_ERROR, CS_ERROR_FORMAT))
    return _ (
      "Callscope opens the folder that hpcprof writes, or the meta.db or experiment.xml in it. "
      "It also opens VTune reports and PAPI’s high-level output.");
  if (error->domain == CS_ERROR || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    return NULL;
  return _ ("Check that it is still there and that you may read it.");
}

void
cs_page_show_error (CsPage *self, const GError *error)
{
  g_autofree char *message = cs_text_dup_printable (error->message);
  const char *advice = get_advice (error);

  gtk_label_set_text (self->error_label, message);
  gtk_label_set_text (self->advice_label, advice != NULL ? advice : "");
  gtk_widget_set_visible (GTK_WIDGET (self->advice_label), advice != NULL);
  gtk_stack_set_visible_child_name (self->stack, "error");
}

void
cs_page_show_view (CsPage *self, GtkWidget *profile_view)
{
  self->profile_view = CS_PROFILE_VIEW (profile_view);
  gtk_stack_add_child (self->stack, profile_view);
  gtk_stack_set_visible_child (self->stack, profile_view);
}

static void
show_profile (CsPage *self, const CsOpening *opening)
{
  const gboolean has_cost = opening->metric != NULL && cs_metric_has_values (opening->metric);

  self->experiment = g_object_ref (cs_view_get_experiment (opening->view));
  self->main_file = cs_profile_file_dup_main (self->file, self->experiment);
  if (!has_cost && !cs_view_has_children (opening->view, CS_ROOT_ROW))
    {
      gtk_stack_set_visible_child_name (self->stack, "empty");
      return;
    }

  cs_page_show_view (self, cs_profile_view_new (opening, NULL));
  cs_column_memory_attach (cs_profile_view_get_state (self->profile_view), self->main_file);
  if (self->starts_on_timeline)
    g_action_group_activate_action (cs_profile_view_get_actions (self->profile_view), "page",
                                    g_variant_new_string ("timeline"));
}

void
cs_page_start_on_timeline (CsPage *self)
{
  self->starts_on_timeline = TRUE;
}

void
cs_page_finish_loading (CsPage *self)
{
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_signal_emit (self, changed_signal, 0);
}

static void
opened_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPage *self = owner;
  g_autoptr (CsOpening) opening = result;

  if (opening != NULL)
    show_profile (self, opening);
  else
    cs_page_show_error (self, error);
  cs_page_finish_loading (self);
}

static const CsJobFuncs open_funcs = {
  .work = open_worker,
  .done = opened_cb,
  .free_request = g_object_unref,
  .free_result = (GDestroyNotify) cs_opening_free,
};

static gboolean
show_progress_cb (gpointer user_data)
{
  CsPage *self = user_data;
  CsProgress *progress = cs_job_get_progress (self->job);
  const char *stage = cs_progress_get_stage (progress);

  gtk_label_set_text (self->stage_label, stage != NULL ? stage : _ ("Opening"));
  gtk_progress_bar_set_fraction (self->progress_bar, cs_progress_get_fraction (progress));
  gtk_stack_set_visible_child_name (self->stack, "loading");
  return G_SOURCE_CONTINUE;
}

void
cs_page_start_loading (CsPage *self, gpointer request)
{
  cs_job_start (self->job, request);
  if (self->progress_source == 0)
    self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
  g_signal_emit (self, changed_signal, 0);
}

void
cs_page_load (CsPage *self)
{
  if (self->experiment != NULL || cs_page_is_loading (self))
    return;

  gtk_stack_set_visible_child_name (self->stack, "blank");
  if (self->compare_bar != NULL)
    cs_page_load_comparison (self);
  else
    cs_page_start_loading (self, g_object_ref (self->file));
}

void
cs_page_stop_loading (CsPage *self)
{
  g_clear_handle_id (&self->progress_source, g_source_remove);
  cs_job_cancel (self->job);
}

gboolean
cs_page_is_loading (const CsPage *self)
{
  return cs_job_get_progress (self->job) != NULL;
}

static gboolean
cs_page_grab_focus (GtkWidget *widget)
{
  const CsPage *self = CS_PAGE (widget);

  /* Each choice in the bar loads the page again, and the user may be in the middle of them. */
  if (self->compare_bar != NULL
      && gtk_widget_get_focus_child (GTK_WIDGET (self->compare_bar)) != NULL)
    return TRUE;
  return self->profile_view != NULL && gtk_widget_grab_focus (GTK_WIDGET (self->profile_view));
}

static void
cs_page_dispose (GObject *object)
{
  CsPage *self = CS_PAGE (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->job);
  g_clear_object (&self->file);
  g_clear_object (&self->main_file);
  g_clear_object (&self->experiment);
  self->profile_view = NULL;
  self->compare_bar = NULL;

  G_OBJECT_CLASS (cs_page_parent_class)->dispose (object);
}

static void
cs_page_class_init (CsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_page_dispose;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_page_grab_focus;

  changed_signal =
    g_signal_new ("changed", CS_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPage, box);
  gtk_widget_class_bind_template_child (widget_class, CsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, CsPage, obstacle_page);
  gtk_widget_class_bind_template_child (widget_class, CsPage, stage_label);
  gtk_widget_class_bind_template_child (widget_class, CsPage, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, CsPage, error_label);
  gtk_widget_class_bind_template_child (widget_class, CsPage, advice_label);
  gtk_widget_class_bind_template_callback (widget_class, cs_page_load);
}

static void
cs_page_init (CsPage *self)
{
  g_autoptr (GSimpleActionGroup) no_actions = g_simple_action_group_new ();

  /* When a tab moves, GTK 4.8 cuts off the buttons of its outermost action group. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tab", G_ACTION_GROUP (no_actions));
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cs_page_new (GFile *file)
{
  CsPage *self = g_object_new (CS_TYPE_PAGE, NULL);

  self->job = cs_job_new (&open_funcs, self);
  self->file = g_object_ref (file);
  return GTK_WIDGET (self);
}

gboolean
cs_page_has_file (const CsPage *self, GFile *file)
{
  return (self->file != NULL && g_file_equal (file, self->file))
         || (self->main_file != NULL && g_file_equal (file, self->main_file));
}

GFile *
cs_page_get_main_file (const CsPage *self)
{
  return self->main_file;
}

CsExperiment *
cs_page_get_experiment (const CsPage *self)
{
  return self->experiment;
}

CsProfileView *
cs_page_get_profile_view (const CsPage *self)
{
  return self->profile_view;
}

char *
cs_page_dup_title (const CsPage *self)
{
  if (self->compare_bar != NULL)
    return cs_page_dup_comparison_title (self);
  return cs_profile_dup_name (self->main_file != NULL ? self->main_file : self->file);
}

char *
cs_page_dup_subtitle (const CsPage *self)
{
  return self->experiment != NULL ? cs_experiment_dup_summary (self->experiment) : NULL;
}
