/* The database is the same however many threads or MPI processes make it. */

#include "measure/analysis/cs-analysis.h"
#include "measurements.h"
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>

static char *
make_samples (const char *ranks, const char *threads, const char *samples)
{
  char *folder = cs_test_new_folder ();
  const char *program = g_test_get_filename (G_TEST_BUILT, "analyze", "make-samples", NULL);
  g_autoptr (GSubprocess) process = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, program,
                                                      folder, ranks, threads, samples, NULL);

  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  return folder;
}

/* Values that round, and metrics, modules and nodes that only some files have. */
static char *
make_measurements (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (17);
  char *folder = cs_test_new_folder ();

  for (guint rank = 0; rank < 11; rank++)
    {
      g_autoptr (GString) nodes = g_string_new ("1 0 0 ^Primary; 2 1 0 |_Main__");
      g_autofree char *metrics = g_strdup_printf ("m%u;time", rank % 4);

      for (gint32 id = 3; id < 40; id++)
        g_string_append_printf (nodes, "; %d %d %d %d %d=0.%d", id, g_rand_int_range (rand, 2, id),
                                g_rand_int_range (rand, 1, 3), g_rand_int_range (rand, 1, 5),
                                id % 2, g_rand_int_range (rand, 1, 999));
      write_measurement (
        folder, &(Measurement){ .rank = rank,
                                .host = rank / 3,
                                .modules = rank % 2 ? "/gone/a;/gone/b" : "/gone/c;/gone/a",
                                .metrics = metrics,
                                .nodes = nodes->str,
                                .trace = rank % 3 ? "0=7 1=20 3=39 4=1" : NULL });
    }
  return folder;
}

static void
test_threads (void)
{
  g_autofree char *samples = make_samples ("9", "3", "5000");
  g_autofree char *measurements = make_measurements ();
  const char *const folders[] = { measurements, samples };

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *alone = analyze_into_new (folders[i], "--jobs 1", NULL);

      for (const char *const *jobs =
             (const char *const[]){ "--jobs 2", "--jobs 7", "--jobs 13", NULL };
           *jobs != NULL; jobs++)
        {
          g_autofree char *shared = analyze_into_new (folders[i], *jobs, NULL);

          assert_same_database (alone, shared);
        }
    }
}

/* cct.db is written in several ranges of contexts, and each track of the trace in several pieces.
 */
static void
test_ranges (void)
{
  g_autofree char *samples = make_samples ("180", "16", "100");
  g_autofree char *long_run = make_samples ("1", "2", "9000");
  g_autofree char *database = analyze_into_new (samples, "--jobs 1", NULL);
  g_autofree char *costs = NULL;

  cs_assert_text (cs_test_read_cli_columns (database, "tree --depth 0", "CPUTIME (sec): Sum (I)"),
                  "1440\n");
  costs = read_columns (long_run, "hotspots --top 0", "name;exclusive");
  cs_assert_contains (costs, "|0.9\n");
  cs_assert_text (read_columns (long_run, "trace --depth max --top 0", "name;seconds"), costs);
}

/* The launcher of the MPI that the program was built with, or NULL if the test is over. */
static char *
find_launcher (void)
{
  char *launcher =
    g_getenv ("CALLSCOPE_ANALYZE_MPI") != NULL ? g_find_program_in_path ("mpirun") : NULL;

  if (launcher == NULL && g_getenv ("CALLSCOPE_REQUIRE_TOOLCHAINS") != NULL)
    g_test_fail_printf ("callscope-analyze-mpi was not built");
  else if (launcher == NULL)
    g_test_skip ("callscope-analyze-mpi was not built");
  return launcher;
}

/* Gives the messages. MPI's own leaks are not ours. */
static char *
run_on_mpi (const char *launcher,
            const char *n_processes,
            const char *folder,
            const char *output,
            gboolean should_succeed)
{
  g_autoptr (GSubprocessLauncher) starter =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  char *messages = NULL;

  g_subprocess_launcher_setenv (starter, "ASAN_OPTIONS", "detect_leaks=0", TRUE);
  g_subprocess_launcher_setenv (starter, "OMPI_ALLOW_RUN_AS_ROOT", "1", TRUE);
  g_subprocess_launcher_setenv (starter, "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1", TRUE);
  g_subprocess_launcher_setenv (starter, "OMPI_MCA_rmaps_base_oversubscribe", "1", TRUE);
  g_subprocess_launcher_setenv (starter, "PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe",
                                TRUE);
  process =
    g_subprocess_launcher_spawn (starter, NULL, launcher, "-n", n_processes,
                                 g_getenv ("CALLSCOPE_ANALYZE_MPI"), folder, "-o", output, NULL);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &messages, NULL));
  g_test_message ("%s", messages);
  g_assert_cmpint (g_subprocess_get_successful (process), ==, should_succeed);
  return messages;
}

static void
assert_said_once (const char *messages, const char *part)
{
  cs_assert_contains (messages, part);
  g_assert_null (strstr (strstr (messages, part) + 1, part));
}

static void
test_mpi (void)
{
  g_autofree char *launcher = find_launcher ();
  g_autofree char *samples = make_samples ("9", "3", "5000");
  g_autofree char *measurements = make_measurements ();
  const char *const folders[] = { measurements, samples };

  for (gsize i = 0; launcher != NULL && i < G_N_ELEMENTS (folders); i++)
    for (const char *const *size = (const char *const[]){ "1", "5", NULL }; *size != NULL; size++)
      {
        g_autofree char *alone = analyze_into_new (folders[i], "", NULL);
        g_autofree char *shared = cs_test_new_folder ();
        g_autofree char *messages = run_on_mpi (launcher, *size, folders[i], shared, TRUE);

        assert_said_once (messages, "is now a database");
        assert_same_database (alone, shared);
      }
}

/* Only the last process meets the file. */
static void
test_mpi_failure (void)
{
  g_autofree char *launcher = find_launcher ();
  g_autofree char *folder = make_measurements ();
  g_autofree char *output = cs_test_new_folder ();
  g_autofree char *messages = NULL;
  g_autoptr (GDir) left = NULL;

  if (launcher == NULL)
    return;

  write_measurement (folder,
                     &(Measurement){ 5, .rank = 99, .modules = "", .metrics = "", .nodes = "" });
  messages = run_on_mpi (launcher, "3", folder, output, FALSE);
  assert_said_once (messages, "callscope-analyze-mpi: ");
  assert_said_once (messages, "app-000099-000-00000000-77-0.hpcrun: the file has version 05.00");
  left = g_dir_open (output, 0, NULL);
  g_assert_null (g_dir_read_name (left));
}

static char *
describe_files (const char *folder)
{
  g_autofree char *all = cs_test_describe_folder (folder);
  g_auto (GStrv) lines = g_strsplit (all, "\n", -1);
  GString *files = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++)
    if (strstr (*line, ".db") != NULL || strstr (*line, ".samples") != NULL
        || strstr (*line, "unfinished") != NULL)
      g_string_append_printf (files, "%s\n", *line);
  return g_string_free (files, FALSE);
}

static void
assert_fails_without_loss (const char *folder, CsProgress *progress, int code)
{
  g_autofree char *before = describe_files (folder);
  g_auto (CsAnalysis) analysis = { 0 };
  g_autoptr (GError) error = NULL;

  g_assert_false (
    cs_analyze (&(CsAnalysisRequest){ folder, folder, 3 }, NULL, &analysis, progress, &error));
  g_assert_error (error, G_IO_ERROR, code);
  cs_assert_contains (before, "trace.db");
  cs_assert_text (describe_files (folder), before);
}

static void
test_cancelled (void)
{
  g_autofree char *folder = make_samples ("4", "2", "100");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (CsProgress) progress = cs_progress_new (cancellable);

  g_free (cs_test_run_cli (folder, "analyze", 0, NULL));
  g_cancellable_cancel (cancellable);
  assert_fails_without_loss (folder, progress, G_IO_ERROR_CANCELLED);
}

/* Each limit stops it at another step. */
static void
test_disk_full (void)
{
  g_autofree char *folder = make_samples ("6", "2", "9000");
  struct rlimit usual;

  g_free (cs_test_run_cli (folder, "analyze", 0, NULL));
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  (void) signal (SIGXFSZ, SIG_IGN);
  for (rlim_t size = 200000; size <= 1200000; size += 250000)
    {
      g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ size, usual.rlim_max }));
      assert_fails_without_loss (folder, NULL, g_io_error_from_errno (EFBIG));
      g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/workers/threads", test_threads);
  g_test_add_func ("/workers/ranges", test_ranges);
  g_test_add_func ("/workers/mpi", test_mpi);
  g_test_add_func ("/workers/mpi-failure", test_mpi_failure);
  g_test_add_func ("/workers/cancelled", test_cancelled);
  g_test_add_func ("/workers/disk-full", test_disk_full);
  return g_test_run ();
}
