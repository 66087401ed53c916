#include "app/shell/cs-window.h"
#include "app/threads/cs-thread-pane.h"
#include "app/widgets/cs-chart-view.h"
#include "support/cs-sketch-v4.h"
#include "window/driver.h"

static GtkWidget *
compare (const Fixture *fixture, const char *ref_path, const char *dev_path)
{
  g_autoptr (GFile) ref = g_file_new_for_path (ref_path);
  g_autoptr (GFile) dev = g_file_new_for_path (dev_path);

  cs_window_compare (CS_WINDOW (fixture->window), ref, dev);
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_CHART_VIEW) != NULL);
  wait_for_frame (fixture->window);
  return find_widget (fixture->window, CS_TYPE_THREAD_PANE);
}

static gboolean
describes (GtkWidget *pane, const char *pattern)
{
  CsChart *chart = cs_thread_pane_get_chart (CS_THREAD_PANE (pane));
  g_autofree char *text = chart != NULL ? cs_chart_dup_description (chart) : g_strdup ("");

  return g_pattern_match_simple (pattern, text);
}

static void
test_both_runs (Fixture *fixture, gconstpointer data)
{
  g_autofree char *ref = cs_sketch_write ("thread rank=0 thread=0\n"
                                          "thread rank=1 thread=0\n"
                                          "1 entry main\n"
                                          "  2 function solve = 2 8\n",
                                          CS_SKETCH_PLAIN);
  g_autofree char *dev = cs_sketch_write ("thread rank=0 thread=0\n"
                                          "thread rank=0 thread=1\n"
                                          "thread rank=1 thread=0\n"
                                          "1 entry main\n"
                                          "  2 function solve = 2 2 5\n",
                                          CS_SKETCH_PLAIN);
  GtkWidget *pane = compare (fixture, ref, dev);
  CsChartView *view = find_widget (pane, CS_TYPE_CHART_VIEW);

  g_assert_true (describes (pane, "*: mean 5.00 s, max 8.00 s, 2 threads; "
                                  "*: mean 3.00 s, max 5.00 s, 3 threads"));
  g_assert_true (shows_text (pane, "By Rank"));

  gtk_widget_activate_action (GTK_WIDGET (view), "chart.step", "i", 1);
  g_assert_true (g_pattern_match_simple ("*: 1 thread from 2 to 3 s\n*: 2 threads from 2 to 3 s",
                                         cs_chart_view_get_hit (view)->text));

  gtk_widget_activate_action (pane, "threads.grouping", "s", "rank");
  WAIT_UNTIL (describes (pane, "*2 ranks; *: mean 4.50 s, max 5.00 s, 2 ranks"));
}

static void
test_one_run (Fixture *fixture, gconstpointer data)
{
  g_autofree char *ref = cs_sketch_write ("1 entry main\n  2 function old = 1\n", CS_SKETCH_PLAIN);
  g_autofree char *dev = cs_sketch_write ("1 entry main\n  2 function new = 9\n", CS_SKETCH_PLAIN);

  g_assert_true (describes (compare (fixture, ref, dev),
                            "*: does not have this row; *: mean 9.00 s, max 9.00 s, 1 thread"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/thread-pane/compared/both-runs", test_both_runs);
  add_window_test ("/thread-pane/compared/one-run", test_one_run);
  return g_test_run ();
}
