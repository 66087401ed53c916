#include <glib/gi18n.h>

#include "app/cs-file-dialog.h"
#include "app/cs-profile-labels.h"
#include "app/cs-recent.h"
#include "app/cs-window-private.h"

/* A profile that a tab shows is not read again. */
static CsRun
describe_run (CsWindow *self, GFile *file)
{
  g_autoptr (GPtrArray) pages = cs_tab_area_list_pages (self->tabs);
  CsRun run = { .file = file };

  for (guint i = 0; i < pages->len && run.experiment == NULL; i++)
    if (cs_page_has_file (g_ptr_array_index (pages, i), file))
      run.experiment = cs_page_get_experiment (g_ptr_array_index (pages, i));
  return run;
}

void
cs_window_compare (CsWindow *self, GFile *ref, GFile *dev)
{
  const CsComparedRuns wanted = { .sides = { describe_run (self, ref), describe_run (self, dev) } };

  cs_tab_area_add (self->tabs, CS_PAGE (cs_page_new_comparison (&wanted)));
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

  cs_file_dialog_show_in (window, folder, target, title, compare_with);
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
offer_comparison_cb (GtkWidget *window, const char *action, GVariant *parameter)
{
  gtk_menu_button_popup (CS_WINDOW (window)->compare_button);
}

void
cs_window_install_compare_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.compare", "s", compare_cb);
  gtk_widget_class_install_action (widget_class, "win.compare-file", NULL, compare_file_cb);
  gtk_widget_class_install_action (widget_class, "win.compare-folder", NULL, compare_folder_cb);
  gtk_widget_class_install_action (widget_class, "win.offer-comparison", NULL, offer_comparison_cb);
}

static void
offer (CsWindow *self, GHashTable *offered, GFile *file)
{
  if (file != NULL && g_hash_table_add (offered, g_object_ref (file)))
    cs_profile_menu_append (self->compare_menu, file, "win.compare");
}

void
cs_window_update_compare_actions (CsWindow *self)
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
