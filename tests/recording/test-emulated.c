#include "scripts.h"

/* build-aux/test-platform gives this test a sampler and programs for another processor, and the
 * command that runs them. NULL if the test is over. */
static char *
record_worker (const char *mode, char **output)
{
  const char *emulator = g_getenv ("CALLSCOPE_EMULATOR");
  g_autofree char *worker = find_subject ("worker");
  g_autofree char *quoted = g_shell_quote (worker);
  g_autofree char *rest = NULL;

  if (emulator == NULL)
    {
      g_test_skip ("This is run by build-aux/test-platform aarch64");
      return NULL;
    }

  rest = g_strjoin (" ", "--", emulator, quoted, mode, NULL);
  return record (rest, 0, output);
}

static void
test_threads (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record_worker ("threads", &output);

  if (database == NULL)
    return;

  assert_cpu_time (database, "<program root>;main;**;work;heavy;burn", output, "main/heavy");
  assert_cpu_time (database, "<program root>;main;**;work;light;burn", output, "main/light");
  assert_cpu_time (database, "<thread root>;work;heavy;burn", output, "other/heavy");
  assert_cpu_time (database, "<thread root>;work;light;burn", output, "other/light");
}

static void
test_openmp (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = record_worker ("openmp", &output);

  if (database != NULL)
    assert_cpu_time (database, "<program root>;main;**;light;burn", output, "*/light");
}

static void
test_static_program (void)
{
  g_autofree char *output = NULL;
  g_autofree char *database = NULL;

  if (g_getenv ("CALLSCOPE_EMULATOR") == NULL)
    {
      g_test_skip ("This is run by build-aux/test-platform aarch64");
      return;
    }

  database = record_by_script ("callscope link -- $CALLSCOPE_CC -static -O2 -g -D_GNU_SOURCE "
                               "-fopenmp -o app \"$G_TEST_SRCDIR/recording/programs/worker.c\"; "
                               "callscope record -o run -- $CALLSCOPE_EMULATOR ./app openmp",
                               &output);
  assert_cpu_time (database, "<program root>;main;**;<omp parallel>;**;light;burn", output,
                   "*/light");
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  g_test_add_func ("/recording/emulated/threads", test_threads);
  g_test_add_func ("/recording/emulated/openmp", test_openmp);
  g_test_add_func ("/recording/emulated/static-program", test_static_program);
  return g_test_run ();
}
