#include "scripts.h"

#define EARLIER "the folder holds an earlier run"

/* The program must not have run, nor anything have been written. */
static void
assert_refused (const char *folder, const char *rest, int status, const char *message)
{
  g_autofree char *before = cs_test_describe_folder (folder);
  g_autofree char *arguments = dup_record_arguments (folder, rest);

  cs_test_assert_cli_fails (NULL, arguments, status, message);
  cs_assert_text (cs_test_describe_folder (folder), before);
}

static void
test_earlier_run (void)
{
  g_autofree char *database = record ("-- worker light", 0, NULL);
  g_autofree char *project = cs_test_new_folder ();
  g_autofree char *before = cs_test_describe_folder (database);
  g_autofree char *messages = NULL;

  assert_refused (database, "-- echo ran", 1, EARLIER);
  g_free (cs_test_run_cli (database, "analyze", 0, &messages));
  cs_assert_contains (messages, "is a database already");
  cs_assert_text (cs_test_describe_folder (database), before);

  cs_test_write (project, "src/main.c", "");
  assert_refused (project, "-- echo ran", 1, "the database needs the name “src”");
}

static void
test_foreign_database (void)
{
  g_autofree char *database = cs_test_find_profile ("heat-16x4");

  cs_test_assert_cli_fails (database, "analyze --again", 1, "it has no samples/run.ini");
}

static void
test_bad_requests (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  assert_refused (folder, "-e NO_SUCH_EVENT -- echo ran", 2, "NO_SUCH_EVENT");
  assert_refused (folder, "-e CPUTIME@5 -- echo ran", 2, "microseconds from 100 up");
  assert_refused (folder, "-e CPUTIME@f0 -- echo ran", 2, "from 1 to 10000 samples a second");
  assert_refused (folder, "-e CPUTIME -e cputime@f9 -- echo ran", 2, "CPUTIME is given twice");
  assert_refused (folder, "", 2, "record needs a command to run");
  assert_refused (folder, "--delay soon -- echo ran", 2, "--delay takes seconds");
  assert_refused (folder, "--delay -1 -- echo ran", 2, "--delay takes seconds");
  assert_refused (folder, "--delay 1 --paused -- echo ran", 2, "not both");
  cs_test_assert_cli_fails (NULL, "record -o '' -- echo ran", 2, "-o needs the name of a folder");
}

static void
test_missing_program (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *wrong = dup_record_arguments (folder, "-- no-such-program");
  g_autofree char *right = dup_record_arguments (folder, "-- echo ran");

  cs_test_assert_cli_fails (NULL, wrong, 127, "no-such-program: No such file or directory");
  cs_assert_text (cs_test_run_cli (NULL, right, 0, NULL), "ran\n");
}

static void
test_static_program (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *program = find_subject ("static-worker");
  g_autofree char *wrapped = dup_record_arguments (folder, "-- env static-worker");
  g_autofree char *messages = NULL;

  if (!g_file_test (program, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("The C library cannot be linked statically here");
      return;
    }

  assert_refused (folder, "-- static-worker", 1,
                  "static-worker: a statically linked program needs the sampler linked in; put "
                  "“callscope-cli link --” before its link command");
  g_free (cs_test_run_cli (NULL, wrapped, 0, &messages));
  cs_assert_contains (messages,
                      "1 process became a program that cannot be sampled, such as a static one "
                      "that was linked without “callscope-cli link”.");
}

/* A limit on the size of files stands in for a full disk. */
static void
test_no_room_for_samples (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *arguments =
    dup_record_arguments (folder, "-e REALTIME@f5000 -- sh -c 'ulimit -f 32; exec thrower'");
  g_autofree char *messages = NULL;
  g_autofree char *overview = NULL;

  cs_assert_text (cs_test_run_cli (NULL, arguments, 0, &messages), "done\n");
  cs_assert_contains (messages, "1 process could not write all its samples: File too large");
  assert_sound (folder);
  overview = cs_test_read_cli (folder, "overview");
  cs_assert_contains (overview, "\nWarning: 1 process could not write all its samples");
}

static void
test_failed_analysis (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *arguments = dup_record_arguments (
    folder, "-- sh -c 'worker light >/dev/null; touch \"$CALLSCOPE_SAMPLES/../metrics\"'");

  cs_test_assert_cli_fails (NULL, arguments, 1, "the samples are kept for “callscope-cli analyze ");
  cs_test_assert_cli_fails (folder, "info", 1, "not yet a database");

  cs_test_remove (folder, "metrics");
  g_free (cs_test_run_cli (folder, "analyze", 0, NULL));
  g_assert_cmpfloat (get_cost (folder, CPU, "**;light"), >, 0.25);
}

static void
test_files_of_others (void)
{
  static const char *const intruders[] = {
    "echo mine >out/profile.db",
    "echo mine >out/meta.db",
    "echo mine >out/trace.db",
    "echo mine >out/callscope-threads.tsv",
    "mkdir out/metrics; echo mine >out/metrics/default.yaml",
    "ln -s ../outside out/metrics",
    "ln -s ../outside out/src",
    "ln -s ../outside/new out/cct.db",
    "callscope analyze out; echo mine >out/cct.db",
    "callscope analyze out; rm -r out/metrics; ln -s ../outside out/metrics",
  };
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *out = g_build_filename (folder, "out", NULL);

  g_free (run_job_script (folder, "callscope record -o run -- worker heavy; mkdir outside;"
                                  "echo mine >outside/default.yaml"));
  for (gsize i = 0; i < G_N_ELEMENTS (intruders); i++)
    {
      g_autofree char *script =
        g_strconcat ("rm -rf out; mkdir out; cp -r run/samples out;", intruders[i], NULL);
      g_autofree char *before = NULL;

      g_free (run_job_script (folder, script));
      before = cs_test_describe_folder (folder);
      cs_test_assert_cli_fails (out, "analyze --again", 1, "Callscope did not make");
      cs_assert_text (cs_test_describe_folder (folder), before);
    }

  g_free (run_job_script (folder, "cd run/src; first=$(ls | head -n 1); rm -r \"$first\";"
                                  "ln -s ../../outside \"$first\"; cd ../..;"
                                  "if callscope analyze --again run; then exit 1; fi"));
  cs_assert_text (run_job_script (folder, "ls outside; cat outside/*"), "default.yaml\nmine\n");
}

static void
test_other_output (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *samples = g_build_filename (folder, "first", NULL);
  g_autofree char *out = g_build_filename (folder, "new", "out", NULL);
  g_autofree char *before = NULL;

  g_free (run_job_script (folder, "PMI_RANK=0 callscope record -o first -- worker;"
                                  "callscope record -o second -- true"));
  before = cs_test_describe_folder (samples);
  g_free (run_job_script (folder, "callscope analyze first -o new/out;"
                                  "callscope analyze first -o new/out --again;"
                                  "for wrong in 'first -o new/out' 'second -o new/out --again'"
                                  "  'second -o first'; do"
                                  "  if callscope analyze $wrong; then exit 1; fi; done"));
  cs_assert_text (cs_test_describe_folder (samples), before);
  assert_sound (out);
  g_assert_cmpfloat (get_cost (out, CPU, "**;light"), >, 0.25);
}

static void
test_description (void)
{
  g_autofree char *database = record ("-e CPUTIME@2000 -- env 'A=<b> `c`' worker light", 0, NULL);
  g_autofree char *overview = cs_test_read_cli (database, "overview");
  g_autofree char *machine = g_strconcat ("\nMachine: ", g_get_host_name (), NULL);

  g_assert_true (g_str_has_prefix (overview, "worker\n"));
  cs_assert_contains (overview, "\nCommand: env 'A=<b> `c`' worker light\n");
  cs_assert_contains (overview, machine);
  cs_assert_contains (overview, "\nEvent: CPUTIME, sampled every 2000 µs\n");
}

static void
test_under_a_launcher (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *arguments = dup_record_arguments (folder, "-- thrower lambdas");
  g_autofree char *messages = NULL;

  g_setenv ("PMIX_NAMESPACE", "first", TRUE);
  g_setenv ("PMIX_RANK", "10", TRUE);
  cs_assert_text (cs_test_read_cli (NULL, arguments), "");
  assert_refused (folder, "-- echo ran", 1, EARLIER);

  g_setenv ("PMIX_RANK", "0", TRUE);
  g_setenv ("PMIX_NAMESPACE", "second", TRUE);
  assert_refused (folder, "-- echo ran", 1, EARLIER);
  g_setenv ("PMIX_NAMESPACE", "first", TRUE);
  g_free (cs_test_run_cli (NULL, arguments, 0, &messages));
  cs_assert_contains (messages, "make the database with: callscope-cli analyze ");

  g_unsetenv ("PMIX_RANK");
  g_unsetenv ("PMIX_NAMESPACE");
  assert_refused (folder, "-- echo ran", 1, EARLIER);
  g_free (cs_test_run_cli (folder, "analyze", 0, NULL));
  cs_assert_text (cs_test_read_cli_columns (folder, "threads", "rank;thread"), "0|0\n10|0\n");
}

static void
test_around_a_launcher (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record (
    "-e CPUTIME -e REALTIME -- sh -c 'worker heavy; PMI_RANK=1 worker & PMI_RANK=0 worker & wait'",
    0, &output);
  g_autofree char *all = NULL;

  cs_assert_text (cs_test_read_cli_columns (database, "threads", "rank;program"),
                  "|worker\n0|worker\n1|worker\n");
  g_assert_cmpfloat_with_epsilon (add_up (database, "threads", "value"),
                                  get_reported (output, "*/process"), SLACK);

  g_free (cs_test_run_cli (database, "analyze --again --all-processes", 0, NULL));
  all = cs_test_read_cli_columns (database, "threads --metric realtime", "rank;program");
  cs_assert_contains (all, "|sh\n");
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_test_add_func ("/recording/folders/earlier-run", test_earlier_run);
  g_test_add_func ("/recording/folders/foreign-database", test_foreign_database);
  g_test_add_func ("/recording/folders/bad-requests", test_bad_requests);
  g_test_add_func ("/recording/folders/missing-program", test_missing_program);
  g_test_add_func ("/recording/folders/static-program", test_static_program);
  g_test_add_func ("/recording/folders/no-room-for-samples", test_no_room_for_samples);
  g_test_add_func ("/recording/folders/failed-analysis", test_failed_analysis);
  g_test_add_func ("/recording/folders/files-of-others", test_files_of_others);
  g_test_add_func ("/recording/folders/other-output", test_other_output);
  g_test_add_func ("/recording/folders/description", test_description);
  g_test_add_func ("/recording/folders/under-a-launcher", test_under_a_launcher);
  g_test_add_func ("/recording/folders/around-a-launcher", test_around_a_launcher);
  return g_test_run ();
}
