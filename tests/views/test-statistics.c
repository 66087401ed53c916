#include "analysis/cs-derived-metric.h"
#include "analysis/cs-thread-query.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "views/commands.h"
#include "views/scenario.h"

#define ACCUMULATOR(id, name, cost, combine, finalize)                                             \
  "<Metric i='" id "' n='TIME (us):" name "' v='derived-incr' t='" cost "' show='1'>"              \
  "<MetricFormula t='combine' frm='" combine "($" id ", $" id ")'/>"                               \
  "<MetricFormula t='finalize' frm='" finalize "'/></Metric>"

#define STATISTICS "name;TIME (us):Sum (I);TIME (us):Mean (I);TIME (us):Min (I)"
#define WITH_STATISTICS "tree --metric time --metric time:mean --metric time:min "

/* Two ranks spend 2 and 4 in main itself, 10 and 30 in one call of f, and 8 and 2 in another. */
static char *
write_xml (void)
{
  /* clang-format off */
  char *folder = cs_test_write_xml (
    "<MetricTable>"
    ACCUMULATOR ("2", "Sum (I)", "inclusive", "sum", "$2")
    ACCUMULATOR ("3", "Sum (E)", "exclusive", "sum", "$3")
    ACCUMULATOR ("4", "Mean (I)", "inclusive", "sum", "$4 / $5")
    ACCUMULATOR ("5", "Mean (I):num-src", "inclusive", "sum", "$5")
    ACCUMULATOR ("6", "Min (I)", "inclusive", "min", "$6")
    ACCUMULATOR ("7", "Min (E)", "exclusive", "min", "$7")
    "</MetricTable>" CS_TEST_XML_METRIC_DB,
    "[2=56 4=56 5=2 6=20]<PF i='2' n={main}>[2=56 3=6 4=56 5=2 6=20 7=2]"
    " <C i='3' l='5'><PF i='4' n={f}>[2=40 3=40 4=40 5=2 6=10 7=10]</PF></C>"
    " <C i='5' l='6'><PF i='6' n={f}>[2=10 3=10 4=10 5=2 6=2 7=2]</PF></C>"
    "</PF>");
  /* clang-format on */

  cs_test_write_metric_db (folder, "1.app-000000-000-a8c00270-76-0.metric-db",
                           "20 0, 20 2, 10 0, 10 10, 8 0, 8 8");
  cs_test_write_metric_db (folder, "1.app-000001-000-a8c00270-77-0.metric-db",
                           "36 0, 36 4, 30 0, 30 30, 2 0, 2 2");
  return folder;
}

static void
test_xml_merged_rows (void)
{
  g_autofree char *profile = write_xml ();

  assert_columns (profile, WITH_STATISTICS "--view bottom-up --depth 2", STATISTICS,
                  "Total|56|28|20\nmain|56|28|20\nTotal|56|28|20\n"
                  "f|50||\nmain|40|20|10\nmain|10|5|2\n");
  assert_columns (profile, WITH_STATISTICS "--view flat --flatten 2 --depth 1", STATISTICS,
                  "Total|56|28|20\nmain|56|28|20\nf|50||\n");
}

static void
test_xml_narrowed (void)
{
  g_autofree char *profile = write_xml ();

  assert_columns (profile, WITH_STATISTICS "--ranks 1 --root 4", STATISTICS, "f|30||\n");
  assert_columns (profile, "tree --hide f --root 2 --metric 'time:min (E)' --metric time:min",
                  "TIME (us):Min (E);TIME (us):Min (I)", "|20\n");
}

static void
test_xml_threads (void)
{
  g_autofree char *profile = write_xml ();
  const char *const costs = "name;TIME (us):Sum (I);TIME (us):Sum (E)";
  const char *const figures = "name;TIME (us):Sum (E) min;TIME (us):Sum (E) mean;"
                              "TIME (us):Sum (E) stddev;TIME (us):Sum (E) worst";

  assert_columns (profile, "tree --ranks 0 --view bottom-up", costs,
                  "Total|20|20\nmain|20|2\nf|18|18\n");
  assert_columns (profile, "tree --ranks 0-1 --view bottom-up", costs,
                  "Total|56|56\nmain|56|6\nf|50|50\n");
  assert_columns (profile, "tree --ranks 1 --hide f", costs, "Total|36|36\nmain|36|36\n");
  assert_columns (
    profile, "tree --spread --view bottom-up", figures,
    "Total|20|28|8|rank 1 thread 0\nmain|2|3|1|rank 1 thread 0\nf|18|25|7|rank 1 thread 0\n");
  assert_columns (profile, "tree --spread --hide-below main --root 2", figures,
                  "main|20|28|8|rank 1 thread 0\n");
  assert_columns (profile, "threads --function f --metric time:mean", "value", "18\n32\n");
}

/* A statistic of a merged row may be undefined, but otherwise is that of its threads. */
static void
assert_statistics (const CsView *view, CsRow row, guint *n_defined, guint *n_undefined)
{
  g_autoptr (CsThreadValues) values =
    cs_query_threads_of_row (view, row, g_ptr_array_index (cs_view_get_metrics (view), 0),
                             &(CsThreadOptions){ 0 }, NULL, NULL);
  g_autoptr (GArray) reached = g_array_new (FALSE, FALSE, sizeof (double));
  CsSpread spread;

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    if (cs_thread_values_get_values (values)[i] != 0)
      g_array_append_vals (reached, &cs_thread_values_get_values (values)[i], 1);
  if (reached->len == 0)
    return;

  spread = cs_spread_compute (&g_array_index (reached, double, 0), reached->len);
  for (guint column = 1; column <= 5; column++)
    {
      const double expected[] = { spread.mean, spread.min, spread.max, spread.stddev,
                                  spread.stddev / spread.mean };
      const double actual = get_value (view, row, column);

      *(isnan (actual) ? n_undefined : n_defined) += 1;
      if (!isnan (actual))
        g_assert_cmpfloat_with_epsilon (actual, expected[column - 1], 1e-6);
    }
}

static void
test_v4 (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-stats");
  g_autoptr (CsView) plain = cs_test_new_view (
    experiment, "cputime; cputime:mean; cputime:min; cputime:max; cputime:stddev; cputime:cfvar");

  for (guint i = 0; i < 2 * N_VIEW_KINDS; i++)
    {
      g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (plain));
      g_autoptr (CsView) view = NULL;
      g_autoptr (GArray) rows = NULL;
      guint n_defined = 0;
      guint n_undefined = 0;

      query->kind = i / 2;
      if (i % 2 == 1)
        query->selection = cs_thread_selection_new_from_lists (experiment, 0, "3-5", NULL, NULL);
      view = answer_query (experiment, query);
      rows = list_rows (view);
      for (guint j = 0; j < rows->len; j++)
        assert_statistics (view, g_array_index (rows, CsRow, j), &n_defined, &n_undefined);

      g_assert_cmpuint (query->selection == NULL ? n_defined : n_defined + n_undefined, >, 100);
      if (i == 0)
        g_assert_cmpuint (n_undefined, ==, 0);
    }
}

static void
test_formula_is_no_sum (void)
{
  g_autoptr (CsExperiment) experiment =
    cs_test_open_sketch ("metric cycles\n1 entry main\n  2 function main = 4\n");
  g_autoptr (CsMetric) metric = cs_derive_metric (
    experiment, NULL, &(CsDerivation){ "cycles", "{cycles (E)} ^ 2", CS_DISPLAY_SHARE }, NULL,
    NULL);

  g_assert_true (cs_metric_has_share (metric));
  g_assert_false (cs_metric_get_info (metric)->is_additive);
  g_assert_null (cs_experiment_find_sum (experiment, metric, CS_COST_EXCLUSIVE));
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/statistics/xml-merged-rows", test_xml_merged_rows);
  g_test_add_func ("/statistics/xml-narrowed", test_xml_narrowed);
  g_test_add_func ("/statistics/xml-threads", test_xml_threads);
  g_test_add_func ("/statistics/v4", test_v4);
  g_test_add_func ("/statistics/formula-is-no-sum", test_formula_is_no_sum);
  return g_test_run ();
}
