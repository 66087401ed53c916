#include "app/source/cs-source-pane-private.h"

#include <glib/gi18n.h>

#include "app/source/cs-editor.h"
#include "app/widgets/cs-alert.h"
#include "app/widgets/cs-file-dialog.h"
#include "app/widgets/cs-menus.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

/* Enough to tell most of a line's rows apart. */
#define N_NAMED_CALLERS 3
#define MAX_NAME_WIDTH 28

static const CsLineCosts *
get_costs (const CsSourcePane *self, guint position)
{
  return self->shown != NULL ? self->shown->costs[position] : NULL;
}

static guint
count_ranks (const CsSourcePane *self)
{
  return get_costs (self, 0) != NULL ? get_costs (self, 0)->ranking->len : 0;
}

/* That of the marked line, counted from 1; or 0 if it has none. */
static guint
find_rank (const CsSourcePane *self)
{
  const guint32 line = cs_source_view_get_line (self->source_view);

  for (guint i = 0; i < count_ranks (self); i++)
    if (g_array_index (get_costs (self, 0)->ranking, guint32, i) == line)
      return i + 1;
  return 0;
}

/* It goes on around either end, and past the lines that a changed file no longer has. */
static void
step_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsSourcePane *self = CS_SOURCE_PANE (widget);
  const guint n_ranks = count_ranks (self);
  const gboolean is_next = g_str_equal (action, "source.next");
  const guint rank = find_rank (self);
  guint index = rank > 0 ? rank - 1 : is_next ? n_ranks - 1 : 0;

  for (guint i = 0; i < n_ranks; i++)
    {
      g_autoptr (GArray) spans = NULL;
      guint32 line;

      index = (index + (is_next ? 1 : n_ranks - 1)) % n_ranks;
      line = g_array_index (get_costs (self, 0)->ranking, guint32, index);
      if (line > cs_source_view_count_lines (self->source_view))
        continue;

      spans = cs_line_costs_list_spans (get_costs (self, 0), line);
      cs_source_view_show_line (self->source_view, line, spans);
      return;
    }
}

/* In a comparison, the text may still be that of the run that was chosen before. */
static void
go_to_context (CsSourcePane *self, CsRow context)
{
  const CsFiltering *filtering = cs_view_get_filtering (self->shown->view);
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);
  CsJump jump = { CS_VIEW_TOP_DOWN, filtering != NULL ? filtering->old_rows[context] : context };

  if (comparison != NULL)
    jump.context = cs_comparison_find_context (
      comparison, cs_experiment_get_tree (cs_view_get_unfiltered (self->shown->view)),
      jump.context);
  if (jump.context != CS_NO_ROW)
    cs_cursor_jump (self->state->cursor, &jump);
}

/* The menu may have outlasted the costs that it was made from. */
static void
go_to_cb (GtkWidget *widget, const char *action, GVariant *context)
{
  CsSourcePane *self = CS_SOURCE_PANE (widget);

  if (get_costs (self, 0) != NULL
      && g_variant_get_uint32 (context) < get_costs (self, 0)->tree->n_rows)
    go_to_context (self, g_variant_get_uint32 (context));
}

/* The nearest row above @row that is another procedure. Those passed on the way count in @n_calls.
 */
static CsRow
skip_recursion (const CsTree *tree, CsRow row, guint *n_calls)
{
  CsRow caller = cs_tree_find_caller (tree, row);

  for (*n_calls = 1; caller != CS_ROOT_ROW && cs_kind_is_frame (tree->kind[row])
                     && tree->procedure[caller] == tree->procedure[row];
       ++*n_calls)
    caller = cs_tree_find_caller (tree, caller);
  return caller;
}

/* "12.5%  solver.c: 45 ← refine ×3 ← solve ← main" */
static void
append_part (GMenu *menu, const CsLineCosts *costs, const CsLinePart *part)
{
  g_autofree char *share = cs_format_share (part->cost / costs->total);
  g_autoptr (GString) label = g_string_new (share);
  CsRow row = part->context;

  for (guint i = 0; i <= N_NAMED_CALLERS && row != CS_ROOT_ROW; i++)
    {
      const CsScope scope = cs_tree_get_scope (costs->tree, row);
      g_autofree char *name = cs_scope_dup_short_name (&scope);
      g_autofree char *fitted = cs_text_dup_fitted (name, MAX_NAME_WIDTH);
      guint n_calls;

      g_string_append_printf (label, "%s%s", i == 0 ? "\u2003" : " ← ", fitted);
      row = skip_recursion (costs->tree, row, &n_calls);
      if (n_calls > 1)
        g_string_append_printf (label, " ×%u", n_calls);
    }

  cs_menu_append_text (menu, label->str, "source.go-to", g_variant_new_uint32 (part->context));
}

static void
show_rows (CsSourcePane *self, const CsLineCosts *costs)
{
  const CsLineCost line = cs_line_costs_get (costs, cs_source_view_get_line (self->source_view));
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < line.n_parts; i++)
    append_part (menu, costs, &line.parts[i]);
  if (line.n_parts > 1)
    cs_source_view_show_menu (self->source_view, G_MENU_MODEL (menu));
  else if (line.n_parts == 1)
    go_to_context (self, line.parts[0].context);
}

static void
show_rows_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  show_rows (CS_SOURCE_PANE (widget), get_costs (CS_SOURCE_PANE (widget), 0));
}

static void
cost_clicked_cb (CsSourcePane *self, guint32 line, const CsCostGutter *gutter)
{
  cs_source_view_mark_line (self->source_view, line);
  if (self->state != NULL)
    show_rows (self, get_costs (self, gutter != cs_source_view_get_costs (self->source_view, 0)));
}

static void
open_editor (CsSourcePane *self, const char *path)
{
  g_autofree char *command = g_settings_get_string (self->settings, "editor-command");
  g_autoptr (GError) error = NULL;
  g_autofree char *reason = NULL;
  g_autofree char *body = NULL;

  if (cs_editor_open (command, path, cs_source_view_get_line (self->source_view), &error))
    return;

  reason = cs_error_dup_sentence (error);
  body = g_strjoin (g_str_has_suffix (reason, ".") ? " " : ". ", reason,
                    _ ("Set the editor’s command in Preferences."), NULL);
  cs_alert_show (GTK_WIDGET (self), _ ("Cannot Start the Editor"), body, _ ("_Close"), NULL);
}

static void
edit_copy_cb (CsSourcePane *self)
{
  open_editor (self, self->copy_to_edit);
}

static void
editable_found_cb (gpointer owner, gpointer result, const GError *error)
{
  CsSourcePane *self = owner;
  g_autoptr (CsSourceText) source = result;

  if (source == NULL || source->path == NULL)
    cs_alert_show (GTK_WIDGET (self), _ ("Cannot Start the Editor"),
                   _ ("The file is not on this computer. If you have a copy, use Choose Source "
                      "Folder in the source’s menu."),
                   _ ("_Close"), NULL);
  else if (source->origin != CS_SOURCE_COPY)
    open_editor (self, source->path);
  else
    {
      g_free (self->copy_to_edit);
      self->copy_to_edit = g_steal_pointer (&source->path);
      cs_follow (
        cs_alert_confirm (
          GTK_WIDGET (self), _ ("Open the Profile’s Copy?"),
          _ ("The original was not found. Changes to the copy do not reach your program, and "
             "put costs beside the wrong lines. To edit the original, use Choose Source "
             "Folder in the source’s menu."),
          _ ("_Cancel"), _ ("_Open the Copy")),
        "response::confirm", edit_copy_cb, self);
    }
}

static void
edit_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsSourcePane *self = CS_SOURCE_PANE (widget);
  g_auto (GStrv) folders = g_settings_get_strv (self->settings, "source-folders");

  cs_job_start (self->editor_job,
                cs_source_request_new (cs_view_get_experiment (self->shown->view),
                                       self->shown->file, (const char *const *) folders));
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
choose_folder_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_file_dialog_show (widget, CS_CHOOSE_FOLDER, _ ("Choose Source Folder"), add_source_folder);
}

static void
menu_requested_cb (CsSourcePane *self)
{
  cs_source_view_show_menu (self->source_view, self->menu);
}

void
cs_source_pane_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "source.next", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "source.previous", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "source.show-rows", NULL, show_rows_cb);
  gtk_widget_class_install_action (widget_class, "source.go-to", "u", go_to_cb);
  gtk_widget_class_install_action (widget_class, "source.edit", NULL, edit_cb);
  gtk_widget_class_install_action (widget_class, "source.choose-folder", NULL, choose_folder_cb);
}

void
cs_source_pane_connect_actions (CsSourcePane *self)
{
  static const CsJobFuncs finding = { cs_source_request_find_editable, editable_found_cb,
                                      cs_source_request_free,
                                      (GDestroyNotify) cs_source_text_free };

  self->editor_job = cs_job_new (&finding, self);
  for (guint i = 0; i < CS_N_COST_COLUMNS; i++)
    cs_follow (cs_source_view_get_costs (self->source_view, i), "clicked", cost_clicked_cb, self);
  cs_follow (self->source_view, "menu-requested", menu_requested_cb, self);
  cs_follow (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->source_view)),
             "notify::cursor-position", cs_source_pane_update_actions, self);
  cs_source_pane_update_actions (self);
}

void
cs_source_pane_update_actions (CsSourcePane *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const CsLineCosts *costs = get_costs (self, 0);
  const guint n_ranks = count_ranks (self);
  const guint rank = find_rank (self);
  g_autofree char *position =
    rank > 0 ? g_strdup_printf ("%u/%u", rank, n_ranks) : g_strdup_printf ("–/%u", n_ranks);

  gtk_label_set_text (self->rank_label, n_ranks > 0 ? position : "");
  gtk_widget_action_set_enabled (widget, "source.next", n_ranks > 0);
  gtk_widget_action_set_enabled (widget, "source.previous", n_ranks > 0);
  gtk_widget_action_set_enabled (widget, "source.edit", self->shown != NULL);
  gtk_widget_action_set_enabled (widget, "source.go-to", self->state != NULL);
  gtk_widget_action_set_enabled (
    widget, "source.show-rows",
    self->state != NULL && costs != NULL
      && cs_line_costs_get (costs, cs_source_view_get_line (self->source_view)).n_parts > 0);
}
