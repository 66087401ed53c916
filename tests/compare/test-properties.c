#include "analysis/compare/cs-compared-hotspots.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define N_SEEDS 25

static CsExperiment *
open_generated (guint32 seed)
{
  g_autofree char *text = cs_sketch_generate (seed);

  return cs_test_open_sketch (text);
}

static CsComparison *
compare (CsExperiment *ref, CsExperiment *dev)
{
  CsPairing pairing = { .experiments = { ref, dev } };
  g_autoptr (GError) error = NULL;
  CsComparison *comparison;

  g_assert_true (cs_pairing_choose_metrics (&pairing, NULL));
  comparison = cs_comparison_new (&pairing, FALSE, NULL, &error);
  g_assert_no_error (error);
  return comparison;
}

static CsView *
new_view (CsExperiment *experiment, CsViewKind kind)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (GError) error = NULL;
  CsView *view;

  query->kind = kind;
  for (guint i = 0; i < metrics->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (metrics, i));
  view = cs_view_new_for_query (experiment, query, NULL, NULL, &error);
  g_assert_no_error (error);
  return view;
}

static GArray *
list_rows (const CsView *view)
{
  GArray *rows = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (CsRow)), 1);

  for (guint i = 0; i < rows->len; i++)
    {
      g_autoptr (GArray) children = cs_view_list_children (view, g_array_index (rows, CsRow, i));

      g_array_append_vals (rows, children->data, children->len);
    }
  return rows;
}

static GArray *
list_hotspots (const CsComparison *comparison, CsHotspotLevel level)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsComparedHotspots) hotspots =
    cs_compared_hotspots_new (comparison, level, NULL, &error);

  g_assert_no_error (error);
  return cs_compared_hotspots_sort (
    hotspots, cs_comparison_get_metric (comparison, CS_COMPARED_CHANGE, CS_COST_EXCLUSIVE));
}

static double
get_value (const CsComparison *comparison,
           const CsView *view,
           CsRow row,
           CsCompared column,
           CsCost cost)
{
  return cs_view_get_value (view, row, cs_comparison_get_metric (comparison, column, cost));
}

static void
assert_no_differences (const CsComparison *comparison, CsViewKind kind)
{
  g_autoptr (CsView) view = new_view (cs_comparison_get_experiment (comparison), kind);
  g_autoptr (GArray) rows = list_rows (view);

  g_assert_cmpuint (rows->len, >, 1);
  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      g_assert_cmpint (cs_comparison_get_presence (comparison, view, row), ==, CS_PRESENCE_BOTH);
      for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
        g_assert_cmpfloat (get_value (comparison, view, row, CS_COMPARED_DIFF, cost), ==, 0);
    }
}

static void
test_itself (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (CsExperiment) ref = open_generated (seed);
      g_autoptr (CsExperiment) dev = open_generated (seed);
      g_autoptr (CsComparison) comparison = compare (ref, dev);

      for (CsViewKind kind = CS_VIEW_TOP_DOWN; kind <= CS_VIEW_FLAT; kind++)
        assert_no_differences (comparison, kind);

      for (CsHotspotLevel level = 0; level <= CS_HOTSPOTS_BY_MODULE; level++)
        {
          g_autoptr (GArray) hotspots = list_hotspots (comparison, level);

          for (guint i = 0; i < hotspots->len; i++)
            {
              const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);

              g_assert_cmpmem (hotspot->values[CS_SIDE_REF], sizeof hotspot->values[0],
                               hotspot->values[CS_SIDE_DEV], sizeof hotspot->values[0]);
            }
        }
    }
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* The differences times @sign in the table and the top-down tree, in an order of their own. */
static char *
print_differences (const CsComparison *comparison, double sign)
{
  const CsMetric *diff = cs_comparison_get_metric (comparison, CS_COMPARED_DIFF, CS_COST_EXCLUSIVE);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GArray) hotspots = list_hotspots (comparison, CS_HOTSPOTS_BY_FUNCTION);
  g_autoptr (CsView) view = new_view (cs_comparison_get_experiment (comparison), CS_VIEW_TOP_DOWN);
  g_autoptr (GArray) rows = list_rows (view);

  for (guint i = 0; i < hotspots->len; i++)
    {
      const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);

      g_ptr_array_add (
        lines,
        g_strdup_printf ("%s %d", cs_compared_hotspot_get_scope (hotspot)->procedure,
                         (int) (sign * cs_compared_hotspot_evaluate (hotspot, comparison, diff))));
    }
  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      g_ptr_array_add (
        lines,
        g_strdup_printf (
          "%u %d", cs_view_get_depth (view, row),
          (int) (sign * get_value (comparison, view, row, CS_COMPARED_DIFF, CS_COST_INCLUSIVE))));
    }
  g_ptr_array_sort (lines, compare_texts);
  return g_strjoinv ("\n", (char **) lines->pdata);
}

static void
test_swapping_negates (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (CsExperiment) one = open_generated (seed);
      g_autoptr (CsExperiment) other = open_generated (seed + N_SEEDS);
      g_autoptr (CsComparison) forward = compare (one, other);
      g_autoptr (CsComparison) backward = compare (other, one);
      g_autofree char *expected = print_differences (forward, 1);

      cs_assert_text (print_differences (backward, -1), expected);
    }
}

/* Adds each value of a function to its name's, for the run and for each thread. Rows that are one
 * in a comparison may be several in a run, so this is what both must agree on. */
static char *
print_functions (CsExperiment *experiment, CsMetric *metric, CsViewKind kind, guint group)
{
  const CsThreadOptions options = { .coverage = CS_COVERAGE_ALL, .experiment_group = group };
  g_autoptr (CsView) view = new_view (experiment, kind);
  g_autoptr (GArray) rows = list_rows (view);
  GString *text = g_string_new (NULL);
  double sums[4][8] = { 0 };

  for (guint i = 1; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);
      const CsScope scope = cs_view_get_scope (view, row);
      const guint depth = cs_view_get_depth (view, row);
      g_autoptr (CsThreadValues) values = NULL;
      double *sum;

      if (!cs_kind_is_frame (scope.kind) || *scope.procedure != 'f'
          || (kind != CS_VIEW_TOP_DOWN && depth != (kind == CS_VIEW_FLAT ? 3 : 1)))
        continue;

      values = cs_query_threads_of_row (view, row, metric, &options, NULL, NULL);
      g_assert_nonnull (values);
      sum = sums[scope.procedure[1] - '0'];
      sum[0] += cs_view_get_value (view, row, metric);
      for (guint thread = 0; thread < cs_thread_values_get_length (values); thread++)
        sum[thread + 1] += cs_thread_values_get_values (values)[thread];
    }

  for (gsize name = 0; name < G_N_ELEMENTS (sums); name++)
    for (gsize i = 0; i < G_N_ELEMENTS (sums[0]); i++)
      g_string_append_printf (text, "%g%c", sums[name][i],
                              i + 1 < G_N_ELEMENTS (sums[0]) ? ' ' : '\n');
  return g_string_free (text, FALSE);
}

static void
assert_side_as_alone (const CsComparison *comparison, CsSide side, CsViewKind kind, CsCost cost)
{
  const CsPairing *pairing = cs_comparison_get_pairing (comparison);
  CsMetric *column = cs_comparison_get_metric (
    comparison, side == CS_SIDE_REF ? CS_COMPARED_REF : CS_COMPARED_DEV, cost);
  g_autofree char *alone =
    print_functions (pairing->experiments[side], cs_pairing_get_sum (pairing, side, cost), kind, 0);

  cs_assert_text (
    print_functions (cs_comparison_get_experiment (comparison), column, kind, side + 1), alone);
}

static void
test_sides_as_alone (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (CsExperiment) ref = open_generated (seed);
      g_autoptr (CsExperiment) dev = open_generated (seed + N_SEEDS);
      g_autoptr (CsComparison) comparison = compare (ref, dev);

      g_test_message ("seed %u", seed);
      for (CsSide side = 0; side < CS_N_SIDES; side++)
        {
          assert_side_as_alone (comparison, side, CS_VIEW_TOP_DOWN, CS_COST_INCLUSIVE);
          for (CsViewKind kind = CS_VIEW_TOP_DOWN; kind <= CS_VIEW_FLAT; kind++)
            assert_side_as_alone (comparison, side, kind, CS_COST_EXCLUSIVE);
        }
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/compare/properties/itself", test_itself);
  g_test_add_func ("/compare/properties/swapping-negates", test_swapping_negates);
  g_test_add_func ("/compare/properties/sides-as-alone", test_sides_as_alone);
  return g_test_run ();
}
