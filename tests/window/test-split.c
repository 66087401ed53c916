#include <adwaita.h>

#include "analysis/cs-derived-metric.h"
#include "app/page/cs-profile-view.h"
#include "app/tree/cs-tree-view.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"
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

  /* Joining loses neither. */
  toggle_split (fixture, 1);
  g_assert_true (get_tree (fixture, 0) == second);
  g_assert_cmpint (adw_tab_view_get_n_pages (find_widget (fixture->window, ADW_TYPE_TAB_VIEW)), ==,
                   2);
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
  g_assert_false (adw_tab_view_select_next_page (find_widget (fixture->window, ADW_TYPE_TAB_VIEW)));
  g_assert_cmpint (adw_tab_view_get_n_pages (find_widget (fixture->window, ADW_TYPE_TAB_VIEW)), ==,
                   2);
}

static void
test_buttons_show_their_half (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GPtrArray) views = NULL;

  open_two (fixture);
  act (get_tree (fixture, 0), "profile.imbalance");
  toggle_split (fixture, 2);
  gtk_widget_activate_action (fixture->window, "win.switch-halves", NULL);
  act (get_tree (fixture, 0), "profile.view::bottom-up");

  views = list_widgets (fixture->window, CS_TYPE_PROFILE_VIEW);
  for (guint half = 0; half < 2; half++)
    {
      g_assert_cmpint (
        gtk_toggle_button_get_active (find_by_id (views->pdata[half], "imbalance_button")), ==,
        half == 1);
      g_assert_cmpint (
        gtk_toggle_button_get_active (find_by_id (views->pdata[half], "bottom_up_button")), ==,
        half == 0);
    }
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

static void
add_formula (GtkWidget *tree, const char *name)
{
  CsPageState *state = get_state (tree);
  g_autoptr (CsMetric) metric = cs_derive_metric (
    cs_view_loader_get_profile (state->loader), cs_column_set_get_formulas (state->columns),
    &(CsDerivation){ name, "2 * {cputime}", CS_DISPLAY_NUMBER }, NULL, NULL);

  show_formula (state, metric);
  wait_for_view (tree);
}

static void
test_formulas_are_shared (Fixture *fixture, gconstpointer data)
{
  GtkWidget *first = open_example (fixture);
  GtkWidget *second;

  toggle_split (fixture, 2);
  second = get_tree (fixture, 1);
  add_formula (first, "One");
  wait_for_view (second);
  g_assert_false (shows_text (second, "One"));
  add_formula (second, "Two");
  wait_for_view (first);
  cs_assert_text (cs_test_print_metrics (cs_column_set_get_formulas (get_state (first)->columns)),
                  "One\nTwo\n");
  g_assert_cmpstr (cs_metric_get_info (cs_cursor_get_metric (get_state (first)->cursor))->name, ==,
                   "One");

  cs_column_styles_set_title (cs_column_set_get_styles (get_state (first)->columns),
                              cs_column_set_get_columns (get_state (first)->columns)->pdata[1],
                              "Mine");
  cs_column_styles_set_width (cs_column_set_get_styles (get_state (second)->columns), NULL, 300);

  gtk_widget_activate_action (fixture->window, "win.close-tab", NULL);
  first = open_example (fixture);
  wait_for_view (first);
  cs_assert_text (cs_test_print_metrics (cs_column_set_get_formulas (get_state (first)->columns)),
                  "One\nTwo\n");
  g_assert_true (shows_text (first, "Mine"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/split/only-tab", test_only_tab);
  add_window_test ("/split/two-tabs", test_two_tabs);
  add_window_test ("/split/buttons-show-their-half", test_buttons_show_their_half);
  add_window_test ("/split/closing-a-half", test_closing_a_half);
  add_window_test ("/split/formulas-are-shared", test_formulas_are_shared);
  return g_test_run ();
}
