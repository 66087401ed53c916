#include "support/cs-test.h"
#include "views/scenario.h"

#define N_SEEDS 25

/* Builds the levels depth first and from the last child, unlike list_rows(). */
static void
expand_backwards (const CsView *view)
{
  g_autoptr (GArray) pending = cs_view_list_children (view, CS_ROOT_ROW);

  while (pending->len > 0)
    {
      g_autoptr (GArray) children =
        cs_view_list_children (view, g_array_index (pending, CsRow, pending->len - 1));

      g_array_set_size (pending, pending->len - 1);
      g_array_append_vals (pending, children->data, children->len);
    }
}

static char *
describe (const CsView *view, CsRow row)
{
  const CsScope scope = cs_view_get_scope (view, row);

  return g_strdup_printf ("%" G_GUINT64_FORMAT " %d %s %s:%u from %s:%u = %g %g",
                          cs_view_get_id (view, row), scope.kind, scope.procedure, scope.file,
                          scope.line, scope.call_file, scope.call_line, get_value (view, row, 0),
                          get_value (view, row, 1));
}

static void
assert_same_row (const CsView *view, CsRow row, const CsView *other, CsRow other_row)
{
  g_autofree char *expected = describe (view, row);

  g_assert_cmpuint (other_row, !=, CS_NO_ROW);
  cs_assert_text (describe (other, other_row), expected);
}

static void
assert_ids_are_stable (Scenario *scenario)
{
  scenario_choose_filters (scenario, g_rand_boolean (scenario->rand) << CS_HIDE_SELF);
  for (CsViewKind kind = 0; kind < N_VIEW_KINDS; kind++)
    {
      g_autoptr (CsView) view = scenario_new_view (scenario, kind);
      g_autoptr (CsView) backwards = scenario_new_view (scenario, kind);
      g_autoptr (CsView) unexpanded = scenario_new_view (scenario, kind);
      g_autoptr (GArray) rows = list_rows (view);
      g_autoptr (GArray) backward_rows = NULL;
      guint64 greatest = 0;
      guint n_found = 0;

      expand_backwards (backwards);
      backward_rows = list_rows (backwards);
      g_assert_cmpuint (backward_rows->len, ==, rows->len);
      for (guint i = rows->len; i-- > 0;)
        {
          const CsRow row = g_array_index (rows, CsRow, i);
          const guint64 id = cs_view_get_id (view, row);

          g_assert_cmpuint (cs_view_find_id (view, id), ==, row);
          assert_same_row (view, row, backwards, g_array_index (backward_rows, CsRow, i));
          assert_same_row (view, row, unexpanded, cs_view_find_id (unexpanded, id));
          greatest = MAX (greatest, id);
        }

      for (guint64 id = 0; id < 2 * greatest + 2; id++)
        n_found += cs_view_find_id (view, id) != CS_NO_ROW;
      g_assert_cmpuint (n_found, ==, rows->len);
      g_assert_cmpuint (cs_view_find_id (view, G_MAXUINT64), ==, CS_NO_ROW);
    }
}

static void
test_ids (void)
{
  scenario_for_each (N_SEEDS, assert_ids_are_stable);
}

static void
assert_flattening (const Scenario *scenario, CsViewKind kind, guint steps)
{
  g_autoptr (CsQuery) query = scenario_new_query (scenario, kind);
  g_autoptr (CsView) whole = answer_query (scenario->experiment, query);
  g_autoptr (GArray) whole_rows = list_rows (whole);
  g_autoptr (CsView) view = NULL;
  g_autoptr (GArray) rows = NULL;
  guint n_kept = 1;

  query->flattening = steps;
  view = answer_query (scenario->experiment, query);
  assert_same_row (whole, CS_ROOT_ROW, view, CS_ROOT_ROW);
  for (guint i = 1; i < whole_rows->len; i++)
    {
      const CsRow old = g_array_index (whole_rows, CsRow, i);
      const guint depth = cs_view_get_depth (whole, old);
      const CsRow row = cs_view_find_id (view, cs_view_get_id (whole, old));

      if (depth <= steps && cs_view_has_children (whole, old))
        {
          g_assert_cmpuint (row, ==, CS_NO_ROW);
          continue;
        }

      n_kept++;
      assert_same_row (whole, old, view, row);
      assert_same_row (whole, depth > steps + 1 ? cs_view_get_parent (whole, old) : CS_ROOT_ROW,
                       view, cs_view_get_parent (view, row));
      g_assert_cmpuint (cs_view_get_depth (view, row), ==, depth > steps ? depth - steps : 1);
    }

  rows = list_rows (view);
  g_assert_cmpuint (rows->len, ==, n_kept);
}

static void
assert_any_flattening (Scenario *scenario)
{
  static const guint steps[] = { 1, 2, 3, 5, 1000 };

  for (CsViewKind kind = 0; kind < N_VIEW_KINDS; kind++)
    for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
      assert_flattening (scenario, kind, steps[i]);
}

static void
test_flattening (void)
{
  scenario_for_each (N_SEEDS, assert_any_flattening);
}

static void
assert_contexts_are_found (Scenario *scenario)
{
  const CsTree *tree = cs_experiment_get_tree (scenario->experiment);

  for (CsViewKind kind = 0; kind < N_VIEW_KINDS; kind++)
    {
      g_autoptr (CsView) view = scenario_new_view (scenario, kind);

      for (CsRow context = 0; context < tree->n_rows; context++)
        {
          const gboolean goes_to_frame =
            kind == CS_VIEW_BOTTOM_UP && cs_kind_is_statement (tree->kind[context]);
          const CsRow shown = goes_to_frame ? cs_tree_find_caller (tree, context) : context;
          const CsRow row = cs_view_find_context (view, context);
          g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, row);

          if (kind != CS_VIEW_TOP_DOWN && tree->kind[context] == CS_KIND_ENTRY)
            g_assert_cmpuint (row, ==, CS_ROOT_ROW);
          else
            {
              g_assert_true (cs_context_set_contains (contexts, shown));
              g_assert_cmpint (cs_view_get_scope (view, row).kind, ==, tree->kind[shown]);
            }
        }
    }
}

static void
test_find_context (void)
{
  scenario_for_each (N_SEEDS, assert_contexts_are_found);
}

/* Each query changes one thing, so the next view takes the rest over from the one before. */
static void
assert_previous_view_changes_nothing (Scenario *scenario)
{
  g_autoptr (CsView) previous = scenario_new_view (scenario, CS_VIEW_FLAT);

  for (guint step = 0; step < 12; step++)
    {
      g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (previous));
      g_autoptr (CsQuery) other = NULL;
      g_autoptr (CsView) fresh = NULL;
      g_autoptr (CsView) view = NULL;
      g_autoptr (GArray) rows = NULL;

      scenario_choose_threads (scenario, FALSE);
      scenario_choose_filters (scenario, g_rand_int (scenario->rand));
      other = scenario_new_query (scenario, g_rand_int_range (scenario->rand, 0, N_VIEW_KINDS));
      if (step % 3 == 0)
        g_set_object (&query->selection, other->selection);
      else if (step % 3 == 1)
        {
          g_ptr_array_set_size (query->filters, 0);
          g_ptr_array_extend (query->filters, other->filters, (GCopyFunc) (GCallback) g_object_ref,
                              NULL);
        }
      else
        query->kind = other->kind;

      fresh = answer_query (scenario->experiment, query);
      view = cs_view_new_for_query (scenario->experiment, query, previous, NULL, NULL);
      rows = list_rows (fresh);
      for (guint i = 0; i < rows->len; i++)
        assert_same_row (
          fresh, g_array_index (rows, CsRow, i), view,
          cs_view_find_id (view, cs_view_get_id (fresh, g_array_index (rows, CsRow, i))));
      g_set_object (&previous, view);
    }
}

static void
test_previous_view (void)
{
  scenario_for_each (N_SEEDS, assert_previous_view_changes_nothing);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/rows/ids", test_ids);
  g_test_add_func ("/rows/flattening", test_flattening);
  g_test_add_func ("/rows/find-context", test_find_context);
  g_test_add_func ("/rows/previous-view", test_previous_view);
  return g_test_run ();
}
