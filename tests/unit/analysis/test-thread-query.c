#include "support/cs-test-view.h"
#include "support/cs-test.h"

/* The last thread only counts cycles. */
static const char sketch[] = "metric time\n"
                             "metric cycles\n"
                             "thread node=5 rank=0 thread=0\n"
                             "thread node=5 rank=0 thread=3\n"
                             "thread node=5 rank=1 thread=0\n"
                             "thread node=6 rank=2 thread=0\n"
                             "1 entry main\n"
                             "  2 function main = 1 2 3 0 / 0 0 0 8\n"
                             "    3 function walk = 100 0 1\n"
                             "      4 function walk = 100 0 0\n";

static char *
query (guint32 id, const char *column, CsGrouping grouping, CsCoverage coverage)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);

  return cs_test_print_labelled (experiment, id, column, &(CsThreadOptions){ grouping, coverage });
}

static void
test_coverage (void)
{
  cs_assert_text (query (3, "time", CS_GROUPING_THREAD, CS_COVERAGE_WORKING),
                  "rank 0 thread 0 = 200, rank 0 thread 3 = 0, rank 1 thread 0 = 1");
  cs_assert_text (query (3, "time (E)", CS_GROUPING_THREAD, CS_COVERAGE_WORKING),
                  "rank 0 thread 0 = 100, rank 0 thread 3 = 0, rank 1 thread 0 = 1");
  cs_assert_text (query (3, "cycles", CS_GROUPING_THREAD, CS_COVERAGE_WORKING),
                  "rank 2 thread 0 = 0");
  cs_assert_text (
    query (3, "time", CS_GROUPING_THREAD, CS_COVERAGE_ALL),
    "rank 0 thread 0 = 200, rank 0 thread 3 = 0, rank 1 thread 0 = 1, rank 2 thread 0 = 0");
  cs_assert_text (query (3, "time", CS_GROUPING_THREAD, CS_COVERAGE_ACTIVE),
                  "rank 0 thread 0 = 200");
  cs_assert_text (query (3, "cycles", CS_GROUPING_THREAD, CS_COVERAGE_ACTIVE), "");
}

static void
test_grouping (void)
{
  cs_assert_text (query (2, "time", CS_GROUPING_RANK, CS_COVERAGE_WORKING),
                  "rank 0 = 203, rank 1 = 4");
  cs_assert_text (query (2, "time", CS_GROUPING_NODE, CS_COVERAGE_ALL), "node 5 = 207, node 6 = 0");
}

static void
test_spread_of_listed_threads (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsThreadValues) values = cs_test_query_threads (experiment, 2, "time (E)", NULL);
  const CsSpread *spread = cs_thread_values_get_spread (values);

  g_assert_cmpuint (cs_thread_values_get_n_unlisted (values), ==, 1);
  cs_assert_number (spread->mean, "2");
  cs_assert_text (cs_thread_values_dup_label (values, spread->worst), "rank 1 thread 0");
}

static CsThreadValues *
query_function (CsExperiment *experiment, const char *name, const char *column)
{
  g_autoptr (CsView) view = cs_test_new_view (experiment, "");
  g_autoptr (CsGlob) glob = cs_glob_new (name);
  g_autoptr (CsContextSet) contexts =
    cs_context_set_new_for_functions (cs_experiment_get_tree (experiment), glob);

  return cs_query_threads_of_contexts (view, contexts, cs_test_find_metric (experiment, column),
                                       &(CsThreadOptions){ .coverage = CS_COVERAGE_ALL }, NULL,
                                       NULL);
}

/* Goes by samples: one counts once if @name is anywhere on its stack, or is its innermost frame. */
static double
add_samples (const CsSketch *profile, const char *name, CsCost cost, guint thread)
{
  double sum = 0;

  for (guint sample = 1; sample < profile->contexts->len; sample++)
    for (guint at = sample; at != 0; at = cs_sketch_get_context (profile, at)->parent)
      {
        const CsSketchContext *context = cs_sketch_get_context (profile, at);
        const gboolean is_match = g_str_equal (context->name, name);

        if (is_match)
          sum += cs_sketch_get_cost (profile, sample, CS_SKETCH_POINT, 0, thread);
        if (is_match || (cost == CS_COST_EXCLUSIVE && cs_kind_is_frame (context->kind)))
          break;
      }
  return sum;
}

static void
test_recursion_counts_once (void)
{
  for (guint32 seed = 0; seed < 30; seed++)
    {
      g_autofree char *text = cs_sketch_generate (seed);
      g_autoptr (CsSketch) profile = cs_sketch_parse (text);
      g_autoptr (CsExperiment) experiment = cs_test_open_sketch (text);
      g_autoptr (CsThreadValues) inclusive = query_function (experiment, "f1", "cputime (I)");
      g_autoptr (CsThreadValues) exclusive = query_function (experiment, "f1", "cputime (E)");

      g_test_message ("seed %u", seed);
      for (guint thread = 0; thread < profile->threads->len; thread++)
        {
          g_assert_cmpfloat (cs_thread_values_get_values (inclusive)[thread], ==,
                             add_samples (profile, "f1", CS_COST_INCLUSIVE, thread));
          g_assert_cmpfloat (cs_thread_values_get_values (exclusive)[thread], ==,
                             add_samples (profile, "f1", CS_COST_EXCLUSIVE, thread));
        }
    }
}

static void
test_statistic_stands_for_sum (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_profile ("heat-stats");
  g_autoptr (CsThreadValues) values = cs_test_query_threads (experiment, 0, "cputime: max", NULL);

  g_assert_true (cs_thread_values_get_metric (values)
                 == cs_test_find_metric (experiment, "cputime"));
}

static void
test_cancelled (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsView) view = cs_test_new_view (experiment, "");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (CsProgress) progress = cs_progress_new (cancellable);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (cs_query_threads_of_row (view, CS_ROOT_ROW,
                                          cs_test_find_metric (experiment, "time"),
                                          &(CsThreadOptions){ 0 }, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/thread-query/coverage", test_coverage);
  g_test_add_func ("/thread-query/grouping", test_grouping);
  g_test_add_func ("/thread-query/spread-of-listed-threads", test_spread_of_listed_threads);
  g_test_add_func ("/thread-query/recursion-counts-once", test_recursion_counts_once);
  g_test_add_func ("/thread-query/statistic-stands-for-sum", test_statistic_stands_for_sum);
  g_test_add_func ("/thread-query/cancelled", test_cancelled);
  return g_test_run ();
}
