#include "analysis/cs-view.h"
#include "model/cs-error.h"
#include "remote/cs-remote-folder.h"
#include "remote/cs-remote-profile.h"
#include "sshd.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"
#include <glib/gstdio.h>
#include <signal.h>

#define SKETCH "1 entry main\n  2 function main main.c:1 = 5\n"
#define HOTSPOTS "hotspots --format csv"

static const char *
get_example (void)
{
  return cs_test_keep (cs_test_find_profile ("heat-16x4"));
}

static void
assert_opens (const char *location)
{
  cs_assert_text (cs_test_read_cli (location, HOTSPOTS),
                  cs_test_keep (cs_test_read_cli (get_example (), HOTSPOTS)));
}

static void
link_to (const char *target, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_cmpint (symlink (target, path), ==, 0);
}

static void
test_awkward_paths (void)
{
  const char *home = start_sshd ();

  if (home == NULL)
    return;

  link_to (get_example (), home, "-it's \"a\" $(run) `#1`; 50%");
  assert_opens ("ssh://cluster/~/-it's \"a\" $(run) `#1`; 50%");
  link_to (get_example (), home, "caf\xe9 \n");
  assert_opens ("ssh://cluster/~/caf%E9%20%0A");
  cs_test_assert_cli_fails ("ssh://cluster/no/such run", "tree", 1,
                            "ssh://cluster/no/such run: No such file");
  cs_test_assert_cli_fails ("cluster:/run", "tree", 1, "ssh://[USER@]HOST");
  cs_test_assert_cli_fails ("ssh://-oProxyCommand=id/run", "tree", 2, "ssh://[USER@]HOST");
}

static void
test_passphrase (void)
{
  if (start_sshd () == NULL)
    return;

  set_askpass ("wrong");
  cs_test_assert_cli_fails (on_host ("locked", get_example ()), "tree", 1, "Permission denied");
  set_askpass (PASSPHRASE);
  assert_opens (on_host ("locked", get_example ()));
}

static void
test_unknown_host_key (void)
{
  if (start_sshd () == NULL)
    return;

  set_askpass ("no");
  cs_test_assert_cli_fails (on_host ("stranger", get_example ()), "tree", 1,
                            "Could not connect to stranger: Host key verification failed");
  g_assert_cmpuint (count_logins (), ==, 0);
}

static void
test_noisy_login_script (void)
{
  if (start_sshd () == NULL)
    return;

  set_login_script ("printf '\\033[1mWelcome\\377CS\\377\\0'; dd if=/dev/zero bs=100k count=1\n"
                    "dd if=/dev/zero bs=100k count=1 >&2; printf 'no line break'\n");
  assert_opens (on_host ("cluster", get_example ()));
}

static void
test_runs_share_a_connection (void)
{
  g_autofree char *arguments = NULL;
  const char *location;

  if (start_sshd () == NULL)
    return;

  location = on_host ("cluster", get_example ());
  arguments = g_strdup_printf ("compare '%s' --format csv", location);
  g_free (cs_test_read_cli (location, arguments));
  g_assert_cmpuint (count_logins (), ==, 1);
}

static void
test_host_without_callscope (void)
{
  const char *home = start_sshd ();

  if (home == NULL)
    return;

  set_login_script ("HOME=/nowhere");
  cs_test_assert_cli_fails (on_host ("cluster", get_example ()), "tree", 1,
                            "callscope-cli: not found). Put this version of callscope-cli in");

  set_login_script ("");
  link_to (g_getenv ("CALLSCOPE_CLI"), home, "my 'cli'");
  g_setenv ("CALLSCOPE_REMOTE_CLI", "~/my 'cli'", TRUE);
  assert_opens (on_host ("cluster", get_example ()));
  g_setenv ("CALLSCOPE_REMOTE_CLI", "~/other", TRUE);
  cs_test_assert_cli_fails (on_host ("cluster", get_example ()), "tree", 1, "missing or too old");
}

static void
test_refused_login (void)
{
  if (start_sshd () == NULL)
    return;

  set_login_script ("echo Welcome; echo 'Your account has expired'; exit 1");
  cs_test_assert_cli_fails (on_host ("cluster", get_example ()), "tree", 1,
                            "on cluster, which said: Your account has expired");
}

static void
test_other_version (void)
{
  if (start_sshd () == NULL)
    return;

  set_login_script ("printf '\\377CSF\\0\\0\\0\\0\\1\\0\\0\\0\\6\\0\\0\\0\\0\\0\\0\\0"
                    "9.9\\0\\0\\4'; read -r line; exit");
  cs_test_assert_cli_fails (on_host ("cluster", get_example ()), "tree", 1,
                            "cluster: Callscope 9.9 on the remote machine cannot work with");
}

/* Wherever the replies end, the command fails and prints nothing, or else is whole. */
static void
cut_off (const char *arguments, guint first, guint step)
{
  g_autofree char *whole = cs_test_read_cli (get_example (), arguments);
  guint n_failures = 0;

  for (guint size = first;; size += step)
    {
      g_autofree char *script =
        g_strdup_printf ("sh -c \"$SSH_ORIGINAL_COMMAND\" | { dd bs=1 count=%u; kill -9 $PPID; }\n"
                         "exit",
                         size);
      g_autoptr (GSubprocess) process = NULL;
      g_autofree char *output = NULL;
      g_autofree char *messages = NULL;

      set_login_script (script);
      process = cs_test_start_cli (on_host ("cluster", get_example ()), arguments);
      g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, &messages, NULL));
      if (g_subprocess_get_successful (process))
        {
          g_assert_cmpstr (output, ==, whole);
          break;
        }

      g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 1);
      g_assert_cmpstr (output, ==, "");
      cs_assert_contains (messages, "cluster");
      n_failures++;
    }
  g_assert_cmpuint (n_failures, >, 0);
}

static void
test_killed_in_mid_reply (void)
{
  if (start_sshd () != NULL)
    cut_off ("overview --format csv", 100, 1500);
}

/* The last reply, whether there are sources, has no way to pass on a failure. */
static void
test_killed_before_the_last_reply (void)
{
  const char *home = start_sshd ();
  g_autoptr (GBytes) replies = NULL;

  if (home == NULL)
    return;

  set_login_script ("sh -c \"$SSH_ORIGINAL_COMMAND\" | /usr/bin/tee replies; exit");
  g_free (cs_test_read_cli (on_host ("cluster", get_example ()), "info"));
  replies = cs_test_read (home, "replies");
  cut_off ("info --format csv", g_bytes_get_size (replies) - 500, 25);
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (50 * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancelling (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (CsProgress) progress = cs_progress_new (cancellable);
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsTrace) trace = NULL;
  g_autoptr (GError) error = NULL;
  GThread *thread;

  if (start_sshd () == NULL)
    return;

  experiment = cs_open_location (on_host ("cluster", get_example ()), 0, NULL, NULL);
  signal_server (SIGSTOP);
  thread = g_thread_new ("cancel", cancel_soon, cancellable);
  g_assert_null (cs_experiment_load_trace (experiment, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);

  signal_server (SIGCONT);
  trace = cs_experiment_load_trace (experiment, NULL, NULL);
  g_assert_nonnull (trace);
}

static void
reconnect (CsExperiment *experiment)
{
  CsHost *host = cs_proxy_get_host (cs_proxy_find (experiment, CS_ALL_VALUES));
  g_autoptr (GError) error = NULL;

  signal_session (SIGKILL);
  g_assert_null (cs_experiment_load_trace (experiment, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED);
  cs_host_reconnect (host);
}

static void
test_reconnecting (void)
{
  g_autofree char *folder = cs_sketch_write (SKETCH, CS_SKETCH_PLAIN);
  g_autofree char *rerun = cs_sketch_write ("1 entry main\n  2 function main main.c:1 = 6\n", 0);
  g_autofree char *auxiliary = cs_test_new_folder ();
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (GError) error = NULL;

  if (start_sshd () == NULL)
    return;

  experiment = cs_open_location (on_host ("cluster", folder), 0, NULL, NULL);
  reconnect (experiment);
  cs_assert_text (cs_test_print_row (experiment, 2, "cputime (I)"), "5");

  /* Values of another run must not appear in the tree of this one. */
  g_assert_true (g_rename (folder, auxiliary) == 0 && g_rename (rerun, folder) == 0
                 && g_mkdir (rerun, 0700) == 0);
  reconnect (experiment);
  g_assert_null (cs_view_new (experiment, cs_experiment_get_metrics (experiment), NULL, &error));
  cs_assert_contains (error->message, "has changed since it was opened");
}

static void
test_folder (void)
{
  g_autofree char *parent = cs_test_new_folder ();
  g_autoptr (CsRemoteFolder) folder = NULL;
  g_autoptr (GString) entries = g_string_new (NULL);

  if (start_sshd () == NULL)
    return;

  link_to (get_example (), parent, "a run");
  link_to (get_example (), parent, "b run");
  cs_test_write (parent, "logs/out.txt", "text");
  cs_test_write (parent, "job.sh", "text");
  cs_test_write (parent, ".hidden", "text");
  folder = cs_remote_folder_read (on_host ("cluster", parent), NULL, NULL);
  for (guint i = 0; i < folder->entries->len; i++)
    {
      const CsFolderEntry *entry = &g_array_index (folder->entries, CsFolderEntry, i);

      g_string_append_printf (entries, "%s %d%d;", entry->name, entry->is_folder,
                              entry->is_profile);
    }
  g_assert_cmpstr (entries->str, ==, "a run 11;b run 11;job.sh 00;logs 10;");
  g_assert_cmpuint (folder->n_profiles, ==, 2);
  g_assert_false (folder->is_profile);
}

static void
test_serve_ends_with_its_input (void)
{
  g_autoptr (GSubprocess) server =
    g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                      g_getenv ("CALLSCOPE_CLI"), "serve", NULL);
  g_autoptr (GBytes) nothing = g_bytes_new ("", 0);
  g_autoptr (GBytes) output = NULL;
  g_autoptr (GInputStream) frames = NULL;
  g_autoptr (CsFrame) greeting = NULL;

  g_assert_true (g_subprocess_communicate (server, nothing, NULL, &output, NULL, NULL));
  g_assert_true (g_subprocess_get_successful (server));
  frames = g_memory_input_stream_new_from_bytes (output);
  greeting = cs_frame_read (frames, NULL, NULL);
  g_assert_cmpuint (greeting->kind, ==, CS_FRAME_HELLO);
  g_assert_cmpuint (greeting->id, ==, CS_PROTOCOL_VERSION);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/ssh/awkward-paths", test_awkward_paths);
  g_test_add_func ("/ssh/passphrase", test_passphrase);
  g_test_add_func ("/ssh/unknown-host-key", test_unknown_host_key);
  g_test_add_func ("/ssh/noisy-login-script", test_noisy_login_script);
  g_test_add_func ("/ssh/runs-share-a-connection", test_runs_share_a_connection);
  g_test_add_func ("/ssh/host-without-callscope", test_host_without_callscope);
  g_test_add_func ("/ssh/refused-login", test_refused_login);
  g_test_add_func ("/ssh/other-version", test_other_version);
  g_test_add_func ("/ssh/killed-in-mid-reply", test_killed_in_mid_reply);
  g_test_add_func ("/ssh/killed-before-the-last-reply", test_killed_before_the_last_reply);
  g_test_add_func ("/ssh/cancelling", test_cancelling);
  g_test_add_func ("/ssh/reconnecting", test_reconnecting);
  g_test_add_func ("/ssh/folder", test_folder);
  g_test_add_func ("/ssh/serve-ends-with-its-input", test_serve_ends_with_its_input);
  return g_test_run ();
}
