/* stalls PROFILE RUN...   prints the longest stall of the main loop in each action, in seconds
 *                          of CPU time; for "cursor", that of a typical move by one row. Behind
 *                          build-aux/slow-link, it adds the action's bytes and round trips.
 * stalls launch [PROFILE] ends as soon as the window, or the profile's tree, is drawn
 *
 * It is no test, but drives the window as they do. See build-aux/benchmark-window. */

#include <time.h>

#include "../window/tree-driver.h"
#include "app/flame/cs-flame-view.h"
#include "app/search/cs-search-bar.h"
#include "app/series/cs-series-page.h"
#include "app/shell/cs-window.h"
#include "app/threads/cs-thread-pane.h"
#include "app/timeline/cs-timeline-view.h"
#include "app/tree/cs-tree-view.h"
#include "app/widgets/cs-chart-view.h"
#include "model/cs-compare.h"

#define N_STEPS 20
#define MOST_WAITS 50
#define STEP_MILLISECONDS 60
#define QUIET_MILLISECONDS 150
#define QUIET_CPU_TIME (CLOCKS_PER_SEC / 100)

static Fixture fixture;
static const char *profile;
static char **runs; /* of a series */
static GtkWidget *tree;
static gint64 busy_since;
static gint64 longest_stall;

static gint64
get_thread_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

/* All the time between two polls is a stall. */
static int
poll_and_time (GPollFD *fds, guint n_fds, int timeout)
{
  int result;

  longest_stall = MAX (longest_stall, get_thread_time () - busy_since);
  result = g_poll (fds, n_fds, timeout);
  busy_since = get_thread_time ();
  return result;
}

static void
elapsed_cb (gpointer has_elapsed)
{
  *(gboolean *) has_elapsed = TRUE;
}

static void
wait_a_while (guint milliseconds)
{
  gboolean has_elapsed = FALSE;

  g_timeout_add_once (milliseconds, elapsed_cb, &has_elapsed);
  WAIT_UNTIL (has_elapsed);
}

/* What build-aux/slow-link has counted; zeros without it. */
typedef struct
{
  guint64 n_bytes;
  guint64 n_round_trips;
  guint64 n_pending;
} Traffic;

static Traffic
read_traffic (void)
{
  const char *path = g_getenv ("CALLSCOPE_LINK_LOG");
  g_autofree char *text = NULL;
  Traffic traffic = { 0 };
  char *next;

  if (path == NULL || !g_file_get_contents (path, &text, NULL, NULL))
    return traffic;

  traffic.n_bytes = g_ascii_strtoull (text, &next, 10);
  traffic.n_round_trips = g_ascii_strtoull (next, &next, 10);
  traffic.n_pending = g_ascii_strtoull (next, NULL, 10);
  return traffic;
}

/* Until no thread has anything left to do, and no reply is due. */
static void
wait_until_quiet (void)
{
  guint64 n_bytes = 0;

  for (clock_t before = -QUIET_CPU_TIME; clock () - before >= QUIET_CPU_TIME
                                         || read_traffic ().n_pending > 0
                                         || read_traffic ().n_bytes != n_bytes;)
    {
      before = clock ();
      n_bytes = read_traffic ().n_bytes;
      wait_a_while (QUIET_MILLISECONDS);
    }
}

static void
activate (const char *action, const char *parameter)
{
  g_assert_true (
    gtk_widget_activate_action (tree, action, parameter != NULL ? "s" : NULL, parameter));
  wait_until_quiet ();
}

static void
open_profile (void)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (profile);

  cs_window_open (CS_WINDOW (fixture.window), file);
  for (guint i = 0; tree == NULL && i < MOST_WAITS; i++)
    {
      wait_until_quiet ();
      tree = find_widget (fixture.window, CS_TYPE_TREE_VIEW);
    }
  g_assert_nonnull (tree);
}

static void
scroll (void)
{
  GtkAdjustment *adjustment =
    gtk_scrollable_get_vadjustment (find_widget (tree, GTK_TYPE_COLUMN_VIEW));

  for (int i = 0; i < N_STEPS; i++)
    {
      const double step = gtk_adjustment_get_page_size (adjustment) / (i < N_STEPS / 2 ? 8 : -8);

      gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + step);
      wait_for_frame (tree);
    }
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

/* The median is steadier than the longest, and so makes the better yardstick. */
static void
move_cursor (void)
{
  const guint start = gtk_single_selection_get_selected (get_selection (tree));
  gint64 stalls[N_STEPS];

  for (guint i = 0; i < N_STEPS; i++)
    {
      longest_stall = 0;
      gtk_single_selection_set_selected (get_selection (tree), (start + i + 1) % count_rows (tree));
      gtk_widget_grab_focus (tree);
      wait_a_while (STEP_MILLISECONDS);
      stalls[i] = longest_stall;
    }
  qsort (stalls, N_STEPS, sizeof *stalls, compare_times);
  longest_stall = stalls[N_STEPS / 2];
}

static void
show_flat (void)
{
  activate ("profile.view", "flat");
}

static void
show_bottom_up (void)
{
  activate ("profile.view", "bottom-up");
  g_assert_cmpint (cs_view_get_kind (cs_cursor_get_view (get_state (tree)->cursor)), ==,
                   CS_VIEW_BOTTOM_UP);
}

static void
reverse_sort (void)
{
  activate ("tree.reverse-sort", NULL);
  activate ("tree.reverse-sort", NULL);
}

/* As a click on the chart's last bar does. */
static void
choose_threads (void)
{
  GtkWidget *chart = find_widget (fixture.window, CS_TYPE_CHART_VIEW);

  gtk_widget_activate_action (chart, "chart.step", "i", G_MAXINT32);
  gtk_widget_activate_action (chart, "chart.activate", NULL);
  wait_until_quiet ();
  g_assert_true (shows_text (fixture.window, "Showing only"));
}

static void
show_overview (void)
{
  activate ("profile.page", "overview");
}

static void
switch_back (void)
{
  activate ("profile.view", "top-down");
}

static void
search (void)
{
  GtkWidget *bar;

  activate ("profile.search", NULL);
  bar = find_widget (fixture.window, CS_TYPE_SEARCH_BAR);
  gtk_editable_set_text (find_widget (bar, GTK_TYPE_SEARCH_ENTRY), "e");
  WAIT_UNTIL (shows_text (bar, " of "));
}

static void
zoom (void)
{
  gtk_single_selection_set_selected (get_selection (tree), 2);
  activate ("profile.zoom-in", NULL);
  g_assert_cmpuint (cs_cursor_get_zoom (get_state (tree)->cursor), !=, CS_ROOT_ROW);
  activate ("profile.zoom-back", NULL);
}

static void
show_flame_graph (void)
{
  activate ("profile.page", "flame");
  g_assert_nonnull (find_widget (fixture.window, CS_TYPE_FLAME_VIEW));
}

static void
show_timeline (void)
{
  activate ("profile.page", "timeline");
  g_assert_nonnull (find_widget (fixture.window, CS_TYPE_TIMELINE_VIEW));
}

static void
zoom_timeline (void)
{
  g_assert_true (gtk_widget_activate_action (find_widget (fixture.window, CS_TYPE_TIMELINE_VIEW),
                                             "timeline.zoom-in", NULL));
}

static void
step_in_timeline (void)
{
  g_assert_true (gtk_widget_activate_action (find_widget (fixture.window, CS_TYPE_TIMELINE_VIEW),
                                             "cursor.step", "(ii)", 1, 1));
}

/* One near the top, which is never a fold. */
static void
select_another_row (void)
{
  gtk_single_selection_set_selected (
    get_selection (tree), gtk_single_selection_get_selected (get_selection (tree)) == 1 ? 0 : 1);
}

static void
toggle_spread (void)
{
  activate ("profile.imbalance", NULL);
}

static void
show_metrics (void)
{
  activate ("profile.details", "metrics");
}

static void
show_calls (void)
{
  activate ("profile.details", "calls");
}

static void
fold_recursion (void)
{
  activate ("profile.fold-recursion", NULL);
  g_assert_nonnull (find_widget (fixture.window, CS_TYPE_FILTER_CHIPS));
}

static void
go_back (void)
{
  activate ("profile.back", NULL);
  g_assert_null (find_widget (fixture.window, CS_TYPE_FILTER_CHIPS));
}

static void
expand_all (void)
{
  activate ("profile.expand-all", NULL);
}

/* Of every thread. */
static void
show_map (void)
{
  GtkWidget *pane = find_widget (fixture.window, CS_TYPE_THREAD_PANE);

  g_assert_true (gtk_widget_activate_action (pane, "threads.chart-kind", "s", "map"));
}

static void
open_series (void)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (char **run = runs; *run != NULL; run++)
    g_ptr_array_add (files, g_file_new_for_commandline_arg (*run));
  cs_window_study (CS_WINDOW (fixture.window), (GFile **) files->pdata, files->len);
}

static void
choose_scaling (void)
{
  g_assert_true (gtk_widget_activate_action (find_widget (fixture.window, CS_TYPE_SERIES_PAGE),
                                             "series.scaling", "s", "strong"));
}

static void
show_series_table (void)
{
  g_assert_true (gtk_widget_activate_action (fixture.window, "profile.page", "s", "profile"));
}

static void
measure (const char *name, void (*action) (void))
{
  const Traffic before = read_traffic ();
  gint64 stall;

  longest_stall = 0;
  busy_since = get_thread_time ();
  action ();
  stall = longest_stall;
  wait_until_quiet ();
  g_print ("%s\t%" G_GINT64_FORMAT "e-6\t%" G_GUINT64_FORMAT "\t%" G_GUINT64_FORMAT "\n", name,
           action == move_cursor ? stall : longest_stall, read_traffic ().n_bytes - before.n_bytes,
           read_traffic ().n_round_trips - before.n_round_trips);
}

static gboolean
has_trace (void)
{
  return cs_experiment_get_info (
           cs_view_get_experiment (cs_cursor_get_view (get_state (tree)->cursor)))
    ->has_trace;
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  fixture.window = GTK_WIDGET (cs_window_new (GTK_APPLICATION (g_application_get_default ())));
  gtk_window_present (GTK_WINDOW (fixture.window));
  if (g_strcmp0 (argv[1], "launch") == 0)
    {
      if (argc > 2)
        open_and_wait (&fixture, argv[2]);
      else
        wait_for_frame (fixture.window);
      _Exit (argc > 2 && find_widget (fixture.window, CS_TYPE_TREE_VIEW) == NULL);
    }

  profile = argv[1];
  runs = argv + 2;
  g_main_context_set_poll_func (NULL, poll_and_time);
  wait_until_quiet ();
  measure ("open", open_profile);
  measure ("another row", select_another_row);
  measure ("zoom", zoom);
  measure ("flat", show_flat);
  switch_back ();
  measure ("bottom-up", show_bottom_up);

  /* Bottom-up lists every procedure. */
  measure ("scroll", scroll);
  measure ("cursor", move_cursor);
  measure ("reverse the sort", reverse_sort);
  measure ("back to top-down", switch_back);
  measure ("search", search);
  measure ("flame graph", show_flame_graph);
  measure ("overview", show_overview);
  if (has_trace ())
    {
      measure ("timeline", show_timeline);
      measure ("timeline: zoom", zoom_timeline);
      measure ("timeline: cursor", step_in_timeline);
    }

  activate ("profile.page", "profile");
  measure ("spread", toggle_spread);
  toggle_spread ();
  if (find_widget (fixture.window, CS_TYPE_CHART_VIEW) != NULL)
    {
      measure ("map", show_map);
      gtk_widget_activate_action (find_widget (fixture.window, CS_TYPE_THREAD_PANE),
                                  "threads.chart-kind", "s", "histogram");
      wait_until_quiet ();
      measure ("choose threads", choose_threads);
    }

  measure ("metrics pane", show_metrics);
  measure ("metrics: another row", select_another_row);
  measure ("calls pane", show_calls);
  measure ("fold recursion", fold_recursion);
  measure ("Back", go_back);
  measure ("expand all", expand_all);
  measure ("open a series", open_series);
  measure ("series: scaling", choose_scaling);
  measure ("series: table", show_series_table);
  return 0;
}
