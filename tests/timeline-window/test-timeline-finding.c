#include "app/timeline/cs-sort-chip.h"
#include "app/timeline/cs-stack-pane.h"
#include "app/timeline/cs-timeline-search.h"
#include "app/widgets/cs-drawing.h"
#include "report/colors/cs-activity-style.h"
#include "support/cs-test-trace.h"
#include "timeline-driver.h"

static const char program[] = "thread rank=0 thread=0\nthread rank=0 thread=1\n"
                              "thread rank=1 thread=0\nthread rank=2 thread=0\n"
                              "1 entry main\n"
                              "  2 function main main.c:10\n"
                              "    3 function solve main.c:20 = 4\n"
                              "      4 function MPI_Wait in=/lib/libmpi.so = 1\n"
                              "    5 function MPI_Send in=/lib/libmpi.so = 1\n";

/* The second track is empty. The others spend 1, 2 and 6 seconds in MPI. */
static const char records[] = "0=3 8=4 9=3 10=0; 0=3; 0=3 1=5 3=3 10=0; 0=3 4=4 10=0";

static GtkWidget *
open_timeline (const Fixture *fixture)
{
  g_autofree char *path = cs_test_write_traced (program, records);
  GtkWidget *view;

  open_and_wait (fixture, path);
  view = show_timeline (fixture);
  cs_cut_loader_set_depth (get_timeline_state (view)->cuts, 2);
  wait_for_image (view);
  return view;
}

static guint
get_top_track (GtkWidget *view)
{
  return cs_trace_region_get_track (cs_navigator_get_visible (get_timeline_state (view)->navigator),
                                    0);
}

static void
test_kinds (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  const CsColor mpi = cs_activity_get_color (CS_ACTIVITY_MPI, cs_get_current_palette ());

  gtk_widget_activate_action (view, "timeline.color", "s", "kind");
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "Own code|21.0 s|70.0%|MPI|9.00 s|30.0%");
  wait_for_image (view);
  g_assert_cmphex (read_color (view, 7, 2), ==, mpi);
  g_assert_cmphex (read_color (view, 2.5, 1), ==, mpi);
  g_assert_cmphex (read_color (view, 2.5, 0), !=, mpi);

  gtk_widget_activate_action (view, "timeline.toggle-color", NULL);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "solve|28.0 s");
}

static void
test_search_and_sort (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  const CsTimelineState *state = get_timeline_state (view);
  GtkWidget *entry;

  act (view, "profile.search");
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_TIMELINE_SEARCH) != NULL);
  entry =
    find_widget (find_widget (fixture->window, CS_TYPE_TIMELINE_SEARCH), GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (GTK_EDITABLE (entry), "mpi");

  /* Enter may come before the matches. */
  g_signal_emit_by_name (entry, "activate");
  wait_for_text (fixture, CS_TYPE_TIMELINE_SEARCH, "2 procedures");
  wait_for_text (fixture, CS_TYPE_STACK_PANE,
                 "rank 0 thread 0 at 8.00 s|1|main|2|solve|3|MPI_Wait");
  gtk_widget_activate_action (view, "timeline.next", NULL);
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "rank 1 thread 0 at 1.00 s|1|main|2|MPI_Send");

  gtk_widget_activate_action (view, "timeline.sort", NULL);
  WAIT_UNTIL (get_top_track (view) == 3);
  wait_for_text (fixture, CS_TYPE_SORT_CHIP, "most 6.00 s, least 1.00 s");
  wait_for_image (view);
  g_assert_cmphex (read_color (view, 7, 0), ==, get_procedure_color (view, "solve"));
  g_assert_cmphex (read_color (view, 7, 2), !=, get_procedure_color (view, "solve"));

  gtk_widget_activate_action (view, "profile.back", NULL);
  g_assert_cmpuint (get_top_track (view), ==, 0);
  gtk_widget_activate_action (view, "profile.forward", NULL);
  g_assert_cmpuint (get_top_track (view), ==, 3);

  /* The upper two tracks are now those of ranks 2 and 1. */
  drag_over (view, 1, 0, 5, 1);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "solve|6.00 s|75.0%|MPI_Send|2.00 s");
  g_assert_cmpuint (cs_trace_region_get_track (state->selection, 0), ==, 2);

  gtk_editable_set_text (GTK_EDITABLE (entry), "nothing");
  wait_for_text (fixture, CS_TYPE_TIMELINE_SEARCH, "No matches");
  g_assert_null (cs_highlighter_get (state->highlighter));
}

static void
test_menu (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  const CsTimelineState *state = get_timeline_state (view);
  GtkWidget *menu;

  click_at (view, 2, 1);
  gtk_widget_activate_action (view, "menu.popup", NULL);
  WAIT_UNTIL ((menu = find_widget (view, GTK_TYPE_POPOVER_MENU)) != NULL);
  WAIT_UNTIL (shows_text (menu, "MPI_Send"));
  gtk_popover_popdown (GTK_POPOVER (menu));

  gtk_widget_activate_action (view, "timeline.highlight-procedure", NULL);
  WAIT_UNTIL (cs_highlighter_get (state->highlighter) != NULL);
  gtk_widget_activate_action (view, "function.hide", NULL);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "solve|28.0 s|93.3%|main|2.00 s");
  WAIT_UNTIL (cs_highlighter_get (state->highlighter) == NULL);
}

static void
test_empty_tracks (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  GtkWidget *chooser = find_widget (fixture->window, CS_TYPE_TRACK_CHOOSER);

  wait_for_text (fixture, CS_TYPE_TRACK_CHOOSER, "Tracks|Show 1 Empty");
  g_signal_emit_by_name (gtk_widget_get_last_child (adw_bin_get_child (ADW_BIN (chooser))),
                         "clicked");
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "30.0 s in all|4 tracks");
  g_assert_false (shows_text (chooser, "Empty"));

  gtk_widget_activate_action (view, "profile.back", NULL);
  wait_for_text (fixture, CS_TYPE_TRACK_CHOOSER, "Tracks|Show 1 Empty");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/timeline/finding/kinds", test_kinds);
  add_window_test ("/timeline/finding/search-and-sort", test_search_and_sort);
  add_window_test ("/timeline/finding/menu", test_menu);
  add_window_test ("/timeline/finding/empty-tracks", test_empty_tracks);
  return g_test_run ();
}
