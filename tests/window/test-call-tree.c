#include <adwaita.h>

#include <string.h>

#include "app/tree/cs-name-cell.h"
#include "app/widgets/cs-chart-view.h"
#include "tree-driver.h"

enum
{
  NAME_COLUMN,
  TIME_COLUMN,
  SELF_COLUMN,
};

static gboolean
chart_has_label (const Fixture *fixture, const char *expected)
{
  CsChartView *view = find_widget (fixture->window, CS_TYPE_CHART_VIEW);
  CsChart *chart = view != NULL ? cs_chart_view_get_chart (view) : NULL;
  g_autofree char *label = chart != NULL ? cs_chart_dup_label (chart) : NULL;

  return g_strcmp0 (label, expected) == 0;
}

static void
assert_chart_says (const Fixture *fixture, const char *part)
{
  g_autofree char *figures = cs_chart_dup_description (
    cs_chart_view_get_chart (find_widget (fixture->window, CS_TYPE_CHART_VIEW)));

  if (strstr (figures, part) == NULL)
    g_error ("The chart says “%s”, without “%s”", figures, part);
}

static void
test_opens_on_the_answer (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);

  assert_row (tree, 0, "refine_cell  solver.c:*|28.6 s|46.3%|2.61 s|4.2%");
  assert_row (tree, -10, "Total|61.8 s|100.0%|*");
  assert_row (tree, -8, "main*|61.7 s|99.8%||");
  assert_row (tree, 1, "refine_cell  solver.c:*|17.1 s|27.7%|3.41 s|5.5%");
  assert_selection_is_focused_and_visible (tree);
  g_assert_true (shows_text (tree, "CPU time|Scope|Total|Self|"));

  gtk_test_accessible_assert_property (get_row (tree, 0), GTK_ACCESSIBLE_PROPERTY_LEVEL, 11);
  gtk_test_accessible_assert_state (get_row (tree, 0), GTK_ACCESSIBLE_STATE_EXPANDED, TRUE);

  /* 28.58 s on 16 ranks. */
  WAIT_UNTIL (chart_has_label (fixture, "Histogram of CPU time for refine_cell"));
  assert_chart_says (fixture, "mean 1.79 s");
}

static void
test_panes_follow_the_selection (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);

  select_relative (tree, -6);
  assert_row (tree, 0, "apply_torches*|48.9 s|79.1%||");
  WAIT_UNTIL (chart_has_label (fixture, "Histogram of CPU time for apply_torches"));
  assert_chart_says (fixture, "mean 3.06 s");
  assert_chart_says (fixture, "max 10.7 s on rank 4");

  select_relative (tree, 6);
  click_title (tree, SELF_COLUMN);
  WAIT_UNTIL (chart_has_label (fixture, "Histogram of CPU time (self) for refine_cell"));
  assert_chart_says (fixture, "mean 163 ms");

  click_title (tree, NAME_COLUMN);
  WAIT_UNTIL (chart_has_label (fixture, "Histogram of CPU time for refine_cell"));
}

static void
test_collapse_and_expand (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  const guint n_rows = count_rows (tree);

  gtk_widget_activate_action (tree, "tree.go-out", NULL);
  g_assert_cmpuint (count_rows (tree), <, n_rows);
  assert_row (tree, 0, "refine_cell*|28.6 s|*");
  gtk_test_accessible_assert_state (get_row (tree, 0), GTK_ACCESSIBLE_STATE_EXPANDED, FALSE);

  gtk_widget_activate_action (tree, "tree.go-in", NULL);
  g_assert_cmpuint (count_rows (tree), ==, n_rows);
  gtk_widget_activate_action (tree, "tree.go-in", NULL);
  assert_row (tree, 0, "refine_cell*|17.1 s|*");
  assert_selection_is_focused_and_visible (tree);

  /* The selection must not vanish with the rows around it. */
  gtk_widget_activate_action (tree, "tree.toggle", "u", CS_ROOT_ROW);
  g_assert_cmpuint (count_rows (tree), ==, 1);
  assert_row (tree, 0, "Total|*");
  assert_selection_is_focused_and_visible (tree);
}

static void
list_everything (GtkWidget *tree)
{
  act (tree, "profile.expand-all");
  g_assert_cmpuint (count_rows (tree), >, 400);
}

static void
test_input_on_leaving_rows (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkSingleSelection *selection = get_selection (tree);
  guint length;

  act (tree, "profile.small-rows");
  gtk_single_selection_set_selected (selection, 0);
  gtk_widget_grab_focus (tree);
  list_everything (tree);

  gtk_widget_activate_action (tree, "profile.collapse-all", NULL);
  length = get_listing (tree)->entries->len;
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (selection)), >, length);
  gtk_widget_grab_focus (gtk_widget_get_last_child (gtk_widget_get_parent (get_row (tree, 0))));
  gtk_single_selection_set_selected (selection, length);
  g_signal_emit_by_name (find_widget (tree, GTK_TYPE_COLUMN_VIEW), "activate", length);

  assert_row (tree, 0, "Total|*");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (selection)), ==, length);
  assert_selection_is_focused_and_visible (tree);
}

static void
test_no_row_stays_behind (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (find_widget (tree, GTK_TYPE_COLUMN_VIEW));

  act (tree, "profile.small-rows");
  for (int n_scrolled = 0; n_scrolled < 400; n_scrolled += 95)
    {
      g_autoptr (GPtrArray) cells = NULL;

      list_everything (tree);
      wait_for_frame (tree);
      gtk_adjustment_set_value (scroll,
                                gtk_adjustment_get_upper (scroll) * n_scrolled / count_rows (tree));
      wait_for_frame (tree);
      act (tree, "profile.collapse-all");

      cells = list_widgets (tree, CS_TYPE_NAME_CELL);
      g_assert_cmpuint (cells->len, ==, get_listing (tree)->entries->len);
      for (guint i = 0; i < cells->len; i++)
        g_assert_cmpuint (cs_table_cell_get_entry (cells->pdata[i]).row, ==,
                          cs_listing_get (get_listing (tree), i).row);
    }
}

static void
test_sort (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  guint n_rows;

  act (tree, "profile.small-rows");
  n_rows = count_rows (tree);
  click_title (tree, TIME_COLUMN);
  assert_row (tree, 0, "refine_cell*|28.6 s|*");
  assert_row (tree, 1, "solver.c: 50|14.9 ms|<0.1%|*");
  assert_selection_is_focused_and_visible (tree);

  click_title (tree, SELF_COLUMN);
  assert_row (tree, 1, "refine_cell*|3.41 s|5.5%");
  assert_selection_is_focused_and_visible (tree);

  click_title (tree, NAME_COLUMN);
  gtk_widget_activate_action (tree, "tree.reverse-sort", NULL);
  assert_row (tree, 0, "refine_cell*|28.6 s|*");
  assert_row (tree, 1, "torch_flux*|8.86 s|*");
  assert_row (tree, 2, "solver.c: 51|*");
  assert_selection_is_focused_and_visible (tree);
  g_assert_cmpuint (count_rows (tree), ==, n_rows);
}

static void
test_hot_path (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);

  gtk_widget_activate_action (tree, "tree.go-in", NULL);
  gtk_widget_activate_action (tree, "tree.go-out", NULL);
  select_relative (tree, 1);
  assert_row (tree, 0, "torch_flux*|8.86 s|*");
  g_assert_false (
    gtk_widget_has_css_class (find_widget (get_row (tree, 0), CS_TYPE_NAME_CELL), "hot"));

  gtk_widget_activate_action (tree, "win.hot-path", NULL);
  assert_row (tree, 0, "__ieee754_exp_fma*|3.12 s|*");
  g_assert_true (
    gtk_widget_has_css_class (find_widget (get_row (tree, -2), CS_TYPE_NAME_CELL), "hot"));
  assert_selection_is_focused_and_visible (tree);
}

static void
toggle_column (const Fixture *fixture, const char *search)
{
  GtkWidget *chooser;
  GtkEditable *entry;

  gtk_widget_activate_action (fixture->window, "win.choose-columns", NULL);
  WAIT_UNTIL ((chooser = find_widget (fixture->window, CS_TYPE_COLUMN_CHOOSER)) != NULL);
  entry = find_widget (chooser, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (entry, search);
  g_signal_emit_by_name (entry, "activate");
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_native (chooser)));
}

static void
test_choose_columns (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);

  toggle_column (fixture, "cputime (i)");
  WAIT_UNTIL (shows_text (tree, "Scope|CPU time (self)|"));
  assert_row (tree, 0, "refine_cell  solver.c:??|2.61 s|4.2%");
  assert_selection_is_focused_and_visible (tree);

  /* It follows the inclusive time, although that is no longer shown. */
  gtk_widget_activate_action (tree, "win.hot-path", NULL);
  toggle_column (fixture, "cputime (i)");
  WAIT_UNTIL (shows_text (tree, "CPU time|Scope|Total|Self|"));
  assert_row (tree, 0, "*|4.71 s|7.6%|*");
}

static void
test_space_toggles_a_column (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkWidget *chooser;
  GtkWidget *list;

  gtk_widget_activate_action (fixture->window, "win.choose-columns", NULL);
  WAIT_UNTIL ((chooser = find_widget (fixture->window, CS_TYPE_COLUMN_CHOOSER)) != NULL);
  list = find_widget (chooser, GTK_TYPE_LIST_VIEW);
  gtk_widget_grab_focus (gtk_widget_get_first_child (list));
  g_assert_true (press_key (list, GDK_KEY_space));
  WAIT_UNTIL (shows_text (tree, "Scope|CPU time (self)|"));
}

static void
test_tab_reaches_the_header (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkRoot *root = GTK_ROOT (fixture->window);

  gtk_widget_grab_focus (tree);
  for (guint n_steps = 0;
       gtk_widget_get_ancestor (gtk_root_get_focus (root), ADW_TYPE_HEADER_BAR) == NULL; n_steps++)
    {
      g_assert_cmpuint (n_steps, <, 30);
      gtk_widget_child_focus (fixture->window, GTK_DIR_TAB_BACKWARD);
    }
}

static void
test_zoom_after_the_timeline (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  gtk_widget_activate_action (tree, "profile.page", "s", "timeline");
  wait_for_frame (fixture->window);
  gtk_widget_activate_action (tree, "profile.page", "s", "profile");
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  act (tree, "profile.zoom-in");
  g_assert_cmpuint (cs_cursor_get_zoom (get_state (tree)->cursor), !=, CS_ROOT_ROW);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/call-tree/opens-on-the-answer", test_opens_on_the_answer);
  add_window_test ("/call-tree/panes-follow-the-selection", test_panes_follow_the_selection);
  add_window_test ("/call-tree/collapse-and-expand", test_collapse_and_expand);
  add_window_test ("/call-tree/input-on-leaving-rows", test_input_on_leaving_rows);
  add_window_test ("/call-tree/no-row-stays-behind", test_no_row_stays_behind);
  add_window_test ("/call-tree/sort", test_sort);
  add_window_test ("/call-tree/hot-path", test_hot_path);
  add_window_test ("/call-tree/choose-columns", test_choose_columns);
  add_window_test ("/call-tree/space-toggles-a-column", test_space_toggles_a_column);
  add_window_test ("/call-tree/tab-reaches-the-header", test_tab_reaches_the_header);
  add_window_test ("/call-tree/zoom-after-the-timeline", test_zoom_after_the_timeline);
  return g_test_run ();
}
