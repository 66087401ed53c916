#include "analysis/cs-default-metrics.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define INPUTS                                                                                     \
  "version: 0\n"                                                                                   \
  "inputs:\n"                                                                                      \
  "  - &ti {metric: time (sec), scope: execution, formula: $$, combine: sum}\n"                    \
  "  - &te {metric: time (sec), scope: function, formula: $$, combine: sum}\n"                     \
  "  - &ci {metric: \"calls\", scope: execution, formula: $$, combine: sum}\n"                     \
  "roots:\n"

static const char all_sums[] = "time (sec): Sum (I)\n"
                               "time (sec): Sum (E)\n"
                               "calls: Sum (I)\n"
                               "calls: Sum (E)\n";

static CsExperiment *
open_with_yaml (const char *yaml)
{
  g_autofree char *folder = cs_sketch_write ("metric time (sec)\n"
                                             "metric calls\n"
                                             "1 entry main\n"
                                             "  2 function main = 2 / 0\n"
                                             "    3 function f = 6 / 2\n"
                                             "    4 function g = 1 / 0\n",
                                             CS_SKETCH_NO_YAML);

  if (yaml != NULL)
    cs_test_write (folder, "metrics/default.yaml", yaml);
  return cs_test_open (folder);
}

static void
test_without_yaml (void)
{
  g_autoptr (CsExperiment) experiment = open_with_yaml (NULL);

  cs_assert_text (cs_test_print_metrics (cs_experiment_get_metrics (experiment)), all_sums);
  cs_assert_text (cs_test_print_row (experiment, 2, "time; time (E); calls"), "9 2 2");
}

static void
test_other_titles (void)
{
  g_autoptr (CsExperiment) experiment =
    open_with_yaml (INPUTS "  - name: Everything\n"
                           "    variants: {Sum: {render: hidden, formula: sum}}\n"
                           "    children:\n"
                           "      - name: Wall Clock\n"
                           "        description: 'Time: on the wall'\n"
                           "        variants:\n"
                           "          Sum:\n"
                           "            render: [number, percent]\n"
                           "            formula: {inclusive: *ti, exclusive: *te}\n");
  const CsMetric *metric = cs_test_find_metric (experiment, "Wall Clock: Sum (E)");
  const CsMetricInfo *info = cs_metric_get_info (metric);

  g_assert_true (metric == cs_test_find_metric (experiment, "time (sec): Sum (E)"));
  g_assert_cmpstr (info->name, ==, "time (sec): Sum (E)");
  g_assert_cmpstr (info->description, ==, "Time: on the wall");
  g_assert_cmpint (info->unit, ==, CS_UNIT_SECONDS);
  g_assert_cmpint (info->visibility, ==, CS_VISIBILITY_SHOWN);
  g_assert_true (info->is_additive);
  cs_assert_text (cs_test_print_row (experiment, 2, "wall clock; wall clock (E)"), "9 2");
}

static void
test_order_and_visibility (void)
{
  static const char *const ways_to_hide[] = {
    INPUTS "  - name: time (sec)\n"
           "    visible by default: false\n"
           "    variants: {Sum: {render: [number], formula: {inclusive: *ti}}}\n"
           "  - {name: calls, variants: {Sum: {render: [number], formula: {inclusive: *ci}}}}\n",
    INPUTS "  - name: time (sec)\n"
           "    variants: {Sum: {render: [hidden, number], formula: {inclusive: *ti}}}\n"
           "  - {name: calls, variants: {Sum: {render: [number], formula: {inclusive: *ci}}}}\n",
    INPUTS "  - {name: calls, variants: {Sum: {render: [number], formula: {inclusive: *ci}}}}\n"
           "  - name: time (sec)\n"
           "    variants: {Sum: {render: hidden, formula: {inclusive: *ti}}}\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ways_to_hide); i++)
    {
      g_autoptr (CsExperiment) experiment = open_with_yaml (ways_to_hide[i]);

      g_assert_cmpint (cs_metric_get_info (cs_test_find_metric (experiment, "time"))->visibility,
                       ==, CS_VISIBILITY_HIDDEN);
      g_assert_true (cs_find_default_metric (experiment)
                     == cs_test_find_metric (experiment, "calls"));
    }
}

static void
test_formulas (void)
{
  g_autoptr (CsExperiment) experiment =
    open_with_yaml (INPUTS "  - name: per call\n"
                           "    variants:\n"
                           "      \"\":\n"
                           "        render: [number]\n"
                           "        formula:\n"
                           "          inclusive: {standard: {/: [*ti, *ci]}}\n"
                           "          exclusive:\n"
                           "            custom: {sqrt: [{\"-\": [{^: [*te, 2]}, 11]}]}\n"
                           "            standard: *te\n");

  cs_assert_text (cs_test_print_row (experiment, 0, "per call (I)"), "4.5");
  cs_assert_text (cs_test_print_row (experiment, 3, "per call (I); per call (E)"), "3 5");
  cs_assert_text (cs_test_print_row (experiment, 4, "per call (I); per call (E)"), "- -");
  cs_assert_text (cs_test_print_threads (experiment, 3, "per call (I)"), "3");
  g_assert_false (cs_metric_get_info (cs_test_find_metric (experiment, "per call"))->is_additive);
}

static void
assert_falls_back (const char *yaml)
{
  g_autoptr (CsExperiment) experiment = open_with_yaml (yaml);
  g_autofree char *warnings = cs_test_print_warnings (experiment);

  cs_assert_contains (warnings, "default.yaml");
  cs_assert_text (cs_test_print_metrics (cs_experiment_get_metrics (experiment)), all_sums);
  cs_assert_text (cs_test_print_row (experiment, 2, "time; time (E)"), "9 2");
}

static void
test_damaged_yaml (void)
{
  assert_falls_back ("");
  assert_falls_back ("\xff\xfe\x01");
  assert_falls_back ("just words");
  assert_falls_back ("roots: [{name: unclosed");
  assert_falls_back ("inputs: 3\nroots: {a: b}\n");
  assert_falls_back (INPUTS "  - {name: x, variants: {Sum: {formula: {inclusive: *absent}}}}\n");
}

static void
test_warning_is_one_line (void)
{
  g_autoptr (CsExperiment) experiment = open_with_yaml (
    INPUTS "  - {name: \"two\\nlines\", variants: {Sum: {formula: {inclusive: word}}}}\n");
  g_autofree char *warnings = cs_test_print_warnings (experiment);

  cs_assert_contains (warnings, "“two\\x0alines”");
}

static void
test_yaml_that_contains_itself (void)
{
  assert_falls_back (INPUTS "  - &self {name: x, children: [*self]}\n");
  assert_falls_back (
    INPUTS "  - {name: x, variants: {Sum: {formula: {inclusive: {standard: &f {+: [*f, 1]}}}}}}\n");
}

static void
test_yaml_that_explodes (void)
{
  g_autoptr (GString) groups = g_string_new (INPUTS "  - &n0 {name: x}\n");
  g_autoptr (GString) formulas = g_string_new ("terms:\n  - &n0 1\n");
  g_autofree char *brackets = g_strnfill (200000, '[');

  for (guint i = 1; i <= 60; i++)
    {
      g_string_append_printf (groups, "  - &n%u {name: x, children: [*n%u, *n%u]}\n", i, i - 1,
                              i - 1);
      g_string_append_printf (formulas, "  - &n%u {+: [*n%u, *n%u]}\n", i, i - 1, i - 1);
    }
  g_string_append (formulas, INPUTS
                   "  - {name: x, variants: {Sum: {formula: {inclusive: {standard: *n60}}}}}\n");

  assert_falls_back (groups->str);
  assert_falls_back (formulas->str);
  assert_falls_back (brackets);
}

static void
test_statistics_of_the_root (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-stats");
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime: stddev; cputime: max");
  const CsMetric *deviation = cs_test_find_metric (experiment, "cputime: stddev");

  g_assert_cmpfloat_with_epsilon (cs_view_get_value (view, CS_ROOT_ROW, deviation), 0.808, 0.0005);
  g_assert_cmpfloat_with_epsilon (cs_metric_get_total (deviation), 0.808, 0.0005);
  g_assert_false (cs_metric_get_info (deviation)->is_additive);
  g_assert_cmpfloat_with_epsilon (
    cs_view_get_value (view, CS_ROOT_ROW, cs_test_find_metric (experiment, "cputime: max")), 3.19,
    0.005);
}

/* Statistics count the threads that have an inclusive cost in the row. */
static void
check_statistics (const CsView *view, CsRow row, CsMetric *inclusive)
{
  const GPtrArray *metrics = cs_view_get_metrics (view);
  const CsThreadOptions all = { .coverage = CS_COVERAGE_ALL };
  g_autoptr (CsThreadValues) reached =
    cs_query_threads_of_row (view, row, inclusive, &all, NULL, NULL);
  g_autoptr (CsThreadValues) values =
    cs_query_threads_of_row (view, row, metrics->pdata[0], &all, NULL, NULL);
  g_autoptr (GArray) counted = g_array_new (FALSE, FALSE, sizeof (double));
  CsSpread spread;

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    if (cs_thread_values_get_values (reached)[i] != 0)
      g_array_append_vals (counted, &cs_thread_values_get_values (values)[i], 1);
  spread = cs_spread_compute (&g_array_index (counted, double, 0), counted->len);

  for (guint i = 0; spread.max > 0 && i < metrics->len; i++)
    {
      const double expected[] = { spread.mean, spread.stddev, spread.stddev / spread.mean,
                                  spread.min, spread.max };

      g_assert_cmpfloat_with_epsilon (cs_view_get_value (view, row, metrics->pdata[i]), expected[i],
                                      1e-6);
    }
}

static void
test_statistics_follow_threads (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-stats");
  CsMetric *sum = cs_test_find_metric (experiment, "cputime");
  g_autoptr (CsView) inclusive = cs_test_new_view (
    experiment, "cputime: mean; cputime: stddev; cputime: cfvar; cputime: min; cputime: max");
  g_autoptr (CsView) exclusive =
    cs_test_new_view (experiment, "cputime: mean (E); cputime: stddev (E); cputime: cfvar (E);"
                                  "cputime: min (E); cputime: max (E)");

  for (CsRow row = 0; row < cs_experiment_get_tree (experiment)->n_rows; row++)
    {
      check_statistics (inclusive, row, sum);
      check_statistics (exclusive, row, sum);
    }
}

static void
test_statistics_add_no_rows (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-stats");
  g_autoptr (CsExperiment) plain = cs_test_open_profile ("heat-16x4");

  g_assert_cmpuint (cs_experiment_get_tree (experiment)->n_rows, ==,
                    cs_experiment_get_tree (plain)->n_rows);
  g_assert_cmpuint (cs_tree_find_id (cs_experiment_get_tree (experiment), 782), ==, CS_NO_ROW);
}

static void
test_threads_add_up_to_summary (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-16x4-faults");
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  g_autoptr (CsView) view = cs_view_new (experiment, metrics, NULL, NULL);

  g_assert_cmpuint (metrics->len, ==, 4);
  for (CsRow row = 0; row < cs_experiment_get_tree (experiment)->n_rows; row++)
    for (guint i = 0; i < metrics->len; i++)
      {
        g_autoptr (CsThreadValues) values = cs_query_threads_of_row (
          view, row, metrics->pdata[i], &(CsThreadOptions){ 0 }, NULL, NULL);
        const CsSpread *spread = cs_thread_values_get_spread (values);

        g_assert_cmpfloat (spread->min, >=, 0);
        g_assert_cmpfloat_with_epsilon (spread->mean * spread->count,
                                        cs_view_get_value (view, row, metrics->pdata[i]), 1e-6);
      }
}

static void
test_formulas_with_one_title (void)
{
  g_autoptr (CsExperiment) experiment = open_with_yaml (
    INPUTS "  - {name: Ratio, variants: {'': {formula: {inclusive: {/: [*ti, 3]}}}}}\n"
           "  - {name: Ratio, variants: {'': {formula: {inclusive: {/: [*ti, *ci]}}}}}\n");

  cs_assert_text (cs_test_print_row (experiment, 2, "Ratio; 2.Ratio"), "3 4.5");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/v4-columns/without-yaml", test_without_yaml);
  g_test_add_func ("/v4-columns/other-titles", test_other_titles);
  g_test_add_func ("/v4-columns/order-and-visibility", test_order_and_visibility);
  g_test_add_func ("/v4-columns/formulas", test_formulas);
  g_test_add_func ("/v4-columns/damaged-yaml", test_damaged_yaml);
  g_test_add_func ("/v4-columns/warning-is-one-line", test_warning_is_one_line);
  g_test_add_func ("/v4-columns/yaml-that-contains-itself", test_yaml_that_contains_itself);
  g_test_add_func ("/v4-columns/yaml-that-explodes", test_yaml_that_explodes);
  g_test_add_func ("/v4-columns/statistics-of-the-root", test_statistics_of_the_root);
  g_test_add_func ("/v4-columns/statistics-follow-threads", test_statistics_follow_threads);
  g_test_add_func ("/v4-columns/statistics-add-no-rows", test_statistics_add_no_rows);
  g_test_add_func ("/v4-columns/threads-add-up-to-summary", test_threads_add_up_to_summary);
  g_test_add_func ("/v4-columns/formulas-with-one-title", test_formulas_with_one_title);
  return g_test_run ();
}
