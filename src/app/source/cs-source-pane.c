#include "config.h"

#include "app/source/cs-source-pane.h"

#include <glib/gi18n.h>

#include "app/state/cs-job.h"
#include "app/widgets/cs-file-dialog.h"

#include "app/source/cs-cost-bar.h"
#include "app/source/cs-side-chooser.h"
#include "app/source/cs-source-header.h"
#include "app/source/cs-source-view.h"
#include "app/source/cs-text-finder.h"
#include "report/cs-source-text.h"
#include "report/cs-text.h"

struct _CsSourcePane
{
  CsPane parent_instance;

  CsSourceHeader *header;
  CsSideChooser *side_chooser;
  GtkStack *stack;
  CsSourceView *source_view;
  CsTextFinder *finder;
  CsCostBar *cost_bar;
  GtkLabel *note_label;
  GtkLabel *path_label;
  GtkLabel *empty_title;
  GtkLabel *empty_path;
  GtkLabel *empty_advice;
  GtkWidget *folder_button;

  GSettings *settings;
  CsJob *job;
  CsPageState *state;
  CsView *view; /* in a comparison, that of one run */
  CsRow row;
  CsMetric *metric; /* in a comparison, what that run is compared by */

  /* Its strings, and @file, belong to @experiment. */
  CsScope scope;
  CsExperiment *experiment; /* as it was read */

  const char *file; /* the one on show or being loaded, or NULL */
  guint32 line;
  gboolean is_loaded; /* the text on show is that of @file */
  gboolean has_text;
  CsSourceOrigin origin;
};

G_DEFINE_FINAL_TYPE (CsSourcePane, cs_source_pane, CS_TYPE_PANE)

static void
show_empty (CsSourcePane *self, const char *title, const char *advice)
{
  cs_source_header_show_path (self->header, self->file);
  gtk_label_set_text (self->empty_title, title);
  gtk_label_set_text (self->empty_advice, advice);
  cs_label_show (self->empty_path, NULL);
  gtk_widget_set_visible (self->folder_button, FALSE);
  gtk_stack_set_visible_child_name (self->stack, "empty");
}

static void
show_not_found (CsSourcePane *self)
{
  g_auto (GStrv) folders = g_settings_get_strv (self->settings, "source-folders");

  show_empty (self, _ ("Source File Not Found"),
              folders[0] == NULL ? _ ("The database has no copy of it.")
                                 : _ ("None of your source folders has it."));
  cs_label_show (self->empty_path, self->file);
  gtk_widget_set_visible (self->folder_button, TRUE);
}

/* Such as <omp idle> or <gpu kernel>. An <unknown procedure> is real code. */
static gboolean
is_placeholder (const CsScope *scope)
{
  return (scope->kind == CS_KIND_FUNCTION || scope->kind == CS_KIND_CALL)
         && cs_name_is_placeholder (scope->procedure);
}

static void
show_no_place (CsSourcePane *self)
{
  if (!cs_kind_is_code (self->scope.kind))
    show_empty (self, _ ("No Source to Show"), _ ("Select a function, a loop or a line."));
  else if (self->scope.kind == CS_KIND_MODULE)
    {
      show_empty (self, _ ("No Source to Show"),
                  _ ("Select one of this module’s files or functions."));
      cs_label_show (self->empty_path, *self->scope.module != '\0' ? self->scope.module : NULL);
    }
  else if (self->scope.kind == CS_KIND_FILE)
    show_empty (self, _ ("No Source to Show"),
                _ ("This row gathers the functions whose source file is not known."));
  else if (is_placeholder (&self->scope))
    show_empty (self, _ ("No Source to Show"),
                _ ("This row stands for a state or an activity, not for code."));
  else
    show_empty (self, _ ("No Line Information"),
                _ ("Compile this code with -g. With HPCToolkit, also run hpcstruct on the "
                   "measurements before hpcprof."));
}

static void
show_line (CsSourcePane *self)
{
  const gboolean has_line = cs_source_view_show_line (self->source_view, self->line);
  g_autofree char *note = NULL;

  if (!has_line && self->line > 0)
    note = g_strdup_printf (_ ("Line %u is past the end of this file."), self->line);
  else if (self->origin != CS_SOURCE_COPY)
    note = g_strdup (_ ("Not the database’s copy: it may have changed since the run."));
  else if (!has_line && self->scope.kind != CS_KIND_FILE)
    note = g_strdup (_ ("The profile names this file, but no line in it."));
  cs_label_show (self->note_label, note);
}

static void
show_costs (CsSourcePane *self)
{
  if (self->file != NULL && self->is_loaded)
    cs_cost_bar_show_costs (self->cost_bar, self->view, self->row, self->file, self->metric);
}

static void
source_loaded_cb (gpointer owner, gpointer result, const GError *error)
{
  CsSourcePane *self = owner;
  g_autoptr (CsSourceText) source = result;

  if (source == NULL)
    show_empty (self, _ ("Cannot Read the Source File"), error->message);
  else if (source->path == NULL)
    show_not_found (self);
  else
    {
      self->is_loaded = TRUE;
      self->origin = source->origin;
      cs_source_view_set_text (self->source_view, source->path, source->text);
      cs_source_header_show_path (self->header, source->path);
      cs_label_show (self->path_label, source->origin != CS_SOURCE_COPY ? source->path : NULL);
      gtk_stack_set_visible_child_name (self->stack, "text");
      show_line (self);
      show_costs (self);
    }
}

/* What is on show stays until the result comes, so that nothing flashes in between. */
static void
load_file (CsSourcePane *self)
{
  g_auto (GStrv) folders = g_settings_get_strv (self->settings, "source-folders");

  self->is_loaded = FALSE;
  cs_job_start (
    self->job, cs_source_request_new (self->experiment, self->file, (const char *const *) folders));
}

static void
show_place (CsSourcePane *self, const char *file, guint32 line)
{
  if (!cs_source_is_known (file))
    {
      self->file = NULL;
      cs_job_cancel (self->job);
      show_no_place (self);
    }
  else if (g_strcmp0 (file, self->file) != 0)
    {
      self->file = file;
      self->line = line;
      load_file (self);
    }
  else if (line != self->line)
    {
      self->line = line;
      if (self->is_loaded)
        show_line (self);
    }
}

static void
show_scope (CsSourcePane *self)
{
  const CsScope *scope = &self->scope;
  const gboolean has_definition = cs_source_is_known (scope->file);
  const gboolean has_call_site = cs_source_is_known (scope->call_file);
  const gboolean at_call_site =
    has_call_site
    && (!has_definition || g_settings_get_boolean (self->settings, "prefer-call-site"));

  cs_source_header_show_places (self->header, has_definition, has_call_site, at_call_site);

  if (at_call_site)
    show_place (self, scope->call_file, scope->call_line);
  else
    show_place (self, scope->file, scope->line);
  show_costs (self);
}

/* Only a click is a preference; a row with one place also changes the active button. */
static void
place_chosen_cb (CsSourcePane *self, gboolean is_call_site)
{
  g_settings_set_boolean (self->settings, "prefer-call-site", is_call_site);
  show_scope (self);
}

static void
add_source_folder (GtkWidget *widget, GFile *folder)
{
  CsSourcePane *self = CS_SOURCE_PANE (widget);
  g_autofree char *name = g_file_get_parse_name (folder);
  g_auto (GStrv) before = g_settings_get_strv (self->settings, "source-folders");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) after = NULL;

  g_strv_builder_add (builder, name);
  for (guint i = 0; before[i] != NULL; i++)
    if (!g_str_equal (before[i], name))
      g_strv_builder_add (builder, before[i]);
  after = g_strv_builder_end (builder);
  g_settings_set_strv (self->settings, "source-folders", (const char *const *) after);
}

static void
choose_folder_cb (CsSourcePane *self)
{
  cs_file_dialog_show (GTK_WIDGET (self), CS_CHOOSE_FOLDER, _ ("Choose Source Folder"),
                       add_source_folder);
}

static void
source_folders_changed_cb (CsSourcePane *self)
{
  if (self->file != NULL && (!self->is_loaded || self->origin == CS_SOURCE_USER_FOLDER))
    load_file (self);
}

static void
show_own_row (CsSourcePane *self, CsView *view, CsRow row)
{
  static const CsScope nothing = { .kind = CS_KIND_ROOT, .file = "", .call_file = "" };
  CsExperiment *experiment =
    row != CS_NO_ROW ? cs_experiment_get_original (cs_view_get_experiment (view)) : NULL;

  if (g_set_object (&self->experiment, experiment))
    self->file = NULL;
  g_set_object (&self->view, view);
  self->row = row;
  self->scope = row != CS_NO_ROW ? cs_view_get_scope (view, row) : nothing;
  show_scope (self);
}

static void
side_found_cb (CsSourcePane *self, const CsSideRow *found)
{
  const CsPairing *pairing = cs_comparison_get_pairing (cs_page_state_get_comparison (self->state));
  const CsSide side = cs_side_chooser_get_side (self->side_chooser);
  g_autofree char *title = g_strdup_printf (_ ("Not in %s"), pairing->labels[side]);

  g_set_object (&self->metric, pairing->metrics[side]);
  show_own_row (self, found->view, found->row);
  if (found->row == CS_NO_ROW)
    show_empty (self, title, _ ("Only the other run has this row."));
}

static void
side_failed_cb (CsSourcePane *self, const char *message)
{
  show_own_row (self, NULL, CS_NO_ROW);
  show_empty (self, _ ("No Source to Show"), message);
}

void
cs_source_pane_show_row (CsSourcePane *self, CsView *view, CsRow row, CsMetric *metric)
{
  g_set_object (&self->metric, metric);
  show_own_row (self, view, row);
}

static void
page_changed_cb (CsSourcePane *self)
{
  self->has_text = g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), "text") == 0;
  g_object_notify (G_OBJECT (self), "has-text");
}

static void
cs_source_pane_dispose (GObject *object)
{
  CsSourcePane *self = CS_SOURCE_PANE (object);
  g_autoptr (CsSourceView) source_view = NULL;

  g_set_object (&source_view, g_steal_pointer (&self->source_view));
  self->file = NULL;
  g_clear_object (&self->job);
  g_clear_object (&self->settings);
  g_clear_object (&self->view);
  g_clear_object (&self->metric);
  g_clear_object (&self->experiment);

  G_OBJECT_CLASS (cs_source_pane_parent_class)->dispose (object);

  if (source_view != NULL)
    cs_source_view_dismantle (source_view);
}

static void
follow_cursor (CsSourcePane *self)
{
  const CsCursor *cursor = self->state->cursor;
  CsComparison *comparison = cs_page_state_get_comparison (self->state);

  if (comparison != NULL)
    cs_side_chooser_find_row (self->side_chooser, comparison, cs_cursor_get_view (cursor),
                              cs_cursor_get_row (cursor));
  else
    cs_source_pane_show_row (self, cs_cursor_get_view (cursor), cs_cursor_get_row (cursor),
                             cs_cursor_get_metric (cursor));
}

static void
cs_source_pane_bind (CsPane *pane, GObject *state)
{
  CsSourcePane *self = CS_SOURCE_PANE (pane);

  self->state = CS_PAGE_STATE (state);
  cs_cost_bar_set_styles (self->cost_bar, cs_column_set_get_styles (self->state->columns));
  gtk_widget_set_visible (GTK_WIDGET (self->side_chooser),
                          cs_page_state_get_comparison (self->state) != NULL);

  cs_follow (self->state->cursor, "notify::row", follow_cursor, self);
  cs_follow (self->state->cursor, "notify::metric", follow_cursor, self);
  follow_cursor (self);
}

static void
cs_source_pane_class_init (CsSourcePaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_source_pane_bind;
  object_class->dispose = cs_source_pane_dispose;

  cs_class_add_field (klass, "has-text", G_TYPE_BOOLEAN, G_STRUCT_OFFSET (CsSourcePane, has_text));

  cs_class_set_template (klass, "source/cs-source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, header);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, side_chooser);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, stack);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, source_view);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, cost_bar);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, finder);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, note_label);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, path_label);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, empty_title);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, empty_path);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, empty_advice);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, folder_button);
  gtk_widget_class_bind_template_callback (widget_class, place_chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder_cb);
  gtk_widget_class_bind_template_callback (widget_class, side_found_cb);
  gtk_widget_class_bind_template_callback (widget_class, side_failed_cb);
}

static void
cs_source_pane_init (CsSourcePane *self)
{
  static const CsJobFuncs job_funcs = {
    .work = cs_source_request_run,
    .done = source_loaded_cb,
    .free_request = cs_source_request_free,
    .free_result = (GDestroyNotify) cs_source_text_free,
  };
  GtkSourceGutterRenderer *costs;
  GtkToggleButton *find_button;

  gtk_widget_init_template (GTK_WIDGET (self));
  find_button = cs_source_header_get_find_button (self->header);
  cs_text_finder_attach (self->finder, GTK_TEXT_VIEW (self->source_view), find_button);
  cs_follow (self->stack, "notify::visible-child", page_changed_cb, self);
  g_object_bind_property (self, "has-text", find_button, "sensitive", G_BINDING_DEFAULT);

  costs = g_object_new (CS_TYPE_COST_GUTTER, NULL);
  gtk_source_gutter_insert (
    gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self->source_view), GTK_TEXT_WINDOW_LEFT), costs,
    GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 1);
  cs_cost_bar_set_gutter (self->cost_bar, CS_COST_GUTTER (costs));

  self->job = cs_job_new (&job_funcs, self);
  self->settings = g_settings_new (APPLICATION_ID);
  cs_follow (self->settings, "changed::source-folders", source_folders_changed_cb, self);
  show_own_row (self, NULL, CS_NO_ROW);
}

gboolean
cs_source_pane_find (CsSourcePane *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->source_view)))
    return FALSE;

  gtk_toggle_button_set_active (cs_source_header_get_find_button (self->header), TRUE);
  return gtk_widget_grab_focus (GTK_WIDGET (self->finder));
}
