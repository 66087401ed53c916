#include "config.h"

#include <glib/gstdio.h>

#include "app/shell/cs-window.h"
#include "app/state/cs-position-settings.h"
#include "app/timeline/cs-position-button.h"
#include "app/timeline/cs-position-row.h"
#include "app/timeline/cs-stack-pane.h"
#include "support/cs-test-trace.h"
#include "timeline-driver.h"

static const char program[] = "thread rank=0 thread=0\nthread rank=0 thread=1\n"
                              "thread rank=1 thread=0\nthread rank=2 thread=0\n"
                              "1 entry main\n"
                              "  2 function main main.c:10\n"
                              "    3 function alpha main.c:20 = 1\n"
                              "    4 function beta main.c:30 = 1\n";
static const char records[] = "0=3 6=4 10=0; 0=3 10=0; 0=3 2=4 10=0; 0=4 3=3 10=0";

static const CsViewport early = { { 1000000001, 5000000000 }, 1, 2 };
static const CsViewport late = { { 8000000000, 9000000000 }, 0, 1 };

static GtkWidget *
open_timeline (const Fixture *fixture, const char *path)
{
  open_and_wait (fixture, path);
  return show_timeline (fixture);
}

static GtkWidget *
open_positions (const Fixture *fixture, GtkWidget *view)
{
  GtkWidget *button = find_widget (fixture->window, CS_TYPE_POSITION_BUTTON);

  g_assert_true (gtk_widget_activate_action (view, "timeline.positions", NULL));
  WAIT_UNTIL (find_widget (button, GTK_TYPE_ENTRY) != NULL);
  return button;
}

static void
close_popover (GtkWidget *button)
{
  gtk_menu_button_popdown (find_widget (button, GTK_TYPE_MENU_BUTTON));
}

static void
save (const Fixture *fixture, GtkWidget *view, const char *name)
{
  GtkWidget *button = open_positions (fixture, view);

  gtk_editable_set_text (find_widget (button, GTK_TYPE_ENTRY), name);
  g_signal_emit_by_name (find_widget (button, GTK_TYPE_ENTRY), "activate");
  close_popover (button);
  WAIT_UNTIL (gtk_widget_is_focus (view));
}

static void
go_to_newest (const Fixture *fixture, GtkWidget *view)
{
  GtkWidget *button = open_positions (fixture, view);

  gtk_widget_activate (find_widget (button, CS_TYPE_POSITION_ROW));
  WAIT_UNTIL (find_widget (button, GTK_TYPE_ENTRY) == NULL);
}

static GtkWidget *
open_chooser (const Fixture *fixture)
{
  GtkWidget *chooser = find_widget (fixture->window, CS_TYPE_TRACK_CHOOSER);

  gtk_menu_button_popup (find_widget (chooser, GTK_TYPE_MENU_BUTTON));
  WAIT_UNTIL (find_widget (chooser, GTK_TYPE_SEARCH_ENTRY) != NULL);
  return chooser;
}

static void
assert_choice (const Fixture *fixture, const char *pattern, int min_samples)
{
  GtkWidget *chooser = open_chooser (fixture);

  g_assert_cmpstr (gtk_editable_get_text (find_widget (chooser, GTK_TYPE_SEARCH_ENTRY)), ==,
                   pattern);
  g_assert_cmpint (gtk_spin_button_get_value_as_int (find_widget (chooser, GTK_TYPE_SPIN_BUTTON)),
                   ==, min_samples);
  close_popover (chooser);
}

/* Ranks 1 and 2 visible, of the three tracks with three samples. */
static void
save_early (const Fixture *fixture, GtkWidget *view, const char *name)
{
  CsTimelineState *state = get_timeline_state (view);
  GtkWidget *chooser = open_chooser (fixture);

  gtk_editable_set_text (find_widget (chooser, GTK_TYPE_SEARCH_ENTRY), "rank 0-2");
  gtk_spin_button_set_value (find_widget (chooser, GTK_TYPE_SPIN_BUTTON), 3);
  WAIT_UNTIL (shows_text (chooser, "Tracks: 3 of 4"));
  close_popover (chooser);

  cs_cut_loader_set_depth (state->cuts, CS_DEEPEST);
  cs_navigator_jump (state->navigator, early);
  cs_timeline_cursor_pick (state->cursor, NULL, 3, (CsTimeRange){ 2500000000, 2500000001 });
  save (fixture, view, name);
}

static void
assert_early (const Fixture *fixture, const CsTimelineState *state)
{
  g_assert_true (cs_viewport_equal (cs_navigator_get_viewport (state->navigator), early));
  g_assert_cmpuint (cs_cut_loader_get_depth (state->cuts), ==, CS_DEEPEST);
  g_assert_true (shows_text (fixture->window, "Tracks: 3 of 4"));
  assert_choice (fixture, "rank 0-2", 3);
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "rank 2 thread 0 at 2.500 s|1|main|2|beta");
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "beta|5.00 s|62.5%|alpha|3.00 s");
}

/* All that a restart would leave is the settings. */
static void
replace_window (Fixture *fixture)
{
  GtkWindow *before = GTK_WINDOW (fixture->window);

  fixture->window = GTK_WIDGET (cs_window_new (gtk_window_get_application (before)));
  gtk_window_destroy (before);
  gtk_window_present (GTK_WINDOW (fixture->window));
  wait_for_frame (fixture->window);
}

static void
test_recall (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *path = cs_test_write_traced (program, records);
  g_autofree char *main_file = g_build_filename (path, "meta.db", NULL);
  GtkWidget *view;
  CsTimelineState *state;

  save_early (fixture, open_timeline (fixture, path), "Early");
  replace_window (fixture);
  g_settings_reset (settings, "profile-timelines"); /* or it would reopen there */
  view = open_timeline (fixture, main_file);
  state = get_timeline_state (view);
  cs_cut_loader_set_depth (state->cuts, 1);
  cs_navigator_jump (state->navigator, late);
  cs_timeline_cursor_pick (state->cursor, NULL, 1, (CsTimeRange){ 8500000000, 8500000001 });

  go_to_newest (fixture, view);
  assert_early (fixture, state);

  /* Going there again is no further step. */
  go_to_newest (fixture, view);
  gtk_widget_activate_action (view, "profile.back", NULL);
  g_assert_true (cs_viewport_equal (cs_navigator_get_viewport (state->navigator), late));
  g_assert_cmpuint (cs_navigator_get_whole (state->navigator)->tracks->len, ==, 4);
  g_assert_cmpuint (cs_cut_loader_get_depth (state->cuts), ==, 1);
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "rank 0 thread 1 at 8.500 s");
  assert_choice (fixture, "", 0);

  gtk_widget_activate_action (view, "profile.forward", NULL);
  assert_early (fixture, state);
  g_assert_false (cs_history_can_go (state->page->history, 1));

  /* An ordinary step leaves the depth alone. */
  cs_history_expect (state->page->history, CS_MOVE_JUMP);
  gtk_widget_activate_action (view, "timeline.show-all", NULL);
  cs_cut_loader_set_depth (state->cuts, 1);
  gtk_widget_activate_action (view, "profile.back", NULL);
  g_assert_true (cs_viewport_equal (cs_navigator_get_viewport (state->navigator), early));
  g_assert_cmpuint (cs_cut_loader_get_depth (state->cuts), ==, 1);
}

static void
test_list (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_traced (program, records);
  g_autofree char *other_path = cs_test_write_traced (program, records);
  GtkWidget *view = open_timeline (fixture, other_path);
  g_autoptr (GPtrArray) rows = NULL;
  GtkWidget *button;

  save (fixture, view, "<b>A");
  replace_window (fixture);
  view = open_timeline (fixture, path);
  save (fixture, view, "<b>A");
  save (fixture, view, "B");
  save (fixture, view, "  ");
  cs_navigator_jump (get_timeline_state (view)->navigator, late);
  save (fixture, view, " <b>A ");

  button = open_positions (fixture, view);
  rows = list_widgets (button, CS_TYPE_POSITION_ROW);
  g_assert_cmpuint (rows->len, ==, 2);
  g_assert_true (
    shows_text (button, "<b>A|1 of 4 tracks, 8.00 s to 9.00 s|B|4 tracks, 0 s to 10.0 s"));
  gtk_editable_set_text (find_widget (button, GTK_TYPE_ENTRY), "B");
  g_assert_true (shows_text (button, "_Replace"));

  g_signal_emit_by_name (find_widget (rows->pdata[0], GTK_TYPE_BUTTON), "clicked");
  g_assert_false (shows_text (button, "<b>A"));
  g_assert_true (gtk_root_get_focus (GTK_ROOT (fixture->window))
                 == find_widget (button, CS_TYPE_POSITION_ROW));
  g_signal_emit_by_name (find_widget (button, CS_TYPE_POSITION_ROW), "remove");
  g_assert_null (find_widget (button, CS_TYPE_POSITION_ROW));
  g_assert_true (shows_text (button, "_Save"));
  close_popover (button);

  button = open_positions (fixture, open_timeline (fixture, other_path));
  g_assert_true (shows_text (button, "<b>A|4 tracks, 0 s to 10.0 s"));
  close_popover (button);
}

static void
assert_refused (const Fixture *fixture, GtkWidget *view, const char *reason)
{
  const CsNavigator *navigator = get_timeline_state (view)->navigator;
  GtkWidget *button = open_positions (fixture, view);

  gtk_widget_activate (find_widget (button, CS_TYPE_POSITION_ROW));
  wait_for_text (fixture, CS_TYPE_POSITION_ROW, reason);
  g_assert_false (gtk_list_box_row_get_activatable (find_widget (button, CS_TYPE_POSITION_ROW)));
  g_assert_true (cs_trace_region_equal (cs_navigator_get_visible (navigator),
                                        cs_navigator_get_whole (navigator)));
  close_popover (button);
}

static void
test_replaced (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_traced (program, records);
  g_autofree char *other_path = cs_test_write_traced (program, "0=3 20=0; 0=3; 0=4 9=0; 0=4 9=0");
  g_autofree char *file = g_build_filename (path, "trace.db", NULL);
  g_autofree char *other_file = g_build_filename (other_path, "trace.db", NULL);

  save_early (fixture, open_timeline (fixture, path), "Early");
  replace_window (fixture);
  g_assert_no_errno (g_rename (other_file, file));
  assert_refused (fixture, open_timeline (fixture, path), "Early|The trace has changed");
}

static void
test_reopened (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_traced (program, records);
  GtkWidget *view = open_timeline (fixture, path);
  CsTimelineState *state = get_timeline_state (view);

  cs_navigator_jump (state->navigator, early);
  cs_cut_loader_set_depth (state->cuts, 1);
  cs_cut_loader_set_by_activity (state->cuts, TRUE);

  state = get_timeline_state (open_timeline (fixture, path));
  g_assert_true (cs_viewport_equal (cs_navigator_get_viewport (state->navigator), early));
  g_assert_cmpuint (cs_cut_loader_get_depth (state->cuts), ==, 1);
  g_assert_true (cs_cut_loader_is_by_activity (state->cuts));
}

static void
test_damaged (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *path = cs_test_write_traced (program, records);
  g_autofree char *main_file = g_build_filename (path, "meta.db", NULL);
  GtkWidget *view = open_timeline (fixture, path);
  const CsTimelineState *state = get_timeline_state (view);
  g_autofree char *fingerprint = cs_trace_dup_fingerprint (state->trace);
  g_autoptr (CsTracePosition) position = cs_navigator_dup_position (state->navigator);

  cs_position_settings_set (settings, main_file, "a\nb", g_variant_new_parsed ("{'time': <1>}"));
  assert_refused (fixture, view, "a\\x0ab|The saved position is damaged");

  /* Only choosing the tracks finds this out. */
  position->choice->takes_cpu = FALSE;
  cs_position_settings_set (settings, main_file, "None",
                            cs_trace_position_serialize (position, fingerprint));
  assert_refused (fixture, view, "None|The saved position is damaged");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/timeline/positions/recall", test_recall);
  add_window_test ("/timeline/positions/list", test_list);
  add_window_test ("/timeline/positions/replaced", test_replaced);
  add_window_test ("/timeline/positions/damaged", test_damaged);
  add_window_test ("/timeline/positions/reopened", test_reopened);
  return g_test_run ();
}
