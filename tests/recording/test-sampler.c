#include "recordings.h"

#include <sys/utsname.h>

#include "measure/counters/cs-event-encoding.h"
#include "measure/recording/cs-raw-file.h"
#include "measure/recording/cs-recorded-run.h"
#include "sampler/clocks/cs-counter.h"

#define BOTH_CLOCKS "-e CPUTIME@f2000 -e REALTIME@f2000 -- "
#define OLD_KERNEL "setarch --uname-2.6 "
#define WITHOUT_PERF "hazards without-perf "
#define FAULTS "perf::PAGE-FAULTS"

static CsRawHeader
read_header (const char *database)
{
  g_autoptr (GPtrArray) paths = cs_recorded_run_list_samples (database);
  CsRawHeader header;

  g_assert_true (cs_raw_file_read_header (paths->pdata[0], &header, NULL));
  return header;
}

/* The kernel's tick cannot do what these tests ask for. */
static gboolean
skip_without_perf (const char *database)
{
  const int code = read_header (database).alarm_error;

  if (code == 0)
    return FALSE;

  g_assert_null (g_getenv ("CALLSCOPE_REQUIRE_COUNTERS"));
  g_test_skip_printf ("No perf events: %s", g_strerror (code));
  return TRUE;
}

static double
get_share (const char *database, const char *metric, const char *path)
{
  return get_cost (database, metric, path) / get_cost (database, metric, "*");
}

/* The program's exit status says whether it was harmed. */
static void
test_harmless (gconstpointer command)
{
  g_autofree char *rest = g_strconcat (BOTH_CLOCKS, command, NULL);

  g_free (record (rest, 0, NULL));
}

static void
test_blocked_in_stdio (void)
{
  g_autofree char *database = record ("-e REALTIME -- hazards long-calls", 0, NULL);

  g_assert_cmpfloat (get_cost (database, REAL, "**;main;**;read_late_line;**;*fgets*;**;*read"), >,
                     0.2);
}

static void
test_last_thread_ends_process (void)
{
  g_autofree char *output = NULL;

  g_free (record ("-e REALTIME -- hazards last", 0, &output));
  g_assert_cmpstr (output, ==, "done\n");
}

static void
test_watcher_comes_back (void)
{
  g_autofree char *database = record ("-e REALTIME -- hazards alone", 0, NULL);

  g_assert_cmpfloat (get_cost (database, REAL, "**;usleep"), >, 0.2 - SLACK);
}

static void
test_deep_stack (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-- hazards deep", 0, &output);

  g_assert_cmpfloat (get_cost (database, CPU, "<partial unwind>"), ==, 0);
  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "<program root>;main;go_deep"),
                                  get_reported (output, "*/work"), SLACK);
}

/* The program touches some 80 pages of stack, and the sampler several hundred for its frames. */
static void
test_own_faults_are_left_out (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *database = NULL;
  struct perf_event_attr attributes;

  if (!cs_event_encode (FAULTS, &attributes, &error))
    {
      g_assert_null (g_getenv ("CALLSCOPE_REQUIRE_COUNTERS"));
      g_test_skip (error->message);
      return;
    }

  database = record ("-e CPUTIME -e " FAULTS "@10 -- hazards deep", 0, NULL);
  g_assert_cmpfloat (get_cost (database, FAULTS, "*"), >, 20);
  g_assert_cmpfloat (get_cost (database, FAULTS, "*"), <, 250);
}

static void
test_multiplexing (void)
{
  const CsPerfReading readings[] = { { 0, 0, 0 }, { 1000, 100, 100 }, { 1010, 200, 110 } };

  /* Scaling the whole would give 1010 * 200 / 110. */
  g_assert_cmpuint (cs_estimate_count (readings[0], readings[1]), ==, 1000);
  g_assert_cmpuint (cs_estimate_count (readings[1], readings[2]), ==, 100);
}

/* There are some 500 samples, so chance moves the share by 0.025. */
static void
test_paced_program (gconstpointer event)
{
  g_autofree char *rest = g_strdup_printf ("-e %s@f1000 -- hazards pace", (const char *) event);
  g_autofree char *metric = g_strconcat (event, " (sec)", NULL);
  g_autofree char *output = NULL;
  g_autofree char *database = record (rest, 0, &output);
  const double first = get_cost (database, metric, "**;first_half");
  const double second = get_cost (database, metric, "**;second_half");

  /* Real time includes waiting for a core, which need not be even. */
  if (!skip_without_perf (database))
    g_assert_cmpfloat_with_epsilon (first / (first + second),
                                    get_reported (output, "*/first_half")
                                      / get_reported (output, "*_half"),
                                    g_str_equal (metric, CPU) ? 0.12 : 0.25);
}

static void
test_brief_threads (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-- hazards brief", 0, &output);

  if (!skip_without_perf (database))
    g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "<thread root>;live_briefly")
                                      / get_reported (output, "*/live_briefly"),
                                    1, 0.15);
}

static void
test_brief_programs (void)
{
  g_autofree char *database =
    record ("-- sh -c 'for i in $(seq 30); do seq 3000 | sort -r | md5sum; done'", 0, NULL);
  g_autofree char *modules =
    cs_test_read_cli_columns (database, "hotspots --by module --top 0", "name");

  cs_assert_contains (modules, "seq\n");
  cs_assert_contains (modules, "sort\n");
  cs_assert_contains (modules, "md5sum\n");
  g_assert_cmpfloat (add_up (database, "hotspots --by module --name '<other>'", "percent"), <, 1);
}

static gboolean
is_kernel_recent (void)
{
  struct utsname system;

  uname (&system);
  return strverscmp (system.release, "5.16") >= 0;
}

static void
test_kernel_time (gconstpointer arguments)
{
  static const char *const steps[] = { "compute", "draw_numbers", "touch_new_pages" };
  g_autofree char *output = NULL;
  g_autofree char *database = record (arguments, 0, &output);

  if (skip_without_perf (database))
    return;
  if (!is_kernel_recent ())
    {
      g_test_skip ("This kernel's time has no stack");
      return;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autofree char *path = g_strconcat ("**;", steps[i], NULL);
      g_autofree char *name = g_strconcat ("*/", steps[i], NULL);

      g_assert_cmpfloat_with_epsilon (get_share (database, CPU, path),
                                      get_reported (output, name) / get_reported (output, "*/*"),
                                      0.11);
    }
}

/* There the time is kept apart, and not given to the code that happens to be sampled next. */
static void
test_kernel_time_on_old_kernel (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database =
    record ("-e CPUTIME@f1000 -- " OLD_KERNEL "hazards kernel", 0, &output);
  const double all = get_reported (output, "*/*");

  if (skip_without_perf (database))
    return;

  g_assert_cmpfloat_with_epsilon (get_share (database, CPU, "**;compute"),
                                  get_reported (output, "*/compute") / all, 0.1);
  g_assert_cmpfloat (get_share (database, CPU, "**;<kernel>"), >,
                     get_reported (output, "*/draw_numbers") / all - 0.1);
}

static void
test_without_perf (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-- " WITHOUT_PERF "worker light", 0, &output);

  g_assert_cmpint (read_header (database).alarm_error, ==, EPERM);
  assert_cpu_time (database, "**;main;light", output, "*/light");
}

static void
test_code_without_tables (void)
{
  g_autofree char *database = record ("-- hazards tables", 0, NULL);

  g_assert_cmpfloat (get_cost (database, CPU, "<partial unwind>"), ==, 0);
  for (const char *const *name = (const char *const[]){ "undescribed", "misdescribed", NULL };
       *name != NULL; name++)
    {
      g_autofree char *anywhere = g_strconcat ("**;count_", *name, NULL);
      g_autofree char *path =
        g_strconcat ("<program root>;main;lack_tables;call_assembly;count_", *name, NULL);

      g_assert_cmpfloat (get_share (database, CPU, path), >, 0.15);
      g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, path),
                                      get_cost (database, CPU, anywhere), 1e-9);
    }
  g_assert_cmpfloat (
    get_share (database, CPU, "**;call_assembly;count_generated;count_generated;count_generated"),
    >, 0.15);
}

static void
test_thread_alive_at_exit (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-e CPUTIME@f1 -- hazards alive", 0, &output);

  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "<thread root>"),
                                  get_reported (output, "*/work"), 0.01);
}

static void
test_start_and_stop (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("--paused -- hazards part", 0, &output);

  assert_cpu_time (database, "**;work", output, "*/work");
  assert_cpu_time (database, "*", output, "*/work");
  g_assert_cmpfloat (get_cost (database, CPU, "**;*_half"), ==, 0);
}

static void
test_brief_windows (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("--paused -e REALTIME@f2000 -- hazards windows", 0, &output);

  g_assert_cmpfloat_with_epsilon (
    get_cost (database, REAL, "*") / get_reported (output, "*/windows"), 1, 0.5);
}

/* On a busy machine, threads also wait for a core. */
static void
test_brief_sleeps (void)
{
  g_autofree char *database = record ("-e REALTIME -- hazards naps", 0, NULL);

  g_assert_cmpfloat (get_cost (database, REAL, "<thread root>;nap_briefly;usleep"), >, 0.2);
}

static void
test_yielding_thread (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-e REALTIME -- hazards yield", 0, &output);

  g_assert_cmpfloat_with_epsilon (get_cost (database, REAL, "**;wait_by_yielding;*sched_yield")
                                    / get_reported (output, "main/wait_by_yielding"),
                                  1, 0.2);
}

static void
test_old_frames_are_no_callers (void)
{
  g_autofree char *database = record ("-e REALTIME -- hazards old-frames", 0, NULL);

  g_assert_cmpfloat (
    get_cost (database, REAL, "<program root>;main;sleep_over_old_frames;sleep_in_large_frame*"), >,
    0.2 - SLACK);
}

static void
test_program_with_child_is_no_wrapper (void)
{
  g_autofree char *database = record ("-e REALTIME -- env PMI_RANK=0 hazards pipe", 0, NULL);

  g_assert_cmpfloat (get_cost (database, REAL, "**;feed_child;work"), >, 0.3 - SLACK);
  cs_assert_text (cs_test_read_cli_columns (database, "threads --threads 0", "program"),
                  "hazards\n");
}

/* Its library stands in front of the C library's functions, the sampler's calls of them included.
 */
static void
test_thread_sanitizer (void)
{
  g_autofree char *path = find_subject ("sanitized-worker");
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("The compiler has no ThreadSanitizer");
      return;
    }

  /* It cannot cope with every random layout of memory. */
  database =
    record (BOTH_CLOCKS "setarch --addr-no-randomize sanitized-worker threads", 0, &output);
  assert_cpu_time (database, "**;work;heavy", output, "*/heavy");
}

static void
test_closed_descriptors (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record ("-- hazards close", 0, &output);

  assert_cpu_time (database, "**;work", output, "*/work");
}

int
main (int argc, char **argv)
{
  static const char *const harms[][2] = {
    { "small-signal-stack", "hazards signal-stack" },
    { "small-fiber", "hazards fiber" },
    { "large-handler", "hazards large-handler" },
    { "fork-handler", "hazards fork-handler" },
    { "fork-beside-thread", "hazards fork" },
    { "long-calls", "hazards long-calls" },
    { "long-calls-on-old-kernel", OLD_KERNEL "hazards long-calls" },
    { "long-calls-without-perf", WITHOUT_PERF "hazards long-calls" },
    { "long-calls-with-neither", OLD_KERNEL WITHOUT_PERF "hazards long-calls" },
  };

  init_recording_tests (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (harms); i++)
    {
      g_autofree char *path = g_strconcat ("/recording/sampler/harmless/", harms[i][0], NULL);

      g_test_add_data_func (path, harms[i][1], test_harmless);
    }
  g_test_add_func ("/recording/sampler/blocked-in-stdio", test_blocked_in_stdio);
  g_test_add_func ("/recording/sampler/last-thread-ends-process", test_last_thread_ends_process);
  g_test_add_func ("/recording/sampler/watcher-comes-back", test_watcher_comes_back);
  g_test_add_func ("/recording/sampler/deep-stack", test_deep_stack);
  g_test_add_func ("/recording/sampler/own-faults-are-left-out", test_own_faults_are_left_out);
  g_test_add_func ("/recording/sampler/multiplexing", test_multiplexing);
  g_test_add_data_func ("/recording/sampler/paced/cpu-time", "CPUTIME", test_paced_program);
  g_test_add_func ("/recording/sampler/yielding-thread", test_yielding_thread);
  g_test_add_data_func ("/recording/sampler/paced/real-time", "REALTIME", test_paced_program);
  g_test_add_func ("/recording/sampler/brief-threads", test_brief_threads);
  g_test_add_func ("/recording/sampler/brief-programs", test_brief_programs);
  g_test_add_data_func ("/recording/sampler/kernel-time/brief-calls",
                        "-e CPUTIME@f1000 -- hazards kernel", test_kernel_time);
  g_test_add_data_func ("/recording/sampler/kernel-time/long-calls", "-- hazards kernel long",
                        test_kernel_time);
  g_test_add_func ("/recording/sampler/kernel-time-on-old-kernel", test_kernel_time_on_old_kernel);
  g_test_add_func ("/recording/sampler/without-perf", test_without_perf);
  g_test_add_func ("/recording/sampler/code-without-tables", test_code_without_tables);
  g_test_add_func ("/recording/sampler/thread-alive-at-exit", test_thread_alive_at_exit);
  g_test_add_func ("/recording/sampler/start-and-stop", test_start_and_stop);
  g_test_add_func ("/recording/sampler/brief-windows", test_brief_windows);
  g_test_add_func ("/recording/sampler/brief-sleeps", test_brief_sleeps);
  g_test_add_func ("/recording/sampler/old-frames-are-no-callers", test_old_frames_are_no_callers);
  g_test_add_func ("/recording/sampler/program-with-child-is-no-wrapper",
                   test_program_with_child_is_no_wrapper);
  g_test_add_func ("/recording/sampler/thread-sanitizer", test_thread_sanitizer);
  g_test_add_func ("/recording/sampler/closed-descriptors", test_closed_descriptors);
  return g_test_run ();
}
