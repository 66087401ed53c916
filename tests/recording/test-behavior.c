#include "recordings.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "measure/recording/cs-raw-file.h"
#include "measure/recording/cs-recorded-run.h"

#define FAST "-e REALTIME@f10000 -e CPUTIME@f1000 -- "

/* For what another process does without telling. Gives up after two minutes or more. */
#define POLL_UNTIL(condition)                                                                      \
  for (guint n_polls = 0; !(condition); n_polls++, g_usleep (10000))                               \
  g_assert_cmpuint (n_polls, <, 12000)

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
test_low_descriptors_stay_free (void)
{
  g_free (record ("-e REALTIME -- worker descriptors", 0, NULL));
}

static void
test_crash (void)
{
  g_autofree char *database = NULL;
  g_autofree char *output = NULL;

  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0 });
  database = record ("-- worker crash", 128 + SIGSEGV, &output);
  assert_cpu_time (database, "**;light", output, "*/light");
}

/* Returns once the program has done its work. */
static GSubprocess *
start_waiting_worker (const char *folder, const char *options, char **output)
{
  g_autofree char *rest = g_strconcat (options, " -- worker wait", NULL);
  g_autofree char *arguments = dup_record_arguments (folder, rest);
  GSubprocess *recorder = cs_test_start_cli (NULL, arguments);
  g_autoptr (GDataInputStream) stream =
    g_data_input_stream_new (g_subprocess_get_stdout_pipe (recorder));

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (stream), FALSE);
  *output = g_data_input_stream_read_upto (stream, "!", 1, NULL, NULL, NULL);
  g_assert_nonnull (*output);
  return recorder;
}

static GPid
get_worker (const char *output)
{
  return (GPid) get_reported (output, "*/pid");
}

static void
test_signals_to_the_recorder (void)
{
  static const int numbers[] = { SIGINT, SIGTERM };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_autofree char *folder = cs_test_new_folder ();
      g_autoptr (GSubprocess) recorder = NULL;
      g_autofree char *output = NULL;

      /* A shell has it ignored in a background job. */
      (void) signal (numbers[i], SIG_DFL);
      recorder = start_waiting_worker (folder, "", &output);
      g_subprocess_send_signal (recorder, numbers[i]);
      g_subprocess_wait (recorder, NULL, NULL);
      g_assert_cmpint (g_subprocess_get_exit_status (recorder), ==, 128 + numbers[i]);
      assert_sound (folder);
      assert_cpu_time (folder, "**;light", output, "*/light");
    }
}

static double
get_seconds (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

static gboolean
is_asleep (GPid process)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/stat", process);
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return strstr (text, ") S ") != NULL;
}

static gboolean
note_time_cb (guint32 thread, const CsRawRecord *record, gpointer latest)
{
  if (record->type == CS_RAW_BLOCKED_SAMPLE)
    *(gint64 *) latest = record->moment.time;
  return TRUE;
}

/* When the only process was last seen blocked. */
static double
get_seen_time (const char *folder)
{
  g_autoptr (GPtrArray) paths = cs_recorded_run_list_samples (folder);
  CsRawHeader header;
  gint64 latest = 0;

  g_assert_cmpuint (paths->len, ==, 1);
  g_assert_true (cs_raw_file_read_header (paths->pdata[0], &header, NULL));
  cs_raw_file_read_records (paths->pdata[0], &header, note_time_cb, &latest, NULL);
  return (double) latest / CS_NANOSECONDS;
}

static void
test_killed_in_a_wait (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *output = NULL;
  g_autoptr (GSubprocess) recorder = start_waiting_worker (folder, "-e REALTIME", &output);
  double asleep, seen, ended, cost;

  POLL_UNTIL (is_asleep (get_worker (output)));
  asleep = get_seconds ();
  POLL_UNTIL (get_seen_time (folder) > asleep + 0.5);
  seen = get_seen_time (folder);
  kill (get_worker (output), SIGKILL);
  g_subprocess_wait (recorder, NULL, NULL);
  ended = get_seconds ();

  g_assert_cmpint (g_subprocess_get_exit_status (recorder), ==, 128 + SIGKILL);
  cost = get_cost (folder, REAL, "**;wait_for_end;pause");
  g_assert_cmpfloat (cost, >=, seen - asleep);
  g_assert_cmpfloat (cost, <=, ended - get_reported (output, "*/clock") + SLACK);
}

static void
test_all_are_killed (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *output = NULL;
  g_autoptr (GSubprocess) recorder = start_waiting_worker (folder, "", &output);
  g_autofree char *messages = NULL;

  g_subprocess_force_exit (recorder);
  g_subprocess_wait (recorder, NULL, NULL);
  kill (get_worker (output), SIGKILL);
  cs_test_assert_cli_fails (folder, "info", 1, "make one with: callscope-cli analyze ");

  g_free (cs_test_run_cli (folder, "analyze", 0, &messages));
  cs_assert_contains (messages, "1 process was ended by a signal");
  assert_sound (folder);
  assert_cpu_time (folder, "**;light", output, "*/light");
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

  g_assert_cmpfloat (get_cost (database, CPU, "**;handle_signals;spin"), >, 0);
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
  g_test_add_func ("/recording/behavior/low-descriptors-stay-free", test_low_descriptors_stay_free);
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
