#include "../state/states.h"
#include "../window/driver.h"
#include "analysis/cs-derived-metric.h"
#include "app/page/cs-profile-view.h"
#include "app/source/cs-cost-chooser.h"
#include "app/source/cs-cost-gutter.h"
#include "app/threads/cs-thread-pane.h"
#include "app/tree/cs-name-cell.h"
#include "app/tree/cs-tree-view.h"
#include "app/widgets/cs-chart-view.h"
#include "report/cs-numbers.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

#define TIME "CPUTIME (sec): Sum"

/* A child in the template of the window's widget of that type. */
static gpointer
get_child (const Fixture *fixture, GType type, const char *id)
{
  return gtk_widget_get_template_child (find_widget (fixture->window, type), type, id);
}

static void
click (const Fixture *fixture, GType type, const char *label)
{
  g_autoptr (GPtrArray) buttons =
    list_widgets (find_widget (fixture->window, type), GTK_TYPE_BUTTON);

  for (guint i = 0; i < buttons->len; i++)
    if (shows_text (g_ptr_array_index (buttons, i), label))
      {
        g_signal_emit_by_name (g_ptr_array_index (buttons, i), "clicked");
        return;
      }
  g_error ("There is no button “%s”", label);
}

static void
wait_for_text (const Fixture *fixture, const char *part)
{
  WAIT_UNTIL (shows_text (fixture->window, part));
  wait_for_frame (fixture->window);
}

static void
type_into (const Fixture *fixture, GType type, const char *entry, const char *text)
{
  gtk_menu_button_popup (get_child (fixture, type, "button"));
  gtk_editable_set_text (get_child (fixture, type, entry), text);
}

static void
enter (const Fixture *fixture, GType type, const char *entry, const char *text)
{
  type_into (fixture, type, entry, text);
  g_signal_emit_by_name (get_child (fixture, type, entry), "activate");
}

static const char *
get_verdict (const Fixture *fixture)
{
  return gtk_label_get_text (get_child (fixture, CS_TYPE_THREAD_CHOOSER, "verdict_label"));
}

static char *
open_example (const Fixture *fixture)
{
  char *path = dup_example_path (NULL);

  open_and_wait (fixture, path);
  wait_for_text (fixture, "imbalance");
  return path;
}

/* @printed has lines of id, inclusive and exclusive time. */
static void
assert_row_is_as_printed (GtkWidget *row, guint64 id, const char *printed)
{
  g_autofree char *start = g_strdup_printf ("\n%" G_GUINT64_FORMAT "|", id);
  g_autofree char *texts = dup_texts (row);
  char *rest = strstr (printed, start);

  g_assert_nonnull (rest);
  rest += strlen (start) - 1;
  while (*rest == '|')
    {
      const double value = g_ascii_strtod (rest + 1, &rest);
      g_autofree char *text = cs_format_value (value, CS_UNIT_SECONDS);
      g_autofree char *cell = g_strconcat ("|", value != 0 ? text : "", "|", NULL);

      cs_assert_contains (texts, cell);
    }
}

static void
assert_tree_is_as_printed (const Fixture *fixture, const char *path, const char *command)
{
  GtkWidget *tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  const CsView *view = cs_cursor_get_view (
    cs_profile_view_get_state (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW))->cursor);
  g_autoptr (GPtrArray) cells = list_widgets (tree, CS_TYPE_NAME_CELL);
  g_autofree char *table = cs_test_read_cli_columns (path, command, "id;" TIME " (I);" TIME " (E)");
  g_autofree char *printed = g_strconcat ("\n", table, NULL);

  g_assert_cmpuint (cells->len, >, 8);
  for (guint i = 0; i < cells->len; i++)
    {
      const CsRow row = cs_table_cell_get_entry (g_ptr_array_index (cells, i)).row;

      /* A fold is not printed, and the root's self cost is not shown. */
      if (!cs_row_is_fold (row) && row != CS_ROOT_ROW)
        assert_row_is_as_printed (
          gtk_widget_get_parent (gtk_widget_get_parent (g_ptr_array_index (cells, i))),
          cs_view_get_id (view, row), printed);
    }
}

static void
test_threads_by_list (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = open_example (fixture);

  g_assert_null (find_widget (fixture->window, CS_TYPE_NARROWING_BANNER));
  type_into (fixture, CS_TYPE_THREAD_CHOOSER, "ranks_entry", "4-5");
  g_assert_cmpstr (get_verdict (fixture), ==, "8 of 64 threads");
  enter (fixture, CS_TYPE_THREAD_CHOOSER, "threads_entry", "0");
  wait_for_text (fixture, "Threads: 2 of 64");
  g_assert_true (shows_text (fixture->window, "Showing only 2 of 64 threads."));
  assert_tree_is_as_printed (fixture, path, "tree --ranks 4-5 --threads 0");

  click (fixture, CS_TYPE_NARROWING_BANNER, "Show All Threads");
  wait_for_text (fixture, "Threads: all 64");
  g_assert_null (find_widget (fixture->window, CS_TYPE_NARROWING_BANNER));
  assert_tree_is_as_printed (fixture, path, "tree");
}

static void
test_threads_by_label (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = open_example (fixture);

  gtk_toggle_button_set_active (get_child (fixture, CS_TYPE_THREAD_CHOOSER, "by_label_button"),
                                TRUE);
  enter (fixture, CS_TYPE_THREAD_CHOOSER, "pattern_entry", "rank 1? *");
  wait_for_text (fixture, "Showing only ranks 10-15 (24 of 64 threads).");
  assert_tree_is_as_printed (fixture, path, "tree --ranks 10-15");
}

static void
test_mistaken_list (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path G_GNUC_UNUSED = open_example (fixture);
  GtkWidget *ranks = get_child (fixture, CS_TYPE_THREAD_CHOOSER, "ranks_entry");

  enter (fixture, CS_TYPE_THREAD_CHOOSER, "ranks_entry", "3-99");
  g_assert_cmpstr (get_verdict (fixture), ==, "There is no rank 99; the ranks are 0-15");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (ranks)), ==, "3-99");
  g_assert_true (gtk_widget_get_mapped (ranks));
  g_assert_true (gtk_widget_has_css_class (ranks, "error"));

  type_into (fixture, CS_TYPE_THREAD_CHOOSER, "ranks_entry", "3-9");
  g_assert_cmpstr (get_verdict (fixture), ==, "28 of 64 threads");
  g_assert_false (gtk_widget_has_css_class (ranks, "error"));
}

/* The first item is 1. */
static void
activate_item (const Fixture *fixture, int item)
{
  GtkWidget *chart = find_widget (fixture->window, CS_TYPE_CHART_VIEW);

  gtk_widget_activate_action (chart, "chart.step", "i", item);
  gtk_widget_activate_action (chart, "chart.activate", NULL);
}

static void
test_threads_by_bar (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = open_example (fixture);

  g_object_set (find_widget (fixture->window, CS_TYPE_THREAD_PANE), "grouping", CS_GROUPING_THREAD,
                NULL);
  wait_for_text (fixture, "|64 threads|");
  activate_item (fixture, G_MAXINT32);
  wait_for_text (fixture, "Showing only rank 4 thread 5.");
  assert_tree_is_as_printed (fixture, path, "tree --ranks 4 --threads 5");

  wait_for_text (fixture, "|1 thread|");
  click (fixture, CS_TYPE_NARROWING_BANNER, "Show All Threads");
  wait_for_text (fixture, "Threads: all 64");
  assert_tree_is_as_printed (fixture, path, "tree");
}

static void
test_rank_by_dot (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = open_example (fixture);

  gtk_widget_activate_action (find_widget (fixture->window, CS_TYPE_THREAD_PANE),
                              "threads.chart-kind", "s", "plot");
  wait_for_text (fixture, "|16 ranks|");
  activate_item (fixture, 5);
  wait_for_text (fixture, "Showing only rank 4 (4 of 64 threads).");
  assert_tree_is_as_printed (fixture, path, "tree --ranks 4");
  wait_for_text (fixture, "|1 rank|");
}

static CsPageState *
get_state (const Fixture *fixture)
{
  return cs_profile_view_get_state (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW));
}

/* Whether the pane has the page's row and metric, by rank. */
static gboolean
pane_adds_up (const Fixture *fixture)
{
  const CsPageState *state = get_state (fixture);
  const CsMetric *metric = cs_cursor_get_metric (state->cursor);
  const CsThreadValues *values =
    cs_thread_pane_get_values (find_widget (fixture->window, CS_TYPE_THREAD_PANE));
  const CsSpread *spread = values != NULL ? cs_thread_values_get_spread (values) : NULL;

  return !is_loading (state) && values != NULL && cs_thread_values_get_metric (values) == metric
         && cs_thread_values_get_grouping (values) == CS_GROUPING_RANK
         && G_APPROX_VALUE (spread->mean * spread->count,
                            cs_view_get_value (cs_cursor_get_view (state->cursor),
                                               cs_cursor_get_row (state->cursor), metric),
                            1e-6);
}

static void
test_pane_follows_every_view (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path G_GNUC_UNUSED = open_example (fixture);
  CsPageState *state = get_state (fixture);
  CsMetric *time = cs_cursor_get_metric (state->cursor);
  const CsRow context = cs_cursor_get_row (state->cursor);
  g_autoptr (CsMetric) twice = cs_derive_metric (
    cs_view_get_experiment (cs_cursor_get_view (state->cursor)), NULL,
    &(CsDerivation){ .name = "twice", .formula = "2 * {" TIME " (I)}" }, NULL, NULL);

  for (CsViewKind kind = CS_VIEW_BOTTOM_UP; kind <= CS_VIEW_FLAT; kind++)
    {
      cs_cursor_show_context (state->cursor, kind, context);
      WAIT_UNTIL (pane_adds_up (fixture));
    }

  show_formula (state, twice);
  WAIT_UNTIL (pane_adds_up (fixture));
  g_assert_true (cs_cursor_get_metric (state->cursor) == twice);

  cs_cursor_rank_by (state->cursor,
                     cs_column_set_get_figure (state->columns, time, CS_FIGURE_LOST));
  WAIT_UNTIL (pane_adds_up (fixture));

  activate_item (fixture, G_MAXINT32);
  wait_for_text (fixture, "Showing only rank");
  WAIT_UNTIL (pane_adds_up (fixture));
}

static gboolean
names_costs (const Fixture *fixture, const char *title)
{
  GtkWidget *chooser = find_widget (fixture->window, CS_TYPE_COST_CHOOSER);

  return chooser != NULL && shows_text (chooser, title);
}

static void
test_source_follows_the_metric (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_sketch_write ("metric CPUTIME (sec)\n"
                                           "metric apples\n"
                                           "1 entry main\n"
                                           "  2 function main src/a.c:1\n"
                                           "    3 line src/a.c:1 = 1 / 2\n",
                                           CS_SKETCH_PLAIN);
  CsPageState *state;

  cs_test_write (path, "src/a.c", "1\n");
  open_and_wait (fixture, path);
  WAIT_UNTIL (names_costs (fixture, "CPU time"));

  state = get_state (fixture);
  cs_cursor_rank_by (
    state->cursor, cs_test_find_metric (cs_view_get_experiment (cs_cursor_get_view (state->cursor)),
                                        "apples: Sum (E)"));
  WAIT_UNTIL (names_costs (fixture, "apples"));
}

static void
test_thread_without_values (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_find_profile ("heat-16x4-faults");

  open_and_wait (fixture, path);
  type_into (fixture, CS_TYPE_THREAD_CHOOSER, "ranks_entry", "0");
  enter (fixture, CS_TYPE_THREAD_CHOOSER, "threads_entry", "1");
  wait_for_text (fixture, "Showing only rank 0 thread 1, where no ");
  wait_for_text (fixture, "No Cost on These Threads");

  click (fixture, CS_TYPE_NARROWING_BANNER, "Show All Threads");
  wait_for_text (fixture, "imbalance");
}

static void
test_without_thread_values (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_xml (CS_TEST_XML_SUMS, "[2=1]<PF i='2' n={f}>[2=1]</PF>");
  GtkWidget *button;

  open_and_wait (fixture, path);
  button = get_child (fixture, CS_TYPE_THREAD_CHOOSER, "button");
  g_assert_false (gtk_widget_get_sensitive (button));
  cs_assert_contains (gtk_widget_get_tooltip_text (button), "--metric-db");
}

static void
test_filter (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = open_example (fixture);

  gtk_menu_button_popup (get_child (fixture, CS_TYPE_FILTER_BUTTON, "button"));
  g_assert_cmpstr (
    gtk_editable_get_text (get_child (fixture, CS_TYPE_FILTER_BUTTON, "pattern_entry")), ==,
    "refine_cell");

  gtk_check_button_set_active (get_child (fixture, CS_TYPE_FILTER_BUTTON, "below_button"), TRUE);
  enter (fixture, CS_TYPE_FILTER_BUTTON, "pattern_entry", "torch_*");
  wait_for_text (fixture, "moved to the rows above");
  g_assert_true (shows_text (fixture->window, "Nothing below torch_*"));
  assert_tree_is_as_printed (fixture, path, "tree --hide-below torch_*");

  click (fixture, CS_TYPE_NARROWING_BANNER, "Remove All");
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_NARROWING_BANNER) == NULL);
  wait_for_frame (fixture->window);
  assert_tree_is_as_printed (fixture, path, "tree");
}

static void
test_filter_without_matches (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path G_GNUC_UNUSED = open_example (fixture);

  enter (fixture, CS_TYPE_FILTER_BUTTON, "pattern_entry", "<b>&no such");
  wait_for_text (fixture, "Without <b>&no such|(no match)");
  g_assert_true (shows_text (fixture->window, "Filters hide no rows."));

  g_signal_emit_by_name (
    find_widget (find_widget (fixture->window, CS_TYPE_FILTER_CHIPS), GTK_TYPE_BUTTON), "clicked");
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_NARROWING_BANNER) == NULL);
}

static void
test_overview_says_so (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path G_GNUC_UNUSED = open_example (fixture);

  enter (fixture, CS_TYPE_THREAD_CHOOSER, "ranks_entry", "0-3");
  wait_for_text (fixture, "Showing only ranks 0-3");
  gtk_widget_activate_action (find_widget (fixture->window, CS_TYPE_TREE_VIEW), "profile.page", "s",
                              "overview");
  wait_for_text (fixture, "12.2 s in all");
  click (fixture, CS_TYPE_NARROWING_BANNER, "Show All Threads");
  wait_for_text (fixture, "61.8 s in all");
  g_assert_null (find_widget (fixture->window, CS_TYPE_NARROWING_BANNER));
}

static gboolean
gutter_says (const Fixture *fixture, guint32 line, const char *expected)
{
  CsCostGutter *gutter = find_widget (fixture->window, CS_TYPE_COST_GUTTER);
  g_autofree char *text = gutter != NULL ? cs_cost_gutter_describe_line (gutter, line) : NULL;

  return g_strcmp0 (text, expected) == 0;
}

/* It opens on the first call of work, which holds 6 of the 10 seconds. */
static void
test_costs_in_the_source (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_sketch_write ("thread rank=0 thread=0\n"
                                           "thread rank=1 thread=0\n"
                                           "1 entry main\n"
                                           "  2 function main src/a.c:1\n"
                                           "    3 line src/a.c:2\n"
                                           "      4 function work src/a.c:4\n"
                                           "        5 line src/a.c:5 = 1 5\n"
                                           "    6 line src/a.c:3\n"
                                           "      7 function work src/a.c:4\n"
                                           "        8 line src/a.c:5 = 3\n"
                                           "    9 line src/a.c:1 = 1\n",
                                           CS_SKETCH_PLAIN);

  cs_test_write (path, "src/a.c", "1\n2\n3\n4\n5\n");
  open_and_wait (fixture, path);
  WAIT_UNTIL (gutter_says (fixture, 5,
                           "CPU time of line 5 and its calls: 6.00 s\n60.0% of the total, 100.0% "
                           "of this row\nWithout its calls: 6.00 s"));
  g_assert_true (gutter_says (fixture, 3, NULL));

  gtk_widget_activate_action (find_widget (fixture->window, CS_TYPE_COST_CHOOSER), "costs.count",
                              "s", "run");
  WAIT_UNTIL (gutter_says (
    fixture, 5,
    "CPU time of line 5 and its calls: 9.00 s\n90.0% of the total\nWithout its calls: 9.00 s"));

  enter (fixture, CS_TYPE_THREAD_CHOOSER, "ranks_entry", "0");
  WAIT_UNTIL (gutter_says (
    fixture, 5,
    "CPU time of line 5 and its calls: 4.00 s\n80.0% of the total\nWithout its calls: 4.00 s"));

  enter (fixture, CS_TYPE_FILTER_BUTTON, "pattern_entry", "work");
  WAIT_UNTIL (gutter_says (fixture, 3, NULL));
  wait_for_text (fixture,
                 "Filters hide 2 rows. 4.00 s of CPU time (80.0%) moved to the rows above them.");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);

  add_window_test ("/narrowing/threads-by-list", test_threads_by_list);
  add_window_test ("/narrowing/threads-by-label", test_threads_by_label);
  add_window_test ("/narrowing/mistaken-list", test_mistaken_list);
  add_window_test ("/narrowing/threads-by-bar", test_threads_by_bar);
  add_window_test ("/narrowing/rank-by-dot", test_rank_by_dot);
  add_window_test ("/narrowing/pane-follows-every-view", test_pane_follows_every_view);
  add_window_test ("/narrowing/source-follows-the-metric", test_source_follows_the_metric);
  add_window_test ("/narrowing/thread-without-values", test_thread_without_values);
  add_window_test ("/narrowing/without-thread-values", test_without_thread_values);
  add_window_test ("/narrowing/filter", test_filter);
  add_window_test ("/narrowing/filter-without-matches", test_filter_without_matches);
  add_window_test ("/narrowing/overview-says-so", test_overview_says_so);
  add_window_test ("/narrowing/costs-in-the-source", test_costs_in_the_source);
  return g_test_run ();
}
