#include "config.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>

#include "app/flame/cs-flame-view.h"
#include "app/remote/cs-askpass.h"
#include "app/remote/cs-remote-window.h"
#include "app/shell/cs-window.h"
#include "app/timeline/cs-timeline-view.h"
#include "sshd.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"
#include "window/tree-driver.h"

static const char *
locate_example (const char *host)
{
  return on_host (host, cs_test_keep (dup_example_path (NULL)));
}

static gboolean
shows_source (GtkWidget *window)
{
  GtkTextView *view = find_widget (window, GTK_TYPE_TEXT_VIEW);

  return view != NULL && gtk_text_buffer_get_line_count (gtk_text_view_get_buffer (view)) > 50;
}

/* The server of an earlier test may linger, so each has a host name of its own. */
static void
test_every_page (Fixture *fixture, gconstpointer data)
{
  GtkWidget *window = fixture->window;
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_auto (GStrv) recent = NULL;
  GtkWidget *tree;

  if (start_sshd () == NULL)
    return;

  set_askpass (PASSPHRASE);
  set_login_script ("echo Welcome");
  tree = open_tree (fixture, locate_example ("locked"));
  assert_row (tree, 0, "*refine_cell*");
  WAIT_UNTIL (shows_source (window) && shows_text (window, "Imbalance"));
  act (tree, "profile.imbalance");
  act (tree, "profile.view::bottom-up");
  act (tree, "profile.details::metrics");
  act (tree, "profile.details::calls");
  act (tree, "profile.own-code");

  gtk_widget_activate_action (window, "profile.page", "s", "overview");
  WAIT_UNTIL (shows_text (window, "apply_torches") && shows_text (window, "Load balance"));
  gtk_widget_activate_action (window, "profile.page", "s", "flame");
  WAIT_UNTIL (find_widget (window, CS_TYPE_FLAME_VIEW) != NULL);
  gtk_widget_activate_action (window, "profile.page", "s", "timeline");
  WAIT_UNTIL (find_widget (window, CS_TYPE_TIMELINE_VIEW) != NULL && shows_text (window, "%"));

  recent = g_settings_get_strv (settings, "recent-profiles");
  g_assert_true (g_str_has_prefix (recent[0], "ssh://locked/"));
  g_assert_cmpuint (count_logins (), ==, 1);
}

static void
click_reconnect (GtkWidget *window)
{
  g_signal_emit_by_name (
    find_widget (find_widget (window, g_type_from_name ("CsConnectionBanner")), GTK_TYPE_BUTTON),
    "clicked");
}

static void
test_lost_connection (Fixture *fixture, gconstpointer data)
{
  GtkWidget *window = fixture->window;
  GtkWidget *tree;

  if (start_sshd () == NULL)
    return;

  tree = open_tree (fixture, locate_example ("flaky"));
  WAIT_UNTIL (shows_source (window));

  /* The request is under way when the connection goes. */
  signal_server (SIGSTOP);
  gtk_widget_activate_action (tree, "profile.imbalance", NULL);
  wait_for_frame (window);
  signal_session (SIGKILL);
  signal_server (SIGKILL);
  WAIT_UNTIL (shows_text (window, "The connection to flaky was lost."));
  assert_row (tree, 0, "*refine_cell*");
  g_assert_true (shows_source (window));
  g_assert_null (strstr (cs_test_keep (print_columns (tree)), "lost"));

  /* The first login hangs. */
  set_login_script ("read -r line");
  click_reconnect (window);
  while (count_logins () == 0)
    wait_for_frame (window);
  g_assert_true (shows_text (window, "Connecting to flaky"));
  set_login_script ("");
  click_reconnect (window);
  wait_for_view (tree);
  cs_assert_contains (cs_test_keep (print_columns (tree)), "lost");
  WAIT_UNTIL (!shows_text (window, "to flaky"));
  g_assert_cmpuint (count_logins (), ==, 1);
}

/* The stack of the last place must not stay under the name of the next. */
static void
test_slow_call_stack (Fixture *fixture, gconstpointer data)
{
  GtkWidget *window = fixture->window;
  GtkWidget *pane;

  if (start_sshd () == NULL)
    return;

  open_tree (fixture, on_host ("slow", cs_test_keep (dup_example_path ("../heat-16x4-realtime"))));
  gtk_widget_activate_action (window, "profile.page", "s", "timeline");
  WAIT_UNTIL (find_widget (window, CS_TYPE_TIMELINE_VIEW) != NULL);
  pane = find_widget (window, g_type_from_name ("CsStackPane"));
  WAIT_UNTIL (shows_text (pane, "main"));

  signal_server (SIGSTOP);
  gtk_widget_activate_action (find_widget (window, CS_TYPE_TIMELINE_VIEW), "cursor.step", "(ii)", 1,
                              0);
  WAIT_UNTIL (shows_text (pane, "Reading the trace") && !shows_text (pane, "main"));
  signal_server (SIGCONT);
  WAIT_UNTIL (shows_text (pane, "main"));
}

static void
test_host_without_callscope (Fixture *fixture, gconstpointer data)
{
  if (start_sshd () == NULL)
    return;

  set_login_script ("HOME=/nowhere");
  open_and_wait (fixture, locate_example ("bare"));
  g_assert_true (shows_text (fixture->window, "Callscope is missing or too old on bare"));
  g_assert_false (shows_text (fixture->window, "Reconnect"));
}

static GtkWidget *
find_dialog (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (CS_IS_REMOTE_WINDOW (link->data) || find_by_id (link->data, "question") != NULL)
      return link->data;
  return NULL;
}

static void
test_browsing (Fixture *fixture, gconstpointer data)
{
  const char *home = start_sshd ();
  g_autofree char *example = dup_example_path (NULL);
  GtkWidget *dialog;

  if (home == NULL)
    return;

  cs_test_write (home, "my runs/notes.txt", "text");
  g_assert_cmpint (
    symlink (example, cs_test_keep (g_build_filename (home, "my runs", "it's \"a\" <run>", NULL))),
    ==, 0);
  gtk_widget_activate_action (fixture->window, "win.open-remote", NULL);
  dialog = find_dialog ();
  gtk_editable_set_text (find_by_id (dialog, "entry"), "browsed");
  g_signal_emit_by_name (find_by_id (dialog, "entry"), "activate");
  WAIT_UNTIL (shows_text (dialog, "my runs"));

  g_signal_emit_by_name (find_by_id (dialog, "list"), "activate", 0);
  WAIT_UNTIL (shows_text (dialog, "it's \"a\" <run>|Profile|notes.txt"));
  g_signal_emit_by_name (find_by_id (dialog, "list"), "activate", 0);
  WAIT_UNTIL (shows_source (fixture->window));
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (fixture->window)), ==, "it's \"a\" <run>");
  g_assert_null (find_dialog ());
  g_assert_cmpuint (count_logins (), ==, 1);
}

static void
test_comparison_with_a_local_run (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GFile) remote = NULL;
  g_autoptr (GFile) local =
    g_file_new_for_path (cs_test_keep (dup_example_path ("../heat-16x4-balanced")));

  if (start_sshd () == NULL)
    return;

  remote = g_file_new_for_uri (locate_example ("compared"));
  cs_window_compare (CS_WINDOW (fixture->window), remote, local);
  WAIT_UNTIL (shows_text (fixture->window, "11.0 s") && shows_text (fixture->window, "4.07 s"));
}

/* As the file manager names it. */
static void
test_series_by_sftp (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder =
    g_canonicalize_filename (cs_test_keep (dup_example_path ("../orbits-scaling")), NULL);
  g_autoptr (GFile) file =
    g_file_new_for_uri (cs_test_keep (g_strconcat ("sftp://studied", folder, NULL)));

  if (start_sshd () == NULL)
    return;

  g_application_open (g_application_get_default (), &file, 1, "");
  WAIT_UNTIL (shows_text (fixture->window, "Efficiency"));
  gtk_widget_activate_action (fixture->window, "profile.page", "s", "profile");
  WAIT_UNTIL (shows_text (fixture->window, "tabulate_force") && shows_source (fixture->window));
  g_assert_cmpuint (count_logins (), ==, 1);
}

static void
answer_cb (gpointer button)
{
  GtkWidget *dialog = find_dialog ();

  gtk_editable_set_text (find_by_id (dialog, "secret"), "s3 <cret>");
  g_signal_emit_by_name (find_by_id (dialog, button), "clicked");
}

/* What ssh would get: the output, and the exit status. */
static char *
ask (const char *prompt, const char *button)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "answer", NULL);
  g_autofree char *answer = NULL;
  const int kept = dup (STDOUT_FILENO);
  const int file = creat (path, 0600);
  int status;

  g_assert_true (fflush (stdout) == 0 && dup2 (file, STDOUT_FILENO) >= 0);
  g_idle_add_once (answer_cb, (gpointer) button);
  status = cs_askpass_run ("cluster", prompt);
  g_assert_true (fflush (stdout) == 0 && dup2 (kept, STDOUT_FILENO) >= 0);
  close (file);
  close (kept);
  g_assert_true (g_file_get_contents (path, &answer, NULL, NULL));
  return g_strdup_printf ("%s%d", answer, status);
}

static void
test_askpass (Fixture *fixture, gconstpointer data)
{
  const char *host_key = "Are you sure you want to continue connecting (yes/no/[fingerprint])?";

  cs_assert_text (ask ("Verification code: ", "accept"), "s3 <cret>\n0");
  cs_assert_text (ask ("Verification code: ", "cancel"), "1");
  cs_assert_text (ask (host_key, "accept"), "yes\n0");
  cs_assert_text (ask (host_key, "cancel"), "1");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  add_window_test ("/remote/every-page", test_every_page);
  add_window_test ("/remote/lost-connection", test_lost_connection);
  add_window_test ("/remote/host-without-callscope", test_host_without_callscope);
  add_window_test ("/remote/slow-call-stack", test_slow_call_stack);
  add_window_test ("/remote/browsing", test_browsing);
  add_window_test ("/remote/comparison-with-a-local-run", test_comparison_with_a_local_run);
  add_window_test ("/remote/series-by-sftp", test_series_by_sftp);
  add_window_test ("/remote/askpass", test_askpass);
  return g_test_run ();
}
