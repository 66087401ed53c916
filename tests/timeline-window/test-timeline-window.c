#include "app/shell/cs-window.h"
#include "app/timeline/cs-image-loader.h"
#include "app/timeline/cs-stack-pane.h"
#include "app/timeline/cs-timeline-canvas.h"
#include "app/timeline/cs-timeline-view.h"
#include "app/tree/cs-tree-view.h"
#include "app/widgets/cs-drawing.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-trace.h"
#include "timeline-driver.h"

#define FADED 0.12 /* what is left of a color outside the highlight */

static const char program[] = "thread rank=0 thread=0\n"
                              "thread rank=0 thread=1\n"
                              "thread rank=0 context=1 stream=2\n"
                              "1 entry main\n"
                              "  2 function main main.c:10\n"
                              "    3 function alpha main.c:20 = 40 30\n"
                              "    4 function beta main.c:30 = 10 5\n"
                              "    5 function '<gpu kernel>' in=\n"
                              "      6 function saxpy in=/app.gpubin = 0 0 1\n";

/* The second kernel takes a microsecond. */
static const char records[] = "0=3 6=4 10=0; 0=3 2=4 10=0; 0=6 1=0 5.0031=6 5.003101=0 10=0";

static GtkWidget *
open_traced (const Fixture *fixture, const char *tracks)
{
  g_autofree char *path = cs_test_write_traced (program, tracks);

  open_and_wait (fixture, path);
  return find_widget (fixture->window, CS_TYPE_TREE_VIEW);
}

static GtkWidget *
open_timeline (const Fixture *fixture)
{
  GtkWidget *view;

  open_traced (fixture, records);
  view = show_timeline (fixture);
  cs_cut_loader_set_depth (get_timeline_state (view)->cuts, 2);
  wait_for_image (view);
  return view;
}

static void
test_selection (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture, records);
  GtkWidget *view;

  assert_row (tree, 0, "*alpha*70.0 s*");
  view = show_timeline (fixture);
  cs_cut_loader_set_depth (get_timeline_state (view)->cuts, 2);
  drag_over (view, 1, 0, 5, 1);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "Selection: 8.00 s in all|2 of 3 tracks");
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "alpha|5.00 s|62.5%|beta|3.00 s|37.5%");
  act (tree, "profile.page::profile");
  assert_row (tree, 0, "*alpha*5.00 s*62.5%*");

  show_timeline (fixture);
  g_assert_null (cs_highlighter_get (get_timeline_state (view)->highlighter));
  gtk_widget_activate_action (view, "timeline.clear", NULL);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "Visible: 30.0 s in all");
  act (tree, "profile.page::profile");
  assert_row (tree, 0, "*alpha*70.0 s*");
}

/* The view names the middle of the pixel, to a thousandth of the visible time. */
static void
assert_pointed_time (const Fixture *fixture, GtkWidget *view, double seconds)
{
  g_autoptr (CsTimelineLayout) layout = dup_layout (view);
  const double length = cs_time_to_seconds (cs_time_range_get_length (layout->region->range));
  g_autofree char *texts = NULL;
  const char *time;

  /* Away from where a zoom keeps still, so that a stale scale would show. */
  point_at (view, seconds - length / 4, 0);
  texts = dup_texts (fixture->window);
  time = strstr (texts, "|rank 0 thread 0 at ");
  g_assert_nonnull (time);
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (strstr (time, " at ") + strlen (" at "), NULL),
                                  seconds - length / 4,
                                  length / layout->plot.width + length / 2000);
  point_at (view, seconds, 0);
}

static void
test_zoom (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  const CsTimelineState *state = get_timeline_state (view);
  const double x = get_x (view, 7);
  CsViewport zoomed;

  point_at (view, 7, 0);
  g_assert_true (shows_text (fixture->window, "s  ·  beta"));
  for (int i = 0; i < 30; i++)
    {
      turn_wheel (view, -1);
      g_assert_cmpfloat_with_epsilon (get_x (view, 7), x, 0.5);
      assert_pointed_time (fixture, view, 7);
    }
  zoomed = cs_navigator_get_viewport (state->navigator);
  g_assert_cmpint (cs_time_range_get_length (zoomed.range), <, 10000000);

  cs_history_expect (state->page->history, CS_MOVE_JUMP);
  gtk_widget_activate_action (view, "timeline.show-all", NULL);
  g_assert_cmpfloat (get_x (view, 7), ==, x);
  assert_pointed_time (fixture, view, 7);
  gtk_widget_activate_action (view, "profile.back", NULL);
  g_assert_true (cs_viewport_equal (cs_navigator_get_viewport (state->navigator), zoomed));
  gtk_widget_activate_action (view, "profile.forward", NULL);
  g_assert_false (cs_history_can_go (state->page->history, 1));
}

static void
test_keys (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  const CsTimelineState *state = get_timeline_state (view);

  gtk_widget_activate_action (view, "cursor.step", "(ii)", -10, 0);
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "rank 0 thread 0 at 4.00 s|1|main|2|alpha");
  gtk_widget_activate_action (view, "cursor.extend", "(ii)", 30, 1);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "beta|4.00 s|66.7%|alpha|2.00 s");
  gtk_widget_activate_action (view, "timeline.zoom-to-selection", NULL);
  g_assert_true (
    cs_trace_region_equal (cs_navigator_get_visible (state->navigator), state->selection));

  gtk_widget_activate_action (view, "timeline.shallower", NULL);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "main|6.00 s|100");
  gtk_widget_activate_action (view, "timeline.deepest", NULL);
  g_assert_cmpuint (cs_cut_loader_get_depth (state->cuts), ==, CS_DEEPEST);
  gtk_widget_activate_action (view, "timeline.deepest", NULL);
  g_assert_cmpuint (cs_cut_loader_get_depth (state->cuts), ==, 1);
}

static void
test_widths (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  GtkWidget *paned = gtk_widget_get_ancestor (
    gtk_widget_get_parent (gtk_widget_get_ancestor (view, GTK_TYPE_PANED)), GTK_TYPE_PANED);
  int last_width = 0;

  for (int position = 400; position <= 600; position += 200)
    {
      gtk_paned_set_position (GTK_PANED (paned), position);
      wait_for_image (view);
      g_assert_cmpint (gtk_widget_get_width (view), >, last_width);
      last_width = gtk_widget_get_width (view);

      /* Another depth in between makes sure that they are worked out anew. */
      gtk_widget_activate_action (view, "timeline.shallower", NULL);
      wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "main|21.0 s");
      gtk_widget_activate_action (view, "timeline.deeper", NULL);
      wait_for_text (fixture, CS_TYPE_STATISTICS_PANE,
                     "beta|12.0 s|40.0%|<no activity>|9.00 s|30.0%|alpha|8.00 s|26.7%");

      gtk_widget_activate_action (view, "timeline.details", "s", "blame");
      wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "beta|6.00 s|66.7%|alpha|3.00 s|33.3%");
      wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "Visible: 9.00 s blamed");
      gtk_widget_activate_action (view, "timeline.details", "s", "statistics");
    }
}

static void
test_kernel (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  GtkWidget *tree;

  click_at (view, 5.0031, 2);
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "1|main|2|<gpu kernel>|3|saxpy");

  choose_procedure (find_widget (fixture->window, CS_TYPE_STACK_PANE), 2);
  g_assert_cmpuint (cs_cut_loader_get_depth (get_timeline_state (view)->cuts), ==, 3);
  wait_for_text (fixture, CS_TYPE_WINDOW, "No Source");

  g_signal_emit_by_name (
    find_widget (find_widget (fixture->window, CS_TYPE_STACK_PANE), GTK_TYPE_BUTTON), "clicked");
  WAIT_UNTIL ((tree = find_widget (fixture->window, CS_TYPE_TREE_VIEW)) != NULL);
  assert_row (tree, 0, "*saxpy*");
}

static void
assert_vivid (GtkWidget *view, double seconds, guint position, const char *name)
{
  g_assert_cmphex (read_color (view, seconds, position), ==, get_procedure_color (view, name));
}

static void
assert_faded (GtkWidget *view, double seconds, guint position, const char *name)
{
  g_assert_cmphex (
    read_color (view, seconds, position), ==,
    cs_color_mix (get_procedure_color (view, name), cs_get_current_palette ()->background, FADED));
}

static void
test_highlight (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tree = open_traced (fixture, records);
  GtkWidget *view = show_timeline (fixture);

  assert_vivid (view, 4, 0, "alpha");
  assert_vivid (view, 8, 0, "beta");
  assert_vivid (view, 4, 1, "beta");

  act (tree, "profile.page::profile");
  select_relative (tree, 1);
  show_timeline (fixture);
  wait_for_text (fixture, CS_TYPE_WINDOW, "Highlighting beta");
  wait_for_image (view);
  assert_faded (view, 4, 0, "alpha");
  assert_vivid (view, 4, 1, "beta");

  gtk_widget_activate_action (view, "timeline.clear", NULL);
  g_assert_false (shows_text (fixture->window, "Highlighting"));

  cs_cut_loader_set_depth (get_timeline_state (view)->cuts, 2);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "alpha|8.00 s");
  choose_procedure (find_widget (fixture->window, CS_TYPE_STATISTICS_PANE), 2);
  wait_for_text (fixture, CS_TYPE_WINDOW, "Highlighting alpha");
}

/* With enough records to be drawn coarsely first. */
static GtkWidget *
open_large_timeline (const Fixture *fixture)
{
  g_autoptr (GString) tracks = g_string_new (NULL);

  for (guint i = 0; i < 4100000; i++)
    g_string_append (tracks, "0=3 ");
  open_traced (fixture, g_string_append (tracks, records)->str);
  return show_timeline (fixture);
}

static void
highlight_id (GtkWidget *view, guint id)
{
  CsTimelineState *state = get_timeline_state (view);
  CsView *rows = cs_cursor_get_view (get_state (view)->cursor);
  const CsRow row = cs_tree_find_id (cs_experiment_get_tree (cs_view_get_experiment (rows)), id);

  cs_highlighter_set_row (state->highlighter, rows, row);
  WAIT_UNTIL (cs_highlighter_get (state->highlighter) != NULL
              && cs_highlighter_get (state->highlighter)->marks->data[row]);
}

static void
count_cb (guint *count)
{
  ++*count;
}

static void
test_coarse_highlight (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_large_timeline (fixture);
  g_autoptr (CsTimelineLayout) layout = dup_layout (view);
  g_autoptr (CsImageLoader) loader = cs_image_loader_new (get_timeline_state (view), NULL);
  const CsTraceRaster *raster;
  guint n_images = 0;

  g_signal_connect_swapped (loader, "changed", G_CALLBACK (count_cb), &n_images);
  highlight_id (view, 3);
  cs_image_loader_load (loader, layout);
  WAIT_UNTIL (n_images == 2);

  highlight_id (view, 4);
  cs_image_loader_load (loader, layout);
  WAIT_UNTIL (n_images == 3);
  raster = cs_image_loader_get_image (loader)->raster;
  g_assert_cmpuint (raster->marks[0], ==, 0);
  g_assert_cmpuint (raster->marks[raster->width - 1], ==, G_MAXUINT8);
}

static void
test_thumbnail (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_large_timeline (fixture);
  g_autoptr (CsTimelineLayout) layout = dup_layout (view);
  CsJob *leader = cs_timeline_view_get_job (CS_TIMELINE_VIEW (view));
  g_autoptr (CsImageLoader) loader = cs_image_loader_new (get_timeline_state (view), leader);
  const CsTraceRaster *raster;
  guint n_images = 0;

  g_signal_connect_swapped (loader, "changed", G_CALLBACK (count_cb), &n_images);
  highlight_id (view, 6);
  cs_image_loader_load (loader, layout);
  WAIT_UNTIL (n_images > 0 && cs_job_get_progress (cs_image_loader_get_job (loader)) != NULL);
  g_assert_null (cs_job_get_progress (leader));

  /* It has the kernel of a microsecond. */
  WAIT_UNTIL (n_images == 2);
  raster = cs_image_loader_get_image (loader)->raster;
  g_assert_cmpuint (raster->marks[2 * raster->width + (guint) (0.50031 * raster->width)], >, 0);
}

static void
test_filter (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  CsPageState *page = get_state (view);
  g_autoptr (CsFilter) filter = cs_filter_new (CS_HIDE_SELF, "alpha", NULL);

  cs_view_loader_add_filter (page->loader, filter);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "main|8.00 s");

  /* Its row in the filtered tree is alpha's in the trace's. */
  cs_cursor_select (page->cursor, cs_tree_find_id (cs_experiment_get_tree (cs_view_get_experiment (
                                                     cs_cursor_get_view (page->cursor))),
                                                   4));
  gtk_widget_activate_action (view, "timeline.highlight-row", NULL);
  wait_for_text (fixture, CS_TYPE_WINDOW, "Highlighting beta");
  wait_for_image (view);
  assert_faded (view, 4, 0, "main");
  assert_vivid (view, 8, 0, "beta");
}

static void
test_tracks (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  GtkWidget *chooser = find_widget (fixture->window, CS_TYPE_TRACK_CHOOSER);
  GtkMenuButton *button = find_widget (chooser, GTK_TYPE_MENU_BUTTON);
  GtkEditable *entry;

  gtk_menu_button_popup (button);
  WAIT_UNTIL ((entry = find_widget (chooser, GTK_TYPE_SEARCH_ENTRY)) != NULL);
  gtk_check_button_set_active (find_widget (chooser, GTK_TYPE_CHECK_BUTTON), FALSE);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "10.0 s in all|1 of 3 tracks");

  gtk_editable_set_text (entry, "Thread 1, thread 7");
  wait_for_text (fixture, CS_TYPE_TRACK_CHOOSER, "No track matches");
  gtk_check_button_set_active (find_widget (chooser, GTK_TYPE_CHECK_BUTTON), TRUE);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "beta|8.00 s|80.0%");
  g_assert_cmpuint (cs_timeline_cursor_get (get_timeline_state (view)->cursor)->track, ==, 1);
  gtk_menu_button_popdown (button);
}

/* The CPU threads have three samples each, and the GPU stream has five. */
static void
test_hidden_tracks_leave_selection (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  GtkWidget *chooser = find_widget (fixture->window, CS_TYPE_TRACK_CHOOSER);
  GtkMenuButton *button = find_widget (chooser, GTK_TYPE_MENU_BUTTON);
  GtkEditable *entry;

  drag_over (view, 1, 0, 5, 1);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "Selection: 8.00 s in all|2 of 3 tracks");
  gtk_menu_button_popup (button);
  WAIT_UNTIL ((entry = find_widget (chooser, GTK_TYPE_SEARCH_ENTRY)) != NULL);
  gtk_editable_set_text (entry, "Thread 1");
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "Selection: 4.00 s in all|1 of 3 tracks");
  gtk_menu_button_popdown (button);
}

static void
test_min_samples (Fixture *fixture, gconstpointer data)
{
  GtkWidget *chooser;
  GtkSpinButton *samples;

  open_timeline (fixture);
  chooser = find_widget (fixture->window, CS_TYPE_TRACK_CHOOSER);
  gtk_menu_button_popup (find_widget (chooser, GTK_TYPE_MENU_BUTTON));
  WAIT_UNTIL ((samples = find_widget (chooser, GTK_TYPE_SPIN_BUTTON)) != NULL);
  gtk_spin_button_set_value (samples, 4);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "10.0 s in all|1 of 3 tracks");
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "<no activity>|9.00 s");

  gtk_spin_button_set_value (samples, 6);
  wait_for_text (fixture, CS_TYPE_TRACK_CHOOSER, "No track has more than 5 samples");
  g_assert_true (shows_text (chooser, "Tracks: 1 of 3"));
  gtk_spin_button_set_value (samples, 3);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "30.0 s in all");
  gtk_menu_button_popdown (find_widget (chooser, GTK_TYPE_MENU_BUTTON));
}

static void
test_exact_selection (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  const CsTraceRegion *selection;

  drag_over (view, 1.00412, 0, 4.99634, 1);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE,
                 "7.98 s in all|2 of 3 tracks, 1.004 s to 4.996 s");
  selection = get_timeline_state (view)->selection;
  g_assert_cmpint (selection->range.start, ==, 1004000000);
  g_assert_cmpint (selection->range.end, ==, 4996000000);
}

static void
test_cursor_visible (Fixture *fixture, gconstpointer data)
{
  const CsViewport late = { { 8000000000, 9000000000 }, 1, 2 };
  g_autoptr (GArray) tracks = NULL;
  GtkWidget *view;
  CsTimelineState *state;

  open_traced (fixture, "0=3; 0=3 2=4 10=0; 0=6 1=0 10=0");
  view = show_timeline (fixture);
  state = get_timeline_state (view);
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "rank 0 thread 1 at 5.00 s|1|main|2|beta");

  tracks = cs_choose_tracks (state->trace, &CS_ALL_TRACKS);
  cs_navigator_choose_tracks (state->navigator, &CS_ALL_TRACKS, tracks);
  cs_navigator_jump (state->navigator, late);
  gtk_widget_activate_action (view, "cursor.step", "(ii)", 1, 0);
  g_assert_true (cs_viewport_equal (cs_navigator_get_viewport (state->navigator), late));
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "rank 0 thread 1 at 8.010 s");

  gtk_widget_activate_action (view, "timeline.show-all", NULL);
  drag_over (view, 0.2, 2, 0.8, 2);
  gtk_widget_activate_action (view, "timeline.zoom-to-selection", NULL);
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "1|main|2|<gpu kernel>|3|saxpy");
}

static void
test_addresses (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_traced ("thread rank=0 thread=0\n"
                                                "1 entry main\n"
                                                "  2 function libcuda.so.510.39.01@0x4594a2 = 1\n",
                                                "0=2 1=0");
  g_autoptr (GPtrArray) texts = NULL;
  guint position = 0;

  open_and_wait (fixture, path);
  show_timeline (fixture);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "@0x4594a2");
  texts =
    list_widgets (find_widget (fixture->window, CS_TYPE_STATISTICS_PANE), GTK_TYPE_INSCRIPTION);
  while (!shows_text (g_ptr_array_index (texts, position), "@0x4594a2"))
    position++;
  g_assert_cmpint (gtk_inscription_get_text_overflow (g_ptr_array_index (texts, position)), ==,
                   GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE);
}

static void
test_open_frame (Fixture *fixture, gconstpointer data)
{
  GtkWidget *view = open_timeline (fixture);
  CsTimelineState *state = get_timeline_state (view);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  g_autoptr (CsTimelineLayout) layout = NULL;
  const GskRenderNode *frame;

  drag_over (view, 1, 0, 5, 1);
  cs_navigator_jump (state->navigator, (CsViewport){ { 3000000000, 7000000000 }, 1, 2 });
  layout = dup_layout (view);
  cs_canvas_snapshot_selection (snapshot, layout, state->selection, cs_get_current_palette ());
  node = gtk_snapshot_free_to_node (snapshot);
  frame = gsk_container_node_get_child (node, gsk_container_node_get_n_children (node) - 1);

  /* Only its right and bottom sides are visible. */
  for (int side = 0; side < 4; side++)
    g_assert_cmpfloat (gsk_border_node_get_widths (frame)[side], ==, side == 1 || side == 2);
}

/* hpcrun's record of solve names the code that is inlined at its entry. */
static void
test_last_real_function (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_hpcrun_traced ("1 entry main\n"
                                                       "  2 function solve solve.c:1\n"
                                                       "    3 line solve.c:2\n"
                                                       "      4 inlined first first.h:1\n"
                                                       "        5 line first.h:2 = 1\n",
                                                       "0=5 8=0");
  GtkWidget *view;

  open_and_wait (fixture, path);
  view = show_timeline (fixture);
  cs_cut_loader_set_depth (get_timeline_state (view)->cuts, 2);
  wait_for_image (view);
  g_assert_cmphex (read_color (view, 2, 0), ==, get_procedure_color (view, "solve"));
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "solve|8.00 s|100.0%");

  click_at (view, 2, 0);
  wait_for_text (fixture, CS_TYPE_STACK_PANE, "|1|solve");
  g_assert_false (shows_text (find_widget (fixture->window, CS_TYPE_STACK_PANE), "first"));
}

static void
test_damage (Fixture *fixture, gconstpointer data)
{
  open_traced (fixture, "0=3 2=99 6=4 10=0; 0=3 10=0; 0=6 1=0");
  show_timeline (fixture);
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "<unknown context>|4.00 s");
  wait_for_text (fixture, CS_TYPE_WINDOW, "records name contexts that the call tree lacks");
}

static void
test_no_trace (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_sketch_write (program, CS_SKETCH_PLAIN);

  open_and_wait (fixture, path);
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "timeline");
  wait_for_text (fixture, CS_TYPE_WINDOW, "This profile has no trace. To record one");

  open_traced (fixture, "0=3; 0=3; 0=6");
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "timeline");
  wait_for_text (fixture, CS_TYPE_WINDOW, "tracks are all empty");
}

static void
test_example (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GPtrArray) buttons = NULL;

  open_example (fixture);
  show_timeline (fixture);
  buttons = list_widgets (fixture->window, GTK_TYPE_BUTTON);
  for (guint i = 0; i < buttons->len; i++)
    if (shows_text (g_ptr_array_index (buttons, i), "Open the Timeline _Example"))
      g_signal_emit_by_name (g_ptr_array_index (buttons, i), "clicked");
  wait_for_text (fixture, CS_TYPE_STATISTICS_PANE, "Visible: 396 s in all");
}

static void
test_compared (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_test_write_traced (program, records);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  cs_window_compare (CS_WINDOW (fixture->window), file, file);
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_TREE_VIEW) != NULL);
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "timeline");
  g_assert_nonnull (find_widget (fixture->window, CS_TYPE_TREE_VIEW));
  g_assert_false (shows_text (fixture->window, "Timeline"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/timeline/selection", test_selection);
  add_window_test ("/timeline/zoom", test_zoom);
  add_window_test ("/timeline/keys", test_keys);
  add_window_test ("/timeline/widths", test_widths);
  add_window_test ("/timeline/kernel", test_kernel);
  add_window_test ("/timeline/highlight", test_highlight);
  add_window_test ("/timeline/coarse-highlight", test_coarse_highlight);
  add_window_test ("/timeline/thumbnail", test_thumbnail);
  add_window_test ("/timeline/filter", test_filter);
  add_window_test ("/timeline/tracks", test_tracks);
  add_window_test ("/timeline/hidden-tracks-leave-selection", test_hidden_tracks_leave_selection);
  add_window_test ("/timeline/min-samples", test_min_samples);
  add_window_test ("/timeline/exact-selection", test_exact_selection);
  add_window_test ("/timeline/cursor-visible", test_cursor_visible);
  add_window_test ("/timeline/addresses", test_addresses);
  add_window_test ("/timeline/open-frame", test_open_frame);
  add_window_test ("/timeline/last-real-function", test_last_real_function);
  add_window_test ("/timeline/damage", test_damage);
  add_window_test ("/timeline/no-trace", test_no_trace);
  add_window_test ("/timeline/example", test_example);
  add_window_test ("/timeline/compared", test_compared);
  return g_test_run ();
}
