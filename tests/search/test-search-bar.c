#include "../window/tree-driver.h"
#include "app/search/cs-search-bar.h"
#include "app/source/cs-source-view.h"
#include "app/source/cs-text-finder.h"
#include "support/cs-test.h"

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

static int
get_selected_line (GtkTextBuffer *buffer, const char *expected)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_selection_bounds (buffer, &start, &end);
  cs_assert_text (gtk_text_iter_get_text (&start, &end), expected);
  return gtk_text_iter_get_line (&start);
}

static void
test_finding_in_the_source (Fixture *fixture, gconstpointer data)
{
  GtkTextBuffer *buffer;
  GtkWidget *finder;
  GtkWidget *entry;
  int first;

  open_example (fixture);
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_SOURCE_VIEW) != NULL);
  buffer = gtk_text_view_get_buffer (find_widget (fixture->window, CS_TYPE_SOURCE_VIEW));
  finder = find_widget (fixture->window, CS_TYPE_TEXT_FINDER);
  gtk_search_bar_set_search_mode (find_widget (finder, GTK_TYPE_SEARCH_BAR), TRUE);
  entry = find_widget (finder, GTK_TYPE_SEARCH_ENTRY);

  gtk_editable_set_text (GTK_EDITABLE (entry), "#INCLUDE");
  first = get_selected_line (buffer, "#include");
  g_signal_emit_by_name (entry, "next-match");
  g_assert_cmpint (get_selected_line (buffer, "#include"), >, first);
  g_signal_emit_by_name (entry, "previous-match");
  g_assert_cmpint (get_selected_line (buffer, "#include"), ==, first);
  gtk_editable_set_text (GTK_EDITABLE (entry), "no such text");
  g_assert_true (gtk_widget_has_css_class (entry, "error"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/search-bar/steps-in-flat", test_steps_in_flat);
  add_window_test ("/search-bar/in-the-source", test_finding_in_the_source);
  return g_test_run ();
}
