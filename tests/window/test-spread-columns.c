#include "analysis/cs-derived-metric.h"
#include "app/threads/cs-thread-pane.h"
#include "app/tree/cs-tree-view.h"
#include "app/tree/cs-value-cell.h"
#include "app/widgets/cs-notice.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-files.h"
#include "support/cs-test-xml.h"
#include "tree-driver.h"

/* By rank, even has 10 and 10, and uneven 1 and 9: light has 0 and 3 of that, weighty 1 and 6. */
static const char two_ranks[] = "thread rank=0 thread=0\n"
                                "thread rank=0 thread=1\n"
                                "thread rank=1 thread=0\n"
                                "thread rank=1 thread=1\n"
                                "1 entry main\n"
                                "  2 function even a.c:1 = 5 5 5 5\n"
                                "  3 function uneven a.c:9\n"
                                "    4 function light a.c:20 = 0 0 3 0\n"
                                "    5 function weighty a.c:30 = 1 0 4 2\n"
                                "  6 function tiny a.c:40 = 0.01\n";

static GtkWidget *
open_folder (const Fixture *fixture, const char *folder)
{
  open_and_wait (fixture, folder);
  return find_widget (fixture->window, CS_TYPE_TREE_VIEW);
}

static GtkWidget *
open_two_ranks (const Fixture *fixture)
{
  g_autofree char *folder = cs_sketch_write (two_ranks, CS_SKETCH_PLAIN);
  GtkWidget *tree = open_folder (fixture, folder);

  /* So that all the columns fit. */
  gtk_paned_set_position (GTK_PANED (gtk_widget_get_ancestor (tree, GTK_TYPE_PANED)), 850);
  wait_for_view (tree);
  return tree;
}

static GtkWidget *
open_without_threads (const Fixture *fixture)
{
  g_autofree char *folder = cs_test_write_xml (
    CS_TEST_XML_SUMS, "[2=4 3=4] <PF i='2' n={main} f={main.c} lm={/bin/app} l='1'>[2=4 3=4]</PF>");

  return open_folder (fixture, folder);
}

static gboolean
has_dim_cell (GtkWidget *row)
{
  g_autoptr (GPtrArray) cells = list_widgets (row, CS_TYPE_VALUE_CELL);
  gboolean is_dim = FALSE;

  for (guint i = 0; i < cells->len; i++)
    is_dim |= cs_value_cell_is_dim (g_ptr_array_index (cells, i));
  return is_dim;
}

static void
test_imbalance_ranks_by_lost_time (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_two_ranks (fixture);

  act (tree, "profile.imbalance");
  g_assert_true (shows_text (tree, "CPU time|Scope|Total|Imbalance by rank|Lost time|"));
  assert_row (tree, -2, "uneven*|10.0 s|*|1.80×|4.00 s|*");
  assert_row (tree, -1, "tiny*|2.00×|5.00 ms|*");
  assert_row (tree, 0, "even*|20.0 s|*|1.00×||*");
  g_assert_false (has_dim_cell (get_row (tree, -2)));
  g_assert_true (has_dim_cell (get_row (tree, -1)));

  /* Their figures are not known when they appear, which leaves them in order of name. */
  select_relative (tree, -2);
  act (tree, "tree.go-in");
  assert_row (tree, 1, "weighty*|1.71×|2.50 s|*");
  assert_row (tree, 2, "light*|2.00×|1.50 s|*");

  act (tree, "profile.imbalance");
  g_assert_true (shows_text (tree, "CPU time|Scope|Total|Self|"));
  assert_row (tree, -1, "even*");
}

static GtkWidget *
open_spread_page (const Fixture *fixture)
{
  GtkWidget *chooser;

  gtk_widget_activate_action (fixture->window, "win.choose-columns", NULL);
  WAIT_UNTIL ((chooser = find_widget (fixture->window, CS_TYPE_COLUMN_CHOOSER)) != NULL);
  gtk_stack_set_visible_child_name (find_widget (chooser, GTK_TYPE_STACK), "spread");
  return chooser;
}

static void
choose (GtkWidget *chooser, const char *label)
{
  g_autoptr (GPtrArray) widgets = list_widgets (chooser, GTK_TYPE_ACTIONABLE);

  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (widgets, i);
      g_autofree char *text = dup_texts (widget);

      if (!g_str_equal (text, label))
        continue;
      g_signal_emit_by_name (widget, GTK_IS_BUTTON (widget) ? "clicked" : "activate");
      return;
    }
  g_error ("The chooser has no “%s”", label);
}

static void
test_choose_figures_of_a_derived_column (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_two_ranks (fixture);
  CsPageState *state = get_state (tree);
  g_autoptr (CsMetric) twice =
    cs_derive_metric (cs_view_get_experiment (cs_cursor_get_view (state->cursor)), NULL,
                      &(CsDerivation){ "Twice", "2 * {CPUTIME}", CS_DISPLAY_SECONDS }, NULL, NULL);
  GtkWidget *chooser;

  show_formula (state, twice);
  wait_for_view (tree);
  chooser = open_spread_page (fixture);
  choose (chooser, "Worst");
  choose (chooser, "Max");
  wait_for_view (tree);
  g_assert_true (shows_text (tree, "Twice|CPU time|Scope|Value|Max by rank|Worst|"));
  assert_row (tree, 1, "uneven*|20.0 s|18.0 s|rank 1|10.0 s|*");

  choose (chooser, "Thread");
  wait_for_view (tree);
  assert_row (tree, 1, "uneven*|20.0 s|14.0 s|rank 1 thread 0|10.0 s|*");
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_native (chooser)));

  cs_column_set_remove_formula (state->columns, twice);
  wait_for_view (tree);
  g_assert_cmpuint (cs_column_set_get_columns (state->columns)->len, ==, 2);
}

static void
assert_imbalance (const Fixture *fixture, const char *title, const char *figure)
{
  GtkWidget *tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  GtkWidget *pane = find_widget (fixture->window, CS_TYPE_THREAD_PANE);
  g_autofree char *row = g_strdup_printf ("uneven*|%s|*", figure);

  wait_for_view (tree);
  g_assert_true (shows_text (tree, title));
  assert_row (tree, 0, row);
  WAIT_UNTIL (shows_text (find_by_id (pane, "imbalance_label"), figure));
}

static void
test_table_and_pane_agree (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_two_ranks (fixture);
  GtkWidget *pane = find_widget (fixture->window, CS_TYPE_THREAD_PANE);
  GtkWidget *chooser;
  CsGrouping grouping;

  act (tree, "profile.imbalance");
  select_relative (tree, -2);
  assert_imbalance (fixture, "|Imbalance by rank|", "1.80×");

  gtk_widget_activate_action (pane, "threads.grouping", "s", "thread");
  assert_imbalance (fixture, "|Imbalance by thread|", "2.80×");
  gtk_widget_activate_action (pane, "threads.coverage", "s", "active");
  assert_imbalance (fixture, "|Imbalance by thread|", "2.10×");

  chooser = open_spread_page (fixture);
  choose (chooser, "Rank");
  assert_imbalance (fixture, "|Imbalance by rank|", "1.80×");
  g_object_get (pane, "grouping", &grouping, NULL);
  g_assert_cmpint (grouping, ==, CS_GROUPING_RANK);
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_native (chooser)));
}

static void
test_table_follows_the_experiment_group (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder =
    cs_test_write_xml (CS_TEST_XML_SUMS CS_TEST_XML_METRIC_DB,
                       "[2=8 3=8] <PF i='2' n={uneven} f={a.c} lm={/bin/app}>[2=8 3=8]</PF>");
  GtkWidget *tree;

  cs_test_write_metric_db (folder, "1.app-000000-000-a8c00270-76-0.metric-db", "2 0, 2 2");
  cs_test_write_metric_db (folder, "1.app-000001-000-a8c00270-77-0.metric-db", "2 0, 2 2");
  cs_test_write_metric_db (folder, "2.app-000000-000-a8c00270-78-0.metric-db", "1 0, 1 1");
  cs_test_write_metric_db (folder, "2.app-000001-000-a8c00270-79-0.metric-db", "3 0, 3 3");
  tree = open_folder (fixture, folder);
  act (tree, "profile.imbalance");
  assert_imbalance (fixture, "|Imbalance by rank|", "1.00×");

  gtk_drop_down_set_selected (
    find_by_id (find_widget (fixture->window, CS_TYPE_THREAD_PANE), "group_chooser"), 2);
  assert_imbalance (fixture, "|Imbalance by rank|", "1.50×");
}

static void
test_zero_is_not_undefined (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_two_ranks (fixture);
  CsPageState *state = get_state (tree);
  g_autoptr (CsMetric) formula =
    cs_derive_metric (cs_view_get_experiment (cs_cursor_get_view (state->cursor)), NULL,
                      &(CsDerivation){ "F", "0 / {CPUTIME (E)}", CS_DISPLAY_SECONDS }, NULL, NULL);

  show_formula (state, formula);
  wait_for_view (tree);
  assert_row (tree, 0, "even*|0 s|20.0 s|*");
  assert_row (tree, 2, "uneven*||10.0 s|*");
}

static void
test_offers_a_metric_without_total (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "report.csv", NULL);
  GtkWidget *chooser;

  cs_test_write (folder, "report.csv",
                 "Function,CPU Time,Memory Bound(%),Loads,Module\nf,3,80,0,a\ng,1,0,0,a\n");
  open_folder (fixture, path);
  gtk_widget_activate_action (fixture->window, "win.choose-columns", NULL);
  WAIT_UNTIL ((chooser = find_widget (fixture->window, CS_TYPE_COLUMN_CHOOSER)) != NULL);
  WAIT_UNTIL (shows_text (chooser, "Memory Bound"));
  g_assert_false (shows_text (chooser, "Loads"));
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_native (chooser)));
}

static void
test_says_why_there_is_no_spread (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_without_threads (fixture);
  GtkWidget *chooser;

  act (tree, "profile.imbalance");
  g_assert_false (shows_text (tree, "Imbalance"));

  chooser = open_spread_page (fixture);
  g_assert_true (shows_text (chooser, "--metric-db"));
  g_assert_false (shows_text (chooser, "Figures"));
}

static void
test_a_failed_column_is_given_up (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_without_threads (fixture);
  CsPageState *state = get_state (tree);
  CsMetric *lost =
    cs_column_set_get_figure (state->columns, cs_cursor_get_metric (state->cursor), CS_FIGURE_LOST);

  cs_cursor_rank_by (state->cursor, lost);
  wait_for_view (tree);
  g_assert_true (shows_text (find_widget (fixture->window, CS_TYPE_NOTICE), "--metric-db"));
  g_assert_false (cs_column_set_is_requested (state->columns, lost));

  act (tree, "profile.view::bottom-up");
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (state->cursor)), ==, CS_VIEW_BOTTOM_UP);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/spread-columns/imbalance-ranks-by-lost-time",
                   test_imbalance_ranks_by_lost_time);
  add_window_test ("/spread-columns/figures-of-a-derived-column",
                   test_choose_figures_of_a_derived_column);
  add_window_test ("/spread-columns/table-and-pane-agree", test_table_and_pane_agree);
  add_window_test ("/spread-columns/experiment-group", test_table_follows_the_experiment_group);
  add_window_test ("/spread-columns/zero-is-not-undefined", test_zero_is_not_undefined);
  add_window_test ("/spread-columns/metric-without-total", test_offers_a_metric_without_total);
  add_window_test ("/spread-columns/says-why-there-is-none", test_says_why_there_is_no_spread);
  add_window_test ("/spread-columns/a-failed-one-is-given-up", test_a_failed_column_is_given_up);
  return g_test_run ();
}
