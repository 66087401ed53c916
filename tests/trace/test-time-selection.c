#include "../window/tree-driver.h"
#include "analysis/cs-derived-metric.h"
#include "app/narrowing/cs-narrowing.h"
#include "app/tree/cs-tree-view.h"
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
select_time (GtkWidget *tree, gint64 from, gint64 to, GArray *lines)
{
  cs_page_state_select_time (get_state (tree), (CsTimeRange){ from * SECOND, to * SECOND }, lines);
  wait_for_view (tree);
}

static void
clear_time (GtkWidget *tree)
{
  cs_page_state_clear_time (get_state (tree));
  wait_for_view (tree);
}

static char *
print_columns (GtkWidget *tree)
{
  return cs_test_print_metrics (cs_page_state_get_columns (get_state (tree)));
}

static CsExperiment *
get_experiment (GtkWidget *tree)
{
  return cs_view_get_experiment (cs_page_state_get_view (get_state (tree)));
}

static void
choose_ranks (GtkWidget *tree, const char *ranks)
{
  g_autoptr (CsThreadSelection) selection =
    cs_thread_selection_new_from_lists (get_experiment (tree), 0, ranks, NULL, NULL);

  cs_request_threads (get_state (tree), selection);
  wait_for_view (tree);
}

static void
test_select_and_clear (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);

  select_time (tree, 1, 7, NULL);
  cs_assert_text (print_columns (tree), TRACE_COLUMNS);
  assert_row (tree, 0, "solve*6.00 s*50.0%*");
  g_assert_true (shows_text (fixture->window, "1.00 s to 7.00 s of the trace on all threads"));

  select_time (tree, 0, 3, NULL);
  assert_row (tree, 0, "solve*5.00 s*");

  clear_time (tree);
  cs_assert_text (print_columns (tree), PROFILE_COLUMNS);
  assert_row (tree, 0, "solve*80.0 s*");
  g_assert_false (shows_text (fixture->window, "of the trace"));
  g_assert_null (cs_page_state_dup_time_selection (get_state (tree)));
}

static void
test_threads (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);
  g_autoptr (GArray) lines =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &(guint){ 1 }, 1);
  g_autoptr (CsTraceRegion) region = NULL;

  choose_ranks (tree, "0");
  select_time (tree, 1, 7, lines);
  assert_row (tree, 0, "solve*1.00 s*");

  choose_ranks (tree, "0");
  assert_row (tree, 0, "solve*5.00 s*");
  region = cs_page_state_dup_time_selection (get_state (tree));
  g_assert_cmpuint (region->lines->len, ==, 1);
  g_assert_cmpuint (cs_trace_region_get_line (region, 0), ==, 0);

  clear_time (tree);
  assert_row (tree, 0, "solve*50.0 s*");
}

static void
test_spread_and_order_carry_over (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);
  CsPageState *state = get_state (tree);

  cs_page_state_rank_by (
    state, cs_page_state_get_figure (state, cs_page_state_get_metric (state), CS_FIGURE_MAX));
  for (gint64 to = 7; to >= 4; to -= 3)
    {
      select_time (tree, 1, to, NULL);
      assert_row (tree, 0, to == 7 ? "solve*6.00 s*5.00 s*" : "solve*4.00 s*3.00 s*");
      g_assert_cmpint (cs_metric_get_info (cs_page_state_get_order (state)->metric)->figure, ==,
                       CS_FIGURE_MAX);
    }
}

static void
add_formula (GtkWidget *tree, const char *name, const char *formula)
{
  g_autoptr (CsMetric) metric =
    cs_derive_metric (get_experiment (tree), NULL, &(CsDerivation){ name, formula }, NULL, NULL);

  cs_page_state_add_derived (get_state (tree), metric);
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
  cs_assert_text (print_columns (tree), TRACE_COLUMNS "tenfold\n");
  assert_row (tree, 0, "solve*5.00 s*50*");

  clear_time (tree);
  cs_assert_text (print_columns (tree), PROFILE_COLUMNS "rate\n");
}

static void
test_other_views_and_filters (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture);
  CsPageState *state = get_state (tree);
  g_autoptr (CsFilter) filter = cs_filter_new (CS_HIDE_SELF, "print", NULL);
  g_autoptr (CsQuery) query = NULL;

  cs_page_state_select_time (state, (CsTimeRange){ 3 * SECOND, 8 * SECOND }, NULL);
  cs_request_filter (state, filter);
  wait_for_view (tree);
  query = cs_page_state_dup_query (state);
  query->kind = CS_VIEW_BOTTOM_UP;
  cs_page_state_request (state, query);
  wait_for_view (tree);
  assert_row (tree, 0, "main*10.0 s*7.00 s*");

  clear_time (tree);
  assert_row (tree, 0, "main*100 s*20.0 s*");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/trace/time-selection/select-and-clear", test_select_and_clear);
  add_window_test ("/trace/time-selection/threads", test_threads);
  add_window_test ("/trace/time-selection/spread-and-order-carry-over",
                   test_spread_and_order_carry_over);
  add_window_test ("/trace/time-selection/formulas-stay-apart", test_formulas_stay_apart);
  add_window_test ("/trace/time-selection/other-views-and-filters", test_other_views_and_filters);
  return g_test_run ();
}
