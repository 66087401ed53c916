#include "config.h"

#include "app/shell/cs-window-private.h"

#include <glib/gi18n.h>

#include "app/machine/cs-machine-window.h"
#include "app/record/cs-record-window.h"
#include "app/remote/cs-remote-window.h"
#include "app/shell/cs-recent.h"
#include "app/state/cs-examples.h"
#include "app/state/cs-file-source.h"
#include "app/state/cs-series-source.h"
#include "app/widgets/cs-file-dialog.h"
#include "report/cs-profile-names.h"

static CsProfileView *
get_profile_view (GtkWidget *window)
{
  CsPage *page = cs_window_get_page (CS_WINDOW (window));

  return page != NULL ? cs_page_get_profile_view (page) : NULL;
}

static void
open_path (GtkWidget *window, const char *path)
{
  g_autoptr (GFile) file = g_file_parse_name (path);

  cs_window_open (CS_WINDOW (window), file);
}

static void
open_cb (GtkWidget *window, const char *action, GVariant *path)
{
  open_path (window, g_variant_get_string (path, NULL));
}

static void
open_timeline_cb (GtkWidget *window, const char *action, GVariant *path)
{
  open_cb (window, action, path);
  cs_page_start_on_timeline (cs_window_get_page (CS_WINDOW (window)));
}

static void
open_example_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  g_autofree char *path = cs_example_dup_path ();

  if (path != NULL)
    open_path (window, path);
}

static void
open_chosen (GtkWidget *window, GFile *file)
{
  cs_window_open (CS_WINDOW (window), file);
}

static void
open_file_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_file_dialog_show (window, CS_CHOOSE_FILE, _ ("Open a Profile"), open_chosen);
}

static void
open_folder_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_file_dialog_show (window, CS_CHOOSE_FOLDER, _ ("Open a Profile’s Folder"), open_chosen);
}

static void
open_remote_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_remote_window_present (GTK_WINDOW (window), NULL, open_chosen);
}

static void
clear_recent_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_recent_clear (CS_WINDOW (window)->settings);
}

static void
close_tab_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_tab_area_close_page (CS_WINDOW (window)->tabs);
}

static void
split_cb (GSimpleAction *action, GVariant *is_split, gpointer window)
{
  cs_tab_area_set_split (CS_WINDOW (window)->tabs, g_variant_get_boolean (is_split));
}

static void
switch_halves_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_tab_area_switch_halves (CS_WINDOW (window)->tabs);
}

static void
hot_path_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_profile_view_follow_hot_path (get_profile_view (window));
}

static void
choose_columns_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_profile_view_choose_columns (get_profile_view (window));
}

static void
move_focus_cb (GtkWidget *window, const char *action, GVariant *distance)
{
  cs_profile_view_move_focus (get_profile_view (window), g_variant_get_int32 (distance));
}

/* A profile that a tab shows is not read again. */
static CsRun
describe_run (CsWindow *self, GFile *file)
{
  g_autoptr (GPtrArray) pages = cs_tab_area_list_pages (self->tabs);
  CsRun run = { .file = file };

  for (guint i = 0; i < pages->len && run.experiment == NULL; i++)
    if (cs_view_source_has_file (cs_page_get_source (pages->pdata[i]), file))
      run.experiment = cs_view_source_get_experiment (cs_page_get_source (pages->pdata[i]));
  return run;
}

static void
compare_with_scaling (CsWindow *self, GFile *ref, GFile *dev, CsScaling scaling)
{
  const CsComparedRuns requested = { { describe_run (self, ref), describe_run (self, dev) },
                                     scaling };
  g_autoptr (CsViewSource) source = cs_comparison_source_new (&requested);

  cs_tab_area_add (self->tabs, cs_page_new (source));
}

void
cs_window_compare (CsWindow *self, GFile *ref, GFile *dev)
{
  compare_with_scaling (self, ref, dev, CS_SCALING_NONE);
}

/* That of the selected tab, if it shows a single profile. */
static GFile *
get_ref (CsWindow *self)
{
  const CsPage *page = cs_window_get_page (self);

  return page != NULL ? cs_page_get_main_file (page) : NULL;
}

static void
compare_with (GtkWidget *window, GFile *dev)
{
  GFile *ref = get_ref (CS_WINDOW (window));

  if (ref != NULL)
    cs_window_compare (CS_WINDOW (window), ref, dev);
}

static void
compare_cb (GtkWidget *window, const char *action, GVariant *path)
{
  g_autoptr (GFile) dev = g_file_parse_name (g_variant_get_string (path, NULL));

  compare_with (window, dev);
}

/* Runs of one program tend to lie side by side. */
static void
ask_for_dev (GtkWidget *window, CsChooseTarget target, const char *title)
{
  GFile *ref = get_ref (CS_WINDOW (window));
  g_autoptr (GFile) folder = ref != NULL ? cs_profile_dup_folder (ref) : NULL;

  cs_file_dialog_show_in (window,
                          folder != NULL && g_file_peek_path (folder) != NULL ? folder : NULL,
                          target, title, compare_with);
}

static void
compare_file_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  ask_for_dev (window, CS_CHOOSE_FILE, _ ("Compare With a Profile"));
}

static void
compare_folder_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  ask_for_dev (window, CS_CHOOSE_FOLDER, _ ("Compare With a Profile’s Folder"));
}

static void
compare_remote_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  GFile *ref = get_ref (CS_WINDOW (window));
  g_autoptr (GFile) folder = ref != NULL ? cs_profile_dup_folder (ref) : NULL;

  cs_remote_window_present (GTK_WINDOW (window), folder, compare_with);
}

static void
compare_parts_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  GFile *file = get_ref (CS_WINDOW (window));
  const CsProfileView *profile = get_profile_view (window);
  const CsPageState *state =
    file != NULL && profile != NULL ? cs_profile_view_get_state (profile) : NULL;
  const CsView *view = state != NULL ? cs_cursor_get_view (state->cursor) : NULL;
  const CsView *kept = state != NULL ? cs_view_loader_get_kept_view (state->loader) : NULL;
  g_autoptr (CsViewSource) source = NULL;
  CsPage *page;

  if (view == NULL)
    return;

  if (g_str_equal (action, "win.compare-times"))
    source = kept != NULL && cs_view_get_query (view)->has_range
               ? cs_comparison_source_new_of_times (file, kept, view)
               : NULL;
  else if (cs_view_get_query (view)->selection != NULL)
    source = cs_comparison_source_new_of_others (file, view, cs_cursor_get_metric (state->cursor));

  if (source == NULL)
    {
      gtk_widget_error_bell (window);
      return;
    }

  page = cs_page_new (source);
  cs_page_start_with_filters (page, cs_view_get_query (view)->filters);
  cs_tab_area_add (CS_WINDOW (window)->tabs, page);
}

static void
compare_pair_cb (GtkWidget *window, const char *action, GVariant *paths)
{
  const char *names[CS_N_SIDES];
  guint32 scaling;
  g_autoptr (GFile) ref = NULL;
  g_autoptr (GFile) dev = NULL;

  g_variant_get (paths, "(&s&su)", &names[CS_SIDE_REF], &names[CS_SIDE_DEV], &scaling);
  ref = g_file_parse_name (names[CS_SIDE_REF]);
  dev = g_file_parse_name (names[CS_SIDE_DEV]);
  compare_with_scaling (CS_WINDOW (window), ref, dev, MIN (scaling, CS_SCALING_WEAK));
}

void
cs_window_study (CsWindow *self, GFile *const *files, guint n_files)
{
  g_autoptr (CsViewSource) source = cs_series_source_new_for_files (files, n_files);

  cs_tab_area_add (self->tabs, cs_page_new (source));
}

static void
study_folder (GtkWidget *window, GFile *folder)
{
  cs_window_study (CS_WINDOW (window), &folder, 1);
}

static void
open_series_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_file_dialog_show (window, CS_CHOOSE_FOLDER, _ ("Open a Folder of Runs"), study_folder);
}

static void
offer_comparison_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  gtk_menu_button_popup (CS_WINDOW (window)->compare_button);
}

static void
offer (CsWindow *self, GHashTable *offered, GFile *file)
{
  if (file != NULL && g_hash_table_add (offered, g_object_ref (file)))
    cs_profile_menu_append (self->compare_menu, file, "win.compare");
}

static void
update_compare_actions (CsWindow *self)
{
  GFile *ref = get_ref (self);
  g_autoptr (GPtrArray) pages = cs_tab_area_list_pages (self->tabs);
  g_autoptr (GPtrArray) recent = cs_recent_list (self->settings);
  g_autoptr (GHashTable) offered =
    g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);

  gtk_widget_set_visible (GTK_WIDGET (self->compare_button), ref != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.offer-comparison", ref != NULL);
  if (ref == NULL)
    return;

  g_menu_remove_all (self->compare_menu);
  g_hash_table_add (offered, g_object_ref (ref));
  for (guint i = 0; i < pages->len; i++)
    offer (self, offered, cs_page_get_main_file (g_ptr_array_index (pages, i)));
  for (guint i = 0; i < recent->len; i++)
    offer (self, offered, g_ptr_array_index (recent, i));
}

#if HAVE_MEASURE
static void
record_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  CsRecordWindow *dialog = cs_record_window_find (GTK_WINDOW (window));

  if (dialog == NULL)
    {
      dialog = cs_record_window_new (GTK_WINDOW (window));
      cs_follow (dialog, "recorded", cs_window_open, window);
    }
  if (g_str_equal (action, "win.record-trace"))
    cs_record_window_choose_trace (dialog);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
show_machine_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  cs_machine_window_present (GTK_WINDOW (window));
}
#endif

void
cs_window_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.open", "s", open_cb);
  gtk_widget_class_install_action (widget_class, "win.open-example", NULL, open_example_cb);
  gtk_widget_class_install_action (widget_class, "win.open-timeline", "s", open_timeline_cb);
  gtk_widget_class_install_action (widget_class, "win.open-file", NULL, open_file_cb);
  gtk_widget_class_install_action (widget_class, "win.open-folder", NULL, open_folder_cb);
  gtk_widget_class_install_action (widget_class, "win.open-remote", NULL, open_remote_cb);
  gtk_widget_class_install_action (widget_class, "win.clear-recent", NULL, clear_recent_cb);
  gtk_widget_class_install_action (widget_class, "win.close-tab", NULL, close_tab_cb);
  gtk_widget_class_install_action (widget_class, "win.switch-halves", NULL, switch_halves_cb);
  gtk_widget_class_install_action (widget_class, "win.hot-path", NULL, hot_path_cb);
  gtk_widget_class_install_action (widget_class, "win.choose-columns", NULL, choose_columns_cb);
  gtk_widget_class_install_action (widget_class, "win.move-focus", "i", move_focus_cb);
  gtk_widget_class_install_action (widget_class, "win.compare", "s", compare_cb);
  gtk_widget_class_install_action (widget_class, "win.compare-file", NULL, compare_file_cb);
  gtk_widget_class_install_action (widget_class, "win.compare-folder", NULL, compare_folder_cb);
  gtk_widget_class_install_action (widget_class, "win.compare-remote", NULL, compare_remote_cb);
  gtk_widget_class_install_action (widget_class, "win.compare-others", NULL, compare_parts_cb);
  gtk_widget_class_install_action (widget_class, "win.compare-times", NULL, compare_parts_cb);
  gtk_widget_class_install_action (widget_class, "win.compare-pair", "(ssu)", compare_pair_cb);
  gtk_widget_class_install_action (widget_class, "win.open-series", NULL, open_series_cb);
  gtk_widget_class_install_action (widget_class, "win.offer-comparison", NULL, offer_comparison_cb);
#if HAVE_MEASURE
  gtk_widget_class_install_action (widget_class, "win.show-machine", NULL, show_machine_cb);
  gtk_widget_class_install_action (widget_class, "win.record", NULL, record_cb);
  gtk_widget_class_install_action (widget_class, "win.record-trace", NULL, record_cb);
#endif
}

void
cs_window_add_split_action (CsWindow *self)
{
  static const GActionEntry entry = { .name = "split", .state = "false", .change_state = split_cb };

  g_action_map_add_action_entries (G_ACTION_MAP (self), &entry, 1, self);
}

static void
update_split_actions (CsWindow *self)
{
  GSimpleAction *split =
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "split"));
  const gboolean is_split = cs_tab_area_is_split (self->tabs);

  g_simple_action_set_state (split, g_variant_new_boolean (is_split));
  g_simple_action_set_enabled (split, is_split || cs_tab_area_can_split (self->tabs));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.switch-halves", is_split);
}

void
cs_window_update_actions (CsWindow *self)
{
  GtkWidget *window = GTK_WIDGET (self);
  const CsProfileView *profile = get_profile_view (window);
  const gboolean has_metrics = profile != NULL && cs_profile_view_has_metrics (profile);
  CsViewSource *source = profile != NULL ? cs_page_get_source (cs_window_get_page (self)) : NULL;

  gtk_widget_insert_action_group (window, "profile",
                                  profile != NULL ? cs_profile_view_get_actions (profile) : NULL);
  gtk_widget_set_visible (self->switcher, profile != NULL);
  gtk_widget_set_visible (self->overview_button,
                          source != NULL && cs_view_source_has (source, CS_FEATURE_OVERVIEW));
  gtk_widget_set_visible (self->timeline_button,
                          source != NULL && cs_view_source_has (source, CS_FEATURE_TIMELINE));
  update_compare_actions (self);
  update_split_actions (self);
  gtk_widget_action_set_enabled (window, "win.clear-recent",
                                 g_menu_model_get_n_items (G_MENU_MODEL (self->recent_menu)) > 0);
  gtk_widget_action_set_enabled (window, "win.close-tab", cs_window_get_page (self) != NULL);
  gtk_widget_action_set_enabled (window, "win.hot-path", has_metrics);
  gtk_widget_action_set_enabled (window, "win.choose-columns", has_metrics);
  gtk_widget_action_set_enabled (window, "win.move-focus", profile != NULL);
}
