/* stalls PROFILE         prints the longest stall of the main loop in each action, in seconds
 * stalls launch [PROFILE] ends as soon as the window, or the profile's tree, is drawn
 *
 * It is no test, but drives the window as they do. See build-aux/benchmark-window. */

#include <time.h>

#include "../window/tree-driver.h"
#include "app/cs-window.h"
#include "app/flame/cs-flame-view.h"
#include "app/search/cs-search-bar.h"
#include "app/timeline/cs-timeline-view.h"
#include "app/tree/cs-tree-view.h"

#define N_STEPS 20
#define QUIET_MILLISECONDS 150
#define QUIET_CPU_TIME (CLOCKS_PER_SEC / 100)

static Fixture fixture;
static const char *profile;
static GtkWidget *tree;
static gint64 busy_since;
static gint64 longest_stall;

/* All the time between two polls is a stall. */
static int
poll_and_time (GPollFD *fds, guint n_fds, int timeout)
{
  int result;

  longest_stall = MAX (longest_stall, g_get_monotonic_time () - busy_since);
  result = g_poll (fds, n_fds, timeout);
  busy_since = g_get_monotonic_time ();
  return result;
}

static void
elapsed_cb (gpointer has_elapsed)
{
  *(gboolean *) has_elapsed = TRUE;
}

/* Until no thread has anything left to do. */
static void
settle (void)
{
  for (clock_t before = -QUIET_CPU_TIME; clock () - before >= QUIET_CPU_TIME;)
    {
      gboolean has_elapsed = FALSE;

      before = clock ();
      g_timeout_add_once (QUIET_MILLISECONDS, elapsed_cb, &has_elapsed);
      WAIT_UNTIL (has_elapsed);
    }
}

static void
activate (const char *action, const char *parameter)
{
  g_assert_true (
    gtk_widget_activate_action (tree, action, parameter != NULL ? "s" : NULL, parameter));
  settle ();
}

static void
open_profile (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (profile);

  cs_window_open (CS_WINDOW (fixture.window), file);
  settle ();
  tree = find_widget (fixture.window, CS_TYPE_TREE_VIEW);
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

static void
hold_arrow (void)
{
  const guint start = gtk_single_selection_get_selected (get_selection (tree));

  for (guint i = 1; i <= N_STEPS; i++)
    {
      gtk_single_selection_set_selected (get_selection (tree), (start + i) % count_rows (tree));
      wait_for_frame (tree);
    }
}

static void
switch_views (void)
{
  activate ("profile.view", "flat");
  activate ("profile.view", "bottom-up");
  g_assert_cmpint (cs_page_state_get_kind (get_state (tree)), ==, CS_VIEW_BOTTOM_UP);
}

static void
sort (void)
{
  CsMetric *metric = cs_page_state_get_metric (get_state (tree));

  cs_page_state_sort (get_state (tree), NULL, TRUE);
  settle ();
  cs_page_state_sort (get_state (tree), metric, FALSE);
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
  g_assert_cmpuint (cs_page_state_get_zoom (get_state (tree)), !=, CS_ROOT_ROW);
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
measure (const char *name, void (*action) (void))
{
  longest_stall = 0;
  busy_since = g_get_monotonic_time ();
  action ();
  settle ();
  g_print ("%s\t%" G_GINT64_FORMAT "e-6\n", name, longest_stall);
}

static gboolean
has_trace (void)
{
  return cs_experiment_get_info (cs_view_get_experiment (cs_page_state_get_view (get_state (tree))))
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
  g_main_context_set_poll_func (NULL, poll_and_time);
  settle ();
  measure ("open", open_profile);
  measure ("zoom", zoom);
  measure ("switch views", switch_views);

  /* Bottom-up lists every procedure. */
  measure ("scroll", scroll);
  measure ("arrow key", hold_arrow);
  measure ("sort", sort);
  measure ("switch back", switch_back);
  measure ("search", search);
  measure ("flame graph", show_flame_graph);
  if (has_trace ())
    measure ("timeline", show_timeline);
  return 0;
}
