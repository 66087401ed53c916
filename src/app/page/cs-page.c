#include "app/page/cs-page.h"

#include <glib/gi18n.h>

#include "app/compare/cs-compare-bar.h"
#include "app/state/cs-column-memory.h"
#include "app/state/cs-file-source.h"
#include "app/state/cs-place-memory.h"
#include "app/state/cs-steps.h"
#include "app/widgets/cs-pane.h"
#include "model/cs-error.h"
#include "report/cs-text.h"

/* The page stays blank for the first of these, so that a quick load does not flicker. */
#define PROGRESS_INTERVAL_MS 250

struct _CsPage
{
  AdwBin parent_instance;

  GtkWidget *compare_bar; /* NULL but for a comparison */
  GtkStack *stack;
  GtkLabel *stage_label;
  GtkProgressBar *progress_bar;
  GtkLabel *error_label;
  GtkLabel *advice_label;
  AdwStatusPage *obstacle_page;

  CsViewSource *source;
  CsJob *job;
  gboolean awaits_view; /* of the source that the job has given */
  guint progress_source;
  guint build_source;
  CsViewSource *early_source; /* has loaded, and waits for the view to be built */
  gboolean starts_on_timeline;
  GPtrArray *first_filters; /* or NULL */

  /* These outlast a change of source, and a failure of it. */
  CsProfileView *profile_view;
  CsPageState *state;
  CsColumnMemory *column_memory;
  CsPlaceMemory *place_memory;
  gboolean shows_profile;
};

G_DEFINE_FINAL_TYPE (CsPage, cs_page, ADW_TYPE_BIN)

static gpointer
load_worker (gconstpointer source, CsProgress *progress, GError **error)
{
  return cs_view_source_load ((CsViewSource *) source, progress, error);
}

/* NULL where the message says it all. */
static const char *
get_advice (const GError *error)
{
  if (g_error_matches (error, CS_ERROR, CS_ERROR_DAMAGED))
    return _ ("If it is still being written or copied, wait and try again. Otherwise copy it "
              "again, or measure again.");
  if (g_error_matches (error, CS_ERROR, CS_ERROR_FORMAT))
    return _ (
      "Callscope opens the folder that hpcprof writes, or the meta.db or experiment.xml in it. "
      "It also opens .cubex files, TAU’s folders, perf.data, the text of “perf script”, folded "
      "stacks, VTune reports and PAPI’s high-level output.");
  if (error->domain == CS_ERROR || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    return NULL;
  return _ ("Check that it is still there and that you may read it.");
}

static void
show_error (CsPage *self, const GError *error)
{
  g_autofree char *message = cs_text_dup_printable (error->message);
  const char *advice = get_advice (error);

  gtk_label_set_text (self->error_label, message);
  cs_label_show (self->advice_label, advice);
  gtk_stack_set_visible_child_name (self->stack, "error");
}

static void
show_obstacle (CsPage *self, const GError *obstacle)
{
  g_autofree char *sentence = cs_error_dup_sentence (obstacle);
  g_autofree char *message = cs_text_dup_printable (sentence);
  g_autofree char *markup = g_markup_escape_text (message, -1);

  adw_status_page_set_description (self->obstacle_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->obstacle_page));
}

static gboolean
is_empty (const CsOpening *opening)
{
  return !(opening->metric != NULL && cs_metric_has_values (opening->metric))
         && !cs_view_has_children (opening->view, CS_ROOT_ROW);
}

static void source_arrived_cb (CsPage *self);
static void view_failed_cb (CsPage *self, const char *message);

static void
create_state (CsPage *self, CsViewSource *source)
{
  self->state = cs_page_state_new (source);
  cs_profile_view_prepare (self->profile_view, self->state);
  cs_follow (self->state->loader, "notify::source", source_arrived_cb, self);
  cs_follow (self->state->loader, "failed", view_failed_cb, self);
}

static void
bind_view (CsPage *self, CsViewSource *source)
{
  GFile *file = cs_view_source_get_main_file (source);

  g_object_set (self->profile_view, "state", self->state, NULL);
  for (guint i = 0; self->first_filters != NULL && i < self->first_filters->len; i++)
    cs_view_loader_add_filter (self->state->loader, self->first_filters->pdata[i]);
  if (!cs_view_source_has (source, CS_FEATURE_STORED_COLUMNS))
    return;

  self->column_memory = cs_column_memory_new (self->state->loader, self->state->columns, file);
  self->place_memory =
    cs_place_memory_new (self->state->history, cs_view_source_get_experiment (source), file);

  /* A closed page may live on until after the profile has been opened again. */
  cs_follow (self, "unmap", cs_place_memory_store, self->place_memory);
}

static void
show_profile (CsPage *self)
{
  if (cs_profile_view_get_state (self->profile_view) == NULL)
    bind_view (self, self->source);

  self->shows_profile = TRUE;
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->profile_view));
  if (self->starts_on_timeline)
    g_action_group_activate_action (cs_profile_view_get_actions (self->profile_view), "page",
                                    g_variant_new_string ("timeline"));
}

static void
finish_loading (CsPage *self, CsViewSource *source, const GError *error)
{
  self->awaits_view = FALSE;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  self->shows_profile = FALSE;
  if (source != NULL && g_set_object (&self->source, source))
    g_object_notify (G_OBJECT (self), "source");

  if (error != NULL)
    show_error (self, error);
  else if (cs_view_source_get_obstacle (source) != NULL)
    show_obstacle (self, cs_view_source_get_obstacle (source));
  else if (is_empty (cs_view_source_get_opening (source)))
    gtk_stack_set_visible_child_name (self->stack, "empty");
  else
    show_profile (self);
  g_signal_emit_by_name (self, "changed");
}

static void
source_arrived_cb (CsPage *self)
{
  finish_loading (self, cs_view_loader_get_source (self->state->loader), NULL);
}

static void
view_failed_cb (CsPage *self, const char *message)
{
  g_autoptr (GError) error = g_error_new_literal (CS_ERROR, CS_ERROR_USAGE, message);

  if (self->awaits_view && !cs_job_is_busy (cs_view_loader_get_job (self->state->loader)))
    finish_loading (self, NULL, error);
}

/* The view is built in steps while the worker reads, and the last three need what it has read. */
static gboolean
build_cb (gpointer user_data)
{
  CsPage *self = user_data;
  g_autoptr (CsViewSource) source = NULL;

  if (self->profile_view == NULL)
    {
      self->profile_view = g_object_new (CS_TYPE_PROFILE_VIEW, NULL);
      gtk_stack_add_child (self->stack, GTK_WIDGET (self->profile_view));
      return G_SOURCE_CONTINUE;
    }
  if (cs_profile_view_build_step (self->profile_view))
    return G_SOURCE_CONTINUE;
  if (self->early_source != NULL && self->state == NULL)
    {
      create_state (self, self->early_source);
      return G_SOURCE_CONTINUE;
    }
  if (self->early_source != NULL && cs_profile_view_get_state (self->profile_view) == NULL)
    {
      bind_view (self, self->early_source);
      return G_SOURCE_CONTINUE;
    }

  self->build_source = 0;
  source = g_steal_pointer (&self->early_source);
  if (source != NULL)
    finish_loading (self, source, NULL);
  return G_SOURCE_REMOVE;
}

static void
start_building (CsPage *self)
{
  if (self->build_source == 0)
    self->build_source = cs_add_steps (build_cb, self);
}

/* The bar must not give the verdict of a new source above the table of the old one. */
static void
loaded_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPage *self = owner;
  g_autoptr (CsViewSource) source = result;
  const CsOpening *opening = source != NULL ? cs_view_source_get_opening (source) : NULL;
  const gboolean has_rows = opening != NULL && !is_empty (opening);

  self->awaits_view =
    has_rows && self->state != NULL && source != cs_view_loader_get_source (self->state->loader);
  if (self->awaits_view)
    cs_view_loader_set_source (self->state->loader, source);
  else if (has_rows && self->state == NULL)
    {
      self->early_source = g_steal_pointer (&source);
      start_building (self);
    }
  else
    finish_loading (self, source, error);
}

static void
cancel_jobs (CsPage *self)
{
  g_clear_handle_id (&self->build_source, g_source_remove);
  g_clear_object (&self->early_source);
  cs_job_cancel (self->job);
  if (self->awaits_view)
    cs_view_loader_revert (self->state->loader);
  self->awaits_view = FALSE;
}

static gboolean
show_progress_cb (gpointer user_data)
{
  CsPage *self = user_data;
  CsProgress *progress = cs_job_get_progress (
    self->awaits_view ? cs_view_loader_get_job (self->state->loader) : self->job);
  const char *stage;

  if (self->early_source != NULL)
    return G_SOURCE_CONTINUE;

  stage = cs_progress_get_stage (progress);
  gtk_label_set_text (self->stage_label, stage != NULL ? stage : _ ("Opening"));
  gtk_progress_bar_set_fraction (self->progress_bar, cs_progress_get_fraction (progress));
  gtk_stack_set_visible_child_name (self->stack, "loading");
  return G_SOURCE_CONTINUE;
}

static void
start_loading (CsPage *self)
{
  cancel_jobs (self);
  cs_job_start (self->job, g_object_ref (self->source));
  start_building (self);
  if (self->progress_source == 0)
    self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
  g_signal_emit_by_name (self, "changed");
}

void
cs_page_load (CsPage *self)
{
  if (cs_view_source_get_opening (self->source) != NULL || cs_page_is_loading (self))
    return;

  gtk_stack_set_visible_child_name (self->stack, "blank");
  start_loading (self);
}

void
cs_page_stop_loading (CsPage *self)
{
  g_clear_handle_id (&self->progress_source, g_source_remove);
  cancel_jobs (self);
}

gboolean
cs_page_is_loading (const CsPage *self)
{
  return cs_job_is_busy (self->job) || self->early_source != NULL || self->awaits_view;
}

static gboolean
cs_page_grab_focus (GtkWidget *widget)
{
  const CsPage *self = CS_PAGE (widget);

  /* Each choice in the bar loads the page again, and the user may be in the middle of them. */
  if (self->compare_bar != NULL && gtk_widget_get_focus_child (self->compare_bar) != NULL)
    return TRUE;
  return self->shows_profile && gtk_widget_grab_focus (GTK_WIDGET (self->profile_view));
}

static void
cs_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, CS_PAGE (object)->source);
}

static void
add_compare_bar (CsPage *self)
{
  self->compare_bar = g_object_new (CS_TYPE_COMPARE_BAR, "visible", FALSE, NULL);
  gtk_box_prepend (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), self->compare_bar);
  g_object_bind_property (self, "source", self->compare_bar, "source",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

/* What is on show stays until another source has loaded. */
static void
cs_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsPage *self = CS_PAGE (object);
  const gboolean had_source = self->source != NULL;

  if (g_set_object (&self->source, g_value_get_object (value)) && had_source)
    start_loading (self);
  if (self->compare_bar == NULL && CS_IS_COMPARISON_SOURCE (self->source))
    add_compare_bar (self);
}

static void
cs_page_dispose (GObject *object)
{
  CsPage *self = CS_PAGE (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_handle_id (&self->build_source, g_source_remove);
  g_clear_object (&self->early_source);
  g_clear_pointer (&self->first_filters, g_ptr_array_unref);
  g_clear_object (&self->job);
  g_clear_object (&self->place_memory);
  g_clear_object (&self->column_memory);
  g_clear_object (&self->state);
  g_clear_object (&self->source);
  self->shows_profile = self->awaits_view = FALSE;

  G_OBJECT_CLASS (cs_page_parent_class)->dispose (object);
}

static void
cs_page_class_init (CsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_page_dispose;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_page_grab_focus;

  G_OBJECT_CLASS (klass)->get_property = cs_page_get_property;
  G_OBJECT_CLASS (klass)->set_property = cs_page_set_property;

  g_object_class_install_property (
    G_OBJECT_CLASS (klass), 1,
    g_param_spec_object ("source", NULL, NULL, CS_TYPE_VIEW_SOURCE, G_PARAM_READWRITE));
  cs_class_add_signal (klass, "changed", G_TYPE_NONE);

  cs_class_set_template (klass, "page/cs-page.ui");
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
  static const CsJobFuncs funcs = { load_worker, loaded_cb, g_object_unref, g_object_unref };
  g_autoptr (GSimpleActionGroup) no_actions = g_simple_action_group_new ();

  /* When a tab moves, GTK 4.8 cuts off the buttons of its outermost action group. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tab", G_ACTION_GROUP (no_actions));
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
}

CsPage *
cs_page_new (CsViewSource *source)
{
  return g_object_new (CS_TYPE_PAGE, "source", source, NULL);
}

CsViewSource *
cs_page_get_source (const CsPage *self)
{
  return self->source;
}

GFile *
cs_page_get_main_file (const CsPage *self)
{
  return cs_view_source_get_main_file (self->source);
}

CsProfileView *
cs_page_get_profile_view (const CsPage *self)
{
  return self->shows_profile ? self->profile_view : NULL;
}

void
cs_page_start_on_timeline (CsPage *self)
{
  self->starts_on_timeline = TRUE;
}

void
cs_page_start_with_filters (CsPage *self, GPtrArray *filters)
{
  self->first_filters = g_ptr_array_ref (filters);
}
