#include "config.h"

#include "app/source/cs-source-pane-private.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-trace-time.h"
#include "model/cs-display-name.h"
#include "report/cs-text.h"

G_DEFINE_FINAL_TYPE (CsSourcePane, cs_source_pane, CS_TYPE_PANE)

/* Takes @annotation, which is NULL if there is no text. */
static void
set_shown (CsSourcePane *self, CsAnnotation *annotation)
{
  g_autoptr (CsAnnotation) old G_GNUC_UNUSED = self->shown;

  self->shown = annotation;
  cs_cost_chooser_show (self->cost_chooser, annotation);
  for (guint i = 0; i < CS_N_COST_COLUMNS; i++)
    {
      const CsLineCosts *costs = annotation != NULL ? annotation->costs[i] : NULL;
      g_autofree char *title =
        costs != NULL ? cs_cost_chooser_dup_title (self->cost_chooser, costs->metric) : NULL;

      cs_cost_gutter_set_costs (cs_source_view_get_costs (self->source_view, i), costs, title);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self->source_view));
  cs_source_pane_update_actions (self);

  if (self->has_text != (annotation != NULL))
    {
      self->has_text = annotation != NULL;
      g_object_notify (G_OBJECT (self), "has-text");
    }
}

/* @path and @advice may be NULL. */
static void
show_heading (CsSourcePane *self, const char *title, const char *path, const char *advice)
{
  g_autofree char *name = path != NULL ? cs_path_dup_display_name (path) : NULL;
  g_autofree char *tooltip = name != NULL ? cs_text_dup_printable (name) : NULL;

  cs_label_show (self->name_label, title);
  cs_widget_set_tooltip (self->name_label, tooltip);
  cs_label_show (self->advice_label, advice);
  gtk_widget_set_visible (self->changed_label, FALSE);
  gtk_widget_set_visible (self->folder_button, FALSE);
}

static void
show_empty (CsSourcePane *self, const char *title, const char *path, const char *advice)
{
  show_heading (self, title, path, advice);
  set_shown (self, NULL);
}

static void
show_not_found (CsSourcePane *self, const CsAnnotation *annotation)
{
  g_auto (GStrv) folders = g_settings_get_strv (self->settings, "source-folders");
  const char *name = cs_path_get_base (annotation->file);
  g_autofree char *place =
    annotation->line > 0 ? g_strdup_printf ("%s: %u", name, annotation->line) : g_strdup (name);

  show_empty (self, place, annotation->file,
              folders[0] == NULL ? _ ("Not found, and the profile has no copy.")
                                 : _ ("Not found in any of your source folders."));
  gtk_widget_set_visible (self->folder_button, TRUE);
}

static void
show_text (CsSourcePane *self, const CsSourceText *source)
{
  const gboolean is_copy = source->origin == CS_SOURCE_COPY;
  g_autofree char *name = g_filename_display_basename (source->path);
  g_autofree char *path = cs_path_dup_display_name (source->path);

  /* A profile can name any file, so the user must see which one this is. */
  cs_source_view_set_text (self->source_view, source->path, source->text);
  show_heading (self, name, source->path, is_copy ? NULL : path);
  gtk_widget_set_visible (self->changed_label, !is_copy);
}

static void
show_note (CsSourcePane *self)
{
  const CsAnnotation *shown = self->shown;
  g_autofree char *past_end =
    g_strdup_printf (_ ("Line %u is past the end of this file."), shown->line);
  const char *note = cs_experiment_explain_missing_lines (cs_view_get_experiment (shown->view));

  if (shown->line > cs_source_view_count_lines (self->source_view))
    note = past_end;
  else if (shown->cost_error != NULL)
    note = shown->cost_error;
  else if (shown->line == 0 && cs_view_get_scope (shown->view, shown->row).kind != CS_KIND_FILE)
    note = _ ("The profile names this file, but no line in it.");
  cs_label_show (self->note_label, note);
}

/* New costs for the same place leave the text where the user has scrolled it. */
static void
show_annotation (CsSourcePane *self, CsAnnotation *annotation)
{
  const gboolean has_moved = annotation->source != NULL || self->shown == NULL
                             || annotation->row != self->shown->row
                             || annotation->line != self->shown->line;

  if (annotation->source != NULL)
    show_text (self, annotation->source);
  g_clear_pointer (&annotation->source, cs_source_text_free);
  set_shown (self, annotation);
  if (has_moved)
    cs_source_view_show_line (self->source_view, annotation->line, annotation->spans);
  show_note (self);
}

static void
annotated_cb (gpointer owner, gpointer result, const GError *error)
{
  CsSourcePane *self = owner;
  g_autoptr (CsAnnotation) annotation = result;

  if (annotation == NULL)
    show_empty (self, _ ("Cannot Read the Source"), NULL, error->message);
  else if (annotation->advice != NULL)
    show_empty (self, _ ("No Source"), NULL, annotation->advice);
  else if (annotation->source != NULL && annotation->source->path == NULL)
    show_not_found (self, annotation);
  else
    show_annotation (self, g_steal_pointer (&annotation));
}

static CsExperiment *
get_original (const CsView *view)
{
  return cs_experiment_get_original (cs_view_get_experiment (view));
}

/* Two runs may have different files of one name. */
static gboolean
shows_file (const CsSourcePane *self, const char *file)
{
  return self->shown != NULL && g_str_equal (file, self->shown->file)
         && get_original (self->view) == get_original (self->shown->view);
}

static gboolean
choose_call_site (CsSourcePane *self, const CsScope *scope)
{
  const gboolean has_definition = cs_source_is_known (scope->file);
  const gboolean has_call_site = cs_source_is_known (scope->call_file);
  const gboolean is_chosen =
    has_call_site
    && (!has_definition || g_settings_get_boolean (self->settings, "prefer-call-site"));

  g_object_set (self->call_site_button, "active", is_chosen, "sensitive",
                has_definition && has_call_site, NULL);
  return is_chosen;
}

/* What is on show stays until the result comes, so that nothing flashes in between. */
static void
start_annotating (CsSourcePane *self, gboolean reads_again)
{
  g_auto (GStrv) folders = g_settings_get_strv (self->settings, "source-folders");
  CsAnnotationRequest request = { self->view, self->row, { self->metric } };
  const char *file;
  CsScope scope;

  if (self->view == NULL)
    return;

  scope = cs_view_get_scope (self->view, self->row);
  request.is_at_call_site = choose_call_site (self, &scope);
  file = request.is_at_call_site ? scope.call_file : scope.file;
  if (reads_again || !shows_file (self, file))
    request.text_request =
      cs_source_request_new (get_original (self->view), file, (const char *const *) folders);
  cs_cost_chooser_fill_in (self->cost_chooser, &request);
  cs_job_start (self->job, cs_annotation_request_new (&request));
}

static void
reload (CsSourcePane *self)
{
  start_annotating (self, FALSE);
}

static void
source_folders_changed_cb (CsSourcePane *self)
{
  if (!self->has_text || gtk_widget_get_visible (self->changed_label))
    start_annotating (self, TRUE);
}

/* Only a click is a preference; a row with one place also changes the button. */
static void
call_site_clicked_cb (CsSourcePane *self)
{
  g_settings_set_boolean (self->settings, "prefer-call-site",
                          gtk_toggle_button_get_active (self->call_site_button));
  reload (self);
}

void
cs_source_pane_show_row (CsSourcePane *self, CsView *view, CsRow row, CsMetric *metric)
{
  g_set_object (&self->view, view);
  g_set_object (&self->metric, metric);
  self->row = row != CS_NO_ROW ? row : CS_ROOT_ROW;
  reload (self);
}

static void
show_no_row (CsSourcePane *self, const char *title, const char *advice)
{
  g_clear_object (&self->view);
  cs_job_cancel (self->job);
  gtk_widget_set_sensitive (GTK_WIDGET (self->call_site_button), FALSE);
  show_empty (self, title, NULL, advice);
}

static void
side_found_cb (CsSourcePane *self, const CsSideRow *found)
{
  const CsPairing *pairing = cs_comparison_get_pairing (cs_page_state_get_comparison (self->state));
  const CsSide side = cs_side_chooser_get_side (self->side_chooser);
  g_autofree char *title = g_strdup_printf (_ ("Not in %s"), pairing->labels[side]);

  if (found->row != CS_NO_ROW)
    cs_source_pane_show_row (self, found->view, found->row, pairing->metrics[side]);
  else
    show_no_row (self, title, _ ("Only the other run has this row."));
}

static void
side_failed_cb (CsSourcePane *self, const char *message)
{
  show_no_row (self, _ ("No Source"), message);
}

static gboolean
is_either_cb (CsSourcePane *self, gboolean first, gboolean second)
{
  return first || second;
}

static gboolean
cs_source_pane_grab_focus (GtkWidget *widget)
{
  const CsSourcePane *self = CS_SOURCE_PANE (widget);

  return self->has_text ? gtk_widget_grab_focus (GTK_WIDGET (self->source_view))
                        : cs_bin_focus (widget, GTK_DIR_TAB_FORWARD);
}

static void
cs_source_pane_dispose (GObject *object)
{
  CsSourcePane *self = CS_SOURCE_PANE (object);
  g_autoptr (CsSourceView) source_view = NULL;

  g_set_object (&source_view, g_steal_pointer (&self->source_view));
  g_clear_object (&self->job);
  g_clear_object (&self->editor_job);
  g_clear_object (&self->settings);
  g_clear_object (&self->view);
  g_clear_object (&self->metric);
  g_clear_pointer (&self->copy_to_edit, g_free);

  G_OBJECT_CLASS (cs_source_pane_parent_class)->dispose (object);

  if (source_view != NULL)
    cs_source_view_dismantle (source_view);
  g_clear_pointer (&self->shown, cs_annotation_free);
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
  cs_cost_chooser_set_columns (self->cost_chooser, self->state->columns);
  gtk_widget_set_visible (self->pane_buttons, TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self->side_chooser),
                          cs_page_state_get_comparison (self->state) != NULL);

  cs_follow (self->state->cursor, "notify::row", follow_cursor, self);
  cs_follow (self->state->cursor, "notify::metric", follow_cursor, self);
  follow_cursor (self);
}

static void
cs_source_pane_class_init (CsSourcePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_source_pane_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_source_pane_dispose;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_source_pane_grab_focus;

  cs_class_add_field (klass, "has-text", G_TYPE_BOOLEAN, G_STRUCT_OFFSET (CsSourcePane, has_text));
  cs_source_pane_install_actions (widget_class);

  cs_class_set_template (klass, "source/cs-source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, side_chooser);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, name_label);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, advice_label);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, changed_label);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, folder_button);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, cost_chooser);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, rank_label);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, call_site_button);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, find_button);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, pane_buttons);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, finder);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, source_view);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, note_label);
  gtk_widget_class_bind_template_child (widget_class, CsSourcePane, menu);
  gtk_widget_class_bind_template_callback (widget_class, call_site_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, is_either_cb);
  gtk_widget_class_bind_template_callback (widget_class, reload);
  gtk_widget_class_bind_template_callback (widget_class, side_found_cb);
  gtk_widget_class_bind_template_callback (widget_class, side_failed_cb);
}

static void
cs_source_pane_init (CsSourcePane *self)
{
  static const CsJobFuncs annotating = { cs_annotation_request_run, annotated_cb,
                                         cs_annotation_request_free,
                                         (GDestroyNotify) cs_annotation_free };

  /* Most profiles open on a row with source, and then the layout need not change. */
  self->has_text = TRUE;
  self->job = cs_job_new (&annotating, self);
  self->settings = g_settings_new (APPLICATION_ID);

  gtk_widget_init_template (GTK_WIDGET (self));
  cs_text_finder_attach (self->finder, GTK_TEXT_VIEW (self->source_view), self->find_button);
  cs_source_pane_connect_actions (self);
  cs_follow (self->settings, "changed::source-folders", source_folders_changed_cb, self);
}

gboolean
cs_source_pane_find (CsSourcePane *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->source_view)))
    return FALSE;

  gtk_toggle_button_set_active (self->find_button, TRUE);
  return gtk_widget_grab_focus (GTK_WIDGET (self->finder));
}
