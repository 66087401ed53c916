/* What a listing does not show row by row: <other>, folds, and callers that have been passed. */

#include "analysis/cs-view-walk.h"
#include "analysis/spread/cs-view-spread.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "views/commands.h"
#include "views/scenario.h"

#define N_SEEDS 10
#define CHAIN_LENGTH 500

/* 1000 s, of which 30 lie on the entry. The small functions call each other. */
static char *
write_profile (void)
{
  return cs_sketch_write ("thread rank=0\nthread rank=1\n"
                          "1 entry main = 10 20\n"
                          "  2 function main a.c:1 = 900 64\n"
                          "    3 function f a.c:10 = 1\n"
                          "      4 function g a.c:20 = 2\n"
                          "    5 function g a.c:20 = 0 3\n",
                          CS_SKETCH_PLAIN);
}

static void
test_other (void)
{
  g_autofree char *profile = write_profile ();

  assert_columns (profile, "tree --view bottom-up", "depth;kind;name;" COSTS,
                  "0|root|Total|1000|1000\n1|function|main|970|964\n1|other|<other>|30|30\n"
                  "1|function|g|5|5\n1|function|f|3|1\n");
  assert_columns (profile, "tree --view flat --depth 1", "name;" COSTS,
                  "Total|1000|1000\n/bin/app|970|970\n<other>|30|30\n");
  assert_columns (profile, "tree --view flat --flatten 2 --depth 1 --ranks 1", "name;" EXCLUSIVE,
                  "Total|87\nmain|64\n<other>|20\ng|3\nf|0\n");
  assert_columns (profile, "tree --view bottom-up --metric cputime --spread --path '<other>'",
                  INCLUSIVE " min;" INCLUSIVE " worst", "10|rank 1\n");
  assert_columns (profile, "hotspots --spread --name '<other>'", "exclusive;min;max;lost",
                  "30|10|20|5\n");
}

static void
test_pruned (void)
{
  g_autofree char *profile =
    cs_test_write_xml (CS_TEST_XML_SUMS, "[2=100]<PF i='2' n={main}>[2=100 3=80]</PF>");

  assert_columns (profile, "tree --view bottom-up --metric time", "name;TIME (us):Sum (I)",
                  "Total|100\nmain|100\n<other>|20\n");
  assert_columns (profile, "tree --view bottom-up --root 2", "name;TIME (us):Sum (E)",
                  "<other>|20\n");
}

static void
test_hot_path_passes_other (void)
{
  g_autofree char *profile = cs_sketch_write (
    "thread rank=0\n1 entry main = 9\n  2 function main a.c:1 = 1\n", CS_SKETCH_PLAIN);

  assert_columns (profile, "tree --view flat --hot-path", "name", "Total\n");
}

/* f and g have 3 and 5 s, of which 2 are in both. */
static void
test_folds_in_text (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *quoted = g_shell_quote (profile);
  g_autofree char *compare = g_strdup_printf ("compare %s --inclusive", quoted);
  g_autofree char *top_down = cs_test_read_cli (profile, "tree");
  g_autofree char *bottom_up = cs_test_read_cli (profile, "tree --view bottom-up");
  g_autofree char *compared = cs_test_read_cli (profile, compare);

  cs_assert_contains (top_down, "6.00 s   0.6%    4.00 s   0.4%     2 more rows\n");
  cs_assert_contains (bottom_up, "6.00 s   0.6%    6.00 s   0.6%   2 more rows\n");
  g_assert_true (g_regex_match_simple ("6.00 s +6.00 s +2 more rows", compared, 0, 0));
  assert_columns (profile, "tree --min-percent 1", "name", "Total\n<program root>\nmain\n");
}

static void
assert_listing_adds_up (Scenario *scenario)
{
  for (CsViewKind kind = CS_VIEW_BOTTOM_UP; kind < CS_N_VIEW_KINDS; kind++)
    {
      g_autoptr (CsView) view = scenario_new_view (scenario, kind);
      const CsMetric *self = g_ptr_array_index (cs_view_get_metrics (view), CS_COST_EXCLUSIVE);
      g_autoptr (CsViewWalk) walk = cs_view_walk_new (
        view, &(CsWalkOptions){
                .max_depth = 1, .min_share = 0.2, .share_metric = self, .gives_folds = TRUE });
      double sum = 0;
      CsRow row;
      guint depth;

      while (cs_view_walk_next (walk, &row, &depth))
        if (depth == 1)
          sum += row != CS_NO_ROW ? cs_view_get_value (view, row, self)
                                  : cs_fold_get_value (cs_view_walk_get_fold (walk), self);
      g_assert_cmpfloat (sum, ==, cs_view_get_value (view, CS_ROOT_ROW, self));
    }
}

static void
test_folds_add_up (void)
{
  scenario_for_each (N_SEEDS, assert_listing_adds_up);
}

/* f0 calls f1 and so on, so that bottom-up has a row for each pair of them. */
static CsExperiment *
open_chain (void)
{
  g_autoptr (GString) text = g_string_new ("thread rank=0\nthread rank=1\n1 entry main\n");

  for (int i = 0; i < CHAIN_LENGTH; i++)
    g_string_append_printf (text, "%*s%d function f%d a.c:1 = %d %d\n", 2 * i + 2, "", i + 2, i,
                            i + 1, i % 7);
  return cs_test_open_sketch (text->str);
}

/* A checksum of the whole bottom-up listing. @n_numbers is how many row numbers it took. */
static char *
walk_chain (CsExperiment *experiment, CsFigure order, gboolean drops_rows, CsRow *n_numbers)
{
  CsMetric *sum = cs_test_find_metric (experiment, "cputime");
  g_autoptr (CsMetric) figure = order != CS_FIGURE_NONE ? cs_metric_new_figure (sum, order) : NULL;
  const CsWalkOptions options = { .order = { figure != NULL ? figure : sum },
                                  .max_depth = G_MAXUINT,
                                  .drops_rows = drops_rows };
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;
  g_autoptr (CsViewWalk) walk = NULL;
  CsRow row;
  guint depth;

  query->kind = CS_VIEW_BOTTOM_UP;
  cs_query_add_metric (query, sum);
  cs_query_add_metric (query, figure);
  view = answer_query (experiment, query);
  g_assert_true (cs_view_prepare_walk (view, &options, NULL, NULL));

  *n_numbers = 0;
  for (walk = cs_view_walk_new (view, &options); cs_view_walk_next (walk, &row, &depth);)
    {
      const double facts[] = { (double) cs_view_get_id (view, row),
                               cs_view_get_value (view, row, sum),
                               cs_view_get_value (view, row, options.order.metric) };

      g_assert_false (isnan (facts[2]));
      g_checksum_update (checksum, (gconstpointer) facts, sizeof facts);
      *n_numbers = MAX (*n_numbers, row + 1);
    }
  g_assert_true (cs_view_walk_finish (walk, NULL));
  return g_strdup (g_checksum_get_string (checksum));
}

static void
test_streaming (gconstpointer data)
{
  const CsFigure order = GPOINTER_TO_UINT (data);
  g_autoptr (CsExperiment) experiment = open_chain ();
  CsRow n_kept;
  CsRow n_streamed;
  g_autofree char *expected = walk_chain (experiment, order, FALSE, &n_kept);

  cs_assert_text (walk_chain (experiment, order, TRUE, &n_streamed), expected);
  g_assert_cmpuint (n_kept, >, CHAIN_LENGTH * CHAIN_LENGTH / 2);

  /* Figures are read for many rows ahead. */
  g_assert_cmpuint (n_streamed, <, order == CS_FIGURE_NONE ? 3 * CHAIN_LENGTH : n_kept);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/remainders/other", test_other);
  g_test_add_func ("/remainders/pruned", test_pruned);
  g_test_add_func ("/remainders/hot-path-passes-other", test_hot_path_passes_other);
  g_test_add_func ("/remainders/folds-in-text", test_folds_in_text);
  g_test_add_func ("/remainders/folds-add-up", test_folds_add_up);
  g_test_add_data_func ("/remainders/streaming", GUINT_TO_POINTER (CS_FIGURE_NONE), test_streaming);
  g_test_add_data_func ("/remainders/streaming-with-spread", GUINT_TO_POINTER (CS_FIGURE_LOST),
                        test_streaming);
  return g_test_run ();
}
