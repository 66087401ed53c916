#include "../state/states.h"
#include "app/overview/cs-finding-row.h"
#include "app/overview/cs-kernel-table.h"
#include "app/overview/cs-metric-button.h"
#include "app/overview/cs-work-chart.h"
#include "formats/cs-open.h"
#include "support/cs-sketch-v4.h"
#include "window/driver.h"

static CsPageState *
show_page (const Fixture *fixture, const char *path)
{
  CsPageState *state = open_state (path);
  GtkWidget *page = g_object_new (CS_TYPE_OVERVIEW_PAGE, NULL);

  g_object_set (page, "state", state, NULL);
  gtk_window_set_child (GTK_WINDOW (fixture->window), page);
  gtk_window_present (GTK_WINDOW (fixture->window));
  WAIT_UNTIL (shows_text (fixture->window, " in all"));

  /* Its groups come over several frames, and this is the last. */
  WAIT_UNTIL (shows_text (fixture->window, "Costliest Functions"));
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
  g_autofree char *path = dup_example_path (NULL);
  g_autoptr (CsPageState) state = show_page (&own, path);

  g_assert_true (shows_text (own.window, "MPI\n8.01 s · 13.0%"));
  g_assert_nonnull (find_widget (own.window, CS_TYPE_WORK_CHART));
  g_assert_false (shows_text (own.window, "Failed unwinds"));
  g_assert_true (shows_text (own.window, "is in <omp barrier wait>"));
  check_evidence (&own, state);
  check_chosen_threads (&own, state);
  gtk_window_destroy (GTK_WINDOW (own.window));
}

static void
test_gpu_run (Fixture *fixture, gconstpointer data)
{
  const Fixture own = { gtk_window_new () };
  g_autofree char *path = cs_sketch_write ("metric CPUTIME (sec)\nmetric GKER (sec)\n"
                                           "metric GINS:STL_ANY\nmetric GINS:STL_GMEM\n"
                                           "1 entry main\n"
                                           "  2 function main main.c:1 = 2\n"
                                           "    3 function '<gpu kernel>' in=\n"
                                           "      4 function saxpy k.cu:1 in=/a.gpubin = 0 / 5\n"
                                           "        5 line k.cu:4 = 0 / 0 / 1 / 1\n"
                                           "        6 line k.cu:5 = 0 / 0 / 3 / 3\n",
                                           CS_SKETCH_PLAIN);
  g_autoptr (CsPageState) state = show_page (&own, path);
  GtkWidget *button = find_widget (own.window, CS_TYPE_METRIC_BUTTON);

  g_assert_true (shows_text (own.window, "k.cu:5 (75.0%)"));
  gtk_widget_activate (
    find_widget (find_widget (own.window, CS_TYPE_KERNEL_TABLE), GTK_TYPE_LIST_BOX_ROW));
  WAIT_UNTIL (!is_loading (state));
  g_assert_cmpuint (
    cs_view_get_id (cs_cursor_get_view (state->cursor), cs_cursor_get_row (state->cursor)), ==, 6);

  gtk_widget_activate_action (button, "overview.metric", "u", 1);
  WAIT_UNTIL (shows_text (own.window, "Kernel time: 5.00 s in all"));
  cs_column_styles_set_title (cs_column_set_get_styles (state->columns),
                              cs_metric_button_get_chosen (CS_METRIC_BUTTON (button)), "Device");
  WAIT_UNTIL (shows_text (own.window, "Device along the costliest chain"));
  g_assert_true (shows_text (button, "Device"));
  gtk_window_destroy (GTK_WINDOW (own.window));
}

static void
test_many_metrics (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GString) sketch = g_string_new ("1 entry main\n  2 function f a.c:1 = 1");
  g_autofree char *folder = NULL;
  GtkWidget *chooser;
  GtkMenuButton *button;

  for (guint i = 0; i < 40; i++)
    {
      g_autofree char *line = g_strdup_printf ("metric m_%u\n", i);

      g_string_prepend (sketch, line);
      g_string_append (sketch, i < 39 ? " / 1" : "\n");
    }
  folder = cs_sketch_write (sketch->str, CS_SKETCH_PLAIN);
  open_and_wait (fixture, folder);
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "overview");
  WAIT_UNTIL ((chooser = find_widget (fixture->window, CS_TYPE_METRIC_BUTTON)) != NULL);

  button = find_widget (chooser, GTK_TYPE_MENU_BUTTON);
  gtk_menu_button_popup (button);
  g_assert_cmpint (g_menu_model_get_n_items (gtk_menu_button_get_menu_model (button)), <, 40);
  WAIT_UNTIL (g_menu_model_get_n_items (gtk_menu_button_get_menu_model (button)) == 40);
}

static void
test_description_of_recording (Fixture *fixture, gconstpointer data)
{
  const Fixture own = { gtk_window_new () };
  g_autofree char *path = dup_example_path ("../orbits-scaling/orbits.p2");
  g_autoptr (CsPageState) state G_GNUC_UNUSED = show_page (&own, path);

  g_assert_true (shows_text (own.window, "\nMachine: "));
  gtk_window_destroy (GTK_WINDOW (own.window));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/overview-page/findings", test_findings);
  add_window_test ("/overview-page/gpu-run", test_gpu_run);
  add_window_test ("/overview-page/many-metrics", test_many_metrics);
  add_window_test ("/overview-page/description-of-recording", test_description_of_recording);
  return g_test_run ();
}
