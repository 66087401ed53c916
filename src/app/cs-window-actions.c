#include "config.h"

#include "app/cs-window-private.h"

#include <glib/gi18n.h>

#include "app/cs-file-dialog.h"
#include "app/cs-recent.h"
#include "app/machine/cs-machine-window.h"
#include "app/record/cs-record-window.h"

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
  open_path (window, CS_EXAMPLE_PATH);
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

#if HAVE_MEASURE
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
  gtk_widget_class_install_action (widget_class, "win.clear-recent", NULL, clear_recent_cb);
  gtk_widget_class_install_action (widget_class, "win.close-tab", NULL, close_tab_cb);
  gtk_widget_class_install_action (widget_class, "win.switch-halves", NULL, switch_halves_cb);
  gtk_widget_class_install_action (widget_class, "win.hot-path", NULL, hot_path_cb);
  gtk_widget_class_install_action (widget_class, "win.choose-columns", NULL, choose_columns_cb);
  gtk_widget_class_install_action (widget_class, "win.move-focus", "i", move_focus_cb);
#if HAVE_MEASURE
  gtk_widget_class_install_action (widget_class, "win.show-machine", NULL, show_machine_cb);
  cs_record_window_install_actions (widget_class);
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
  const gboolean is_single =
    profile != NULL && cs_page_state_get_comparison (cs_profile_view_get_state (profile)) == NULL;

  gtk_widget_insert_action_group (window, "profile",
                                  profile != NULL ? cs_profile_view_get_actions (profile) : NULL);
  gtk_widget_set_visible (self->switcher, profile != NULL);
  gtk_widget_set_visible (self->overview_button, is_single);
  gtk_widget_set_visible (self->timeline_button, is_single);
  cs_window_update_compare_actions (self);
  update_split_actions (self);
  gtk_widget_action_set_enabled (window, "win.clear-recent",
                                 g_menu_model_get_n_items (G_MENU_MODEL (self->recent_menu)) > 0);
  gtk_widget_action_set_enabled (window, "win.close-tab", cs_window_get_page (self) != NULL);
  gtk_widget_action_set_enabled (window, "win.hot-path", has_metrics);
  gtk_widget_action_set_enabled (window, "win.choose-columns", has_metrics);
  gtk_widget_action_set_enabled (window, "win.move-focus", profile != NULL);
}
