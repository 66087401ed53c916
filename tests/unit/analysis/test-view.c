#include "analysis/cs-hot-path.h"
#include "analysis/cs-view-order.h"
#include "analysis/views/cs-ranked-contexts.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static char *
sort_children (const CsView *view, guint32 id, const CsMetric *metric, gboolean is_ascending)
{
  g_autoptr (GArray) rows = cs_view_list_sorted_children (view, cs_test_find_row (view, id),
                                                          &(CsOrder){ metric, is_ascending });

  return cs_test_print_ids (view, rows);
}

static void
test_sorting (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("1 entry main\n"
                                                             "  2 function main a.c:1\n"
                                                             "    3 line a.c:10 = 1\n"
                                                             "    4 line a.c:9 = 1\n"
                                                             "    5 function Zeta a.c:20 = 1\n"
                                                             "    7 function beta a.c:30 = 1\n"
                                                             "    6 function beta a.c:30 = 1\n"
                                                             "    8 function most a.c:40 = 5\n"
                                                             "    9 function idle a.c:50\n");
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime");
  const CsMetric *time = cs_test_find_metric (experiment, "cputime");

  cs_assert_text (sort_children (view, 2, time, FALSE), "8 4 3 6 7 5 9");
  cs_assert_text (sort_children (view, 2, time, TRUE), "9 4 3 6 7 5 8");
  cs_assert_text (sort_children (view, 2, NULL, TRUE), "4 3 6 7 9 8 5");
  cs_assert_text (sort_children (view, 2, NULL, FALSE), "5 8 9 7 6 3 4");
  cs_assert_text (sort_children (view, 8, time, FALSE), "");
}

static CsMetric *
new_ratio (const CsExperiment *experiment, const char *dividend, const char *divisor, CsPlace place)
{
  const CsMetricInfo *above = cs_metric_get_info (cs_test_find_metric (experiment, dividend));
  const CsMetricInfo *below = cs_metric_get_info (cs_test_find_metric (experiment, divisor));
  g_autoptr (GPtrArray) operands = cs_formula_array_new ();
  g_autoptr (CsFormula) ratio = NULL;

  g_ptr_array_add (operands, cs_formula_ref (above->formula));
  g_ptr_array_add (operands, cs_formula_new_at (below->formula, place, NULL));
  ratio = cs_formula_new_call ("/", operands, NULL);
  return cs_metric_new (&(CsMetricInfo){ .name = "ratio", .quantity = "ratio", .formula = ratio });
}

static void
test_formulas (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("metric time\n"
                                                             "metric calls\n"
                                                             "1 entry main\n"
                                                             "  2 function a = 8 / 0\n"
                                                             "  3 function b = 2 / 2\n"
                                                             "  4 function c = 3 / 1\n"
                                                             "    5 function d = 3 / 1\n");
  g_autoptr (GPtrArray) metrics = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (CsView) view = NULL;

  g_ptr_array_add (metrics, new_ratio (experiment, "time", "calls", CS_PLACE_ROW));
  g_ptr_array_add (metrics, new_ratio (experiment, "time", "time", CS_PLACE_PARENT));
  g_ptr_array_add (metrics, new_ratio (experiment, "time", "time", CS_PLACE_ROOT));
  view = cs_view_new (experiment, metrics, NULL, NULL);

  cs_assert_text (cs_test_print_view (view), "= 4 - 1\n"
                                             "1 entry <program root> = 4 1 1\n"
                                             "  2 function a = - 0.5 0.5\n"
                                             "  3 function b = 1 0.125 0.125\n"
                                             "  4 function c = 3 0.375 0.375\n"
                                             "    5 function d = 3 0.5 0.1875\n");
  cs_assert_number (cs_view_get_share (view, CS_ROOT_ROW, metrics->pdata[0]), "-");

  /* Undefined comes last either way. */
  cs_assert_text (sort_children (view, 1, metrics->pdata[0], FALSE), "4 3 2");
  cs_assert_text (sort_children (view, 1, metrics->pdata[0], TRUE), "3 4 2");
}

static char *
follow_hot_path (const CsView *view, guint32 id, double threshold)
{
  g_autoptr (GArray) path = cs_view_find_hot_path (view, cs_test_find_row (view, id),
                                                   cs_view_get_metrics (view)->pdata[0], threshold);

  return cs_test_print_ids (view, path);
}

static void
test_hot_path (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("1 entry main\n"
                                                             "  2 function small = 10\n"
                                                             "    3 function tiny = 10\n"
                                                             "      4 function idle\n"
                                                             "  5 function large = 40\n"
                                                             "    6 function half = 21\n"
                                                             "      7 function less = 19\n");
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime");

  cs_assert_text (follow_hot_path (view, 0, 0.5), "0 1 5 6");
  cs_assert_text (follow_hot_path (view, 0, 0.4), "0 1 5 6 7");
  cs_assert_text (follow_hot_path (view, 0, 0.9), "0 1");
  cs_assert_text (follow_hot_path (view, 2, 0), "2 3");
  cs_assert_text (follow_hot_path (view, 7, 0.5), "7");
  cs_assert_number (
    cs_view_get_share (view, cs_test_find_row (view, 6), cs_view_get_metrics (view)->pdata[0]),
    "0.4");
}

static void
test_recursion (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("1 entry main\n"
                                                             "  2 function even\n"
                                                             "    3 function odd\n"
                                                             "      4 line a.c:3 = 1\n"
                                                             "        5 inlined even\n"
                                                             "          6 function odd\n"
                                                             "  7 function odd\n");
  g_autoptr (CsView) view = cs_test_new_view (experiment, "");
  static const char *const sets[][3] = {
    { "even", "2", "2 5" },
    { "odd", "3 7", "3 6 7" },
    { "*", "2 7", "2 3 5 6 7" },
    { "absent", "", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sets); i++)
    {
      g_autoptr (CsGlob) glob = cs_glob_new (sets[i][0]);
      g_autoptr (CsContextSet) set =
        cs_context_set_new_for_functions (cs_experiment_get_tree (experiment), glob);

      cs_assert_text (cs_test_print_ids (view, cs_context_set_get_rows (set, CS_COST_INCLUSIVE)),
                      sets[i][1]);
      cs_assert_text (cs_test_print_ids (view, cs_context_set_get_rows (set, CS_COST_EXCLUSIVE)),
                      sets[i][2]);
    }
}

static void
test_columns_in_use_are_shared (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("1 entry main = 4\n");
  g_autoptr (CsView) view = cs_test_new_view (experiment, "cputime");

  cs_test_write (cs_experiment_get_folder (experiment), "profile.db", "");
  cs_assert_text (cs_test_print_row (experiment, 1, "cputime"), "4");
  cs_assert_number (cs_view_get_value (view, CS_ROOT_ROW, cs_view_get_metrics (view)->pdata[0]),
                    "4");
}

/* The contexts of the bottom-up row that shows the context @id. */
static char *
rank_contexts (CsExperiment *experiment, guint32 id, const char *column)
{
  const CsMetric *metric = column != NULL ? cs_test_find_metric (experiment, column) : NULL;
  const CsRow context = cs_tree_find_id (cs_experiment_get_tree (experiment), id);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;
  g_autoptr (CsRankedContexts) ranked = NULL;
  g_autofree char *ids = NULL;

  query->kind = CS_VIEW_BOTTOM_UP;
  view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  ranked = cs_ranked_contexts_new (view, cs_view_find_context (view, context), metric, NULL, NULL);
  ids = cs_test_print_ids (ranked->view, ranked->rows);
  return g_strdup_printf ("%s, %u nested", ids, ranked->n_nested);
}

static void
test_ranked_contexts (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch ("1 entry main\n"
                                                             "  2 function main a.c:1\n"
                                                             "    3 function f a.c:9 = 4\n"
                                                             "    4 function f a.c:9 = 1\n"
                                                             "      5 function f a.c:9 = 6\n"
                                                             "    6 function f a.c:9 = 4\n");

  cs_assert_text (rank_contexts (experiment, 3, "cputime (I)"), "4 3 6, 1 nested");
  cs_assert_text (rank_contexts (experiment, 3, "cputime (E)"), "5 3 6 4, 0 nested");
  cs_assert_text (rank_contexts (experiment, 3, NULL), "3 4 5 6, 0 nested");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/view/sorting", test_sorting);
  g_test_add_func ("/view/formulas", test_formulas);
  g_test_add_func ("/view/hot-path", test_hot_path);
  g_test_add_func ("/view/recursion", test_recursion);
  g_test_add_func ("/view/columns-in-use-are-shared", test_columns_in_use_are_shared);
  g_test_add_func ("/view/ranked-contexts", test_ranked_contexts);
  return g_test_run ();
}
