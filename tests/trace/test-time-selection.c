#include "../window/tree-driver.h"
#include "analysis/cs-derived-metric.h"
#include "app/source/cs-cost-gutter.h"
#include "app/tree/cs-tree-view.h"
#include "support/cs-test-files.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define SECOND G_GINT64_CONSTANT (1000000000)
#define PROFILE_COLUMNS                                                                            \
  "CPUTIME (sec): Sum (I)\nCPUTIME (sec): Sum (E)\ncycles: Sum (I)\ncycles: Sum (E)\n"
#define TRACE_COLUMNS "Trace time (sec) (I)\nTrace time (sec) (E)\n"

static const char sketch[] = "metric CPUTIME (sec)\nmetric cycles\nthread rank=0\nthread rank=1\n"
                             "1 entry main\n  2 function main main.c:1\n"
                             "    3 function solve main.c:9 = 50 30 / 1 1\n"
                             "    4 function print main.c:20 = 10 10 / 1 1\n";

static GtkWidget *
open_traced (const Fixture *fixture)
{
  g_autofree char *path = cs_test_write_traced (sketch, "0=3 6=4 8=0; 0=3 2=4 8=0");
  GtkWidget *tree;

  open_and_wait (fixture, path);
  tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  assert_row (tree, 0, "solve*80.0 s*");
  return tree;
}

static void
request_time (const CsPageState *state, CsTimeRange range, GArray *tracks)
{
  g_autoptr (CsTrace) trace =
    cs_experiment_load_trace (cs_view_loader_get_profile (state->loader), NULL, NULL);
  g_autoptr (CsTraceRegion) region = cs_trace_region_new (trace, tracks, range);

  cs_view_loader_select_time (state->loader, region);
}

static const CsQuery *
get_query (GtkWidget *tree)
{
  return cs_view_loader_get_query (get_state (tree)->loader);
}

static void
select_time (GtkWidget *tree, gint64 from, gint64 to, GArray *tracks)
{
  request_time (get_state (tree), (CsTimeRange){ from * SECOND, to * SECOND }, tracks);
  wait_for_view (tree);
}

static void
clear_time (GtkWidget *tree)
{
  cs_view_loader_select_time (get_state (tree)->loader, NULL);
  wait_for_view (tree);
}

static char *
print_metrics (GtkWidget *tree)
{
  return cs_test_print_metrics (cs_column_set_get_columns (get_state (tree)->columns));
}

static CsExperiment *
get_experiment (GtkWidget *tree)
{
  return cs_view_get_experiment (cs_cursor_get_view (get_state (tree)->cursor));
}

static void
choose_ranks (GtkWidget *tree, const char *ranks)
{
  g_autoptr (CsThreadSelection) selection =
    cs_thread_selection_new_from_lists (get_experiment (tree), 0, ranks, NULL, NULL);

  cs_view_loader_choose_threads (get_state (tree)->loader, selection);
  wait_for_view (tree);
}

static void
test_select_and_clear (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);

  select_time (tree, 1, 7, NULL);
  cs_assert_text (print_metrics (tree), TRACE_COLUMNS);
  assert_row (tree, 0, "solve*6.00 s*50.0%*");
  g_assert_true (shows_text (fixture->window, "1.00 s to 7.00 s of the trace on all threads"));

  select_time (tree, 0, 3, NULL);
  assert_row (tree, 0, "solve*5.00 s*");

  clear_time (tree);
  cs_assert_text (print_metrics (tree), PROFILE_COLUMNS);
  assert_row (tree, 0, "solve*80.0 s*");
  g_assert_false (shows_text (fixture->window, "of the trace"));
  g_assert_false (get_query (tree)->has_range);
}

static void
test_lines_are_explained (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_hpcrun_traced (sketch, "0=3 6=4 8=0; 0=3 2=4 8=0");
  GtkWidget *tree;
  GtkWidget *pane;

  open_and_wait (fixture, path);
  tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  pane = gtk_widget_get_parent (gtk_widget_get_ancestor (tree, GTK_TYPE_STACK));
  select_time (tree, 1, 7, NULL);
  act (tree, "profile.view::hotspots");
  g_assert_false (shows_text (pane, "not lines"));

  gtk_drop_down_set_selected (find_widget (fixture->window, GTK_TYPE_DROP_DOWN),
                              CS_HOTSPOTS_BY_LINE);
  wait_for_view (tree);
  g_assert_true (shows_text (pane, "not lines"));

  clear_time (tree);
  g_assert_false (shows_text (pane, "not lines"));
}

static void
test_threads (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);
  g_autoptr (GArray) tracks =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &(guint){ 1 }, 1);
  const GArray *chosen;

  choose_ranks (tree, "0");
  select_time (tree, 1, 7, tracks);
  assert_row (tree, 0, "solve*1.00 s*");

  choose_ranks (tree, "0");
  assert_row (tree, 0, "solve*5.00 s*");
  g_assert_true (get_query (tree)->has_range);
  chosen = cs_thread_selection_get_positions (get_query (tree)->selection);
  g_assert_cmpuint (chosen->len, ==, 1);
  g_assert_cmpuint (g_array_index (chosen, guint, 0), ==, 0);

  clear_time (tree);
  assert_row (tree, 0, "solve*50.0 s*");
}

static void
test_spread_and_order_carry_over (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);
  CsPageState *state = get_state (tree);

  cs_cursor_rank_by (
    state->cursor,
    cs_column_set_get_figure (state->columns, cs_cursor_get_metric (state->cursor), CS_FIGURE_MAX));
  for (gint64 to = 7; to >= 4; to -= 3)
    {
      select_time (tree, 1, to, NULL);
      assert_row (tree, 0, to == 7 ? "solve*6.00 s*5.00 s*" : "solve*4.00 s*3.00 s*");
      g_assert_cmpint (cs_metric_get_info (cs_cursor_get_order (state->cursor)->metric)->figure, ==,
                       CS_FIGURE_MAX);
    }
}

static void
add_formula (GtkWidget *tree, const char *name, const char *formula)
{
  g_autoptr (CsMetric) metric =
    cs_derive_metric (get_experiment (tree), NULL, &(CsDerivation){ name, formula }, NULL, NULL);

  show_formula (get_state (tree), metric);
  wait_for_view (tree);
}

static void
test_formulas_stay_apart (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);

  add_formula (tree, "rate", "{cycles} / {cputime}");
  select_time (tree, 1, 7, NULL);
  add_formula (tree, "tenfold", "10 * {trace time}");
  select_time (tree, 0, 3, NULL);
  cs_assert_text (print_metrics (tree), "tenfold\n" TRACE_COLUMNS);
  assert_row (tree, 0, "solve*50*5.00 s*");

  clear_time (tree);
  cs_assert_text (print_metrics (tree), "rate\n" PROFILE_COLUMNS);
}

static void
test_other_views_and_filters (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);
  CsPageState *state = get_state (tree);
  g_autoptr (CsFilter) filter = cs_filter_new (CS_HIDE_SELF, "print", NULL);

  request_time (state, (CsTimeRange){ 3 * SECOND, 8 * SECOND }, NULL);
  cs_view_loader_add_filter (state->loader, filter);
  wait_for_view (tree);
  cs_view_loader_set_kind (state->loader, CS_VIEW_BOTTOM_UP);
  wait_for_view (tree);
  assert_row (tree, 0, "main*10.0 s*7.00 s*");

  clear_time (tree);
  assert_row (tree, 0, "main*100 s*20.0 s*");
}

/* The listed rows below the entry, with a star for those on the hot path. */
static char *
print_rows (GtkWidget *tree)
{
  const CsListing *rows = get_listing (tree);
  GString *text = g_string_new (NULL);

  for (guint i = 2; i < count_rows (tree); i++)
    {
      const CsRow row = cs_listing_get (rows, i).row;

      g_string_append_printf (text, "%s%s|",
                              cs_outline_has_mark (&rows->outline, row, CS_MARK_HOT) ? "*" : "",
                              cs_view_get_scope (rows->outline.view, row).procedure);
    }
  return g_string_free (text, FALSE);
}

static GtkWidget *
open_phases (const Fixture *fixture)
{
  g_autofree char *path = cs_test_write_traced ("thread rank=0\nthread rank=1\n"
                                                "1 entry main\n  2 function main main.c:1\n"
                                                "    3 function load main.c:9\n"
                                                "      4 function parse main.c:20 = 9 0\n"
                                                "    5 function solve main.c:30\n"
                                                "      6 function sweep main.c:40 = 1 3\n",
                                                "0=4 9=6 10=0; 7=6 10=0");

  open_and_wait (fixture, path);
  return find_widget (fixture->window, CS_TYPE_TREE_VIEW);
}

static void
show_kind (GtkWidget *tree, CsViewKind kind)
{
  cs_view_loader_set_kind (get_state (tree)->loader, kind);
  wait_for_view (tree);
}

static void
test_hot_path (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_phases (fixture);
  g_autoptr (CsFilter) filter = cs_filter_new (CS_HIDE_SELF, "solve", NULL);

  cs_assert_text (print_rows (tree), "*main|*load|*parse|solve|");
  select_time (tree, 9, 10, NULL);
  cs_assert_text (print_rows (tree), "*main|*solve|*sweep|load|");
  assert_row (tree, 0, "sweep*2.00 s*");

  /* The selected row has a cost in the whole run too, and stays visible. */
  clear_time (tree);
  cs_assert_text (print_rows (tree), "*main|*load|*parse|solve|sweep|");

  show_kind (tree, CS_VIEW_BOTTOM_UP);
  choose_ranks (tree, "1");
  show_kind (tree, CS_VIEW_TOP_DOWN);
  cs_assert_text (print_rows (tree), "*main|*solve|*sweep|load|");

  cs_view_loader_add_filter (get_state (tree)->loader, filter);
  wait_for_view (tree);
  cs_assert_text (print_rows (tree), "*main|*sweep|load|");
}

static void
test_chosen_row_stays (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_phases (fixture);

  select_relative (tree, -1);
  select_time (tree, 9, 10, NULL);
  cs_assert_text (print_rows (tree), "*main|*solve|*sweep|load|");
  assert_row (tree, 0, "load*");
}

/* The popover's two lists, and its count. */
static void
assert_popover (const Fixture *fixture, const char *lists, const char *verdict)
{
  GtkWidget *chooser = find_widget (fixture->window, CS_TYPE_THREAD_CHOOSER);
  GtkMenuButton *button = find_widget (chooser, GTK_TYPE_MENU_BUTTON);
  GtkWidget *popover = GTK_WIDGET (gtk_menu_button_get_popover (button));
  g_autoptr (GPtrArray) entries = NULL;

  gtk_menu_button_popup (button);
  WAIT_UNTIL (find_widget (popover, GTK_TYPE_ENTRY) != NULL);
  entries = list_widgets (popover, GTK_TYPE_ENTRY);
  cs_assert_text (g_strjoin ("|", gtk_editable_get_text (entries->pdata[0]),
                             gtk_editable_get_text (entries->pdata[1]), NULL),
                  lists);
  g_assert_true (shows_text (popover, verdict));
  gtk_menu_button_popdown (button);
}

static void
select_tracks (GtkWidget *tree, guint first, guint last)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint track = first; track <= last; track++)
    g_array_append_val (tracks, track);
  select_time (tree, 0, 1, tracks);
}

static void
test_threads_popover (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_traced ("thread rank=0 thread=0\nthread rank=0 thread=1\n"
                                                "thread rank=0 thread=2\nthread rank=1 thread=0\n"
                                                "thread rank=1 thread=1\n"
                                                "1 entry main\n  2 function main = 1 1 1 1 1\n",
                                                "0=2 1=0; 0=2 1=0; 0=2 1=0; 0=2 1=0; 0=2 1=0");
  GtkWidget *tree;

  open_and_wait (fixture, path);
  tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  select_tracks (tree, 0, 2);
  assert_popover (fixture, "0|", "|3 of 5 threads|");
  select_tracks (tree, 2, 2);
  assert_popover (fixture, "|2", "|1 of 5 threads|");
  select_tracks (tree, 0, 1);
  assert_popover (fixture, "0|0-1", "|2 of 5 threads|");
  select_tracks (tree, 2, 3);
  assert_popover (fixture, "|", "|2 of 5 threads, which these lists cannot describe");
  select_tracks (tree, 3, 4);
  assert_popover (fixture, "1|", "|2 of 5 threads|");
  clear_time (tree);
  assert_popover (fixture, "|", "|5 of 5 threads|");
}

static void
test_source_pane_says_why (Fixture *fixture, gconstpointer data)
{
  static const char note[] = "hpcrun traces functions, not lines";
  GtkWidget *tree = open_example (fixture);

  select_time (tree, 0, 60, NULL);
  WAIT_UNTIL (shows_text (fixture->window, note));
  clear_time (tree);
  WAIT_UNTIL (!shows_text (fixture->window, note));
}

static gboolean
line_has_cost (const Fixture *fixture, guint32 line)
{
  CsCostGutter *gutter = find_widget (fixture->window, CS_TYPE_COST_GUTTER);
  g_autofree char *text = gutter != NULL ? cs_cost_gutter_describe_line (gutter, line) : NULL;

  return text != NULL;
}

/* Line 3 does the work, and hpcrun's record of solve names its brace. */
static void
test_source_pane_invents_no_cost (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_hpcrun_traced ("1 entry main\n"
                                                       "  2 function solve src/a.c:1\n"
                                                       "    3 line src/a.c:2 = 0.01\n"
                                                       "    4 line src/a.c:3 = 8\n",
                                                       "0=3 8=0");
  const CsRow solve = 2;
  GtkWidget *tree;

  cs_test_write (path, "src/a.c", "void solve ()\n{\n  work;\n}\n");
  open_and_wait (fixture, path);
  tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  cs_cursor_reveal (get_state (tree)->cursor, solve);
  assert_row (tree, 0, "solve*");
  WAIT_UNTIL (line_has_cost (fixture, 3));

  select_time (tree, 0, 8, NULL);
  WAIT_UNTIL (!line_has_cost (fixture, 3));
  g_assert_false (line_has_cost (fixture, 1) || line_has_cost (fixture, 2));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/trace/time-selection/select-and-clear", test_select_and_clear);
  add_window_test ("/trace/time-selection/threads", test_threads);
  add_window_test ("/trace/time-selection/lines-are-explained", test_lines_are_explained);
  add_window_test ("/trace/time-selection/spread-and-order-carry-over",
                   test_spread_and_order_carry_over);
  add_window_test ("/trace/time-selection/formulas-stay-apart", test_formulas_stay_apart);
  add_window_test ("/trace/time-selection/other-views-and-filters", test_other_views_and_filters);
  add_window_test ("/trace/time-selection/hot-path", test_hot_path);
  add_window_test ("/trace/time-selection/chosen-row-stays", test_chosen_row_stays);
  add_window_test ("/trace/time-selection/threads-popover", test_threads_popover);
  add_window_test ("/trace/time-selection/source-pane-says-why", test_source_pane_says_why);
  add_window_test ("/trace/time-selection/source-pane-invents-no-cost",
                   test_source_pane_invents_no_cost);
  return g_test_run ();
}
