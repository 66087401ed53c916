#include "analysis/cs-row-values.h"
#include "report/cs-metric-sheet.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static const char gpu_run[] = "metric GINS:STL_ANY\nmetric GINS:STL_IFET\nmetric GINS:STL_GMEM\n"
                              "metric GINS:STL_SYNC\nmetric GINS:STL_SLP\nmetric CPUTIME (sec)\n"
                              "thread rank=0\nthread rank=1\n"
                              "1 entry main\n"
                              "  2 function f a.c:1 = 1 3 / 1 0 / 0 3 / 0 0 / 0 0 / 2 2\n"
                              "    3 function g a.c:5 = 2 2 / 1 0 / 1 2\n"
                              "  4 function h a.c:9 = 12 12 / 10 10 / 0 0 / 2 2\n";

static CsMetricSheet *
new_sheet (CsView *view, CsRow row)
{
  g_autoptr (GPtrArray) families = cs_list_metric_families (cs_view_get_experiment (view));
  g_autoptr (GPtrArray) formulas = g_ptr_array_new ();

  return cs_metric_sheet_new (view, row, families, formulas, NULL, NULL, NULL);
}

/* Each item has its total, self cost, share and fraction. */
static char *
print_sheet (const CsMetricSheet *sheet, const char *search)
{
  g_autoptr (GArray) positions = cs_metric_sheet_search (sheet, search);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < positions->len; i++)
    {
      const CsSheetItem *item =
        cs_metric_sheet_get_item (sheet, g_array_index (positions, guint, i));
      const double numbers[] = { item->values[0], item->values[1], item->share, item->fraction };

      g_string_append_printf (text, "%*s%s", 2 * (int) item->depth, "", item->label);
      for (gsize j = 0; item->keywords != NULL && j < G_N_ELEMENTS (numbers); j++)
        {
          g_autofree char *number = cs_test_print_number (numbers[j]);

          g_string_append_printf (text, " %s", number);
        }
      g_string_append (text, "\n");
    }
  return g_string_free (text, FALSE);
}

static void
test_stalls (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (gpu_run);
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime");
  g_autoptr (CsMetricSheet) sheet = new_sheet (view, cs_test_find_row (view, 2));
  g_autoptr (GArray) spreads = cs_metric_sheet_read_spreads (sheet, NULL, NULL);

  cs_assert_text (print_sheet (sheet, ""), "Time\n"
                                           "CPU time 4 4 1 -\n"
                                           "GPU Instructions\n"
                                           "GPU stalls 8 4 0.25 -\n"
                                           "  Global memory stalls 6 3 1 0.75\n"
                                           "  Instruction fetch stalls 2 1 0.0909091 0.25\n"
                                           "Nothing in This Row\n"
                                           "Synchronization stalls 0 0 0 -\n"
                                           "Nothing in the Whole Run\n"
                                           "Sleep stalls 0 0 - -\n");
  cs_assert_text (print_sheet (sheet, "ifet STALL"),
                  "GPU Instructions\n"
                  "GPU stalls 8 4 0.25 -\n"
                  "  Instruction fetch stalls 2 1 0.0909091 0.25\n");
  cs_assert_number (g_array_index (spreads, CsSpread, 3).imbalance, "1.25");
}

static void
test_root_has_no_self_cost (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (gpu_run);
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime");
  g_autoptr (CsMetricSheet) sheet = new_sheet (view, CS_ROOT_ROW);

  cs_assert_text (print_sheet (sheet, "cputime"), "Time\nCPU time 4 - 1 -\n");
}

static void
test_bounds (void)
{
  static const char report[] =
    "Function,CPU Time,Memory Bound(%),Memory Bound:L1 Bound(%),Memory Bound:DRAM Bound(%),"
    "Memory Bound:DRAM Bound:Memory Latency(%),Loads,Module\n"
    "f,2,70,10,55,40,100,app\n"
    "g,6,1,1,0,0,300,app\n";
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "report.csv", NULL);
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsView) view = NULL;
  g_autoptr (CsMetricSheet) sheet = NULL;
  CsRow row = CS_ROOT_ROW;

  cs_test_write (folder, "report.csv", report);
  experiment = cs_test_open (path);
  view = cs_test_new_view (experiment, "CPU Time (E)");
  while (!g_str_equal (cs_view_get_scope (view, row).procedure, "f"))
    row++;
  sheet = new_sheet (view, row);
  cs_assert_text (print_sheet (sheet, ""), "Time\n"
                                           "CPU time - 2 0.25 -\n"
                                           "Ratios\n"
                                           "Memory Bound - 70 - 0.7\n"
                                           "  DRAM Bound - 55 - 0.55\n"
                                           "    Memory Latency - 40 - 0.4\n"
                                           "  L1 Bound - 10 - 0.1\n"
                                           "Counts\n"
                                           "Loads - 100 0.25 -\n");
}

static void
assert_same (double actual, double expected)
{
  g_autofree char *text = cs_test_print_number (expected);

  cs_assert_number (actual, text);
}

/* @full has the same rows as @view, and the metrics to read. */
static void
check_rows (const CsView *view, const CsView *full, gsize budget, CsView **kept)
{
  const GPtrArray *metrics = cs_view_get_metrics (full);
  g_autoptr (GArray) rows = cs_view_list_children (view, CS_ROOT_ROW);

  for (guint i = 0; i < rows->len && i < 12; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);
      g_autoptr (GArray) children = cs_view_list_children (view, row);
      g_autoptr (GArray) values = cs_view_read_row (view, row, metrics, budget, kept, NULL, NULL);

      for (guint j = 0; j < metrics->len; j++)
        {
          assert_same (g_array_index (values, CsRowValue, j).value,
                       cs_view_get_value (full, row, metrics->pdata[j]));
          assert_same (g_array_index (values, CsRowValue, j).share,
                       cs_view_get_share (full, row, metrics->pdata[j]));
        }
      g_array_append_vals (rows, children->data, children->len);
    }
  g_assert_cmpint (*kept != NULL, ==, budget > 1);
}

/* One kept view meets every change of kind, threads and filters. */
static void
test_agrees_with_the_table (void)
{
  g_autofree char *sketch = cs_sketch_generate (7);
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  CsThreadList *threads =
    cs_thread_source_get_threads (cs_experiment_get_thread_sources (experiment)->pdata[0]);
  g_autoptr (GArray) first = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);
  g_autoptr (CsView) kept = NULL;
  g_autoptr (CsView) never_kept = NULL;

  for (guint i = 0; i < 4 * CS_N_VIEW_KINDS; i++)
    {
      g_autoptr (CsQuery) query = cs_query_new ();
      g_autoptr (CsView) view = NULL;
      g_autoptr (CsView) full = NULL;

      query->kind = i / 4;
      query->selection = (i & 1) != 0 ? cs_thread_selection_new (threads, first) : NULL;
      if ((i & 2) != 0)
        g_ptr_array_add (query->filters, cs_filter_new (CS_HIDE_SELF, "f1", NULL));
      cs_query_add_metric (query, metrics->pdata[0]);
      view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
      for (guint j = 0; j < metrics->len; j++)
        cs_query_add_metric (query, metrics->pdata[j]);
      full = cs_view_new_for_query (experiment, query, view, NULL, NULL);

      check_rows (view, full, CS_ROW_VALUES_BUDGET, &kept);
      check_rows (view, full, 1, &never_kept);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/sheet/stalls", test_stalls);
  g_test_add_func ("/sheet/root-has-no-self-cost", test_root_has_no_self_cost);
  g_test_add_func ("/sheet/bounds", test_bounds);
  g_test_add_func ("/sheet/agrees-with-the-table", test_agrees_with_the_table);
  return g_test_run ();
}
