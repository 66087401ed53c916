#include "config.h"

#include "app/colors/cs-color-window.h"
#include "app/flame/cs-flame-tools.h"
#include "app/flame/cs-flame-view.h"
#include "app/shell/cs-window.h"
#include "app/state/cs-color-settings.h"
#include "support/cs-sketch-v4.h"
#include "window/driver.h"

static GtkWidget *
show_page (const Fixture *fixture, const char *path)
{
  open_and_wait (fixture, path);
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "flame");
  wait_for_frame (fixture->window);
  return find_widget (fixture->window, CS_TYPE_FLAME_PAGE);
}

static void
step (GtkWidget *view, CsFlameStep direction)
{
  g_assert_true (gtk_widget_activate_action (view, "box.step", "u", direction));
}

static gboolean
can_choose_colors (GtkWidget *page)
{
  return g_action_group_get_action_enabled (cs_flame_page_get_actions (CS_FLAME_PAGE (page)),
                                            "color");
}

static void
test_menu (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = dup_example_path (NULL);
  GtkWidget *page = show_page (fixture, path);
  GtkWidget *view = find_widget (page, CS_TYPE_FLAME_VIEW);
  GtkWidget *menu;

  WAIT_UNTIL (shows_text (page, "Top-down flame graph of CPU time|61.8 s"));
  wait_for_frame (page);
  g_signal_emit_by_name (view, "row-chosen", CS_ROOT_ROW);
  g_assert_true (shows_text (page, "Total  ·  61.8 s"));
  step (view, CS_FLAME_STEP_CHILD);
  step (view, CS_FLAME_STEP_CHILD);

  gtk_widget_activate_action (view, "box.menu", NULL);
  menu = find_widget (page, GTK_TYPE_POPOVER_MENU);
  g_assert_true (gtk_widget_activate_action (menu, "function.focus", NULL));
  gtk_popover_popdown (GTK_POPOVER (menu));
  WAIT_UNTIL (shows_text (page, "of CPU time from main"));

  gtk_widget_activate_action (page, "profile.page", "s", "profile");
  g_assert_null (find_widget (fixture->window, CS_TYPE_FLAME_TOOLS));
}

static void
test_explore (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = dup_example_path (NULL);
  GtkWidget *page = show_page (fixture, path);
  GtkWidget *view = find_widget (page, CS_TYPE_FLAME_VIEW);

  WAIT_UNTIL (shows_text (page, "Top-down flame graph of CPU time|61.8 s"));

  g_signal_emit_by_name (view, "row-chosen", CS_ROOT_ROW);
  step (view, CS_FLAME_STEP_CHILD);
  step (view, CS_FLAME_STEP_CHILD);
  g_assert_true (shows_text (page, "main  ·  61.7 s, 99.8% of the total"));

  gtk_widget_activate_action (view, "box.activate", NULL);
  WAIT_UNTIL (shows_text (page, "of CPU time from main"));
  gtk_widget_activate_action (view, "flame.zoom-out", NULL);
  WAIT_UNTIL (shows_text (page, "of CPU time from <program root>"));
  gtk_widget_activate_action (view, "flame.show-all", NULL);

  gtk_editable_set_text (
    find_widget (find_widget (fixture->window, CS_TYPE_FLAME_TOOLS), GTK_TYPE_SEARCH_ENTRY), "<b>");
  WAIT_UNTIL (shows_text (page, "No function matches “<b>”."));

  gtk_widget_activate_action (view, "flame.shape", "s", "wheel");
  gtk_widget_activate_action (view, "flame.color", "s", "imbalance");
  WAIT_UNTIL (shows_text (page, "×, most on rank"));

  gtk_widget_activate_action (view, "profile.view", "s", "bottom-up");
  WAIT_UNTIL (shows_text (page, "Bottom-up flame graph of CPU time (self)"));
  wait_for_frame (page);
}

/* The scroll bar comes and goes with the shape, while the graph is being laid out. */
static void
test_deep (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GString) sketch = g_string_new ("1 entry main\n");
  g_autofree char *path = NULL;
  GtkWidget *page;
  GtkAdjustment *scroll;

  for (int depth = 1; depth <= 200; depth++)
    g_string_append_printf (sketch, "%*s%d function f%s\n", 2 * depth, "", depth + 1,
                            depth == 200 ? " = 1" : "");
  path = cs_sketch_write (sketch->str, CS_SKETCH_PLAIN);
  page = show_page (fixture, path);
  scroll = gtk_scrollable_get_vadjustment (find_widget (page, CS_TYPE_FLAME_VIEW));

  /* The selection starts at the end of the hot path. */
  WAIT_UNTIL (gtk_adjustment_get_value (scroll) > 0);

  gtk_widget_activate_action (page, "flame.shape", "s", "wheel");
  wait_for_frame (page);
  g_assert_cmpfloat (gtk_adjustment_get_upper (scroll), ==, gtk_adjustment_get_page_size (scroll));
}

static void
test_no_cost (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = cs_sketch_write ("1 entry main\n  2 function main\n", CS_SKETCH_PLAIN);
  GtkWidget *page = show_page (fixture, path);

  WAIT_UNTIL (shows_text (page, "There is no cost to draw in CPU time."));
  g_assert_null (find_widget (page, CS_TYPE_FLAME_VIEW));
}

static void
test_compared (Fixture *fixture, gconstpointer data)
{
  g_autofree char *ref_path =
    cs_sketch_write ("1 entry main\n  2 function old = 4\n", CS_SKETCH_PLAIN);
  g_autofree char *dev_path =
    cs_sketch_write ("1 entry main\n  2 function new = 9\n", CS_SKETCH_PLAIN);
  g_autoptr (GFile) ref = g_file_new_for_path (ref_path);
  g_autoptr (GFile) dev = g_file_new_for_path (dev_path);
  GtkWidget *page;

  cs_window_compare (CS_WINDOW (fixture->window), ref, dev);
  WAIT_UNTIL (find_widget (fixture->window, GTK_TYPE_COLUMN_VIEW) != NULL);
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "flame");
  WAIT_UNTIL ((page = find_widget (fixture->window, CS_TYPE_FLAME_PAGE)) != NULL);

  WAIT_UNTIL (shows_text (page, "9.00 s, drawn in"));
  g_assert_false (can_choose_colors (page));
  gtk_widget_activate_action (find_widget (fixture->window, CS_TYPE_FLAME_TOOLS), "flame.side", "s",
                              "ref");
  WAIT_UNTIL (shows_text (page, "4.00 s, drawn in"));
  wait_for_frame (page);
}

static GtkWidget *
find_color_window (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (CS_IS_COLOR_WINDOW (link->data))
      return link->data;
  return NULL;
}

static void
test_own_colors (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *path = dup_example_path (NULL);
  GtkWidget *page = show_page (fixture, path);
  g_autoptr (GPtrArray) overrides = NULL;
  GtkWidget *window;
  GtkEditable *entry;

  WAIT_UNTIL (shows_text (page, "Top-down flame graph"));
  g_assert_true (can_choose_colors (page));
  cs_color_settings_set (settings, "MPI_*", 0x112233ff);
  gtk_widget_activate_action (page, "flame.edit-colors", NULL);
  window = find_color_window ();
  WAIT_UNTIL (shows_text (window, "MPI_*"));

  entry = find_widget (window, GTK_TYPE_ENTRY);
  g_assert_cmpstr (gtk_editable_get_text (entry), ==, "refine_cell");
  gtk_editable_set_text (entry, "<omp *>");
  g_signal_emit_by_name (entry, "activate");
  WAIT_UNTIL (shows_text (window, "<omp *>"));

  cs_color_settings_remove (settings, "MPI_*");
  overrides = cs_color_settings_load (settings);
  g_assert_cmpuint (overrides->len, ==, 1);

  g_settings_reset (settings, CS_COLORS_KEY);
  WAIT_UNTIL (shows_text (window, "All colors are automatic"));
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/flame/explore", test_explore);
  add_window_test ("/flame/menu", test_menu);
  add_window_test ("/flame/deep", test_deep);
  add_window_test ("/flame/no-cost", test_no_cost);
  add_window_test ("/flame/compared", test_compared);
  add_window_test ("/flame/own-colors", test_own_colors);
  return g_test_run ();
}
