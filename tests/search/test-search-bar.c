#include "../window/tree-driver.h"
#include "app/search/cs-search-bar.h"

static void
step (const Fixture *fixture, const char *action, const char *count)
{
  GtkWidget *bar = find_widget (fixture->window, CS_TYPE_SEARCH_BAR);

  gtk_widget_activate_action (bar, action, NULL);
  WAIT_UNTIL (shows_text (bar, count));
  wait_for_frame (bar);
}

/* The step back leads into a collapsed row, whose expansion shifts the selected one. */
static void
test_steps_in_flat (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_example (fixture);
  GtkWidget *bar;

  act (tree, "profile.view::bottom-up");
  act (tree, "profile.search");
  bar = find_widget (fixture->window, CS_TYPE_SEARCH_BAR);
  gtk_editable_set_text (find_widget (bar, GTK_TYPE_SEARCH_ENTRY), "mpi");
  WAIT_UNTIL (shows_text (bar, "1 of 14"));
  step (fixture, "search.next", "2 of 14");

  act (tree, "profile.view::flat");
  WAIT_UNTIL (shows_text (bar, "10 of 36"));
  step (fixture, "search.previous", "9 of 36");
  assert_row (tree, -1, "PMPI_Waitall|*");

  /* Moving the selection needs no new search, so the count follows at once. */
  gtk_single_selection_set_selected (get_selection (tree),
                                     gtk_single_selection_get_selected (get_selection (tree)) - 1);
  g_assert_true (shows_text (bar, "8 of 36"));
  gtk_single_selection_set_selected (get_selection (tree), 0);
  g_assert_true (shows_text (bar, "36 matches"));
  step (fixture, "search.next", "1 of 36");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/search-bar/steps-in-flat", test_steps_in_flat);
  return g_test_run ();
}
