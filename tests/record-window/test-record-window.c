#include "config.h"

#include "../window/driver.h"
#include "app/record/cs-output-view.h"
#include "app/record/cs-record-form.h"
#include "app/record/cs-record-window.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static GtkWidget *
get_dialog (const Fixture *fixture)
{
  return GTK_WIDGET (cs_record_window_find (GTK_WINDOW (fixture->window)));
}

static gpointer
get_field (const Fixture *fixture, const char *id)
{
  return gtk_widget_get_template_child (find_widget (get_dialog (fixture), CS_TYPE_RECORD_FORM),
                                        CS_TYPE_RECORD_FORM, id);
}

static void
fill (const Fixture *fixture, const char *id, const char *text)
{
  gtk_editable_set_text (get_field (fixture, id), text);
}

static void
press (GtkWidget *top, const char *label)
{
  g_autoptr (GPtrArray) buttons = list_widgets (top, GTK_TYPE_BUTTON);
  guint i = 0;

  while (i < buttons->len && g_strcmp0 (gtk_button_get_label (buttons->pdata[i]), label) != 0)
    i++;
  g_assert_cmpuint (i, <, buttons->len);
  g_signal_emit_by_name (buttons->pdata[i], "clicked");
}

static void
open_dialog (const Fixture *fixture)
{
  g_assert_true (gtk_widget_activate_action (fixture->window, "win.record", NULL));
  wait_for_frame (get_dialog (fixture));
}

/* Opens the dialog with the default choices, and gives the working folder. */
static char *
prepare (const Fixture *fixture)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  char *folder = cs_test_new_folder ();

  g_settings_reset (settings, "record-events");
  g_settings_reset (settings, "record-trace");
  g_settings_set_string (settings, "record-working-folder", folder);
  open_dialog (fixture);
  return folder;
}

static void
record (const Fixture *fixture, const char *command)
{
  fill (fixture, "command_entry", command);
  press (get_dialog (fixture), "_Record");
}

static char *
dup_output (const Fixture *fixture)
{
  char *text;

  g_object_get (gtk_text_view_get_buffer (find_widget (get_dialog (fixture), GTK_TYPE_TEXT_VIEW)),
                "text", &text, NULL);
  return text;
}

static gboolean
has_printed (const Fixture *fixture, const char *part)
{
  g_autofree char *text = dup_output (fixture);

  return strstr (text, part) != NULL;
}

static gboolean
holds (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
wait_for_profile (const Fixture *fixture, const char *name)
{
  WAIT_UNTIL (get_dialog (fixture) == NULL);
  WAIT_UNTIL (shows_text (fixture->window, "compute"));
  cs_assert_contains (gtk_window_get_title (GTK_WINDOW (fixture->window)), name);
}

/* Gives the process that is hardest to end. */
static GPid
record_stubborn_program (const Fixture *fixture)
{
  g_autofree char *output = NULL;

  record (fixture, "subject resist");
  WAIT_UNTIL (has_printed (fixture, "child "));
  output = dup_output (fixture);
  return (GPid) g_ascii_strtoll (strstr (output, "child ") + strlen ("child "), NULL, 10);
}

/* A process that has ended has no program, even if nobody has waited for it. */
static gboolean
is_running (GPid pid)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/exe", pid);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
wait_for_end (GPid pid)
{
  while (is_running (pid))
    g_thread_yield ();
}

static GtkWidget *
find_question (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (shows_text (link->data, "End the Program and Close?"))
      return link->data;
  return NULL;
}

static GtkWidget *
ask_to_close (GtkWidget *window)
{
  WAIT_UNTIL (find_question () == NULL);
  gtk_window_close (GTK_WINDOW (window));
  WAIT_UNTIL (find_question () != NULL);
  return find_question ();
}

static void
test_records_and_remembers (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = prepare (fixture);

  gtk_widget_activate_action (fixture->window, "win.record-trace", NULL);
  record (fixture, "subject 'a | b'");
  wait_for_profile (fixture, "subject-run-1");
  g_assert_true (holds (folder, "subject-run-1/trace.db"));

  open_dialog (fixture);
  g_assert_cmpstr (gtk_editable_get_text (get_field (fixture, "command_entry")), ==,
                   "subject 'a | b'");
  g_assert_true (gtk_check_button_get_active (get_field (fixture, "trace_check")));
  g_assert_cmpstr (gtk_entry_get_placeholder_text (get_field (fixture, "name_entry")), ==,
                   "subject-run-2");
}

static void
test_sets_variables (Fixture *fixture, gconstpointer data)
{
  g_free (prepare (fixture));
  record (fixture, "A=1 B='two = 2' sh -c 'echo \"[$A$B]\" $0; exit 3' C=3");
  WAIT_UNTIL (has_printed (fixture, "[1two = 2] C=3"));
  WAIT_UNTIL (has_printed (fixture, "sh-run-1 is now a database"));
  WAIT_UNTIL (shows_text (get_dialog (fixture), "ended with status 3"));
}

static void
test_stops (Fixture *fixture, gconstpointer data)
{
  g_free (prepare (fixture));
  record (fixture, "subject wait");
  WAIT_UNTIL (has_printed (fixture, "computed"));
  press (get_dialog (fixture), "_Stop");
  wait_for_profile (fixture, "subject-run-1");
}

static void
test_stops_by_force (Fixture *fixture, gconstpointer data)
{
  GPid child;

  g_free (prepare (fixture));
  child = record_stubborn_program (fixture);
  press (get_dialog (fixture), "_Stop");
  press (get_dialog (fixture), "Force _Stop");
  wait_for_profile (fixture, "subject-run-1");
  wait_for_end (child);
}

static void
test_shows_a_failure (Fixture *fixture, gconstpointer data)
{
  g_free (prepare (fixture));
  record (fixture, "subject fail");
  WAIT_UNTIL (shows_text (get_dialog (fixture), "ended with status 3"));
  WAIT_UNTIL (has_printed (fixture, "no convergence"));

  press (get_dialog (fixture), "_Back");
  record (fixture, "subject die");
  WAIT_UNTIL (shows_text (get_dialog (fixture), "ended by signal 9"));
  g_assert_false (has_printed (fixture, "no convergence"));
  press (get_dialog (fixture), "_Open Profile");
  wait_for_profile (fixture, "subject-run-2");
}

static void
test_explains_mistakes (Fixture *fixture, gconstpointer data)
{
  static const struct
  {
    const char *field;
    const char *text;
    const char *message;
  } mistakes[] = {
    { "command_entry", " ", "Enter the command" },
    { "command_entry", "subject 'a", "inside quotes" },
    { "command_entry", "subject 'a' | sort", "“|” needs a shell" },
    { "command_entry", "subject \\; \"it's > $HOME\"", "“$” needs a shell" },
    { "command_entry", "N=4", "Enter the command" },
    { "command_entry", "./absent", "./absent: No such file" },
    { "directory_entry", "absent", "no such folder" },
    { "events_entry", "PAPI_TOT_CYC@often", "whole number of events" },
    { "events_entry", "REALTIME, cputime", "CPUTIME is given twice" },
    { "events_entry", "NO_SUCH_EVENT", "NO_SUCH_EVENT" },
    { "name_entry", "earlier", "exists already" },
  };
  g_autofree char *folder = prepare (fixture);

  cs_test_write (folder, "earlier/meta.db", "");
  fill (fixture, "command_entry", "subject");
  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      GtkWidget *label = find_by_id (
        gtk_widget_get_ancestor (get_field (fixture, mistakes[i].field), GTK_TYPE_LIST_BOX_ROW),
        "error_label");
      g_autofree char *before =
        g_strdup (gtk_editable_get_text (get_field (fixture, mistakes[i].field)));

      fill (fixture, mistakes[i].field, mistakes[i].text);
      gtk_widget_activate_action (get_field (fixture, mistakes[i].field), "default.activate", NULL);
      WAIT_UNTIL (gtk_widget_get_mapped (label));
      cs_assert_contains (gtk_label_get_text (GTK_LABEL (label)), mistakes[i].message);
      fill (fixture, mistakes[i].field, before);
    }
  g_assert_false (holds (folder, "absent-run-1"));
}

static void
test_asks_before_closing (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = prepare (fixture);
  const GPid child = record_stubborn_program (fixture);

  press (ask_to_close (fixture->window), "_Keep Recording");
  g_assert_true (is_running (child));

  press (ask_to_close (get_dialog (fixture)), "_End and Close");
  WAIT_UNTIL (get_dialog (fixture) == NULL);
  wait_for_end (child);
  g_assert_true (holds (folder, "subject-run-1/samples/run.ini"));
}

static void
print (CsOutputView *view, const char *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  cs_output_view_append (view, bytes);
}

static void
test_output_is_plain_and_bounded (void)
{
  static const char odd[] = "\033[1;31mré\033[0md\t<b>\r\n10%\r20%\r\n\xff\0\a\nlast";
  g_autoptr (CsOutputView) view = g_object_ref_sink (g_object_new (CS_TYPE_OUTPUT_VIEW, NULL));
  g_autofree char *flood = g_strnfill (2000000, 'x');
  g_autofree char *kept = NULL;

  for (gsize i = 0; i < sizeof odd - 1; i++)
    {
      print (view, &odd[i], 1);
      g_free (cs_output_view_dup_last_lines (view, 1));
    }
  cs_assert_text (cs_output_view_dup_last_lines (view, 9), "réd\t<b>\n20%\n\uFFFD\\x07\nlast");

  print (view, flood, strlen (flood));
  kept = cs_output_view_dup_last_lines (view, 10 * CS_OUTPUT_MAX_LINES);
  g_assert_cmpuint (strlen (kept), <, 600000);
  g_assert_null (strstr (kept, "last"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/record-window/records-and-remembers", test_records_and_remembers);
  add_window_test ("/record-window/sets-variables", test_sets_variables);
  add_window_test ("/record-window/stops", test_stops);
  add_window_test ("/record-window/stops-by-force", test_stops_by_force);
  add_window_test ("/record-window/shows-a-failure", test_shows_a_failure);
  add_window_test ("/record-window/explains-mistakes", test_explains_mistakes);
  add_window_test ("/record-window/asks-before-closing", test_asks_before_closing);
  g_test_add_func ("/record-window/output", test_output_is_plain_and_bounded);
  return g_test_run ();
}
