#include "app/tree/cs-context-list.h"
#include "app/tree/cs-name-cell.h"
#include "app/tree/cs-table-cell.h"
#include "support/cs-test.h"
#include "tree-driver.h"

#define N_RANDOM_STEPS 40

static void
test_each_view_comes_back_as_it_was_left (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  guint n_top_down_rows;
  guint n_bottom_up_rows;

  act (tree, "profile.zoom-in");
  n_top_down_rows = count_rows (tree);

  act (tree, "profile.view::bottom-up");
  assert_row (tree, -1, "Total|61.8 s|*");
  assert_row (tree, 0, "__ieee754_exp_fma|15.2 s|24.6%|13.7 s|22.2%");
  assert_row (tree, 1, "torch_flux|37.0 s|59.9%|12.1 s|19.6%");
  assert_selection_is_focused_and_visible (tree);

  act (tree, "tree.go-in");
  assert_row (tree, 1, "__GI___exp  w_exp_template.c:32|15.2 s|*");
  gtk_test_accessible_assert_property (get_row (tree, 1), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       "Caller");
  n_bottom_up_rows = count_rows (tree);

  act (tree, "profile.view::top-down");
  assert_row (tree, 0, "refine_cell*|28.6 s|*");
  g_assert_cmpuint (gtk_single_selection_get_selected (get_selection (tree)), ==, 0);
  g_assert_cmpuint (count_rows (tree), ==, n_top_down_rows);
  g_assert_cmpint (cs_metric_get_info (cs_cursor_get_metric (get_state (tree)->cursor))->cost, ==,
                   CS_COST_INCLUSIVE);

  act (tree, "profile.view::bottom-up");
  assert_row (tree, 0, "__ieee754_exp_fma|*");
  g_assert_cmpuint (count_rows (tree), ==, n_bottom_up_rows);
}

static void
test_callers_and_contexts (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkWidget *list;
  g_autofree char *texts = NULL;

  select_relative (tree, 2);
  assert_row (tree, 0, "torch_flux*|13.7 s|*");
  act (tree, "profile.show-callers");
  assert_row (tree, 0, "torch_flux|37.0 s|*");
  assert_row (tree, 1, "refine_cell  solver.c:*");

  act (tree, "profile.list-contexts");
  WAIT_UNTIL ((list = find_widget (tree, CS_TYPE_CONTEXT_LIST)) != NULL);
  wait_for_frame (list);
  texts = dup_texts (list);
  cs_assert_contains (texts,
                      "5 contexts · CPU time|13.7 s|torch_flux ← refine_cell:45 ← refine_cell:47");

  g_signal_emit_by_name (find_widget (list, GTK_TYPE_LIST_VIEW), "activate", 0);
  wait_for_view (tree);
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (get_state (tree)->cursor)), ==,
                   CS_VIEW_TOP_DOWN);
  assert_row (tree, 0, "torch_flux*|13.7 s|22.2%|3.53 s|5.7%");
  assert_selection_is_focused_and_visible (tree);
}

static void
test_hotspots (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkDropDown *levels;

  act (tree, "profile.view::hotspots");
  assert_row (tree, 0, "__ieee754_exp_fma|15.2 s|24.6%|13.7 s|22.2%");

  levels = find_widget (fixture->window, GTK_TYPE_DROP_DOWN);
  gtk_drop_down_set_selected (levels, CS_HOTSPOTS_BY_MODULE);
  wait_for_view (tree);
  assert_row (tree, 0, "heat|*");
  assert_row (tree, 1, "libm.so.6|*");

  /* The example has no loops. */
  gtk_drop_down_set_selected (levels, CS_HOTSPOTS_BY_LOOP);
  wait_for_view (tree);
  assert_row (tree, 0, "<other>|*61.8 s|100.0%");
  act (tree, "profile.imbalance");
  assert_row (tree, 0, "<other>|*×*");
}

static void
assert_crumbs (const Fixture *fixture, const char *expected)
{
  cs_assert_text (dup_texts (find_widget (fixture->window, CS_TYPE_BREADCRUMBS)), expected);
}

static void
test_zoom (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  const guint n_rows = count_rows (tree);

  select_relative (tree, -8);
  act (tree, "profile.zoom-in");
  assert_crumbs (fixture, "Total|›|<program root>|›|main");

  select_relative (tree, 8);
  act (tree, "profile.zoom-in");
  assert_crumbs (fixture, "Total|› … ›|cell_source|›|refine_cell|›|refine_cell|›|refine_cell");
  assert_row (tree, 0, "refine_cell*|28.6 s|46.3%|*");
  gtk_test_accessible_assert_property (get_row (tree, 0), GTK_ACCESSIBLE_PROPERTY_LEVEL, 1);

  act (tree, "profile.zoom-back");
  assert_crumbs (fixture, "Total|›|<program root>|›|main");
  assert_row (tree, 0, "refine_cell*|28.6 s|*");
  assert_selection_is_focused_and_visible (tree);

  /* A row that is asked for must be seen, even outside the zoom. */
  cs_cursor_reveal (get_state (tree)->cursor, CS_ROOT_ROW);
  assert_row (tree, 0, "Total|*");
  g_assert_null (find_widget (fixture->window, CS_TYPE_BREADCRUMBS));
  g_assert_cmpuint (count_rows (tree), ==, n_rows);
}

static void
assert_level (GtkWidget *tree, int level)
{
  assert_row (tree, 0, "refine_cell|44.7 s|72.4%|9.86 s|16.0%");
  gtk_test_accessible_assert_property (get_row (tree, 0), GTK_ACCESSIBLE_PROPERTY_LEVEL, level);
  assert_selection_is_focused_and_visible (tree);
}

static void
test_flatten (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);

  act (tree, "profile.view::flat");
  assert_level (tree, 4);
  act (tree, "profile.flatten");
  assert_level (tree, 3);
  act (tree, "profile.flatten");
  assert_level (tree, 2);

  act (tree, "profile.view::top-down");
  assert_row (tree, -9, "<program root>|*");
  act (tree, "profile.view::flat");
  assert_level (tree, 2);

  for (int i = 0; i < 3; i++)
    act (tree, "profile.unflatten");
  assert_level (tree, 4);
}

static void
assert_siblings_are_ordered (GtkWidget *tree)
{
  const CsListing *rows = get_listing (tree);
  const CsView *view = cs_cursor_get_view (get_state (tree)->cursor);
  const CsOrder *order = cs_cursor_get_order (get_state (tree)->cursor);
  g_autoptr (GArray) latest = g_array_new (FALSE, FALSE, sizeof (double)); /* by depth */

  for (guint position = 0; position < count_rows (tree); position++)
    {
      const guint depth = cs_listing_get (rows, position).depth;
      const CsRow row = cs_listing_get (rows, position).row;
      double value = -INFINITY; /* small rows come last */

      if (!cs_row_is_fold (row))
        value = (order->is_ascending ? -1 : 1) * cs_view_get_value (view, row, order->metric);

      if (depth < latest->len)
        g_assert_cmpfloat (value, <=, g_array_index (latest, double, depth));
      g_array_set_size (latest, depth);
      g_array_append_val (latest, value);
    }
}

/* @seen has the values that each row had when it was first drawn. */
static void
assert_values_are_unchanged (GtkWidget *tree, GHashTable *seen)
{
  g_autoptr (GPtrArray) names = list_widgets (tree, CS_TYPE_NAME_CELL);

  for (guint i = 0; i < names->len; i++)
    {
      GtkWidget *name = g_ptr_array_index (names, i);
      gpointer row = GUINT_TO_POINTER (cs_table_cell_get_entry (CS_TABLE_CELL (name)).row);
      g_autofree char *texts = dup_texts (gtk_widget_get_parent (gtk_widget_get_parent (name)));
      const char *values = strchr (texts, '|');

      /* What a fold holds depends on the zoom. */
      if (cs_row_is_fold (GPOINTER_TO_UINT (row)))
        continue;
      if (g_hash_table_contains (seen, row))
        g_assert_cmpstr (values, ==, g_hash_table_lookup (seen, row));
      else
        g_hash_table_insert (seen, row, g_strdup (values));
    }
}

static void
test_any_order_of_flatten_zoom_and_sort (Fixture *fixture, gconstpointer data)
{
  static const char *const actions[] = { "profile.flatten", "profile.unflatten", "profile.zoom-in",
                                         "profile.zoom-back", "tree.go-in" };
  GtkWidget *tree = open_example (fixture);
  g_autoptr (GRand) random = g_rand_new_with_seed (12);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  act (tree, "profile.view::flat");
  for (guint step = 0; step < N_RANDOM_STEPS; step++)
    {
      const int n_rows = (int) MIN (count_rows (tree), 6);

      gtk_single_selection_set_selected (get_selection (tree),
                                         g_rand_int_range (random, 0, n_rows));
      if (g_rand_boolean (random))
        click_title (tree, g_rand_int_range (random, 1, 3));
      act (tree, actions[g_rand_int_range (random, 0, G_N_ELEMENTS (actions))]);

      g_assert_true (shows_text (tree, "CPU time|Scope|Total|Self|"));
      assert_siblings_are_ordered (tree);
      assert_values_are_unchanged (tree, seen);
    }
}

static void
test_evidence_is_visible (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  CsPageState *state = get_state (tree);
  GtkAdjustment *adjustment =
    gtk_scrollable_get_vadjustment (find_widget (tree, GTK_TYPE_COLUMN_VIEW));
  const CsRow n_contexts =
    cs_experiment_get_tree (cs_view_get_experiment (cs_cursor_get_view (state->cursor)))->n_rows;
  CsJump evidence = { CS_VIEW_BOTTOM_UP, .metric = cs_cursor_get_metric (state->cursor),
                      .figure = CS_FIGURE_LOST };

  for (evidence.context = 1; evidence.context < n_contexts; evidence.context += n_contexts / 6)
    {
      double bottom;

      act (tree, "profile.view::top-down");
      gtk_widget_activate_action (tree, "profile.page", "s", "overview");
      wait_for_frame (fixture->window);
      cs_cursor_jump (state->cursor, &evidence);
      wait_for_view (tree);
      assert_selection_is_focused_and_visible (tree);

      bottom = (gtk_single_selection_get_selected (get_selection (tree)) + 3.0)
               * gtk_widget_get_height (get_row (tree, 0));
      if (bottom <= gtk_adjustment_get_page_size (adjustment))
        g_assert_cmpfloat (gtk_adjustment_get_value (adjustment), ==, 0);
    }
}

static void
assert_cells_are_listed (GtkWidget *tree)
{
  g_autoptr (GPtrArray) cells = list_widgets (tree, CS_TYPE_TABLE_CELL);

  g_assert_cmpuint (cells->len, >, 0);
  for (guint i = 0; i < cells->len; i++)
    g_assert_true (cs_table_cell_get_listing (cells->pdata[i]) == get_listing (tree));
}

static void
test_leaving_the_end_of_a_long_list (Fixture *fixture, gconstpointer data)
{
  static const char *const actions[] = { "profile.view::top-down", "profile.zoom-in" };
  GtkWidget *tree = open_example (fixture);

  act (tree, "profile.small-rows");
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      act (tree, "profile.view::bottom-up");
      g_assert_cmpuint (count_rows (tree), >, 250);
      gtk_single_selection_set_selected (get_selection (tree), count_rows (tree) - 2);
      gtk_widget_grab_focus (tree);
      wait_for_view (tree);
      act (tree, actions[i]);
      g_assert_cmpuint (count_rows (tree), ==, get_listing (tree)->entries->len);
      assert_cells_are_listed (tree);
    }
}

static void
pasted_cb (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
test_copy_row (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GdkClipboard *clipboard = gtk_widget_get_clipboard (tree);
  g_autofree char *text = NULL;

  g_assert_true (gtk_widget_activate_action (get_row (tree, 0), "page.copy-row", NULL));
  WAIT_UNTIL (gdk_clipboard_get_content (clipboard) != NULL);
  gdk_clipboard_read_text_async (clipboard, NULL, pasted_cb, &text);
  WAIT_UNTIL (text != NULL);
  g_assert_nonnull (strstr (text, "\trefine_cell\t"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/views/hotspots", test_hotspots);
  add_window_test ("/views/each-comes-back-as-it-was-left",
                   test_each_view_comes_back_as_it_was_left);
  add_window_test ("/views/callers-and-contexts", test_callers_and_contexts);
  add_window_test ("/views/zoom", test_zoom);
  add_window_test ("/views/flatten", test_flatten);
  add_window_test ("/views/any-order-of-flatten-zoom-and-sort",
                   test_any_order_of_flatten_zoom_and_sort);
  add_window_test ("/views/evidence-is-visible", test_evidence_is_visible);
  add_window_test ("/views/leaving-the-end-of-a-long-list", test_leaving_the_end_of_a_long_list);
  add_window_test ("/views/copy-row", test_copy_row);
  return g_test_run ();
}
