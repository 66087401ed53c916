#include "../window/tree-driver.h"
#include "app/compare/cs-compare-bar.h"
#include "app/page/cs-page.h"
#include "app/series/cs-run-row.h"
#include "app/series/cs-series-page.h"
#include "app/threads/cs-thread-pane.h"
#include "app/tree/cs-tree-view.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static gpointer
wait_for_text (const Fixture *fixture, GType type, const char *text)
{
  WAIT_UNTIL (find_widget (fixture->window, type) != NULL
              && shows_text (find_widget (fixture->window, type), text));
  return find_widget (fixture->window, type);
}

static GtkWidget *
open_series (const Fixture *fixture)
{
  open_and_wait (fixture, cs_test_keep (cs_test_find_profile ("orbits-scaling")));
  return wait_for_text (fixture, CS_TYPE_SERIES_PAGE, "1.15 s at 16 ranks");
}

static GtkWidget *
show_tree (const Fixture *fixture)
{
  GtkWidget *tree;

  gtk_widget_activate_action (fixture->window, "profile.page", "s", "profile");
  WAIT_UNTIL ((tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW)) != NULL);
  wait_for_view (tree);
  return tree;
}

static char *
wait_for_chart (const Fixture *fixture, const char *label)
{
  CsThreadPane *pane = find_widget (fixture->window, CS_TYPE_THREAD_PANE);

  WAIT_UNTIL (cs_thread_pane_get_chart (pane) != NULL
              && g_str_has_prefix (
                cs_test_keep (cs_chart_dup_label (cs_thread_pane_get_chart (pane))), label));
  wait_for_frame (fixture->window);
  return cs_chart_dup_description (cs_thread_pane_get_chart (pane));
}

static void
test_loss_leads (Fixture *fixture, gconstpointer data)
{
  gtk_widget_activate_action (open_series (fixture), "series.scaling", "s", "strong");
  wait_for_text (fixture, CS_TYPE_SERIES_PAGE, "45.1% efficient");
  assert_row (show_tree (fixture), 0, "*tabulate_force*+48.8%*9.55 s*");
  cs_assert_contains (
    cs_test_keep (wait_for_chart (fixture, "Curves of CPU time for tabulate_force")),
    "fit: like p;");
}

static void
enter (GtkWidget *row, const char *id, const char *text)
{
  gtk_editable_set_text (find_by_id (row, id), text);
  g_signal_emit_by_name (find_by_id (row, id), "activate");
}

static void
test_choice_of_runs (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GPtrArray) rows = list_widgets (open_series (fixture), CS_TYPE_RUN_ROW);

  gtk_check_button_set_active (find_by_id (rows->pdata[4], "check"), FALSE);
  wait_for_text (fixture, CS_TYPE_SERIES_PAGE, "1.61 s at 8 ranks");
  enter (rows->pdata[3], "label_entry", "eight");
  enter (rows->pdata[0], "x_entry", "0.5");
  wait_for_text (fixture, CS_TYPE_SERIES_PAGE, "8.27 s at x = 0.5, and 1.61 s at x = 8");
  g_assert_true (shows_text (show_tree (fixture), "eight"));

  gtk_widget_activate_action (fixture->window, "profile.page", "s", "overview");
  g_signal_emit_by_name (
    find_by_id (wait_for_text (fixture, CS_TYPE_SERIES_PAGE, "Runs"), "pair_button"), "clicked");
  wait_for_text (fixture, CS_TYPE_COMPARE_BAR, "18.4 s in orbits.p16");
}

static void
test_versions (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autoptr (GPtrArray) rows = NULL;

  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/v%u", folder, i + 1);
      g_autofree char *run = cs_sketch_write (
        i == 0 ? "1 entry main\n  2 function solve a.c:1 = 6\n  3 function noise a.c:9 = 2\n"
               : "1 entry main\n  2 function solve a.c:1 = 1\n  3 function noise a.c:9 = 3\n",
        CS_SKETCH_PLAIN);

      g_assert_no_errno (symlink (run, path));
    }
  open_and_wait (fixture, folder);
  rows = list_widgets (wait_for_text (fixture, CS_TYPE_SERIES_PAGE, "6.00 s in all at 1 thread"),
                       CS_TYPE_RUN_ROW);
  WAIT_UNTIL (shows_text (fixture->window, "averaged as repeats"));

  enter (rows->pdata[1], "x_entry", "2");
  wait_for_text (fixture, CS_TYPE_SERIES_PAGE, "4.00 s at x = 2");
  show_tree (fixture);
  g_free (wait_for_chart (fixture, "Curves of CPU time for solve"));
}

static void
test_group_against_the_others (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  CsPageState *state = get_state (tree);
  g_autoptr (CsThreadSelection) slowest = NULL;
  CsGroups *groups;

  WAIT_UNTIL ((groups = cs_group_finder_ask (state->groups)) != NULL);
  slowest = cs_groups_select (groups, cs_groups_find (groups, &(CsThread){ .rank = 4 }));
  cs_view_loader_choose_threads (state->loader, slowest);
  act (tree, "profile.fold-recursion");
  gtk_widget_activate_action (tree, "win.compare-others", NULL);
  wait_for_text (fixture, CS_TYPE_COMPARE_BAR,
                 "CPU time per rank: 3.39 s in the others, 11.0 s in rank 4");

  show_tree (fixture);
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_FILTER_CHIPS) != NULL);
  g_assert_true (find_widget (fixture->window, CS_TYPE_TREE_VIEW) != tree);
}

static void
test_slowest_rank (Fixture *fixture, gconstpointer data)
{
  GtkWidget *bar;

  open_example (fixture);
  gtk_widget_activate_action (fixture->window, "win.compare", "s",
                              cs_test_keep (cs_test_find_profile ("heat-16x4-balanced")));
  bar = wait_for_text (fixture, CS_TYPE_COMPARE_BAR, "Slowest rank: 11.0 s");
  show_tree (fixture);
  gtk_widget_activate_action (find_widget (fixture->window, CS_TYPE_THREAD_PANE),
                              "threads.chart-kind", "s", "map");
  cs_assert_contains (cs_test_keep (wait_for_chart (fixture, "Map of")),
                      "; heat-16x4-balanced: mean");

  gtk_drop_down_set_selected (find_by_id (bar, "figure_choice"), 1);
  enter (bar, "ref_ranks", "0-2");
  wait_for_text (fixture, CS_TYPE_COMPARE_BAR, "Slowest rank: 2.04 s");

  gtk_widget_activate_action (fixture->window, "profile.page", "s", "overview");
  wait_for_text (fixture, CS_TYPE_OVERVIEW_PAGE, "torch_flux");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/series-window/loss-leads", test_loss_leads);
  add_window_test ("/series-window/choice-of-runs", test_choice_of_runs);
  add_window_test ("/series-window/group-against-the-others", test_group_against_the_others);
  add_window_test ("/series-window/slowest-rank", test_slowest_rank);
  add_window_test ("/series-window/versions", test_versions);
  return g_test_run ();
}
