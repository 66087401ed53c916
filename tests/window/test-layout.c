#include "app/search/cs-search-bar.h"
#include "app/source/cs-source-pane.h"
#include "app/threads/cs-thread-pane.h"
#include "app/tree/cs-name-cell.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test.h"
#include "tree-driver.h"

static void
assert_cells_lie_inside (GtkWidget *tree)
{
  g_autoptr (GPtrArray) cells = list_widgets (tree, CS_TYPE_TABLE_CELL);

  for (guint i = 0; i < cells->len; i++)
    {
      graphene_rect_t bounds;

      g_assert_true (gtk_widget_compute_bounds (cells->pdata[i], tree, &bounds));
      g_assert_cmpfloat (bounds.origin.x, >=, 0);
      g_assert_cmpfloat (bounds.origin.x + bounds.size.width, <=, gtk_widget_get_width (tree));
    }
}

static void
test_names_stay (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = cs_sketch_write (
    "metric A\nmetric B\nmetric C\nmetric D\nmetric E\nmetric F\nmetric G\nmetric H\n1 entry main\n"
    "  2 function solve a.c:1 = 11 / 22 / 33 / 44 / 55 / 66 / 77 / 88\n",
    CS_SKETCH_PLAIN);
  GtkWidget *tree = open_tree (fixture, folder);
  const CsPageState *state = get_state (tree);

  cs_column_set_replace (state->columns,
                         cs_experiment_get_metrics (cs_view_loader_get_profile (state->loader)));
  wait_for_view (tree);

  act (tree, "tree.scroll-columns(-99)");
  assert_row (tree, 0, "*solve*|11*");
  g_assert_false (shows_text (tree, "88"));
  assert_cells_lie_inside (tree);

  act (tree, "tree.scroll-columns(99)");
  assert_row (tree, 0, "*solve*|88*");
  g_assert_false (shows_text (tree, "11"));
  assert_cells_lie_inside (tree);

  /* A title sorts by the metric that it has now. */
  click_title (tree, 1);
  wait_for_view (tree);
  g_assert_cmpstr (cs_metric_get_info (cs_cursor_get_metric (state->cursor))->quantity, >, "D");
}

static void
test_heading_and_root (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);

  g_assert_true (shows_text (tree, "CPU time|Scope|Total|Self|"));
  cs_cursor_select (get_state (tree)->cursor, CS_ROOT_ROW);
  assert_row (tree, 0, "Total|61.8 s|100.0%||");
}

static void
test_panes (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkWidget *source = find_widget (fixture->window, CS_TYPE_SOURCE_PANE);
  GtkWidget *threads = find_widget (fixture->window, CS_TYPE_THREAD_PANE);

  gtk_widget_activate_action (tree, "profile.maximize", "s", "source");
  wait_for_frame (source);
  g_assert_false (gtk_widget_get_mapped (tree) || gtk_widget_get_mapped (threads));
  g_assert_cmpint (gtk_widget_get_width (source), ==,
                   gtk_widget_get_width (gtk_widget_get_ancestor (source, ADW_TYPE_TAB_VIEW)));

  act (tree, "profile.maximize::focused");
  g_assert_true (gtk_widget_get_mapped (tree) && gtk_widget_get_mapped (threads));

  act (tree, "profile.show-details");
  act (tree, "profile.show-source");
  g_assert_false (gtk_widget_get_mapped (source) || gtk_widget_get_mapped (threads));

  /* The last pane stays. */
  act (tree, "profile.show-table");
  g_assert_true (gtk_widget_get_mapped (tree));
  act (tree, "profile.details::threads");
  g_assert_true (gtk_widget_get_mapped (threads));
}

static void
test_typing_searches (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkWidget *bar = find_widget (fixture->window, CS_TYPE_SEARCH_BAR);

  g_assert_true (press_key (tree, GDK_KEY_z));
  g_assert_cmpstr (gtk_editable_get_text (find_by_id (bar, "entry")), ==, "z");

  gtk_toggle_button_set_active (find_by_id (bar, "filter_button"), TRUE);
  gtk_editable_set_text (find_by_id (bar, "entry"), "PMPI_Waitall");
  WAIT_UNTIL (shows_text (tree, "PMPI_Waitall") && count_rows (tree) == 6);

  /* Without a match, it is back at the row on which the search began. */
  gtk_editable_set_text (find_by_id (bar, "entry"), "PMPI_Waitall no more");
  WAIT_UNTIL (shows_text (bar, "No matches"));
  assert_row (tree, 0, "refine_cell*|28.6 s|*");
  g_assert_cmpuint (count_rows (tree), ==, 11);
  g_signal_emit_by_name (find_by_id (bar, "entry"), "stop-search");
  WAIT_UNTIL (count_rows (tree) > 30);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/layout/names-stay", test_names_stay);
  add_window_test ("/layout/heading-and-root", test_heading_and_root);
  add_window_test ("/layout/panes", test_panes);
  add_window_test ("/layout/typing-searches", test_typing_searches);
  return g_test_run ();
}
