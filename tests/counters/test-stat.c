#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#include "measure/counters/cs-counter.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-counters.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

#define N_PAGES 10000

/* The table, for a command that prints nothing. */
static char *
run_stat (const char *options, const char *command)
{
  g_autofree char *arguments = g_strdup_printf ("stat --format tsv %s -- %s", options, command);
  char *table = NULL;

  cs_assert_text (cs_test_run_cli (NULL, arguments, 0, &table), "");
  g_assert_true (g_str_has_prefix (table, "name\tvalue\tunit\tnote\n"));
  return table;
}

static char *
dup_workload (void)
{
  g_autofree char *program = g_shell_quote (g_getenv ("TOUCH_PAGES"));

  return g_strdup_printf ("%s %d", program, N_PAGES);
}

/* NaN if the cell is empty. */
static double
get_value (const char *table, const char *name)
{
  g_autofree char *start = g_strdup_printf ("\n%s\t", name);
  const char *cell;

  cs_assert_contains (table, start);
  cell = strstr (table, start) + strlen (start);
  return *cell == '\t' ? NAN : g_ascii_strtod (cell, NULL);
}

static void
check_faults (void)
{
  g_autofree char *workload = dup_workload ();
  g_autofree char *table = run_stat ("-e perf::PAGE-FAULTS -e perf::TASK-CLOCK", workload);

  /* Starting a program takes some dozens more; starting callscope-cli would take many hundreds. */
  g_assert_cmpfloat (get_value (table, "perf::PAGE-FAULTS"), >=, 3 * N_PAGES);
  g_assert_cmpfloat (get_value (table, "perf::PAGE-FAULTS"), <, 3 * N_PAGES + 400);
  g_assert_cmpfloat (get_value (table, "perf::TASK-CLOCK"), >, 0);
  cs_assert_contains (table, "\tns\t");
}

static void
test_threads_and_children (void)
{
  if (cs_test_need_counters ())
    check_faults ();
}

/* With only the kernel's events, libpfm is as it is on a processor that is newer than itself. */
static void
test_unknown_processor (void)
{
  g_autofree char *table = NULL;

  if (!cs_test_need_counters ())
    return;

  g_setenv ("LIBPFM_FORCE_PMU", "perf", TRUE);
  check_faults ();
  table = run_stat ("", "true");
  g_unsetenv ("LIBPFM_FORCE_PMU");
  cs_assert_contains (table, "\nperf::CYCLES\t");
  cs_assert_contains (table, "\nPAPI_FP_OPS\t\t\tPAPI");
}

static void
test_left_running (void)
{
  g_autofree char *command = g_strdup_printf ("sh -c '\"$TOUCH_PAGES\" %d &'", N_PAGES);
  g_autofree char *table = run_stat ("", command);

  g_assert_cmpfloat (get_value (table, "peak memory"), >=,
                     0.95 * 2 * N_PAGES * (double) sysconf (_SC_PAGESIZE));
}

/* The daemon computes for 0.3 s, and then sleeps for longer than stat waits. */
static void
test_still_running (void)
{
  g_autofree char *table =
    run_stat ("", "setsid -f bash -c 'exec >/dev/null 2>&1; while read -ra stat </proc/$$/stat && "
                  "((stat[13] + stat[14] < 30)); do :; done; sleep 5'");

  g_assert_cmpfloat (get_value (table, "CPU time"), >=, 0.3);
}

/* Each burst is too short to be steady work by itself, and the process is asleep as it ends. */
static void
test_left_running_in_bursts (void)
{
  g_autofree char *table = run_stat (
    "", "bash -c '(for i in {1..15}; do end=$((${EPOCHREALTIME/./} + 40000)); "
        "while ((${EPOCHREALTIME/./} < end)); do :; done; sleep 0.05; done; sleep 0.2) &'");

  g_assert_cmpfloat (get_value (table, "real time"), >, 1);
}

static void
test_usage_of_resources (void)
{
  const double touched = 2.0 * N_PAGES * (double) sysconf (_SC_PAGESIZE);
  g_autofree char *workload = dup_workload ();
  g_autofree char *table = run_stat ("", workload);

  g_assert_cmpfloat (get_value (table, "peak memory"), >=, 0.95 * touched);
  g_assert_cmpfloat (get_value (table, "peak memory"), <, 1.4 * touched);
  g_assert_cmpfloat (get_value (table, "real time"), >, 0);
  g_assert_cmpfloat (get_value (table, "CPU time"), >, 0);
  g_assert_cmpfloat_with_epsilon (get_value (table, "CPU time"),
                                  get_value (table, "user time") + get_value (table, "system time"),
                                  1e-9);
}

static void
test_never_zero (void)
{
  g_autofree char *table = run_stat ("-e papi_tot_ins -e PAPI_TOT_INS -e PAPI_TOT_CYC", "true");
  const double instructions = get_value (table, "PAPI_TOT_INS");

  g_assert_true (strstr (table, "\nPAPI_TOT_INS\t") == g_strrstr (table, "\nPAPI_TOT_INS\t"));
  if (!cs_counters_try_hardware (NULL))
    g_assert_true (isnan (instructions));

  if (isnan (instructions))
    {
      g_assert_null (strstr (table, "\nPAPI_TOT_INS\t\t\t\n"));
      cs_assert_contains (table, "\ninstructions per cycle\t\t1/cycle\tneeds PAPI_TOT_INS\n");
    }
  else
    g_assert_cmpfloat (instructions, >, 0);
}

static void
test_streams_and_status (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "counts", NULL);
  g_autofree char *arguments =
    g_strdup_printf ("stat -o '%s' sh -c 'echo out; echo err >&2; exit 7' --format", path);
  g_autofree char *messages = NULL;
  g_autofree char *text = NULL;

  cs_assert_text (cs_test_run_cli (NULL, arguments, 7, &messages), "out\n");
  g_assert_cmpstr (messages, ==, "err\n");
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  cs_assert_contains (text,
                      "Counts for sh -c 'echo out; echo err >&2; exit 7' --format\nreal time");
}

static void
test_signals (void)
{
  g_autofree char *killed = NULL;
  g_autofree char *forwarded = NULL;

  cs_assert_text (cs_test_run_cli (NULL, "stat -- sh -c 'kill -KILL $$'", 137, &killed), "");
  cs_assert_contains (killed, "\nreal time");

  cs_assert_text (cs_test_run_cli (NULL,
                                   "stat -- sh -c 'p=$PPID; (kill -TERM $p) & "
                                   "exec sleep 100'",
                                   143, &forwarded),
                  "");
  cs_assert_contains (forwarded, "\nreal time");
}

static void
test_mistakes (void)
{
  cs_test_assert_cli_fails (NULL, "stat", 2, "needs a command");
  cs_test_assert_cli_fails (NULL, "stat -e NO_SUCH -- echo ran", 2, "no event “NO_SUCH”");
  cs_test_assert_cli_fails ("--event=a\033[2J", "stat -- echo ran", 2, "no event");
  cs_test_assert_cli_fails (NULL, "stat -e perf::CS,perf::FAULTS -- echo ran", 2, "no event");
  cs_test_assert_cli_fails (NULL, "stat -o /dev/null/counts -- echo ran", 1, "/dev/null/counts");
  cs_test_assert_cli_fails (NULL, "stat -o /dev/full -- true", 1, "/dev/full");
  cs_test_assert_cli_fails (NULL, "stat -- no-such-program", 127, "no-such-program");
}

static char *
write_executable (const char *folder, const char *name, const char *content, gsize size)
{
  char *path = g_build_filename (folder, name, NULL);

  cs_test_write_data (folder, name, content, size);
  g_assert_no_errno (g_chmod (path, 0700));
  return path;
}

static void
test_script_without_interpreter (void)
{
  static const char text[] = "echo \"$# $1\"; exit 7\n";
  static const char foreign[] = "\177ELF\2\1\1\0\0\0\n";
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *script = write_executable (folder, "plain-script", text, strlen (text));
  g_autofree char *binary = write_executable (folder, "binary", foreign, sizeof foreign);
  g_autofree char *by_path = g_strdup_printf ("stat -- '%s' 'a b' c", script);
  g_autofree char *of_binary = g_strdup_printf ("stat -- '%s'", binary);
  g_autofree char *old_path = g_strdup (g_getenv ("PATH"));
  g_autofree char *new_path = g_strjoin (":", old_path, folder, NULL);

  cs_assert_text (cs_test_run_cli (NULL, by_path, 7, NULL), "2 a b\n");
  cs_test_assert_cli_fails (NULL, of_binary, 126, "binary");

  g_setenv ("PATH", new_path, TRUE);
  cs_assert_text (cs_test_run_cli (NULL, "stat -- plain-script x", 7, NULL), "1 x\n");
  g_setenv ("PATH", old_path, TRUE);
}

static char *
read_text (const char *path)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
test_earlier_output (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "counts", NULL);
  g_autofree char *failing = g_strdup_printf ("stat -o '%s' -- no-such-program", path);
  g_autofree char *working = g_strdup_printf ("stat -o '%s' -- true", path);
  g_autofree char *removing = g_strdup_printf ("stat -o '%s' -- rm '%s'", path, path);
  g_autofree char *earlier = g_strnfill (10000, '~');
  g_autofree char *later = NULL;

  cs_test_assert_cli_fails (NULL, failing, 127, "no-such-program");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));

  cs_test_write (folder, "counts", earlier);
  cs_test_assert_cli_fails (NULL, failing, 127, "no-such-program");
  cs_assert_text (read_text (path), earlier);

  cs_assert_text (cs_test_read_cli (NULL, working), "");
  later = read_text (path);
  g_assert_true (g_str_has_prefix (later, "Counts for true\n"));
  g_assert_null (strchr (later, '~'));

  cs_assert_text (cs_test_read_cli (NULL, removing), "");
  g_free (later);
  later = read_text (path);
  g_assert_true (g_str_has_prefix (later, "Counts for rm "));
}

static void
test_output_shared_with_command (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "log", NULL);
  g_autoptr (GSubprocess) shell =
    g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "sh", "-c",
                      "\"$CALLSCOPE_CLI\" stat -o \"$0\" -- echo out > \"$0\"", path, NULL);
  g_autofree char *text = NULL;

  g_assert_true (g_subprocess_wait_check (shell, NULL, NULL));
  text = read_text (path);
  g_assert_true (g_str_has_prefix (text, "out\nCounts for echo out\n"));
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/stat/threads-and-children", test_threads_and_children);
  g_test_add_func ("/stat/unknown-processor", test_unknown_processor);
  g_test_add_func ("/stat/usage-of-resources", test_usage_of_resources);
  g_test_add_func ("/stat/never-zero", test_never_zero);
  g_test_add_func ("/stat/streams-and-status", test_streams_and_status);
  g_test_add_func ("/stat/signals", test_signals);
  g_test_add_func ("/stat/mistakes", test_mistakes);
  g_test_add_func ("/stat/script-without-interpreter", test_script_without_interpreter);
  g_test_add_func ("/stat/earlier-output", test_earlier_output);
  g_test_add_func ("/stat/output-shared-with-command", test_output_shared_with_command);
  g_test_add_func ("/stat/still-running", test_still_running);
  g_test_add_func ("/stat/left-running", test_left_running);
  g_test_add_func ("/stat/left-running-in-bursts", test_left_running_in_bursts);
  return g_test_run ();
}
