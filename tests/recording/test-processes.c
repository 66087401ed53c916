#include "scripts.h"

#define TEAM "\"$CALLSCOPE_SUBJECTS/../jobs/team\""
#define RANKS "PMI_RANK=0 worker heavy & PMI_RANK=1 worker heavy & wait"

static void
assert_no_imbalance (const char *database)
{
  g_autofree char *findings = cs_test_read_cli_columns (database, "overview", "finding");

  g_assert_null (strstr (findings, "imbalance"));
}

static void
test_serial_step (void)
{
  static const char *const groups[] = { "thread", "rank" };
  g_autofree char *output = NULL;
  g_autofree char *database = record_by_script (
    "cp " TEAM " prepare; callscope record -o run -- sh -c './prepare pool; " RANKS "'", &output);
  g_autofree char *findings = cs_test_read_cli_columns (database, "overview", "finding;name");
  const double of_ranks = add_up (database, "threads --ranks 0,1", "value");

  assert_cpu_time (database, "*;<program: prepare>;**;work", output, "*/work");
  g_assert_cmpfloat (get_cost (database, CPU, "<program root>;<program: worker>;main"), >, 0.15);
  g_assert_cmpfloat_with_epsilon (add_up (database, "threads", "value"),
                                  of_ranks + get_reported (output, "*/work"), SLACK);
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    {
      g_autofree char *arguments =
        g_strconcat ("tree --depth 0 --spread --group ", groups[i], NULL);

      g_assert_cmpfloat_with_epsilon (add_up (database, arguments, CPU ": Sum (I) mean"),
                                      of_ranks / 2, 1e-9);
    }
  g_assert_cmpfloat_with_epsilon (
    add_up (database, "tree --depth 0 --spread --group node", CPU ": Sum (I) mean"), of_ranks,
    1e-9);
  g_assert_cmpfloat (add_up (database, "threads --bins 1", "count"), ==, 2);
  g_assert_cmpfloat (add_up (database, "threads --function work --bins 1", "high"), >, 0.35);
  cs_assert_contains (findings, "program|worker\n");
  g_assert_null (strstr (findings, "imbalance|work\n"));
}

static void
test_brief_steps (void)
{
  g_autofree char *database = record_by_script (
    "callscope record -o run -- sh -c 'for i in $(seq 100); do seq 100000 >/dev/null; done; " RANKS
    "'",
    NULL);

  g_assert_cmpfloat (get_cost (database, CPU, "<program root>;<program: seq>"), >, 0.02);
}

static void
test_programs_are_not_compared (void)
{
  g_autofree char *database = record_by_script (
    "cp \"$(command -v worker)\" post; callscope record -o run -- sh -c 'worker; ./post heavy; :'",
    NULL);
  g_autofree char *threads = cs_test_read_cli_columns (database, "threads", "thread;program");

  g_assert_true (g_str_has_prefix (threads, "0|worker\n1|post\n"));
  g_assert_cmpfloat (get_cost (database, CPU, "<program root>;<program: post>;main"), >, 0.05);
  assert_no_imbalance (database);
}

/* Under REALTIME, the script lasts longer than the program. */
static void
test_wrapper (void)
{
  g_autofree char *alone = record ("-e REALTIME -e CPUTIME -- sh -c 'worker; :'", 0, NULL);
  g_autofree char *ranked = record ("-e REALTIME -- env PMI_RANK=0 sh -c 'worker; :'", 0, NULL);

  cs_assert_text (cs_test_read_cli_columns (alone, "threads --threads 0", "program"), "worker\n");
  g_assert_cmpfloat (get_cost (alone, CPU, "<program root>;main;light"), >, 0.25);
  cs_assert_text (cs_test_read_cli_columns (alone, "threads --metric realtime", "program"),
                  "worker\nsh\n");
  g_assert_cmpfloat (add_up (alone, "threads --metric realtime --bins 1", "count"), ==, 1);
  g_assert_cmpfloat (add_up (alone, "threads --metric realtime --bins 1 --all-threads", "count"),
                     ==, 2);
  cs_assert_text (cs_test_read_cli_columns (ranked, "threads", "thread;program"), "0|worker\n");
}

static void
test_identity (void)
{
  g_autofree char *database = record_by_script ("callscope record -o run -- " TEAM, NULL);
  g_autofree char *expected = g_strconcat (g_get_host_name (), "|team|writer 100%\n", NULL);
  g_autofree char *text = cs_test_read_cli (database, "threads --threads 1");

  cs_assert_text (cs_test_read_cli_columns (database, "threads --threads 1", "host;program;name"),
                  expected);
  cs_assert_contains (text, "on thread 1 (writer");
}

static void
test_idle_members (void)
{
  g_autofree char *database =
    record_by_script ("OMP_WAIT_POLICY=passive callscope record -o run -- " TEAM " idle", NULL);
  g_autofree char *findings = cs_test_read_cli_columns (database, "overview", "finding");

  cs_assert_text (cs_test_read_cli_columns (database, "threads --function work", "thread"),
                  "0\n1\n2\n3\n4\n5\n6\n7\n");
  g_assert_cmpfloat_with_epsilon (
    add_up (database, "tree --frames --path '**;work' --spread", CPU ": Sum (I) imbalance"), 8,
    1e-9);
  cs_assert_contains (findings, "imbalance");
}

/* The script and another thread both come before OpenMP's thread 1. */
static void
test_openmp_numbers (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record_by_script (
    "cp " TEAM " .; export OMP_WAIT_POLICY=passive; callscope record -o run -e CPUTIME -e REALTIME"
    "  -- env PMI_RANK=0 sh -c 'worker heavy; ./team late; :'",
    &output);

  cs_assert_text (
    cs_test_read_cli_columns (database, "threads --threads 0-3 --all-threads", "program;name"),
    "team|\nteam|\nteam|writer 100%\nworker|\n");
  g_assert_cmpfloat (add_up (database, "threads --threads 1 --function work", "value"), >, 0.25);
}

static void
test_beginning (void)
{
  static const char *const cases[][3] = {
    { "--paused", "must call callscope_sampling_start() or hpctoolkit_sampling_start()",
      "\nSampled: in part, and paused" },
    { "--delay 3600.5", "ended before the delay did", "\nSampled: after a delay of 3600.5 s" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *folder = cs_test_new_folder ();
      g_autofree char *script = g_strdup_printf (
        "callscope record -o run %s -- worker; callscope overview run", cases[i][0]);
      g_autofree char *output = run_job_script (folder, script);

      cs_assert_contains (output, "with 0 samples");
      cs_assert_contains (output, cases[i][1]);
      cs_assert_contains (output, cases[i][2]);
      g_assert_null (strstr (output, "The kernel counted"));
    }
}

static void
test_lost_identities (void)
{
  static const char *const texts[] = { "", "Callscope threads 1\n",
                                       "Callscope threads 1\n5\t0\t1\t0\t0\t1\t2\th\tp\t\n",
                                       "Callscope threads 2\n" };
  g_autofree char *database = record ("-- worker heavy", 0, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *messages = NULL;
      g_autofree char *output = NULL;

      cs_test_write (database, "callscope-threads.tsv", texts[i]);
      output = cs_test_run_cli (database, "threads --format csv", 0, &messages);
      cs_assert_contains (messages, "callscope-threads.tsv: the file ");
      g_assert_true (g_str_has_suffix (output, ",,,\n"));
    }
}

static void
test_batches (void)
{
  g_autofree char *batches = record_by_script ("callscope record -o run -- " TEAM " batches", NULL);
  g_autofree char *pool = record_by_script ("callscope record -o run -- " TEAM " pool", NULL);
  g_autofree char *findings = cs_test_read_cli_columns (pool, "overview", "finding;detail");

  assert_no_imbalance (batches);
  cs_assert_contains (findings, "imbalance|");
  g_assert_null (strstr (findings, "at the same time"));
}

static void
test_left_running (gconstpointer command)
{
  g_autofree char *script = g_strdup_printf (
    "callscope record -o run -- sh -c '%s & exit 3' || test $? = 3", (const char *) command);
  g_autofree char *output = NULL;
  g_autofree char *database = record_by_script (script, &output);

  assert_cpu_time (database, "**;light", output, "*/light");
  g_assert_null (strstr (output, "still running"));
}

/* The daemon waits for the recorder to end. */
static void
test_idle_daemon (void)
{
  g_autofree char *output = NULL;

  g_free (record_by_script (
    "mkfifo pipe; callscope record -o run -e REALTIME -- sh -c 'setsid cat pipe & worker heavy';"
    "echo survived >pipe",
    &output));
  cs_assert_contains (output, "analyze run --again");
  cs_assert_contains (output, "survived");
}

/* This one signals the recorder once the command has gone, and then never rests. */
static void
test_interrupted_wait (void)
{
  g_autofree char *output = NULL;

  g_free (
    record_by_script ("callscope record -o run -- sh -c '(while kill -0 $$; do :; done; kill $PPID;"
                      "  while kill -0 $PPID; do :; done) 2>/dev/null &'",
                      &output));
  cs_assert_contains (output, "still running");
}

/* As the reader of a shell's >(…) is. */
static void
test_earlier_child (void)
{
  g_autofree char *output = NULL;

  g_free (record_by_script (
    "mkfifo pipe; cat pipe & exec \"$CALLSCOPE_CLI\" record -o run -- worker heavy >pipe",
    &output));
  g_assert_null (strstr (output, "still running"));
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_test_add_func ("/recording/processes/serial-step", test_serial_step);
  g_test_add_func ("/recording/processes/brief-steps", test_brief_steps);
  g_test_add_func ("/recording/processes/not-compared", test_programs_are_not_compared);
  g_test_add_func ("/recording/processes/wrapper", test_wrapper);
  g_test_add_func ("/recording/processes/identity", test_identity);
  g_test_add_func ("/recording/processes/idle-members", test_idle_members);
  g_test_add_func ("/recording/processes/openmp-numbers", test_openmp_numbers);
  g_test_add_func ("/recording/processes/beginning", test_beginning);
  g_test_add_func ("/recording/processes/lost-identities", test_lost_identities);
  g_test_add_func ("/recording/processes/batches", test_batches);
  g_test_add_data_func ("/recording/processes/left-running", "(sleep 0.2; worker)",
                        test_left_running);
  g_test_add_data_func ("/recording/processes/busy-daemon", "setsid worker", test_left_running);
  g_test_add_func ("/recording/processes/idle-daemon", test_idle_daemon);
  g_test_add_func ("/recording/processes/interrupted-wait", test_interrupted_wait);
  g_test_add_func ("/recording/processes/earlier-child", test_earlier_child);
  return g_test_run ();
}
