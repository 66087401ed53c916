#include <adwaita.h>

#include "app/tree/cs-tree-view.h"
#include "tree-driver.h"

static guint
count_shown (const Fixture *fixture, GType type)
{
  g_autoptr (GPtrArray) widgets = list_widgets (fixture->window, type);

  return widgets->len;
}

static GtkWidget *
get_tree (const Fixture *fixture, guint half)
{
  g_autoptr (GPtrArray) trees = list_widgets (fixture->window, CS_TYPE_TREE_VIEW);

  g_assert_cmpuint (half, <, trees->len);
  return trees->pdata[half];
}

static const char *
get_title (const Fixture *fixture)
{
  return gtk_window_get_title (GTK_WINDOW (fixture->window));
}

static void
toggle_split (const Fixture *fixture, guint n_halves)
{
  gtk_widget_activate_action (fixture->window, "win.split", NULL);
  WAIT_UNTIL (count_shown (fixture, CS_TYPE_TREE_VIEW) == n_halves);
  wait_for_frame (fixture->window);
}

static void
open_two (const Fixture *fixture)
{
  g_autofree char *other = g_test_build_filename (G_TEST_DIST, "profiles", "heat-stats", NULL);

  open_example (fixture);
  open_and_wait (fixture, other);
}

static void
test_only_tab (Fixture *fixture, gconstpointer data)
{
  GtkWidget *first = open_example (fixture);
  const int height = gtk_widget_get_height (fixture->window);
  GtkWidget *second;

  toggle_split (fixture, 2);
  second = get_tree (fixture, 1);
  g_assert_true (get_tree (fixture, 0) == first);
  g_assert_cmpint (gtk_widget_get_height (fixture->window), ==, height);

  /* The window's actions reach the new half alone. */
  gtk_widget_activate_action (fixture->window, "profile.view", "s", "bottom-up");
  wait_for_view (second);
  g_assert_true (shows_text (first, "main"));
  g_assert_cmpuint (count_rows (first), !=, count_rows (second));

  /* Joined, the profile has one tab again: the one in use. */
  toggle_split (fixture, 1);
  g_assert_true (get_tree (fixture, 0) == second);
  g_assert_cmpint (adw_tab_view_get_n_pages (find_widget (fixture->window, ADW_TYPE_TAB_VIEW)), ==,
                   1);
}

static void
test_two_tabs (Fixture *fixture, gconstpointer data)
{
  open_two (fixture);
  toggle_split (fixture, 2);
  g_assert_cmpstr (get_title (fixture), ==, "heat-stats");

  gtk_widget_activate_action (fixture->window, "win.switch-halves", NULL);
  g_assert_cmpstr (get_title (fixture), ==, "heat-16x4");
  gtk_widget_grab_focus (get_tree (fixture, 1));
  g_assert_cmpstr (get_title (fixture), ==, "heat-stats");

  toggle_split (fixture, 1);
  g_assert_cmpstr (get_title (fixture), ==, "heat-stats");
  g_assert_cmpint (adw_tab_view_get_n_pages (find_widget (fixture->window, ADW_TYPE_TAB_VIEW)), ==,
                   2);
}

static void
test_closing_a_half (Fixture *fixture, gconstpointer data)
{
  open_two (fixture);
  toggle_split (fixture, 2);
  gtk_widget_activate_action (fixture->window, "win.switch-halves", NULL);

  gtk_widget_activate_action (fixture->window, "win.close-tab", NULL);
  wait_for_frame (fixture->window);
  g_assert_cmpuint (count_shown (fixture, ADW_TYPE_TAB_VIEW), ==, 1);
  g_assert_cmpstr (get_title (fixture), ==, "heat-stats");

  gtk_widget_activate_action (fixture->window, "win.close-tab", NULL);
  g_assert_true (shows_text (fixture->window, "Open a Profile"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/split/only-tab", test_only_tab);
  add_window_test ("/split/two-tabs", test_two_tabs);
  add_window_test ("/split/closing-a-half", test_closing_a_half);
  return g_test_run ();
}
