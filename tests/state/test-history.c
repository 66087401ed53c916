#include "states.h"

static void
rest (const CsPageState *state)
{
  wait_until_loaded (state);
  while (g_main_context_iteration (NULL, FALSE))
    wait_until_loaded (state);
}

static void
go (const CsPageState *state, int direction)
{
  g_assert_true (cs_history_can_go (state->history, direction));
  cs_history_go (state->history, direction);
  rest (state);
}

static void
append_path (GString *text, const CsView *view, CsRow row)
{
  for (; row != CS_NO_ROW; row = cs_view_get_parent (view, row))
    {
      const CsScope scope = cs_view_get_scope (view, row);

      g_string_append_printf (text, " %s:%u:%u", scope.procedure, scope.line, scope.call_line);
    }
}

/* What the user sees, told without the help of the history. */
static char *
describe (const CsPageState *state)
{
  const CsView *view = cs_cursor_get_view (state->cursor);
  const CsQuery *query = cs_view_get_query (view);
  const CsOrder *order = cs_cursor_get_order (state->cursor);
  const CsRow row = cs_cursor_get_row (state->cursor);
  GString *text = g_string_new (NULL);

  g_string_printf (
    text, "%u %u %u %u %s %d %.9g", query->kind, query->level, query->flattening,
    query->filters->len, order->metric != NULL ? cs_metric_get_info (order->metric)->name : "name",
    order->is_ascending, cs_view_get_value (view, row, cs_cursor_get_metric (state->cursor)));
  g_string_append_printf (
    text, " %.9g %d", cs_view_get_value (view, CS_ROOT_ROW, cs_cursor_get_metric (state->cursor)),
    cs_view_loader_get_profile_threads (state->loader) != NULL);
  append_path (text, view, row);
  append_path (text, view, cs_cursor_get_zoom (state->cursor));
  return g_string_free (text, FALSE);
}

static void
select_deep_row (const CsPageState *state, GRand *random)
{
  const CsView *view = cs_cursor_get_view (state->cursor);
  CsRow row = CS_ROOT_ROW;

  for (int depth = g_rand_int_range (random, 1, 8); depth > 0 && cs_view_has_children (view, row);
       depth--)
    {
      g_autoptr (GArray) children = cs_view_list_children (view, row);

      row = g_array_index (children, CsRow, g_rand_int_range (random, 0, (int) children->len));
    }
  cs_cursor_select (state->cursor, row);
}

static void
select_time (const CsPageState *state, guint tenth, GArray *lines)
{
  g_autoptr (CsTrace) trace =
    cs_experiment_load_trace (cs_view_loader_get_profile (state->loader), NULL, NULL);
  const CsTimeRange extent = cs_trace_get_extent (trace);
  g_autoptr (CsTraceRegion) region = cs_trace_region_new (
    trace, lines, (CsTimeRange){ cs_time_range_get_edge (extent, tenth, 10), extent.end });

  cs_view_loader_select_time (state->loader, region);
}

static void
choose_ranks (const CsPageState *state, const char *ranks)
{
  g_autoptr (CsThreadSelection) threads = cs_thread_selection_new_from_lists (
    cs_view_get_experiment (cs_cursor_get_view (state->cursor)), 0, ranks, NULL, NULL);

  cs_view_loader_choose_threads (state->loader, threads);
}

static void
hide (const CsPageState *state, const char *pattern)
{
  g_autoptr (CsFilter) filter = cs_filter_new (CS_HIDE_SELF, pattern, NULL);

  cs_view_loader_add_filter (state->loader, filter);
}

static void
move_at_random (const CsPageState *state, GRand *random)
{
  const GPtrArray *columns = cs_column_set_get_columns (state->columns);
  const gboolean coin = g_rand_boolean (random);

  switch (g_rand_int_range (random, 0, 9))
    {
    case 0:
      cs_view_loader_set_kind (state->loader, g_rand_int_range (random, 0, CS_N_VIEW_KINDS));
      break;
    case 1:
      cs_cursor_zoom (state->cursor, cs_cursor_get_row (state->cursor));
      break;
    case 2:
      cs_cursor_sort (state->cursor, coin ? columns->pdata[1] : NULL, g_rand_boolean (random));
      break;
    case 3:
      choose_ranks (state, coin ? "1-3" : "7");
      break;
    case 4:
      if (cs_view_loader_get_query (state->loader)->filters->len > 0)
        cs_view_loader_remove_filter (state->loader, NULL);
      else
        hide (state, coin ? "solve" : "*MPI*");
      break;
    case 5:
      if (coin)
        select_time (state, g_rand_int_range (random, 0, 9), NULL);
      else
        cs_view_loader_select_time (state->loader, NULL);
      break;
    default:
      select_deep_row (state, random);
    }
  rest (state);
}

static void
test_undoes_any_move (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (14);

  g_ptr_array_add (seen, describe (state));
  while (seen->len < 80)
    {
      g_autofree char *text = NULL;

      move_at_random (state, random);
      text = describe (state);
      if (!g_str_equal (text, seen->pdata[seen->len - 1]))
        g_ptr_array_add (seen, g_steal_pointer (&text));
    }

  for (int direction = -1, i = (int) seen->len - 1; direction <= 1; direction += 2)
    {
      for (guint step = 1; step < seen->len; step++)
        {
          g_autofree char *text = NULL;

          go (state, direction);
          i += direction;
          text = describe (state);
          g_assert_cmpstr (text, ==, seen->pdata[i]);
        }
      g_assert_false (cs_history_can_go (state->history, direction));
    }
}

static void
select_at (const CsPageState *state, CsGait gait, CsRow row)
{
  cs_history_expect (state->history, gait);
  cs_cursor_select (state->cursor, row);
  rest (state);
}

static void
assert_way_back (const CsPageState *state, const char *expected)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (; cs_history_can_go (state->history, -1); go (state, -1))
    g_string_append_printf (rows, "%u ", cs_cursor_get_row (state->cursor));
  g_assert_cmpstr (rows->str, ==, expected);
}

static void
test_runs (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");

  select_at (state, CS_GAIT_JUMP, 1);
  select_at (state, CS_GAIT_JUMP, 2);
  select_at (state, CS_GAIT_ARROWS, 3);
  select_at (state, CS_GAIT_ARROWS, 4);
  select_at (state, CS_GAIT_TYPING, 5);
  select_at (state, CS_GAIT_TYPING, 6);
  select_at (state, CS_GAIT_JUMP, 7);
  select_at (state, CS_GAIT_SEQUEL, 8);
  select_at (state, CS_GAIT_ARROWS, 9);
  select_at (state, CS_GAIT_ARROWS, 8);
  assert_way_back (state, "8 6 4 2 1 ");

  select_at (state, CS_GAIT_ARROWS, 3);
  g_assert_false (cs_history_can_go (state->history, 1));
}

static void
test_jump_is_one_step (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  g_autofree char *before = describe (state);
  g_autofree char *after = NULL;

  cs_history_set_page (state->history, "flame");
  cs_cursor_jump (state->cursor, &(CsJump){ CS_VIEW_BOTTOM_UP, 5,
                                            cs_cursor_get_metric (state->cursor), CS_FIGURE_LOST });
  rest (state);
  go (state, -1);
  after = describe (state);
  g_assert_cmpstr (after, ==, before);
  g_assert_cmpstr (cs_history_get_present (state->history)->page, ==, "profile");
  g_assert_false (cs_history_can_go (state->history, -1));
}

static void
test_while_loading (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");

  select_at (state, CS_GAIT_JUMP, 1);
  for (CsViewKind kind = CS_VIEW_BOTTOM_UP; kind <= CS_VIEW_FLAT; kind++)
    {
      cs_view_loader_set_kind (state->loader, kind);
      rest (state);
    }
  cs_view_loader_set_kind (state->loader, CS_VIEW_HOTSPOTS);
  for (guint i = 0; i < 3; i++)
    cs_history_go (state->history, -1);
  rest (state);
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (state->cursor)), ==, CS_VIEW_TOP_DOWN);
  g_assert_cmpuint (cs_cursor_get_row (state->cursor), ==, 1);
  go (state, 1);
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (state->cursor)), ==, CS_VIEW_BOTTOM_UP);
}

static void
test_keeps_no_view (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  GWeakRef reference;

  hide (state, "solve");
  rest (state);
  g_weak_ref_init (&reference, cs_cursor_get_view (state->cursor));
  for (guint i = 0; i < 2; i++)
    {
      choose_ranks (state, i == 0 ? "1" : "2");
      rest (state);
    }

  /* A worker may be the last to let go. */
  for (GObject *view; (view = g_weak_ref_get (&reference)) != NULL; rest (state))
    g_object_unref (view);
  g_weak_ref_clear (&reference);
}

static void
test_sight (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");

  for (guint i = 0; i < 5; i++)
    {
      cs_history_set_sight (state->history, g_variant_new_uint32 (i), i == 2 || i == 3);
      rest (state);
    }
  go (state, -1);
  g_assert_cmpuint (g_variant_get_uint32 (cs_history_get_present (state->history)->sight), ==, 3);
  go (state, -1);
  g_assert_cmpuint (g_variant_get_uint32 (cs_history_get_present (state->history)->sight), ==, 0);
  g_assert_false (cs_history_can_go (state->history, -1));
}

static void
test_another_source (void)
{
  g_autoptr (CsViewSource) source = compare_examples ("heat-16x4", "heat-16x4-balanced");
  g_autoptr (CsViewSource) swapped = compare_examples ("heat-16x4-balanced", "heat-16x4");
  g_autoptr (CsPageState) state = cs_page_state_new (source);
  g_autofree char *before = describe (state);
  g_autofree char *after = NULL;

  cs_view_loader_set_kind (state->loader, CS_VIEW_BOTTOM_UP);
  rest (state);
  go (state, -1);
  after = describe (state);
  g_assert_cmpstr (after, ==, before);

  cs_view_loader_set_source (state->loader, swapped);
  rest (state);
  g_assert_false (cs_history_can_go (state->history, -1));
  g_assert_false (cs_history_can_go (state->history, 1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/undoes-any-move", test_undoes_any_move);
  g_test_add_func ("/history/runs", test_runs);
  g_test_add_func ("/history/jump-is-one-step", test_jump_is_one_step);
  g_test_add_func ("/history/while-loading", test_while_loading);
  g_test_add_func ("/history/keeps-no-view", test_keeps_no_view);
  g_test_add_func ("/history/sight", test_sight);
  g_test_add_func ("/history/another-source", test_another_source);
  return g_test_run ();
}
