#include "recordings.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define FAST "-e REALTIME@f10000 -e CPUTIME@f1000 -- "

static void
test_streams_and_status (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *arguments =
    dup_record_arguments (folder, "-- sh -c 'echo out -o; echo complaint >&2; exit 42'");
  g_autofree char *messages = NULL;

  cs_assert_text (cs_test_run_cli (NULL, arguments, 42, &messages), "out -o\n");
  g_assert_true (g_str_has_prefix (messages, "complaint\ncallscope-cli: "));
  cs_assert_contains (messages, "is now a database");
}

static void
test_no_descriptor_is_left_open (void)
{
  g_autofree char *output = NULL;

  g_free (record ("-e REALTIME -- sh -c 'sleep 0.1; ls /proc/$$/fd'", 0, &output));
  g_assert_cmpstr (output, ==, "0\n1\n2\n");
}

static void
test_crash (void)
{
  g_autofree char *database = NULL;

  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0 });
  database = record ("-- worker crash", 128 + SIGSEGV, NULL);
  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "**;light"), 0.3, 0.04);
}

/* Returns once the program has done its work. */
static GSubprocess *
start_waiting_worker (const char *folder, const char *options, GPid *worker)
{
  g_autofree char *rest = g_strconcat (options, " -- worker wait", NULL);
  g_autofree char *arguments = dup_record_arguments (folder, rest);
  GSubprocess *recorder = cs_test_start_cli (NULL, arguments);
  char line[32] = "";

  g_input_stream_read (g_subprocess_get_stdout_pipe (recorder), line, sizeof line - 1, NULL, NULL);
  *worker = (GPid) g_ascii_strtoll (line, NULL, 10);
  g_assert_cmpint (*worker, >, 1);
  return recorder;
}

static void
test_signals_to_the_recorder (void)
{
  static const int numbers[] = { SIGINT, SIGTERM };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_autofree char *folder = cs_test_new_folder ();
      g_autoptr (GSubprocess) recorder = NULL;
      GPid worker;

      /* A shell has it ignored in a background job. */
      (void) signal (numbers[i], SIG_DFL);
      recorder = start_waiting_worker (folder, "", &worker);
      g_subprocess_send_signal (recorder, numbers[i]);
      g_subprocess_wait (recorder, NULL, NULL);
      g_assert_cmpint (g_subprocess_get_exit_status (recorder), ==, 128 + numbers[i]);
      assert_sound (folder);
      g_assert_cmpfloat_with_epsilon (get_cost (folder, CPU, "**;light"), 0.3, 0.04);
    }
}

static void
test_killed_in_a_wait (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  GPid worker;
  g_autoptr (GSubprocess) recorder = start_waiting_worker (folder, "-e REALTIME", &worker);

  g_usleep (G_USEC_PER_SEC);
  kill (worker, SIGKILL);
  g_subprocess_wait (recorder, NULL, NULL);
  g_assert_cmpint (g_subprocess_get_exit_status (recorder), ==, 128 + SIGKILL);
  g_assert_cmpfloat (get_cost (folder, REAL, "**;wait_for_end;pause"), >, 0.5);
}

static void
test_all_are_killed (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  GPid worker;
  g_autoptr (GSubprocess) recorder = start_waiting_worker (folder, "", &worker);
  g_autofree char *messages = NULL;

  g_subprocess_force_exit (recorder);
  g_subprocess_wait (recorder, NULL, NULL);
  kill (worker, SIGKILL);
  cs_test_assert_cli_fails (folder, "info", 1, "make one with: callscope-cli analyze ");

  g_free (cs_test_run_cli (folder, "analyze", 0, &messages));
  cs_assert_contains (messages, "1 process was ended by a signal");
  assert_sound (folder);
  g_assert_cmpfloat_with_epsilon (get_cost (folder, CPU, "**;light"), 0.3, 0.04);
}

static char *
record_fast (const char *command)
{
  g_autofree char *rest = g_strconcat (FAST, command, NULL);
  g_autofree char *output = NULL;
  char *database = record (rest, 0, &output);

  g_assert_cmpstr (output, ==, "done\n");
  return database;
}

static void
test_exceptions (void)
{
  g_autofree char *database = record_fast ("thrower");

  g_assert_cmpfloat (get_cost (database, CPU, "*;main;void shapes::descend<5>(long&)"), >, 0.5);
}

static void
test_plugins (void)
{
  g_autofree char *first = find_subject ("libfirst.so");
  g_autofree char *second = find_subject ("libsecond.so");
  g_autofree char *command = g_strdup_printf ("awkward plugins \"%s\" \"%s\"", first, second);
  g_autofree char *database = record_fast (command);

  g_assert_cmpfloat (get_cost (database, REAL, "**;load_first;**;first_plugin"), >, 0);
  g_assert_cmpfloat (get_cost (database, REAL, "**;load_second;**;second_plugin"), >, 0);
  g_assert_cmpfloat (get_cost (database, REAL, "**;load_first;**;second_plugin"), ==, 0);
  g_assert_cmpfloat (get_cost (database, REAL, "**;load_second;**;first_plugin"), ==, 0);
}

static void
test_thread_exit (void)
{
  g_autofree char *database = record_fast ("awkward exit");

  g_assert_cmpfloat (get_cost (database, REAL, "<thread root>;leave"), >, 0);
}

static void
test_registered_frames (void)
{
  g_autofree char *database = record_fast ("awkward frames");

  g_assert_cmpfloat (get_cost (database, CPU, "**;register_frames;_Unwind_Backtrace"), >, 0);
}

static void
test_own_handlers (void)
{
  g_autofree char *database = record_fast ("awkward signals");

  g_assert_cmpfloat (get_cost (database, CPU, "**;handle_signals;burn"), >, 0);
}

static void
test_blocking_calls (void)
{
  g_autofree char *database = record_fast ("awkward block");

  g_assert_cmpfloat (get_cost (database, REAL, "**;block;recv"), >, 0);
}

static void
test_many_forks (void)
{
  g_autofree char *database = record_fast ("awkward fork");

  g_assert_cmpfloat (get_cost (database, REAL, "**;fork_child"), >, 0);
}

static void
test_own_calls_do_not_show (void)
{
  g_autofree char *database =
    record (FAST "dd if=/dev/zero of=/dev/null bs=1 count=100000", 0, NULL);

  g_assert_cmpfloat (get_cost (database, REAL, "**;*write"), >, 0);
  g_assert_cmpfloat (get_cost (database, REAL, "**;*getpid"), <,
                     get_cost (database, REAL, "*") / 100);
  g_assert_cmpfloat (get_cost (database, REAL, "**;*sigmask*"), <,
                     get_cost (database, REAL, "*") / 100);
}

static void
test_other_children (void)
{
  g_autofree char *shared = record_fast ("awkward vfork");
  g_autofree char *bare = record_fast ("awkward clone");

  g_assert_cmpfloat (get_cost (shared, REAL, "**;vfork_child"), >, 0);
  g_assert_cmpfloat (get_cost (bare, REAL, "**;fork_bare_child"), >, 0);
}

static void
test_jump_out_of_a_wait (void)
{
  g_autofree char *database = record_fast ("awkward jump");

  g_assert_cmpfloat (get_cost (database, CPU, "**;work_after_jump"), >, 0.3);
  g_assert_cmpfloat (get_cost (database, REAL, "**;jump_out_of_wait;pause"), >, 0.2);
}

/* One lives at a time, so together they have less time than the main thread. */
static void
test_cancelled_threads (void)
{
  g_autofree char *database = record_fast ("awkward cancel");

  g_assert_cmpfloat (get_cost (database, REAL, "*"), <=,
                     2 * add_up (database, "threads --threads 0", "value"));
}

static void
test_script_without_interpreter (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *script = g_build_filename (folder, "script", NULL);
  g_autofree char *command = g_strdup_printf ("-- '%s' word", script);
  g_autofree char *output = NULL;

  cs_test_write (folder, "script", "echo $1; exit 7\n");
  g_assert_no_errno (g_chmod (script, 0700));
  g_free (record (command, 7, &output));
  g_assert_cmpstr (output, ==, "word\n");
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_test_add_func ("/recording/behavior/streams-and-status", test_streams_and_status);
  g_test_add_func ("/recording/behavior/no-descriptor-is-left-open",
                   test_no_descriptor_is_left_open);
  g_test_add_func ("/recording/behavior/crash", test_crash);
  g_test_add_func ("/recording/behavior/signals-to-the-recorder", test_signals_to_the_recorder);
  g_test_add_func ("/recording/behavior/killed-in-a-wait", test_killed_in_a_wait);
  g_test_add_func ("/recording/behavior/all-are-killed", test_all_are_killed);
  g_test_add_func ("/recording/behavior/exceptions", test_exceptions);
  g_test_add_func ("/recording/behavior/plugins", test_plugins);
  g_test_add_func ("/recording/behavior/thread-exit", test_thread_exit);
  g_test_add_func ("/recording/behavior/registered-frames", test_registered_frames);
  g_test_add_func ("/recording/behavior/own-handlers", test_own_handlers);
  g_test_add_func ("/recording/behavior/blocking-calls", test_blocking_calls);
  g_test_add_func ("/recording/behavior/many-forks", test_many_forks);
  g_test_add_func ("/recording/behavior/other-children", test_other_children);
  g_test_add_func ("/recording/behavior/jump-out-of-a-wait", test_jump_out_of_a_wait);
  g_test_add_func ("/recording/behavior/cancelled-threads", test_cancelled_threads);
  g_test_add_func ("/recording/behavior/own-calls-do-not-show", test_own_calls_do_not_show);
  g_test_add_func ("/recording/behavior/script-without-interpreter",
                   test_script_without_interpreter);
  return g_test_run ();
}
