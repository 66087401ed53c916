#include "config.h"

#include <glib/gstdio.h>

#include "app/page/cs-profile-view.h"
#include "app/source/cs-editor.h"
#include "app/source/cs-source-pane.h"
#include "app/source/cs-source-view.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test.h"
#include "window/driver.h"

#define N_LINES 300

/* Of main's 100, the loop has 97. The file's costliest line by itself is in another function. */
static const char sketch[] = "metric CPUTIME (sec)\n"
                             "metric misses\n"
                             "1 entry main\n"
                             "  2 function main 'src%1$s:10'\n"
                             "    3 line 'src%1$s:11' = 3 / 1\n"
                             "    4 loop 'src%1$s:200'\n"
                             "      5 line 'src%1$s:201' = 7 / 3\n"
                             "      6 line 'src%1$s:208' = 60\n"
                             "        7 function step 'src%1$s:280'\n"
                             "          8 line 'src%1$s:281' = 30\n";

static void
write_text (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = g_strnfill (N_LINES, '\n');

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static CsCursor *
get_cursor (const Fixture *fixture)
{
  return cs_profile_view_get_state (find_widget (fixture->window, CS_TYPE_PROFILE_VIEW))->cursor;
}

/* With a copy of the file at @original, and main selected. */
static CsSourceView *
open_profile (Fixture *fixture, const char *original)
{
  g_autofree char *text = g_strdup_printf (sketch, original);
  g_autofree char *folder = cs_sketch_write (text, CS_SKETCH_PLAIN);
  g_autofree char *copy = g_build_filename (folder, "src", original, NULL);
  CsSourceView *view;

  write_text (copy);
  open_and_wait (fixture, folder);
  cs_cursor_select (get_cursor (fixture),
                    cs_view_find_id (cs_cursor_get_view (get_cursor (fixture)), 2));
  WAIT_UNTIL (shows_text (fixture->window, "1/3"));
  view = find_widget (fixture->window, CS_TYPE_SOURCE_VIEW);
  g_assert_cmpuint (cs_source_view_get_line (view), ==, 208);
  return view;
}

static gboolean
is_visible (CsSourceView *view, int line)
{
  GdkRectangle visible;
  GtkTextIter iter;
  int y, height;

  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (view), &visible);
  gtk_text_buffer_get_iter_at_line (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), &iter,
                                    line - 1);
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (view), &iter, &y, &height);
  return height > 0 && y >= visible.y && y + height <= visible.y + visible.height;
}

static guint32
step (CsSourceView *view, const char *direction)
{
  gtk_widget_activate_action (GTK_WIDGET (view), "profile.source", "s", direction);
  return cs_source_view_get_line (view);
}

static void
test_steps (Fixture *fixture, gconstpointer data)
{
  CsSourceView *view = open_profile (fixture, "/absent/a.c");

  WAIT_UNTIL (is_visible (view, 200) && is_visible (view, 209));
  g_assert_cmpuint (step (view, "next"), ==, 201);
  g_assert_cmpuint (step (view, "next"), ==, 11);
  WAIT_UNTIL (is_visible (view, 11));
  g_assert_cmpuint (step (view, "next"), ==, 208);
  g_assert_cmpuint (step (view, "previous"), ==, 11);

  gtk_widget_activate_action (find_by_id (fixture->window, "cost_chooser"), "costs.count", "s",
                              "run");
  WAIT_UNTIL (shows_text (fixture->window, "4/4"));
  g_assert_cmpuint (step (view, "previous"), ==, 201);
  g_assert_cmpuint (step (view, "previous"), ==, 281);
}

static void
test_steps_in_shortened_file (Fixture *fixture, gconstpointer data)
{
  CsSourceView *view = open_profile (fixture, "/absent/a.c");
  g_autofree char *text = g_strnfill (205, '\n');

  cs_source_view_set_text (view, "a.c", text);
  g_assert_cmpuint (step (view, "next"), ==, 201);
  g_assert_cmpuint (step (view, "next"), ==, 11);
  g_assert_cmpuint (step (view, "next"), ==, 201);
}

static void
test_rows (Fixture *fixture, gconstpointer data)
{
  CsSourceView *view = open_profile (fixture, "/absent/a.c");
  CsCursor *cursor = get_cursor (fixture);

  g_signal_emit_by_name (cs_source_view_get_costs (view, 0), "clicked", 201);
  WAIT_UNTIL (cs_view_get_id (cs_cursor_get_view (cursor), cs_cursor_get_row (cursor)) == 5);

  gtk_widget_activate_action (GTK_WIDGET (view), "menu.popup", NULL);
  g_assert_true (
    gtk_popover_menu_get_menu_model (
      GTK_POPOVER_MENU (gtk_widget_get_last_child (GTK_WIDGET (view))))
    == (gpointer) gtk_widget_get_template_child (find_widget (fixture->window, CS_TYPE_SOURCE_PANE),
                                                 CS_TYPE_SOURCE_PANE, "menu"));
}

static void
test_second_metric (Fixture *fixture, gconstpointer data)
{
  CsCostGutter *second = cs_source_view_get_costs (open_profile (fixture, "/absent/a.c"), 1);
  g_autofree char *description = NULL;

  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (second)));
  gtk_widget_activate_action (find_by_id (fixture->window, "cost_chooser"), "costs.second", "s",
                              "misses: Sum (I)");
  WAIT_UNTIL (gtk_widget_get_visible (GTK_WIDGET (second)));
  description = cs_cost_gutter_describe_line (second, 201);
  cs_assert_contains (description, "75.0% of the total");
}

static gboolean
exists (const char *path)
{
  g_usleep (1000);
  g_main_context_wakeup (NULL);
  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static GtkWidget *
find_question (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (shows_text (link->data, "Open the Profile’s Copy?"))
      return link->data;
  return NULL;
}

/* The editor here makes a file whose name tells what it was given. */
static void
test_editor (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *folder = cs_sketch_write ("1 entry main = 1\n", CS_SKETCH_PLAIN);
  g_autofree char *original = g_build_filename (folder, "-r;$HOME%l.c", NULL);
  g_autofree char *trace = g_strconcat (original, "@208", NULL);
  CsSourceView *view = open_profile (fixture, original);

  g_settings_set_string (settings, "editor-command", "touch %f@%l");
  write_text (original);
  step (view, "edit");
  WAIT_UNTIL (exists (trace));
  g_assert_null (find_question ());

  g_assert_no_errno (g_remove (original));
  step (view, "edit");
  WAIT_UNTIL (find_question () != NULL);

  g_assert_true (cs_editor_open ("touch", original, 1, NULL));
  WAIT_UNTIL (exists (original));
  g_assert_true (cs_editor_open ("true 'vim %f'", "/été/a-1.c", 1, NULL));
  g_assert_false (cs_editor_open ("true 'vim %f'", original, 1, NULL));
  g_assert_false (cs_editor_open ("touch 'open", original, 1, NULL));
  g_assert_false (cs_editor_open ("/absent/editor", original, 1, NULL));
  g_settings_reset (settings, "editor-command");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/source-pane/reading/steps", test_steps);
  add_window_test ("/source-pane/reading/steps-in-shortened-file", test_steps_in_shortened_file);
  add_window_test ("/source-pane/reading/rows", test_rows);
  add_window_test ("/source-pane/reading/second-metric", test_second_metric);
  add_window_test ("/source-pane/reading/editor", test_editor);
  return g_test_run ();
}
