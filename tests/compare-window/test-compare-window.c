#include "../window/tree-driver.h"
#include "app/compare/cs-compare-bar.h"
#include "app/page/cs-page.h"
#include "app/threads/cs-thread-pane.h"
#include "app/tree/cs-tree-view.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

/* Gives the tree, or NULL if the page has none. */
static GtkWidget *
wait_for_comparison (const Fixture *fixture)
{
  AdwTabView *tabs = find_widget (fixture->window, ADW_TYPE_TAB_VIEW);
  GtkWidget *tree;

  WAIT_UNTIL (!adw_tab_page_get_loading (adw_tab_view_get_selected_page (tabs)));
  wait_for_frame (fixture->window);
  tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW);
  if (tree != NULL)
    wait_for_view (tree);
  return tree;
}

static GtkWidget *
compare_example_with (const Fixture *fixture, const char *name)
{
  g_autofree char *path = cs_test_find_profile (name);

  open_example (fixture);
  g_assert_true (gtk_widget_activate_action (fixture->window, "win.compare", "s", path));
  return wait_for_comparison (fixture);
}

static GtkWidget *
get_bar (const Fixture *fixture)
{
  return find_widget (fixture->window, CS_TYPE_COMPARE_BAR);
}

static gpointer
find_button (GtkWidget *top, const char *label)
{
  g_autoptr (GPtrArray) buttons = list_widgets (top, GTK_TYPE_BUTTON);

  for (guint i = 0; i < buttons->len; i++)
    if (g_strcmp0 (gtk_button_get_label (g_ptr_array_index (buttons, i)), label) == 0)
      return g_ptr_array_index (buttons, i);
  g_assert_not_reached ();
}

/* The terminal's first lines, up to the blank one, are the verdicts. */
static void
assert_verdicts (const Fixture *fixture, const char *ref, const char *dev, const char *options)
{
  g_autofree char *ref_name = g_path_get_basename (ref);
  g_autofree char *dev_name = g_path_get_basename (dev);
  g_autofree char *quoted = g_shell_quote (dev);
  g_autofree char *arguments = g_strdup_printf ("compare %s --ref-label %s --dev-label %s %s",
                                                quoted, ref_name, dev_name, options);
  g_autofree char *output = cs_test_read_cli (ref, arguments);
  g_auto (GStrv) lines = g_strsplit (output, "\n", 0);
  g_autofree char *shown = dup_texts (get_bar (fixture));

  g_assert_cmpstr (lines[0], !=, "");
  for (guint i = 0; *lines[i] != '\0'; i++)
    cs_assert_contains (shown, lines[i]);
}

/* The first level of the table has the terminal's values, in the terminal's order. */
static void
assert_first_rows (GtkWidget *tree, const char *ref, const char *dev, const char *options)
{
  g_autofree char *quoted = g_shell_quote (dev);
  g_autofree char *arguments = g_strdup_printf ("compare %s %s", quoted, options);
  g_autofree char *output = cs_test_read_cli_columns (ref, arguments, "ref;dev;diff;percent");
  g_auto (GStrv) lines = g_strsplit (g_strchomp (output), "\n", 0);
  const GPtrArray *columns = cs_column_set_get_columns (get_state (tree)->columns);
  const CsView *view = cs_cursor_get_view (get_state (tree)->cursor);

  g_assert_cmpuint (g_strv_length (lines), ==, count_rows (tree) - 2);
  g_assert_true (cs_row_is_fold (cs_listing_get (get_listing (tree), count_rows (tree) - 1).row));
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], "|", 0);
      const CsRow row = cs_listing_get (get_listing (tree), i + 1).row;

      for (guint j = 0; cells[j] != NULL; j++)
        g_assert_cmpfloat_with_epsilon (
          cs_view_get_value (view, row, g_ptr_array_index (columns, j)),
          g_ascii_strtod (cells[j], NULL), 1e-4);
    }
}

static void
test_agrees_with_the_terminal (Fixture *fixture, gconstpointer data)
{
  static const char hotspots[] = "--format csv --min-percent 1";
  g_autofree char *uneven = dup_example_path (NULL);
  g_autofree char *balanced = cs_test_find_profile ("heat-16x4-balanced");
  GtkWidget *tree = compare_example_with (fixture, "heat-16x4-balanced");

  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (fixture->window)), ==,
                   "heat-16x4 ↔ heat-16x4-balanced");
  g_assert_false (shows_text (fixture->window, "Timeline"));
  assert_verdicts (fixture, uneven, balanced, "");
  assert_row (tree, 0, "torch_flux*|13.7 s|*12.5 s|*−1.24 s|−9.0%");

  act (tree, "profile.view::bottom-up");
  assert_first_rows (tree, uneven, balanced, hotspots);

  gtk_widget_activate_action (get_bar (fixture), "compare.swap", NULL);
  tree = wait_for_comparison (fixture);
  assert_verdicts (fixture, balanced, uneven, "");
  assert_first_rows (tree, balanced, uneven, hotspots);
  assert_row (tree, 0, "__ieee754_exp_fma|12.1 s|*13.7 s|*+1.64 s|*");

  act (tree, "profile.view::top-down");
  gtk_widget_activate_action (get_bar (fixture), "compare.scaling", "s", "weak");
  wait_for_comparison (fixture);
  g_assert_true (shows_text (fixture->window, "should be the larger"));
  g_assert_true (shows_text (get_bar (fixture), "from 64 to 64 threads:"));

  gtk_toggle_button_set_active (find_button (get_bar (fixture), "_Runs"), TRUE);
  gtk_spin_button_set_value (find_widget (get_bar (fixture), GTK_TYPE_SPIN_BUTTON), 32);
  tree = wait_for_comparison (fixture);
  assert_verdicts (fixture, balanced, uneven, "--scaling weak --units 32,64");
  g_assert_true (
    shows_text (get_bar (fixture),
                "from 32 to 64 ranks or threads: no loss, heat-16x4 costs 47.4% less than ideal"));
  g_assert_cmpstr (cs_metric_get_info (cs_cursor_get_metric (get_state (tree)->cursor))->name, ==,
                   "loss");
}

static void
test_small_rows_and_orders (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = compare_example_with (fixture, "heat-16x4-balanced");
  CsPageState *state = get_state (tree);
  guint n_notable;
  CsRow small;

  act (tree, "profile.view::bottom-up");
  n_notable = count_rows (tree);
  act (tree, "profile.small-rows");
  g_assert_cmpuint (count_rows (tree), >, n_notable);
  small = cs_listing_get (get_listing (tree), count_rows (tree) - 1).row;
  act (tree, "profile.small-rows");
  g_assert_cmpuint (count_rows (tree), ==, n_notable);

  cs_cursor_reveal (state->cursor, small);
  g_assert_cmpuint (count_rows (tree), ==, n_notable + 1);
  g_assert_cmpuint (gtk_single_selection_get_selected (get_selection (tree)), ==, n_notable - 1);

  act (tree, "tree.reverse-sort");
  cs_cursor_reveal (state->cursor, CS_ROOT_ROW);
  assert_row (tree, 1, "refine_cell|*+309 ms|*");
  act (tree, "tree.reverse-sort");
  assert_row (tree, 1, "__ieee754_exp_fma|*");
  act (tree, "tree.reverse-sort");
  assert_row (tree, 3, "refine_cell|*");
}

static double
add_up_listed_rows (GtkWidget *tree, const CsMetric *metric)
{
  double sum = 0;

  for (guint position = 1; position < count_rows (tree); position++)
    sum += cs_listing_get_value (get_listing (tree),
                                 cs_listing_get (get_listing (tree), position).row, metric);
  return sum;
}

static void
test_fold_has_the_rest (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = compare_example_with (fixture, "heat-16x4-balanced");
  const CsComparison *comparison = cs_page_state_get_comparison (get_state (tree));
  const CsMetric *diff = cs_comparison_get_metric (comparison, CS_COMPARED_DIFF, CS_COST_EXCLUSIVE);
  const double total = cs_comparison_get_total (comparison, CS_COMPARED_DIFF);
  guint n_notable;

  act (tree, "profile.view::bottom-up");
  n_notable = count_rows (tree);
  g_assert_cmpfloat_with_epsilon (add_up_listed_rows (tree, diff), total, 1e-9);

  select_relative (tree, (int) n_notable - 2);
  assert_row (tree, 0, "* more rows|* s|*");
  g_assert_cmpuint (cs_cursor_get_row (get_state (tree)->cursor), ==, CS_ROOT_ROW);

  act (tree, "tree.go-in");
  g_assert_cmpuint (count_rows (tree), >, n_notable);
  g_assert_cmpuint (gtk_single_selection_get_selected (get_selection (tree)), ==, n_notable - 1);
  g_assert_cmpfloat_with_epsilon (add_up_listed_rows (tree, diff), total, 1e-9);
}

static void
test_keys_on_a_fold (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = compare_example_with (fixture, "heat-16x4-balanced");
  guint n_notable;

  act (tree, "profile.view::bottom-up");
  n_notable = count_rows (tree);
  gtk_single_selection_set_selected (get_selection (tree), n_notable - 1);
  act (tree, "tree.go-out");
  assert_row (tree, 0, "Total|*");
  g_assert_cmpuint (count_rows (tree), ==, n_notable);

  gtk_single_selection_set_selected (get_selection (tree), n_notable - 1);
  cs_row_list_set_folding (get_state (tree)->rows, FALSE, FALSE);
  g_assert_cmpuint (gtk_single_selection_get_selected (get_selection (tree)), ==, 0);
}

static void
test_asks_for_metrics_if_none_matches (Fixture *fixture, gconstpointer data)
{
  g_assert_null (compare_example_with (fixture, "heat-16x4-realtime"));
  g_assert_true (shows_text (fixture->window, "No metric matches"));

  g_signal_emit_by_name (find_button (get_bar (fixture), "Co_mpare"), "clicked");
  g_assert_nonnull (wait_for_comparison (fixture));
  g_assert_true (shows_text (get_bar (fixture), "CPU time / Real time: 61.8 s in heat-16x4"));
}

static void
test_says_which_run_cannot_be_read (Fixture *fixture, gconstpointer data)
{
  g_assert_null (compare_example_with (fixture, "no-such-run"));
  g_assert_true (shows_text (find_widget (fixture->window, CS_TYPE_PAGE), "no-such-run"));
  g_assert_cmpstr (gtk_actionable_get_action_name (find_button (fixture->window, "Open a F_ile…")),
                   ==, "win.open-file");
}

static void
assert_chart_label (const Fixture *fixture, const char *expected)
{
  CsThreadPane *pane = find_widget (fixture->window, CS_TYPE_THREAD_PANE);
  g_autofree char *label = NULL;

  WAIT_UNTIL (cs_thread_pane_get_chart (pane) != NULL);
  label = cs_chart_dup_label (cs_thread_pane_get_chart (pane));
  cs_assert_contains (label, expected);
}

static void
test_names_the_plotted_metrics (Fixture *fixture, gconstpointer data)
{
  CsPageState *state;
  CsRow row = CS_ROOT_ROW;

  compare_example_with (fixture, "heat-16x4-realtime");
  g_signal_emit_by_name (find_button (get_bar (fixture), "Co_mpare"), "clicked");
  wait_for_comparison (fixture);
  assert_chart_label (fixture, "of CPU time / Real time for");

  /* Only the second run has values in a new row. */
  state = get_state (find_widget (fixture->window, CS_TYPE_TREE_VIEW));
  while (cs_comparison_get_presence (cs_page_state_get_comparison (state),
                                     cs_cursor_get_view (state->cursor), row)
         != CS_PRESENCE_NEW)
    row++;
  cs_cursor_select (state->cursor, row);
  WAIT_UNTIL (!shows_text (find_widget (fixture->window, CS_TYPE_THREAD_PANE), "CPU time"));
  assert_chart_label (fixture, "of Real time for");
}

static void
test_asks_for_units (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "report.csv", NULL);

  g_assert_true (g_file_set_contents (path, "Function,CPU Time,Module\nsolve,2.5,app\n", -1, NULL));
  open_and_wait (fixture, path);
  gtk_widget_activate_action (fixture->window, "win.compare", "s", path);
  g_assert_nonnull (wait_for_comparison (fixture));

  gtk_widget_activate_action (get_bar (fixture), "compare.scaling", "s", "weak");
  g_assert_null (wait_for_comparison (fixture));
  g_assert_true (shows_text (get_bar (fixture), "Enter each run’s number of ranks or threads"));
}

static char *
dup_selected_path (GtkWidget *tree)
{
  const CsView *view = cs_cursor_get_view (get_state (tree)->cursor);
  GString *path = g_string_new (NULL);

  for (CsRow row = cs_cursor_get_row (get_state (tree)->cursor); row != CS_ROOT_ROW;
       row = cs_view_get_parent (view, row))
    {
      const CsScope scope = cs_view_get_scope (view, row);

      g_string_append_printf (path, "%s %s, ", cs_kind_to_string (scope.kind), scope.procedure);
    }
  return g_string_free (path, FALSE);
}

static void
test_swap_keeps_the_selection (Fixture *fixture, gconstpointer data)
{
  static const char *const views[] = { "profile.view::top-down", "profile.view::bottom-up",
                                       "profile.view::flat" };
  GtkWidget *tree = compare_example_with (fixture, "heat-16x4-balanced");

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autofree char *before = NULL;

      act (tree, views[i]);
      if (!cs_outline_has_mark (&get_listing (tree)->outline,
                                cs_cursor_get_row (get_state (tree)->cursor), CS_MARK_EXPANDED))
        act (tree, "tree.go-in");
      select_relative (tree, 1);
      before = dup_selected_path (tree);

      gtk_widget_activate_action (get_bar (fixture), "compare.swap", NULL);
      tree = wait_for_comparison (fixture);
      cs_assert_text (dup_selected_path (tree), before);
    }
}

static void
assert_table_is_of_source (CsPage *page, GParamSpec *pspec, GtkWidget *tree)
{
  CsViewSource *source = cs_page_get_source (page);

  if (cs_view_source_get_opening (source) != NULL)
    g_assert_true (get_listing (tree)->outline.source == source);
}

static void
test_verdict_comes_with_its_table (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = compare_example_with (fixture, "heat-16x4-balanced");
  CsPage *page = find_widget (fixture->window, CS_TYPE_PAGE);
  g_autoptr (CsViewSource) before = g_object_ref (cs_page_get_source (page));

  g_signal_connect (page, "notify::source", G_CALLBACK (assert_table_is_of_source), tree);
  gtk_widget_activate_action (get_bar (fixture), "compare.swap", NULL);
  g_assert_true (get_listing (wait_for_comparison (fixture))->outline.source != before);
}

static void
test_filters_move_both_costs (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = compare_example_with (fixture, "heat-16x4-balanced");
  g_autoptr (CsFilter) filter = cs_filter_new (CS_HIDE_SELF, "__ieee754_exp_fma", NULL);
  g_autofree char *texts = NULL;

  cs_view_loader_add_filter (get_state (tree)->loader, filter);
  WAIT_UNTIL (shows_text (fixture->window, "moved to the rows"));
  texts = dup_texts (find_widget (fixture->window, CS_TYPE_NARROWING_BANNER));
  cs_assert_contains (texts, "13.7 s of heat-16x4 (22.2%) and 12.1 s of heat-16x4-balanced (");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/compare-window/agrees-with-the-terminal", test_agrees_with_the_terminal);
  add_window_test ("/compare-window/fold-has-the-rest", test_fold_has_the_rest);
  add_window_test ("/compare-window/keys-on-a-fold", test_keys_on_a_fold);
  add_window_test ("/compare-window/small-rows-and-orders", test_small_rows_and_orders);
  add_window_test ("/compare-window/asks-for-metrics", test_asks_for_metrics_if_none_matches);
  add_window_test ("/compare-window/unreadable-run", test_says_which_run_cannot_be_read);
  add_window_test ("/compare-window/plotted-metrics", test_names_the_plotted_metrics);
  add_window_test ("/compare-window/asks-for-units", test_asks_for_units);
  add_window_test ("/compare-window/verdict-comes-with-its-table",
                   test_verdict_comes_with_its_table);
  add_window_test ("/compare-window/swap-keeps-the-selection", test_swap_keeps_the_selection);
  add_window_test ("/compare-window/filters", test_filters_move_both_costs);
  return g_test_run ();
}
