#include "../state/states.h"
#include "app/overview/cs-finding-row.h"
#include "formats/cs-open.h"
#include "window/driver.h"

static CsPageState *
show_page (const Fixture *fixture)
{
  g_autofree char *path = dup_example_path (NULL);
  CsPageState *state = open_state (path);
  GtkWidget *page = g_object_new (CS_TYPE_OVERVIEW_PAGE, NULL);

  g_object_set (page, "state", state, NULL);
  gtk_window_set_child (GTK_WINDOW (fixture->window), page);
  gtk_window_present (GTK_WINDOW (fixture->window));
  WAIT_UNTIL (shows_text (fixture->window, "16 ranks"));

  /* Its groups come one in each frame. */
  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    wait_for_frame (page);
  return state;
}

static void
follow (const Fixture *fixture, CsPageState *state, const char *text)
{
  g_autoptr (GPtrArray) rows = list_widgets (fixture->window, CS_TYPE_FINDING_ROW);
  guint i = 0;

  while (i < rows->len && !shows_text (g_ptr_array_index (rows, i), text))
    i++;
  g_assert_cmpuint (i, <, rows->len);
  g_assert_true (gtk_widget_activate (g_ptr_array_index (rows, i)));
  WAIT_UNTIL (!is_loading (state));
}

static void
check_evidence (const Fixture *fixture, CsPageState *state)
{
  const CsView *view;
  CsRow row;

  follow (fixture, state, "on rank 4");
  view = cs_cursor_get_view (state->cursor);
  row = cs_cursor_get_row (state->cursor);
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (state->cursor)), ==, CS_VIEW_BOTTOM_UP);
  g_assert_cmpstr (cs_view_get_scope (view, row).procedure, ==, "refine_cell");
  g_assert_cmpfloat_with_epsilon (
    cs_view_get_value (view, row, cs_cursor_get_order (state->cursor)->metric), 7.656, 0.001);

  follow (fixture, state, "main › solve");
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (state->cursor)), ==, CS_VIEW_TOP_DOWN);

  follow (fixture, state, "on rank 6 thread 0");
  g_assert_cmpfloat_with_epsilon (cs_view_get_value (cs_cursor_get_view (state->cursor),
                                                     cs_cursor_get_row (state->cursor),
                                                     cs_cursor_get_order (state->cursor)->metric),
                                  1.001, 0.001);
}

static void
check_chosen_threads (const Fixture *fixture, CsPageState *state)
{
  g_autoptr (CsThreadSelection) selection = cs_thread_selection_new_from_lists (
    cs_view_get_experiment (cs_cursor_get_view (state->cursor)), 0, "4", "0", NULL);

  cs_view_loader_choose_threads (state->loader, selection);
  WAIT_UNTIL (shows_text (fixture->window, "1 rank · 1 thread"));
  WAIT_UNTIL (shows_text (fixture->window, "Only one rank or thread"));
}

static void
test_findings (Fixture *fixture, gconstpointer data)
{
  const Fixture own = { gtk_window_new () };
  g_autoptr (CsPageState) state = show_page (&own);

  g_assert_true (shows_text (own.window, "is in <omp barrier wait>"));
  check_evidence (&own, state);
  check_chosen_threads (&own, state);
  gtk_window_destroy (GTK_WINDOW (own.window));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/overview-page/findings", test_findings);
  return g_test_run ();
}
