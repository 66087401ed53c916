#include <glib/gstdio.h>

#include "../state/states.h"
#include "../window/widgets.h"
#include "analysis/cs-opening.h"
#include "app/threads/cs-thread-pane.h"
#include "app/widgets/cs-chart-view.h"
#include "support/cs-sketch-v4.h"

typedef struct
{
  CsPageState *state;
  const CsOpening *opening;
  GtkWindow *window;
  CsThreadPane *pane;
} Fixture;

static const char *
get_example (void)
{
  return g_test_get_filename (G_TEST_DIST, "..", "data", "examples", "heat-16x4", NULL);
}

static gpointer
get_child (const Fixture *fixture, const char *id)
{
  return find_by_id (GTK_WIDGET (fixture->pane), id);
}

static void
show_row (const Fixture *fixture, CsRow row)
{
  cs_cursor_select (fixture->state->cursor, row);
}

static CsThreadValues *
wait_for_new_values (const Fixture *fixture)
{
  CsThreadValues *values = cs_thread_pane_get_values (fixture->pane);
  g_autoptr (CsThreadValues) previous = values != NULL ? g_object_ref (values) : NULL;

  while ((values = cs_thread_pane_get_values (fixture->pane)) == NULL || values == previous)
    g_main_context_iteration (NULL, TRUE);
  return values;
}

/* Returns the explanation. */
static const char *
wait_for_message (const Fixture *fixture, const char *title)
{
  WAIT_UNTIL (g_str_equal (gtk_label_get_text (get_child (fixture, "title_label")), title));
  g_assert_true (gtk_stack_get_visible_child (get_child (fixture, "stack"))
                 == get_child (fixture, "message"));
  g_assert_null (cs_thread_pane_get_chart (fixture->pane));
  return gtk_label_get_text (get_child (fixture, "explanation_label"));
}

static void
choose (const Fixture *fixture, const char *action, const char *nick)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (fixture->pane), action, "s", nick));
}

static void
assert_adds_up_to_row (const Fixture *fixture, const CsThreadValues *values, CsRow row)
{
  const CsSpread *spread = cs_thread_values_get_spread (values);

  g_assert_cmpfloat_with_epsilon (
    spread->mean * spread->count,
    cs_view_get_value (fixture->opening->view, row, fixture->opening->metric), 1e-6);
}

static void
show_profile (Fixture *fixture, const char *path)
{
  g_clear_object (&fixture->state);
  fixture->state = open_state (path);
  fixture->opening = cs_view_source_get_opening (cs_cursor_get_source (fixture->state->cursor));
  fixture->pane = g_object_new (CS_TYPE_THREAD_PANE, "state", fixture->state, NULL);
  gtk_window_set_child (fixture->window, GTK_WIDGET (fixture->pane));
}

static void
reload_view (const Fixture *fixture, CsGrouping grouping, CsCoverage coverage)
{
  cs_view_loader_set_spread (fixture->state->loader, (CsThreadOptions){ grouping, coverage });
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->window =
    g_object_new (GTK_TYPE_WINDOW, "default-width", 480, "default-height", 380, NULL);
  show_profile (fixture, get_example ());
  gtk_window_present (fixture->window);
  reload_view (fixture, CS_GROUPING_THREAD, CS_COVERAGE_WORKING);
  wait_until_loaded (fixture->state);
  wait_for_new_values (fixture);
  while (gtk_widget_get_width (get_child (fixture, "chart_view")) == 0)
    g_main_context_iteration (NULL, TRUE);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  gtk_window_destroy (fixture->window);
  g_object_unref (fixture->state);
}

static void
test_shows_row (Fixture *fixture, gconstpointer data)
{
  GtkRequisition least;

  assert_adds_up_to_row (fixture, cs_thread_pane_get_values (fixture->pane), fixture->opening->row);
  g_assert_cmpstr (gtk_label_get_text (get_child (fixture, "row_label")), ==, "refine_cell");
  g_assert_true (
    g_str_has_prefix (gtk_label_get_text (get_child (fixture, "count_label")), "64 threads"));
  g_assert_false (gtk_widget_has_css_class (get_child (fixture, "imbalance_label"), "dim-label"));
  g_assert_false (gtk_widget_get_visible (get_child (fixture, "group_section")));

  gtk_widget_get_preferred_size (GTK_WIDGET (fixture->pane), &least, NULL);
  g_assert_cmpint (least.width, <=, 320);
  g_assert_cmpint (least.height, <=, 240);
}

static void
test_latest_row_wins (Fixture *fixture, gconstpointer data)
{
  const GArray *path = fixture->opening->hot_path;

  for (guint i = path->len; i-- > 0;)
    show_row (fixture, g_array_index (path, CsRow, i));

  /* The earlier row stays meanwhile, under its own name. */
  g_assert_nonnull (cs_thread_pane_get_chart (fixture->pane));
  g_assert_cmpstr (gtk_label_get_text (get_child (fixture, "row_label")), ==, "refine_cell");
  assert_adds_up_to_row (fixture, wait_for_new_values (fixture), CS_ROOT_ROW);
}

static void
test_chart_kinds (Fixture *fixture, gconstpointer data)
{
  static const char *const labels[][2] = {
    { "plot", "Plot of CPU time for refine_cell" },
    { "sorted", "Sorted plot of CPU time for refine_cell" },
    { "histogram", "Histogram of CPU time for refine_cell" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      g_autofree char *label = NULL;

      choose (fixture, "threads.chart-kind", labels[i][0]);
      label = cs_chart_dup_label (cs_thread_pane_get_chart (fixture->pane));
      g_assert_cmpstr (label, ==, labels[i][1]);
    }
}

static void
test_options (Fixture *fixture, gconstpointer data)
{
  CsThreadValues *values;

  reload_view (fixture, CS_GROUPING_RANK, CS_COVERAGE_WORKING);
  values = wait_for_new_values (fixture);
  g_assert_cmpuint (cs_thread_values_get_length (values), ==, 16);
  assert_adds_up_to_row (fixture, values, fixture->opening->row);

  reload_view (fixture, CS_GROUPING_RANK, CS_COVERAGE_ACTIVE);
  g_assert_cmpuint (cs_thread_values_get_length (wait_for_new_values (fixture)), <, 16);

  g_assert_cmpuint (cs_chart_count_items (cs_thread_pane_get_chart (fixture->pane)), >, 1);
  gtk_check_button_set_active (get_child (fixture, "automatic_bins"), FALSE);
  gtk_spin_button_set_value (get_child (fixture, "bin_count"), 1);
  g_assert_cmpuint (cs_chart_count_items (cs_thread_pane_get_chart (fixture->pane)), ==, 1);
}

static void
test_keyboard (Fixture *fixture, gconstpointer data)
{
  CsChartView *view = get_child (fixture, "chart_view");
  const CsSpread *spread = cs_thread_values_get_spread (cs_thread_pane_get_values (fixture->pane));

  choose (fixture, "threads.chart-kind", "plot");
  gtk_window_set_focus (fixture->window, NULL);
  g_assert_true (gtk_widget_child_focus (GTK_WIDGET (view), GTK_DIR_TAB_FORWARD));
  g_assert_true (g_str_has_prefix (cs_chart_view_get_hit (view)->text, "rank 0 thread 0: "));
  gtk_widget_activate_action (GTK_WIDGET (view), "chart.step", "i", 1);
  g_assert_true (g_str_has_prefix (cs_chart_view_get_hit (view)->text, "rank 0 thread 3: "));

  choose (fixture, "threads.chart-kind", "sorted");
  g_assert_null (cs_chart_view_get_hit (view));
  gtk_widget_activate_action (GTK_WIDGET (view), "chart.step", "i", G_MAXINT32);
  g_assert_cmpuint (g_array_index (cs_chart_view_get_hit (view)->positions, guint, 0), ==,
                    spread->worst);
}

static void
test_zoom (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = get_child (fixture, "chart_view");

  choose (fixture, "threads.chart-kind", "plot");
  gtk_widget_activate_action (view, "chart.zoom", "i", 20);
  gtk_widget_activate_action (view, "chart.pan", "i", 100);
  gtk_widget_activate_action (view, "chart.step", "i", 1);
  g_assert_true (
    g_str_has_prefix (cs_chart_view_get_hit (CS_CHART_VIEW (view))->text, "rank 15 thread 0: "));

  g_signal_emit_by_name (find_widget (view, GTK_TYPE_BUTTON), "clicked");
  g_assert_cmpuint (cs_chart_view_get_hit (CS_CHART_VIEW (view))->item, ==, 60);
  g_assert_cmpuint (cs_chart_count_items (cs_thread_pane_get_chart (fixture->pane)), ==, 64);
  g_assert_null (find_widget (view, GTK_TYPE_BUTTON));
}

/* The first row whose share of the total in @metric is within these bounds. */
static CsRow
find_row (const CsView *view, const CsMetric *metric, double least, double most)
{
  for (CsRow row = 0; row < cs_experiment_get_tree (cs_view_get_experiment (view))->n_rows; row++)
    if (cs_view_get_share (view, row, metric) >= least
        && cs_view_get_share (view, row, metric) <= most)
      return row;
  g_assert_not_reached ();
}

static void
test_slight_row (Fixture *fixture, gconstpointer data)
{
  show_row (fixture, find_row (fixture->opening->view, fixture->opening->metric, 1e-9, 0.004));
  wait_for_new_values (fixture);
  g_assert_true (gtk_widget_has_css_class (get_child (fixture, "imbalance_label"), "dim-label"));
}

static void
test_empty_states (Fixture *fixture, gconstpointer data)
{
  CsView *view = fixture->opening->view;
  CsMetric *self_cost = cs_experiment_find_sum (cs_view_get_experiment (view),
                                                fixture->opening->metric, CS_COST_EXCLUSIVE);

  cs_cursor_sort (fixture->state->cursor, self_cost, FALSE);
  show_row (fixture, find_row (view, self_cost, 0, 0));
  wait_for_message (fixture, "No Cost in This Row");

  /* The pane is then destroyed with this request pending. */
  show_row (fixture, CS_ROOT_ROW);
}

static void
test_without_thread_values (Fixture *fixture, gconstpointer data)
{
  static const char *const names[] = { "meta.db", "profile.db" };
  g_autofree char *folder = g_dir_make_tmp ("callscope-XXXXXX", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GFile) from = g_file_new_build_filename (get_example (), names[i], NULL);
      g_autoptr (GFile) to = g_file_new_build_filename (folder, names[i], NULL);

      g_assert_true (g_file_copy (from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
    }

  show_profile (fixture, folder);
  g_assert_nonnull (strstr (wait_for_message (fixture, "Nothing to Plot"), "cct.db"));
  g_assert_false (gtk_widget_get_visible (get_child (fixture, "heading")));
  g_assert_true (cs_thread_pane_is_compact (fixture->pane));

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);

      g_assert_no_errno (g_remove (path));
    }
  g_assert_no_errno (g_rmdir (folder));
}

static void
test_one_thread (Fixture *fixture, gconstpointer data)
{
  g_autofree char *alone = cs_sketch_write ("1 entry main\n  2 function f = 4\n", CS_SKETCH_PLAIN);
  g_autofree char *with_idle = cs_sketch_write (
    "thread thread=0\nthread thread=1\n1 entry main\n  2 function f = 4 0\n", CS_SKETCH_PLAIN);

  /* One bar that the user has asked for stays. */
  choose (fixture, "threads.grouping", "node");
  g_assert_cmpuint (cs_thread_values_get_length (wait_for_new_values (fixture)), ==, 1);
  g_assert_false (cs_thread_pane_is_compact (fixture->pane));

  show_profile (fixture, alone);
  g_assert_true (cs_thread_pane_is_compact (fixture->pane));

  show_profile (fixture, with_idle);
  g_assert_cmpstr (wait_for_message (fixture, "Nothing to Plot"), ==,
                   "Only one thread has this metric.");
  g_assert_true (cs_thread_pane_is_compact (fixture->pane));
  reload_view (fixture, CS_GROUPING_THREAD, CS_COVERAGE_ALL);
  wait_for_new_values (fixture);
  g_assert_false (cs_thread_pane_is_compact (fixture->pane));
}

static void
add_test (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  add_test ("/thread-pane/shows-row", test_shows_row);
  add_test ("/thread-pane/latest-row-wins", test_latest_row_wins);
  add_test ("/thread-pane/chart-kinds", test_chart_kinds);
  add_test ("/thread-pane/options", test_options);
  add_test ("/thread-pane/keyboard", test_keyboard);
  add_test ("/thread-pane/zoom", test_zoom);
  add_test ("/thread-pane/slight-row", test_slight_row);
  add_test ("/thread-pane/empty-states", test_empty_states);
  add_test ("/thread-pane/without-thread-values", test_without_thread_values);
  add_test ("/thread-pane/one-thread", test_one_thread);
  return g_test_run ();
}
