#include "config.h"

#include "states.h"

#include "app/state/cs-place-memory.h"
#include "support/cs-sketch-v4.h"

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
select_time (const CsPageState *state, guint tenth, GArray *tracks)
{
  g_autoptr (CsTrace) trace =
    cs_experiment_load_trace (cs_view_loader_get_profile (state->loader), NULL, NULL);
  const CsTimeRange extent = cs_trace_get_extent (trace);
  g_autoptr (CsTraceRegion) region = cs_trace_region_new (
    trace, tracks, (CsTimeRange){ cs_time_range_get_edge (extent, tenth, 10), extent.end });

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
select_at (const CsPageState *state, CsMoveKind move_kind, CsRow row)
{
  cs_history_expect (state->history, move_kind);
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

  select_at (state, CS_MOVE_JUMP, 1);
  select_at (state, CS_MOVE_JUMP, 2);
  select_at (state, CS_MOVE_ARROWS, 3);
  select_at (state, CS_MOVE_ARROWS, 4);
  select_at (state, CS_MOVE_TYPING, 5);
  select_at (state, CS_MOVE_TYPING, 6);
  select_at (state, CS_MOVE_JUMP, 7);
  select_at (state, CS_MOVE_CONTINUED, 8);
  select_at (state, CS_MOVE_ARROWS, 9);
  select_at (state, CS_MOVE_ARROWS, 8);
  assert_way_back (state, "8 6 4 2 1 ");

  select_at (state, CS_MOVE_ARROWS, 3);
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

  select_at (state, CS_MOVE_JUMP, 1);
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
test_visible_area (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");

  for (guint i = 0; i < 5; i++)
    {
      cs_history_set_visible_area (state->history, g_variant_new_uint32 (i), i == 2 || i == 3);
      rest (state);
    }
  go (state, -1);
  g_assert_cmpuint (g_variant_get_uint32 (cs_history_get_present (state->history)->visible_area),
                    ==, 3);
  go (state, -1);
  g_assert_cmpuint (g_variant_get_uint32 (cs_history_get_present (state->history)->visible_area),
                    ==, 0);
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

typedef struct
{
  CsPageState *state;
  CsPlaceMemory *memory;
} Tab;

/* It is stored under @name, wherever it lies. */
static Tab
open_tab (CsPageState *state, const char *name)
{
  g_autoptr (GFile) file = g_file_new_for_path (name);
  const Tab tab = { state, cs_place_memory_new (state->history,
                                                cs_view_loader_get_profile (state->loader), file) };

  while (cs_place_memory_is_busy (tab.memory))
    g_main_context_iteration (NULL, TRUE);
  rest (state);
  return tab;
}

/* Gives what it showed. */
static char *
close_tab (Tab tab)
{
  char *text = describe (tab.state);

  g_object_unref (tab.memory);
  g_object_unref (tab.state);
  return text;
}

static void
test_reopens_where_it_was_left (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autofree char *left = NULL;

  for (guint round = 0; round < 14; round++)
    {
      const Tab tab = open_tab (open_example_state ("heat-16x4"), "/run");
      g_autofree char *found = describe (tab.state);

      g_assert_cmpstr (found, ==, left != NULL ? left : found);
      for (guint i = 0; i < 5; i++)
        move_at_random (tab.state, random);
      g_free (left);
      left = close_tab (tab);
    }
}

#define SKETCH(cost)                                                                               \
  "thread rank=0\nthread rank=1\n1 entry main\n  2 function f a.c:1 = 1 " cost                     \
  "\n    3 function g a.c:5 = 9 9\n"

static Tab
open_sketch (const char *sketch)
{
  g_autofree char *folder = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  return open_tab (open_state (folder), "/sketch");
}

static void
leave_sketch (GSettings *settings)
{
  Tab tab;

  g_settings_reset (settings, "profile-places");
  tab = open_sketch (SKETCH ("3"));
  cs_view_loader_set_kind (tab.state->loader, CS_VIEW_BOTTOM_UP);
  choose_ranks (tab.state, "1");
  rest (tab.state);
  g_free (close_tab (tab));
}

static void
assert_opens_as_usual (const char *sketch)
{
  const Tab tab = open_sketch (sketch);
  g_autoptr (CsPageState) fresh = cs_page_state_new (cs_view_loader_get_source (tab.state->loader));
  g_autofree char *usual = describe (fresh);
  g_autofree char *found = NULL;

  g_assert_false (cs_history_can_go (tab.state->history, -1));
  found = close_tab (tab);
  g_assert_cmpstr (found, ==, usual);
}

static void
change_stored (GSettings *settings, const char *keyword, const char *value)
{
  g_autoptr (GVariant) entries = g_settings_get_value (settings, "profile-places");
  g_autoptr (GVariant) identity = NULL;
  g_autoptr (GVariant) description = NULL;
  GVariantDict dict;

  g_variant_get_child (entries, 0, "(@(ss)@a{sv})", &identity, &description);
  g_variant_dict_init (&dict, description);
  g_variant_dict_insert_value (&dict, keyword, g_variant_new_parsed (value));
  g_settings_set_value (
    settings, "profile-places",
    g_variant_new_parsed ("[(%@(ss), %@a{sv})]", identity, g_variant_dict_end (&dict)));
}

static void
test_junk_opens_as_usual (void)
{
  static const char *const junk[][2] = {
    { "page", "'attic'" },
    { "view", "('flat', 'function', @u 4000000000)" },
    { "view", "7" },
    { "row", "(@t 2, @u 1, true)" },
    { "row", "(@t 18446744073709551615, @u 1, true)" },
    { "zoom", "(@t 99, @u 1)" },
    { "threads", "[(@u 0, @u 2)]" },
    { "threads", "[(@u 1, @u 1), (0, 0)]" },
    { "threads", "@a(uu) []" },
    { "time", "(@x 0, @x 5)" },
    { "filters", "[<'odd'>]" },
  };
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);

  leave_sketch (settings);
  assert_opens_as_usual (SKETCH ("4"));
  for (gsize i = 0; i < G_N_ELEMENTS (junk); i++)
    {
      leave_sketch (settings);
      change_stored (settings, junk[i][0], junk[i][1]);
      assert_opens_as_usual (SKETCH ("3"));
    }
}

/* This is how a release stores a place, which must always be read. */
static void
test_stored_place (void)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *found = NULL;

  g_settings_set_value (
    settings, "profile-places",
    g_variant_new_parsed (
      "[(('/sketch', 'cd399951859248ddb94bee08a9c7e96a'),"
      "  {'run': <'df8d9f5a932d93e92e324286e2615ff9'>, 'page': <'flame'>,"
      "   'view': <('bottom-up', 'function', @u 0)>,"
      "   'order': <(@ms 'CPUTIME (sec): Sum (E)', true)>, 'zoom': <(@t 0, @u 237482044)>,"
      "   'row': <(@t 3, @u 2254793256, false)>, 'threads': <[(@u 1, @u 1)]>,"
      "   'filters': <@av []>})]"));
  found = close_tab (open_sketch (SKETCH ("3")));
  g_assert_cmpstr (found, ==, "1 0 0 0 CPUTIME (sec): Sum (E) 1 9 12 1 g:5:0 Total:0:0 Total:0:0");
}

static void
count_cb (guint *count)
{
  (*count)++;
}

static void
test_stores_after_a_pause (void)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  const Tab tab = open_tab (open_example_state ("heat-16x4"), "/paused");
  guint count = 0;

  g_signal_connect_swapped (settings, "changed::profile-places", G_CALLBACK (count_cb), &count);
  g_variant_unref (g_settings_get_value (settings, "profile-places"));
  for (CsRow row = 1; row < 20; row++)
    select_at (tab.state, CS_MOVE_ARROWS, row);
  g_free (close_tab (tab));
  while (count == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (count, ==, 1);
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
  g_test_add_func ("/history/visible-area", test_visible_area);
  g_test_add_func ("/history/another-source", test_another_source);
  g_test_add_func ("/history/reopens-where-it-was-left", test_reopens_where_it_was_left);
  g_test_add_func ("/history/junk-opens-as-usual", test_junk_opens_as_usual);
  g_test_add_func ("/history/stored-place", test_stored_place);
  g_test_add_func ("/history/stores-after-a-pause", test_stores_after_a_pause);
  return g_test_run ();
}
