#include "analysis/cs-derived-metric.h"
#include "analysis/cs-line-costs.h"
#include "analysis/spread/cs-view-spread.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define TIME "CPUTIME (sec): Sum (I)"

/* main calls walk from two lines. In the first call, walk calls itself twice over and inlines
 * step. Another file has the same base name. The total is 255 on the first thread. */
static const char sketch[] = "thread rank=0 thread=0\n"
                             "thread rank=1 thread=0\n"
                             "1 entry main\n"
                             "  2 function main a.c:1\n"
                             "    3 line a.c:2 = 1\n"
                             "      4 function walk a.c:10\n"
                             "        5 loop a.c:11\n"
                             "          6 line a.c:12 = 2\n"
                             "            7 function walk a.c:10\n"
                             "              8 line a.c:12 = 4\n"
                             "                9 function walk a.c:10\n"
                             "                  10 line a.c:13 = 8\n"
                             "          11 line a.c:13\n"
                             "            12 inlined step a.h:5\n"
                             "              13 line a.h:6 = 16\n"
                             "    14 line a.c:3\n"
                             "      15 function walk a.c:10\n"
                             "        16 line a.c:13 = 32 1000\n"
                             "        17 line a.c:14 = 64\n"
                             "          18 function other lib/a.c:1\n"
                             "            19 line lib/a.c:2 = 128\n";

static CsView *
new_view (CsExperiment *experiment, CsQuery *query)
{
  g_autoptr (GError) error = NULL;
  CsView *view = cs_view_new_for_query (experiment, query, NULL, NULL, &error);

  g_assert_no_error (error);
  return view;
}

static CsLineCosts *
add_up (const CsView *view, CsRow row, const char *file, CsMetric *metric)
{
  g_autoptr (GError) error = NULL;
  CsLineCosts *costs = cs_line_costs_new (view, row, file, metric, NULL, &error);

  g_assert_no_error (error);
  return costs;
}

/* "2=31 3=224 of 255 in 1255": each line's cost, the row's and the total. */
static char *
print_in_metric (const CsView *view, CsRow row, const char *file, CsMetric *metric)
{
  g_autoptr (CsLineCosts) costs = add_up (view, row, file, metric);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < costs->lines->len; i++)
    {
      const guint32 line = g_array_index (costs->lines, CsLineCost, i).line;

      g_string_append_printf (text, "%u=%g ", line, cs_line_costs_get (costs, line).cost);
    }
  g_string_append_printf (text, "of %g in %g", costs->row_cost, costs->total);
  return g_string_free (text, FALSE);
}

static char *
print_costs (const CsView *view, CsRow row, const char *file)
{
  return print_in_metric (view, row, file,
                          cs_test_find_metric (cs_view_get_experiment (view), TIME));
}

static CsRow
find_child (const CsView *view, CsRow parent, const char *name, guint32 call_line)
{
  g_autoptr (GArray) children = cs_view_list_children (view, parent);

  for (guint i = 0; i < children->len; i++)
    {
      const CsScope scope = cs_view_get_scope (view, g_array_index (children, CsRow, i));

      if (g_str_equal (scope.procedure, name) && scope.call_line == call_line)
        return g_array_index (children, CsRow, i);
    }
  g_assert_not_reached ();
}

static void
test_whole_run (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsView) view = cs_test_new_view (experiment, TIME);

  cs_assert_text (print_costs (view, CS_ROOT_ROW, "a.c"),
                  "2=31 3=1224 12=14 13=1056 14=192 of 1255 in 1255");
  cs_assert_text (print_costs (view, CS_ROOT_ROW, "a.h"), "6=16 of 1255 in 1255");
  cs_assert_text (print_costs (view, CS_ROOT_ROW, "lib/a.c"), "2=128 of 1255 in 1255");
  cs_assert_text (print_costs (view, CS_ROOT_ROW, "b.c"), "of 1255 in 1255");
}

static void
test_top_down_rows (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsView) view = cs_test_new_view (experiment, TIME);

  cs_assert_text (print_costs (view, cs_test_find_row (view, 4), "a.c"),
                  "2=30 12=14 13=24 of 30 in 1255");

  /* Line 12 leads to the innermost call, which makes no call from there itself. */
  cs_assert_text (print_costs (view, cs_test_find_row (view, 9), "a.c"), "2=8 13=8 of 8 in 1255");
  cs_assert_text (print_costs (view, cs_test_find_row (view, 12), "a.c"),
                  "2=16 13=16 of 16 in 1255");
}

/* The compiler puts the host's stub on the kernel's first line. */
static void
test_kernel (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("1 entry main\n"
                                                             "  2 function stub a.c:5\n"
                                                             "    3 line a.c:5\n"
                                                             "      4 function kernel a.c:5\n"
                                                             "        5 line a.c:5 = 1\n"
                                                             "        6 line a.c:6 = 8\n");
  g_autoptr (CsView) view = cs_test_new_view (experiment, TIME);

  cs_assert_text (print_costs (view, cs_test_find_row (view, 4), "a.c"), "5=1 6=8 of 9 in 9");
}

static void
test_merged_rows (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) bottom_up = NULL;
  g_autoptr (CsView) flat = NULL;
  CsRow walk;

  query->kind = CS_VIEW_BOTTOM_UP;
  bottom_up = new_view (experiment, query);
  walk = find_child (bottom_up, CS_ROOT_ROW, "walk", 0);
  cs_assert_text (print_costs (bottom_up, walk, "a.c"),
                  "2=30 3=1224 12=14 13=1056 14=192 of 1254 in 1255");
  cs_assert_text (print_costs (bottom_up, find_child (bottom_up, walk, "walk", 12), "a.c"),
                  "2=12 12=12 13=8 of 12 in 1255");

  query->kind = CS_VIEW_FLAT;
  query->flattening = 2;
  flat = new_view (experiment, query);
  cs_assert_text (print_costs (flat, find_child (flat, CS_ROOT_ROW, "other", 0), "a.c"),
                  "3=128 14=128 of 128 in 1255");
}

static void
test_threads_and_filters (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) selected = NULL;
  g_autoptr (CsView) filtered = NULL;

  query->selection = cs_thread_selection_new_from_lists (experiment, 0, "0", NULL, NULL);
  selected = new_view (experiment, query);
  cs_assert_text (print_costs (selected, CS_ROOT_ROW, "a.c"),
                  "2=31 3=224 12=14 13=56 14=192 of 255 in 255");

  g_ptr_array_add (query->filters, cs_filter_new (CS_HIDE_BELOW, "walk", NULL));
  filtered = new_view (experiment, query);
  cs_assert_text (print_costs (filtered, CS_ROOT_ROW, "a.c"), "2=31 3=224 of 255 in 255");
}

static void
test_metrics (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("metric CPUTIME (sec)\n"
                                                             "metric cycles\n"
                                                             "1 entry main\n"
                                                             "  2 function main a.c:1\n"
                                                             "    3 line a.c:2 = 1 / 20\n");
  g_autoptr (CsView) view = cs_test_new_view (experiment, TIME);
  CsMetric *cycles = cs_test_find_metric (experiment, "cycles: Sum (E)");
  g_autoptr (CsMetric) figure = cs_metric_new_figure (cycles, CS_FIGURE_IMBALANCE);
  g_autoptr (CsMetric) derived = cs_derive_metric (
    experiment, NULL, &(CsDerivation){ .name = "seven", .formula = "7" }, NULL, NULL);

  cs_assert_text (print_in_metric (view, CS_ROOT_ROW, "a.c", cycles), "2=20 of 20 in 20");
  cs_assert_text (print_in_metric (view, CS_ROOT_ROW, "a.c", figure), "2=20 of 20 in 20");
  cs_assert_text (print_in_metric (view, CS_ROOT_ROW, "a.c", derived), "2=1 of 1 in 1");
}

static void
test_no_line_exceeds_its_row (void)
{
  guint n_lines = 0;

  for (guint32 seed = 1; seed <= 10; seed++)
    {
      g_autofree char *text = cs_sketch_generate (seed);
      g_autoptr (CsExperiment) experiment = cs_test_open_sketch (text);
      CsMetric *metric = g_ptr_array_index (cs_experiment_get_metrics (experiment), 0);
      g_autoptr (CsQuery) query = cs_query_new ();
      g_autoptr (CsView) view = NULL;
      g_autoptr (GArray) rows = NULL;

      query->kind = CS_VIEW_BOTTOM_UP;
      view = new_view (experiment, query);
      rows = cs_view_list_children (view, CS_ROOT_ROW);
      for (guint i = 0; i < rows->len; i++)
        {
          const CsRow row = g_array_index (rows, CsRow, i);
          g_autoptr (CsLineCosts) costs =
            add_up (view, row, cs_view_get_scope (view, row).file, metric);

          g_assert_cmpfloat (costs->greatest, <=, costs->row_cost);
          g_assert_cmpfloat (costs->row_cost, <=, costs->total);
          n_lines += costs->lines->len;
        }
    }
  g_assert_cmpuint (n_lines, >, 0);
}

/* "13 14 12": the row's own lines, costliest first. */
static void
assert_ranking (const CsView *view, guint64 id, const char *expected)
{
  g_autoptr (CsLineCosts) costs =
    add_up (view, cs_view_find_id (view, id), "a.c",
            cs_test_find_metric (cs_view_get_experiment (view), TIME));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < costs->ranking->len; i++)
    g_string_append_printf (text, "%s%u", i > 0 ? " " : "",
                            g_array_index (costs->ranking, guint32, i));
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_own_lines (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = new_view (experiment, query);
  g_autoptr (CsLineCosts) costs =
    add_up (view, CS_ROOT_ROW, "a.c", cs_test_find_metric (experiment, TIME));
  g_autoptr (GArray) spans = cs_line_costs_list_spans (costs, 12);
  const CsLineCost line = cs_line_costs_get (costs, 13);
  const CsLineSpan loop_and_function[] = { { 11, 13 }, { 10, 13 } };

  assert_ranking (view, 2, "3 2");
  assert_ranking (view, 15, "13 14");
  assert_ranking (view, 5, "13 12");
  assert_ranking (view, 16, "13");
  g_assert_cmpmem (spans->data, spans->len * sizeof (CsLineSpan), loop_and_function,
                   sizeof loop_and_function);

  g_assert_cmpuint (line.n_parts, ==, 3);
  g_assert_cmpuint (cs_view_get_id (view, line.parts[0].context), ==, 16);
  g_assert_cmpfloat (line.parts[0].cost, ==, 1032);
  g_assert_cmpfloat (line.parts[1].cost, ==, 16);
  g_assert_cmpfloat (line.parts[2].cost, ==, 8);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);

  g_test_add_func ("/line-costs/whole-run", test_whole_run);
  g_test_add_func ("/line-costs/top-down-rows", test_top_down_rows);
  g_test_add_func ("/line-costs/kernel", test_kernel);
  g_test_add_func ("/line-costs/merged-rows", test_merged_rows);
  g_test_add_func ("/line-costs/threads-and-filters", test_threads_and_filters);
  g_test_add_func ("/line-costs/own-lines", test_own_lines);
  g_test_add_func ("/line-costs/metrics", test_metrics);
  g_test_add_func ("/line-costs/no-line-exceeds-its-row", test_no_line_exceeds_its_row);
  return g_test_run ();
}
