#include "config.h"

#include "app/export/cs-picture-row.h"
#include "app/export/cs-picture-window.h"
#include "app/threads/cs-thread-pane.h"
#include "app/timeline/cs-timeline-view.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "window/driver.h"

static GtkWidget *
find_dialog (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (CS_IS_PICTURE_WINDOW (link->data))
      return link->data;
  return NULL;
}

static GtkWidget *
open_dialog (const Fixture *fixture)
{
  GtkWidget *dialog;

  gtk_widget_activate_action (fixture->window, "profile.export-picture", NULL);
  dialog = find_dialog ();
  g_assert_nonnull (dialog);
  WAIT_UNTIL (gtk_picture_get_paintable (find_by_id (dialog, "preview")) != NULL);
  return dialog;
}

static gpointer
find_row (GtkWidget *dialog, const char *field)
{
  g_autoptr (GPtrArray) rows = list_widgets (dialog, CS_TYPE_PICTURE_ROW);

  for (guint i = 0; i < rows->len; i++)
    if (g_str_equal (gtk_buildable_get_buildable_id (rows->pdata[i]), field))
      return rows->pdata[i];
  return NULL;
}

static void
type_in (GtkWidget *dialog, const char *field, const char *text)
{
  cs_picture_row_set_text (find_row (dialog, field), text);
}

static gboolean
offers (GtkWidget *dialog, const char *field)
{
  return find_row (dialog, field) != NULL;
}

static void
save (GtkWidget *dialog, const char *folder, const char *name)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);

  cs_picture_window_save (CS_PICTURE_WINDOW (dialog), file);
}

static void
test_histogram (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autofree char *path = dup_example_path (NULL);
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *quoted = g_shell_quote (folder);
  g_autofree char *arguments = g_strdup_printf (
    "threads --group rank -o %s/cli.png --size 500x300 --title Mine --x-log --x-min 2 --bins 7",
    quoted);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GBytes) expected = NULL;
  CsThreadPane *pane;
  GtkWidget *dialog;
  GObject *state;

  open_and_wait (fixture, path);
  pane = find_widget (fixture->window, CS_TYPE_THREAD_PANE);
  g_object_get (pane, "state", &state, NULL);
  cs_cursor_select (CS_PAGE_STATE (state)->cursor, CS_ROOT_ROW);
  g_object_unref (state);
  WAIT_UNTIL (shows_text (GTK_WIDGET (pane), "Total"));

  dialog = open_dialog (fixture);
  g_assert_true (
    gtk_widget_is_ancestor (gtk_root_get_focus (GTK_ROOT (dialog)), find_row (dialog, "title")));
  g_assert_true (shows_text (dialog, "PDF"));
  g_assert_false (offers (dialog, "y-min"));

  type_in (dialog, "x-min", "0");
  gtk_switch_set_active (find_widget (find_row (dialog, "x-log"), GTK_TYPE_SWITCH), TRUE);
  g_assert_true (shows_text (find_row (dialog, "x-min"), "needs a number above 0"));
  g_assert_false (gtk_widget_get_sensitive (find_by_id (dialog, "export_button")));

  type_in (dialog, "x-min", "2");
  type_in (dialog, "bins", "7");
  type_in (dialog, "title", "Mine");
  type_in (dialog, "size", "500x300");
  g_assert_false (shows_text (dialog, "needs a number"));
  g_assert_true (gtk_widget_get_sensitive (find_by_id (dialog, "export_button")));

  /* A failure leaves the dialog open, with all that was typed. */
  save (dialog, folder, "window.gif");
  WAIT_UNTIL (shows_text (dialog, "must end in"));
  save (dialog, folder, "window.png");
  WAIT_UNTIL (find_dialog () == NULL);

  g_free (cs_test_read_cli (path, arguments));
  saved = cs_test_read (folder, "window.png");
  expected = cs_test_read (folder, "cli.png");
  g_assert_true (g_bytes_equal (saved, expected));

  dialog = open_dialog (fixture);
  g_assert_cmpstr (gtk_editable_get_text (find_widget (find_row (dialog, "size"), GTK_TYPE_ENTRY)),
                   ==, "500x300");
  gtk_window_destroy (GTK_WINDOW (dialog));
  g_settings_reset (settings, "picture-size");
}

static void
test_other_charts (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = dup_example_path (NULL);
  GtkWidget *dialog;

  open_and_wait (fixture, path);
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "flame");
  WAIT_UNTIL (shows_text (fixture->window, "Top-down flame graph"));
  dialog = open_dialog (fixture);
  g_assert_false (offers (dialog, "x-label"));
  gtk_window_destroy (GTK_WINDOW (dialog));

  gtk_widget_activate_action (fixture->window, "profile.page", "s", "timeline");
  WAIT_UNTIL (find_widget (fixture->window, CS_TYPE_TIMELINE_VIEW) != NULL);
  dialog = open_dialog (fixture);
  g_assert_true (offers (dialog, "x-label"));
  g_assert_false (offers (dialog, "bins"));

  /* It is closed with a preview pending. */
  type_in (dialog, "x-label", "Time");
  gtk_window_destroy (GTK_WINDOW (dialog));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/picture-window/histogram", test_histogram);
  add_window_test ("/picture-window/other-charts", test_other_charts);
  return g_test_run ();
}
