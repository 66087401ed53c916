#include "states.h"

static const char *
get_selected_name (const CsPageState *state)
{
  return cs_view_get_scope (cs_cursor_get_view (state->cursor), cs_cursor_get_row (state->cursor))
    .procedure;
}

static void
note_cb (GString *log, GParamSpec *property)
{
  g_string_append_printf (log, "%s ", property->name);
}

static void
test_notifications (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  g_autoptr (GString) log = g_string_new (NULL);
  guint row;

  g_signal_connect_swapped (state->cursor, "notify", G_CALLBACK (note_cb), log);
  cs_cursor_select (state->cursor, cs_cursor_get_row (state->cursor));
  cs_cursor_select (state->cursor, 1);
  g_object_get (state->cursor, "row", &row, NULL);
  g_assert_cmpuint (row, ==, 1);
  cs_cursor_zoom (state->cursor, 1);
  cs_cursor_sort (state->cursor, cs_cursor_get_metric (state->cursor), TRUE);
  g_assert_cmpstr (log->str, ==, "row zoom order ");

  /* Only the latest request arrives. */
  g_string_truncate (log, 0);
  cs_view_loader_set_kind (state->loader, CS_VIEW_FLAT);
  cs_view_loader_set_kind (state->loader, CS_VIEW_BOTTOM_UP);
  wait_until_loaded (state);
  g_assert_cmpstr (log->str, ==, "view order zoom row metric ");
}

/* One rank has no lost time, so that whole column is blank. */
static void
test_blank_column_sorts_by_cost (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  CsMetric *cost = cs_cursor_get_metric (state->cursor);
  g_autoptr (CsThreadSelection) rank = cs_thread_selection_new_from_lists (
    cs_view_loader_get_profile (state->loader), 0, "4", NULL, NULL);
  const CsListing *listing;

  cs_row_list_set_folding (state->rows, FALSE, FALSE);
  cs_view_loader_set_kind (state->loader, CS_VIEW_BOTTOM_UP);
  cs_view_loader_set_spread (state->loader, (CsThreadOptions){ CS_GROUPING_RANK });
  cs_view_loader_choose_threads (state->loader, rank);
  cs_cursor_rank_by (state->cursor,
                     cs_column_set_get_figure (state->columns, cost, CS_FIGURE_LOST));
  wait_until_loaded (state);

  listing = cs_row_list_get_listing (state->rows);
  g_assert_cmpint (cs_metric_get_info (listing->outline.order.metric)->figure, ==, CS_FIGURE_LOST);
  g_assert_cmpuint (listing->entries->len, >, 50);
  for (guint i = 2; i < listing->entries->len; i++)
    g_assert_cmpfloat (cs_listing_get_value (listing, cs_listing_get (listing, i).row, cost), <=,
                       cs_listing_get_value (listing, cs_listing_get (listing, i - 1).row, cost));
}

static void
test_callers_keep_the_cost (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  const CsMetric *inclusive = cs_cursor_get_metric (state->cursor);

  cs_cursor_show_context (state->cursor, CS_VIEW_BOTTOM_UP, cs_cursor_get_row (state->cursor));
  wait_until_loaded (state);
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (state->cursor)), ==, CS_VIEW_BOTTOM_UP);
  g_assert_cmpstr (get_selected_name (state), ==, "refine_cell");
  g_assert_true (cs_cursor_get_metric (state->cursor) == inclusive);
}

static void
assert_title (const CsPageState *state, const CsMetric *metric, const char *expected)
{
  g_autofree char *title = cs_page_state_dup_title (state, metric);

  g_assert_cmpstr (title, ==, expected);
}

static void
test_given_title_names_relatives (void)
{
  g_autoptr (CsPageState) state = open_example_state ("heat-16x4");
  CsColumnStyles *styles = cs_column_set_get_styles (state->columns);
  CsMetric *inclusive = cs_column_set_get_columns (state->columns)->pdata[0];
  CsMetric *self_cost = cs_column_set_get_columns (state->columns)->pdata[1];
  const CsMetric *self_max = cs_column_set_get_figure (state->columns, self_cost, CS_FIGURE_MAX);

  assert_title (state, self_max, "CPU time (self): Max");
  cs_column_styles_set_title (styles, inclusive, "Work");
  assert_title (state, inclusive, "Work");
  assert_title (state, self_cost, "Work (self)");
  assert_title (state, self_max, "Work (self): Max");
  cs_column_styles_set_title (styles, self_cost, "Own");
  assert_title (state, self_max, "Own: Max");
}

static double
get_selected_value (const CsPageState *state, guint column)
{
  return cs_view_get_value (cs_cursor_get_view (state->cursor), cs_cursor_get_row (state->cursor),
                            cs_column_set_get_columns (state->columns)->pdata[column]);
}

static void
test_another_source (void)
{
  g_autoptr (CsViewSource) source = compare_examples ("heat-16x4", "heat-16x4-balanced");
  g_autoptr (CsViewSource) swapped = compare_examples ("heat-16x4-balanced", "heat-16x4");
  g_autoptr (CsPageState) state = cs_page_state_new (source);
  g_autofree char *name = NULL;
  double ref;

  cs_view_loader_set_kind (state->loader, CS_VIEW_BOTTOM_UP);
  wait_until_loaded (state);
  cs_cursor_select (state->cursor, cs_listing_get (cs_row_list_get_listing (state->rows), 3).row);
  name = g_strdup (get_selected_name (state));
  ref = get_selected_value (state, 0);

  /* A column of the source before must not get into the new view. */
  cs_view_loader_set_source (state->loader, swapped);
  cs_cursor_rank_by (state->cursor, cs_column_set_get_columns (state->columns)->pdata[1]);
  wait_until_loaded (state);
  g_assert_true (cs_cursor_get_source (state->cursor) == swapped);
  g_assert_cmpuint (cs_column_set_get_columns (state->columns)->len, ==, 4);
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (state->cursor)), ==, CS_VIEW_BOTTOM_UP);
  g_assert_cmpstr (get_selected_name (state), ==, name);
  g_assert_cmpfloat_with_epsilon (get_selected_value (state, 1), ref, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cursor/notifications", test_notifications);
  g_test_add_func ("/cursor/blank-column-sorts-by-cost", test_blank_column_sorts_by_cost);
  g_test_add_func ("/cursor/callers-keep-the-cost", test_callers_keep_the_cost);
  g_test_add_func ("/cursor/given-title-names-relatives", test_given_title_names_relatives);
  g_test_add_func ("/cursor/another-source", test_another_source);
  return g_test_run ();
}
