#include "app/overview/cs-finding-row.h"
#include "app/overview/cs-overview-page.h"
#include "formats/cs-open.h"
#include "window/driver.h"

static CsPageState *
show_page (const Fixture *fixture)
{
  g_autofree char *path = dup_example_path (NULL);
  g_autoptr (CsExperiment) experiment = cs_open_experiment (path, NULL, NULL);
  g_autoptr (CsOpening) opening = cs_opening_new (experiment, NULL, NULL);
  CsPageState *state = cs_page_state_new (opening);

  gtk_window_set_child (GTK_WINDOW (fixture->window), cs_overview_page_new (state));
  gtk_window_present (GTK_WINDOW (fixture->window));
  WAIT_UNTIL (shows_text (fixture->window, "16 ranks"));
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
  WAIT_UNTIL (!cs_page_state_is_loading (state));
}

static void
check_evidence (const Fixture *fixture, CsPageState *state)
{
  const CsView *view;
  CsRow row;

  follow (fixture, state, "on rank 4");
  view = cs_page_state_get_view (state);
  row = cs_page_state_get_row (state);
  g_assert_cmpint (cs_page_state_get_kind (state), ==, CS_VIEW_BOTTOM_UP);
  g_assert_cmpstr (cs_view_get_scope (view, row).procedure, ==, "refine_cell");
  g_assert_cmpfloat_with_epsilon (
    cs_view_get_value (view, row, cs_page_state_get_order (state)->metric), 7.656, 0.001);

  follow (fixture, state, "main › solve");
  g_assert_cmpint (cs_page_state_get_kind (state), ==, CS_VIEW_TOP_DOWN);

  follow (fixture, state, "on rank 6 thread 0");
  g_assert_cmpfloat_with_epsilon (cs_view_get_value (cs_page_state_get_view (state),
                                                     cs_page_state_get_row (state),
                                                     cs_page_state_get_order (state)->metric),
                                  1.001, 0.001);
}

static void
check_chosen_threads (const Fixture *fixture, CsPageState *state)
{
  g_autoptr (CsQuery) query = cs_page_state_dup_query (state);

  g_clear_object (&query->selection);
  query->selection = cs_thread_selection_new_from_lists (
    cs_view_get_experiment (cs_page_state_get_view (state)), 0, "4", "0", NULL);
  cs_page_state_request (state, query);
  WAIT_UNTIL (shows_text (fixture->window, "1 rank · 1 thread"));
  g_assert_true (shows_text (fixture->window, "Only one rank or thread"));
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
