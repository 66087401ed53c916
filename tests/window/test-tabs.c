#include "config.h"

#include <glib/gstdio.h>

#include "app/page/cs-page.h"
#include "app/tree/cs-tree-view.h"
#include "driver.h"

static int
count_tabs (const Fixture *fixture)
{
  AdwTabView *tabs = find_widget (fixture->window, ADW_TYPE_TAB_VIEW);

  return tabs != NULL ? adw_tab_view_get_n_pages (tabs) : 0;
}

static const char *
get_title (const Fixture *fixture)
{
  return gtk_window_get_title (GTK_WINDOW (fixture->window));
}

static void
test_one_tab_per_profile (Fixture *fixture, gconstpointer data)
{
  static const char *const names[] = { NULL, "meta.db", "profile.db" };
  g_autofree char *example = dup_example_path (NULL);
  g_autofree char *other = g_test_build_filename (G_TEST_DIST, "profiles", "heat-stats", NULL);

  open_and_wait (fixture, example);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *again = dup_example_path (names[i]);

      open_and_wait (fixture, other);
      g_assert_cmpstr (get_title (fixture), ==, "heat-stats");
      open_and_wait (fixture, again);
      g_assert_cmpstr (get_title (fixture), ==, "heat-16x4");
      g_assert_cmpint (count_tabs (fixture), ==, 2);
    }
  g_assert_true (shows_text (fixture->window, "16 ranks"));
}

static void
test_reopen_reads_afresh (Fixture *fixture, gconstpointer data)
{
  g_autofree char *example = dup_example_path (NULL);
  g_autofree char *other =
    g_test_build_filename (G_TEST_DIST, "profiles", "heat-16x4-faults", NULL);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "latest", NULL);
  g_autoptr (GFile) link = g_file_new_for_path (path);

  g_assert_true (g_file_make_symbolic_link (link, other, NULL, NULL));
  open_and_wait (fixture, path);
  g_assert_false (shows_text (fixture->window, "61.8 s"));

  g_assert_no_errno (g_remove (path));
  g_assert_true (g_file_make_symbolic_link (link, example, NULL, NULL));
  open_and_wait (fixture, path);
  g_assert_true (shows_text (fixture->window, "61.8 s"));
  g_assert_cmpint (count_tabs (fixture), ==, 1);

  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (g_remove (folder));
}

static void
test_recent (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *example = dup_example_path (NULL);
  g_auto (GStrv) recent = NULL;

  gtk_widget_activate_action (fixture->window, "win.clear-recent", NULL);
  open_and_wait (fixture, example);
  gtk_widget_activate_action (fixture->window, "win.close-tab", NULL);
  g_assert_cmpint (count_tabs (fixture), ==, 0);

  recent = g_settings_get_strv (settings, "recent-profiles");
  g_assert_cmpuint (g_strv_length (recent), ==, 1);
  gtk_widget_activate_action (fixture->window, "win.open", "s", recent[0]);
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_TREE_VIEW) != NULL);
  g_assert_cmpstr (get_title (fixture), ==, "heat-16x4");
}

static void
test_unreadable (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "<b>notes & café.txt", NULL);

  g_assert_true (g_file_set_contents (path, "This is no profile.\n", -1, NULL));
  open_and_wait (fixture, path);
  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (g_remove (folder));

  g_assert_true (shows_text (fixture->window, "Could Not Open the Profile"));
  g_assert_true (shows_text (find_widget (fixture->window, CS_TYPE_PAGE), "<b>notes & café.txt"));
  g_assert_null (find_widget (fixture->window, CS_TYPE_TREE_VIEW));

  /* Asking again reads it again. */
  open_and_wait (fixture, path);
  g_assert_cmpint (count_tabs (fixture), ==, 1);
  g_assert_true (shows_text (fixture->window, "still there"));
}

static void
close_and_wait_for_release (const Fixture *fixture, GType type)
{
  gpointer widget = find_widget (fixture->window, type);

  g_assert_nonnull (widget);
  g_object_add_weak_pointer (widget, &widget);
  gtk_widget_activate_action (fixture->window, "win.close-tab", NULL);
  g_assert_cmpint (count_tabs (fixture), ==, 0);
  WAIT_UNTIL (widget == NULL);
}

static void
test_close_while_loading (Fixture *fixture, gconstpointer data)
{
  g_autofree char *example = dup_example_path (NULL);

  for (int i = 0; i < 5; i++)
    {
      start_opening (fixture, example);
      g_assert_true (cs_page_is_loading (find_widget (fixture->window, CS_TYPE_PAGE)));
      close_and_wait_for_release (fixture, CS_TYPE_PAGE);
    }

  /* Meanwhile the abandoned loads come to their end. */
  open_and_wait (fixture, example);
  g_assert_cmpint (count_tabs (fixture), ==, 1);
  close_and_wait_for_release (fixture, CS_TYPE_TREE_VIEW);
  g_assert_true (shows_text (fixture->window, "Open a Profile"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/tabs/one-per-profile", test_one_tab_per_profile);
  add_window_test ("/tabs/reopen-reads-afresh", test_reopen_reads_afresh);
  add_window_test ("/tabs/recent", test_recent);
  add_window_test ("/tabs/unreadable", test_unreadable);
  add_window_test ("/tabs/close-while-loading", test_close_while_loading);
  return g_test_run ();
}
