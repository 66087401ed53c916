#include "analysis/cs-thread-query.h"
#include "analysis/views/cs-view-filters.h"
#include "support/cs-test.h"
#include "views/oracle.h"

#define N_SEEDS 25
#define N_PROGRAM_SEEDS 10
#define N_COLUMNS 4

/* A row's place: its depth, and the ids of its contexts and of its parent's. */
static char *
dup_expected_place (const Scenario *scenario, const OracleRow *row)
{
  const GArray *const lists[] = { row->contexts, row->parent_contexts };
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%u", row->depth);
  for (gsize list = 0; list < G_N_ELEMENTS (lists) && lists[list] != NULL; list++)
    for (guint i = 0; i < lists[list]->len; i++)
      g_string_append_printf (
        text, "%s%u", i > 0 ? "," : " ",
        cs_sketch_get_context (scenario->sketch, g_array_index (lists[list], guint, i))->id);
  return g_string_free (text, FALSE);
}

static void
append_ids (GString *text, const Scenario *scenario, const CsView *view, CsRow row)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (view));
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, row);
  const char *separator = " ";

  for (guint i = 0; i < scenario->sketch->contexts->len; i++)
    {
      const guint32 id = cs_sketch_get_context (scenario->sketch, i)->id;

      if (cs_context_set_contains (contexts, cs_tree_find_id (tree, id)))
        {
          g_string_append_printf (text, "%s%u", separator, id);
          separator = ",";
        }
    }
}

static char *
dup_place (const Scenario *scenario, const CsView *view, CsRow row)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%u", cs_view_get_depth (view, row));
  append_ids (text, scenario, view, row);
  if (row != CS_ROOT_ROW)
    append_ids (text, scenario, view, cs_view_get_parent (view, row));
  return g_string_free (text, FALSE);
}

/* @expected is NULL for <other>. */
static void
assert_column (const Scenario *scenario,
               const Oracle *oracle,
               const OracleRow *expected,
               const CsView *view,
               CsRow row,
               guint column)
{
  const GArray *chosen = scenario->threads;
  const guint n_threads = chosen != NULL ? chosen->len : scenario->sketch->threads->len;
  g_autoptr (CsThreadValues) values =
    cs_query_threads_of_row (view, row, g_ptr_array_index (cs_view_get_metrics (view), column),
                             &(CsThreadOptions){ .coverage = CS_COVERAGE_ALL }, NULL, NULL);
  double sum = 0;

  g_assert_cmpuint (cs_thread_values_get_length (values), ==, n_threads);
  for (guint i = 0; i < n_threads; i++)
    {
      const guint thread = chosen != NULL ? g_array_index (chosen, guint, i) : i;
      const double cost = expected != NULL ? oracle_get_cost (oracle, expected->contexts,
                                                              column % 2, column / 2, thread)
                                           : oracle_get_other_cost (oracle, column / 2, thread);

      g_assert_cmpfloat (cs_thread_values_get_values (values)[i], ==, cost);
      sum += cost;
    }
  g_assert_cmpfloat (get_value (view, row, column), ==, sum);
}

/* The rows, their names, and their values both in all and on each thread. */
static void
assert_view_matches (const Scenario *scenario, const Oracle *oracle, CsViewKind kind)
{
  g_autoptr (GHashTable) expected = oracle_list_rows (oracle, kind);
  g_autoptr (GHashTable) by_place = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (CsView) view = scenario_new_view (scenario, kind);
  g_autoptr (GArray) rows = list_rows (view);
  const CsRow other = cs_view_get_other_row (view);
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, expected);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    g_hash_table_insert (by_place, dup_expected_place (scenario, value), value);

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);
      const CsScope scope = cs_view_get_scope (view, row);
      g_autofree char *place = dup_place (scenario, view, row);
      const OracleRow *match = g_hash_table_lookup (by_place, place);

      if (match == NULL && row != other)
        g_error ("view %d should have no row “%s” (%s)", kind, place, scope.procedure);
      cs_assert_text (cs_scope_dup_name (&scope), match != NULL ? match->name : "<other>");
      for (guint column = 0; column < N_COLUMNS; column++)
        assert_column (scenario, oracle, match, view, row, column);
    }
  g_assert_cmpuint (rows->len, ==, g_hash_table_size (expected) + (other != CS_NO_ROW));
}

static void
assert_views_match (Scenario *scenario)
{
  g_autoptr (Oracle) oracle = oracle_new (scenario);

  for (CsViewKind kind = 0; kind < N_VIEW_KINDS; kind++)
    assert_view_matches (scenario, oracle, kind);
}

static void
match_with_all_threads (Scenario *scenario)
{
  scenario_choose_threads (scenario, TRUE);
  assert_views_match (scenario);
}

static void
match_with_some_threads (Scenario *scenario)
{
  scenario_choose_threads (scenario, FALSE);
  assert_views_match (scenario);
}

static void
match_with_filters (Scenario *scenario)
{
  for (guint hidings = 1 << CS_HIDE_SELF; hidings < 1 << N_HIDINGS; hidings += 1 << CS_HIDE_SELF)
    {
      scenario_choose_filters (scenario, hidings);
      assert_views_match (scenario);
    }
}

static void
match_with_filters_and_threads (Scenario *scenario)
{
  scenario_choose_threads (scenario, FALSE);
  match_with_filters (scenario);
}

static void
match_with_each_kind (Scenario *scenario)
{
  for (CsFilterKind kind = CS_FILTER_MODULES; kind <= CS_FILTER_RECURSION; kind++)
    {
      scenario_choose_filter_kinds (scenario, 1U << kind);
      assert_views_match (scenario);
    }
}

/* Many filters at once leave too little of a tree. */
static void
match_with_mixed_kinds (Scenario *scenario)
{
  for (CsFilterKind kind = CS_FILTER_NAMES; kind < CS_FILTER_RECURSION; kind++)
    {
      const CsFilterKind other = g_rand_int_range (scenario->rand, 0, CS_FILTER_RECURSION + 1);

      if (kind >= CS_FILTER_LIBRARY)
        scenario_choose_threads (scenario, FALSE);
      scenario_choose_filter_kinds (scenario, 1U << kind | 1U << CS_FILTER_RECURSION);
      assert_views_match (scenario);
      scenario_choose_filter_kinds (scenario, 1U << kind | 1U << other);
      assert_views_match (scenario);
    }
}

static gboolean
is_frame_of (const CsView *view, CsRow row, const char *name)
{
  const CsScope scope = cs_view_get_scope (view, row);

  return cs_kind_is_frame (scope.kind) && g_str_equal (scope.procedure, name);
}

/* Fails if @is_folded and a path has the function twice. */
static double
add_up_function (Scenario *scenario, const char *name, gboolean is_folded)
{
  g_autoptr (CsView) view = NULL;
  g_autoptr (GArray) rows = NULL;
  double sum = 0;

  scenario->folds_recursion = is_folded;
  view = scenario_new_view (scenario, CS_VIEW_TOP_DOWN);
  rows = list_rows (view);
  for (guint i = 0; i < rows->len; i++)
    {
      CsRow row = g_array_index (rows, CsRow, i);

      if (!is_frame_of (view, row, name))
        continue;
      sum += get_value (view, row, CS_COST_EXCLUSIVE);
      while (is_folded && (row = cs_view_get_parent (view, row)) != CS_ROOT_ROW)
        g_assert_false (is_frame_of (view, row, name));
    }
  return sum;
}

static void
assert_folding_keeps_self_costs (Scenario *scenario)
{
  static const char *const names[] = { "main", "f1", "f2", "f3" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (names); i++)
    {
      g_assert_cmpfloat (add_up_function (scenario, names[i / 2], TRUE), ==,
                         add_up_function (scenario, names[i / 2], FALSE));
      scenario_choose_filter_kinds (scenario, i % 2 == 0 ? 1U << (i / 2 + 1) : 0);
    }
}

static void
assert_bounds (Scenario *scenario)
{
  const double total =
    cs_sketch_get_cost (scenario->sketch, 0, CS_SKETCH_EXECUTION, 0, CS_SKETCH_ALL_THREADS);

  for (CsViewKind kind = 0; kind < N_VIEW_KINDS; kind++)
    {
      g_autoptr (CsView) view = scenario_new_view (scenario, kind);
      g_autoptr (GArray) rows = list_rows (view);

      g_assert_cmpfloat (get_value (view, CS_ROOT_ROW, CS_COST_INCLUSIVE), ==, total);
      g_assert_cmpfloat (get_value (view, CS_ROOT_ROW, CS_COST_EXCLUSIVE), ==, total);
      for (guint i = 1; i < rows->len; i++)
        {
          const CsRow row = g_array_index (rows, CsRow, i);
          const double inclusive = get_value (view, row, CS_COST_INCLUSIVE);

          g_assert_cmpfloat (inclusive, <=,
                             get_value (view, cs_view_get_parent (view, row), CS_COST_INCLUSIVE));
          g_assert_cmpfloat (get_value (view, row, CS_COST_EXCLUSIVE), <=, inclusive);
          g_assert_cmpfloat (get_value (view, row, CS_COST_EXCLUSIVE), >=, 0);
        }
    }
}

static void
assert_bounds_with_filters (Scenario *scenario)
{
  for (guint hidings = 0; hidings < 1 << N_HIDINGS; hidings += 1 << CS_HIDE_SELF)
    {
      scenario_choose_filters (scenario, hidings);
      assert_bounds (scenario);
    }
}

static double
add_up_own_cost (const Scenario *scenario, CsViewKind view_kind, guint depth)
{
  g_autoptr (CsView) view = scenario_new_view (scenario, view_kind);
  g_autoptr (GArray) rows = list_rows (view);
  double sum = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      if (cs_view_get_depth (view, row) == depth || row == cs_view_get_other_row (view))
        sum += get_value (view, row, CS_COST_EXCLUSIVE);
    }
  return sum;
}

static void
assert_own_costs_add_up (Scenario *scenario)
{
  const double total =
    cs_sketch_get_cost (scenario->sketch, 0, CS_SKETCH_EXECUTION, 0, CS_SKETCH_ALL_THREADS);

  for (guint hidings = 0; hidings < 1 << N_HIDINGS; hidings += 1 << CS_HIDE_SELF)
    {
      scenario_choose_filters (scenario, hidings);
      g_assert_cmpfloat (add_up_own_cost (scenario, CS_VIEW_BOTTOM_UP, 1), ==, total);
      for (guint depth = 1; depth <= 3; depth++)
        g_assert_cmpfloat (add_up_own_cost (scenario, CS_VIEW_FLAT, depth), ==, total);
    }
}

static void
assert_moved_cost (Scenario *scenario)
{
  g_autoptr (CsView) view = NULL;
  double expected = 0;
  double moved;

  for (guint i = 0; i < scenario->sketch->contexts->len; i++)
    if (g_str_equal (cs_sketch_get_context (scenario->sketch, i)->name, "f1"))
      expected +=
        cs_sketch_get_cost (scenario->sketch, i, CS_SKETCH_FUNCTION, 0, CS_SKETCH_ALL_THREADS);

  scenario->hidden[CS_HIDE_SELF] = "f1";
  view = scenario_new_view (scenario, CS_VIEW_TOP_DOWN);
  g_assert_true (cs_view_measure_moved_cost (
    view, g_ptr_array_index (cs_view_get_metrics (view), 0), &moved, NULL, NULL));
  g_assert_cmpfloat (moved, ==, expected);
}

typedef struct
{
  const char *path;
  ScenarioFunc func;
} Property;

static void
test_property (gconstpointer data)
{
  scenario_for_each (N_SEEDS, ((const Property *) data)->func);
}

static void
test_property_of_programs (gconstpointer data)
{
  scenario_for_each_program (N_PROGRAM_SEEDS, ((const Property *) data)->func);
}

int
main (int argc, char **argv)
{
  static const Property properties[] = {
    { "/values/summary", assert_views_match },
    { "/values/all-threads", match_with_all_threads },
    { "/values/some-threads", match_with_some_threads },
    { "/values/filters", match_with_filters },
    { "/values/filters-and-threads", match_with_filters_and_threads },
    { "/values/no-row-exceeds-its-parent", assert_bounds_with_filters },
    { "/values/own-costs-add-up", assert_own_costs_add_up },
    { "/values/moved-cost", assert_moved_cost },
  };
  static const Property of_programs[] = {
    { "/values/each-kind-of-filter", match_with_each_kind },
    { "/values/mixed-kinds-of-filter", match_with_mixed_kinds },
    { "/values/folding-keeps-self-costs", assert_folding_keeps_self_costs },
  };

  cs_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    g_test_add_data_func (properties[i].path, &properties[i], test_property);
  for (gsize i = 0; i < G_N_ELEMENTS (of_programs); i++)
    g_test_add_data_func (of_programs[i].path, &of_programs[i], test_property_of_programs);
  return g_test_run ();
}
