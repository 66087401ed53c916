#include "recordings.h"

/* The folders in "released" are as version 0.1.0 left them, and are never changed. Their program,
 * /opt/demo/worker, is gone. The totals are what that version printed. */
typedef struct
{
  const char *name;
  const char *threads; /* the options that choose those with the program's cost */
  const char *metric;
  double total;
  const char *path;
  double cost_at_path;
} Recording;

static const Recording recordings[] = {
  /* record -- ./worker threads */
  { "cputime", "", CPU, 2.002457535, "<thread root>;work;heavy", 1.344017417 },

  /* record --trace -e REALTIME -e CPUTIME -- sh -c './worker doze & ./worker light; wait' */
  { "realtime", "", REAL, 3.905323859, "<program root>;main;doze;sleep", 1.000137847 },

  /* record -- mpirun -n 1 ./worker light : -n 1 ./worker threads */
  { "ranks", "--ranks 0-1", CPU, 2.303294832, "<program root>;main;light", 0.298047308 },
};

#define NANOSECOND 1e-9

static const char *
find_recording (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "recording", "released", name, NULL);
}

static char *
copy_recording (const char *name, const char *part)
{
  char *folder = cs_test_new_folder ();
  g_autofree char *source = g_build_filename (find_recording (name), part, NULL);
  g_autoptr (GSubprocess) copying =
    g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "cp", "-R", source, folder, NULL);

  g_assert_true (g_subprocess_wait_check (copying, NULL, NULL));
  return folder;
}

static char *
analyze_samples (const char *name)
{
  char *folder = copy_recording (name, "samples");

  g_free (cs_test_run_cli (folder, "analyze", 0, NULL));
  assert_sound (folder);
  return folder;
}

static void
test_database (gconstpointer data)
{
  const Recording *recording = data;
  const char *database = find_recording (recording->name);

  assert_sound (database);
  g_assert_cmpfloat_with_epsilon (get_cost (database, recording->metric, "*"), recording->total,
                                  NANOSECOND);
  g_assert_cmpfloat_with_epsilon (get_cost (database, recording->metric, recording->path),
                                  recording->cost_at_path, NANOSECOND);
}

static int
compare_rows (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* In no order of threads, since a wrapper script now comes after its program. */
static char *
dup_values (const char *database, const char *arguments)
{
  g_autofree char *text = cs_test_read_cli_columns (database, arguments, "rank;value");
  g_auto (GStrv) rows = g_strsplit (text, "\n", -1);

  qsort (rows, g_strv_length (rows), sizeof *rows, compare_rows);
  return g_strjoinv ("\n", rows);
}

static void
test_samples (gconstpointer data)
{
  const Recording *recording = data;
  g_autofree char *database = analyze_samples (recording->name);
  g_autofree char *threads = g_strconcat ("threads ", recording->threads, NULL);
  g_autofree char *before = dup_values (find_recording (recording->name), threads);

  g_assert_cmpfloat_with_epsilon (add_up (database, threads, "value"), recording->total,
                                  NANOSECOND);
  cs_assert_text (dup_values (database, threads), before);
}

/* Without names, the stacks must still be whole: <thread root>, work, and heavy or light. */
static void
test_stacks (void)
{
  g_autofree char *database = analyze_samples ("cputime");

  g_assert_cmpfloat_with_epsilon (get_cost (database, CPU, "<thread root>;worker@*;worker@*"),
                                  1.790432504, NANOSECOND);
}

/* Only the old database still knows the names. */
static void
test_again (gconstpointer data)
{
  const Recording *recording = data;
  g_autofree char *database = copy_recording (recording->name, ".");
  g_autofree char *threads = g_strconcat ("threads ", recording->threads, NULL);

  cs_test_assert_cli_fails (database, "analyze --again", 1, "it would lose the names");
  g_assert_cmpfloat_with_epsilon (get_cost (database, recording->metric, recording->path),
                                  recording->cost_at_path, NANOSECOND);

  cs_test_remove (database, "meta.db");
  g_free (cs_test_run_cli (database, "analyze --again", 0, NULL));
  assert_sound (database);
  g_assert_cmpfloat_with_epsilon (add_up (database, threads, "value"), recording->total,
                                  NANOSECOND);
}

static void
test_trace (void)
{
  const char *before = find_recording ("realtime");
  g_autofree char *after = analyze_samples ("realtime");

  g_assert_cmpfloat_with_epsilon (add_up (before, "trace", "seconds"), 3.906, 0.001);
  g_assert_cmpfloat_with_epsilon (add_up (after, "trace", "seconds"), 3.906, 0.001);
  g_assert_cmpfloat_with_epsilon (get_cost (after, CPU, "*"), 0.307283446, NANOSECOND);
}

int
main (int argc, char **argv)
{
  init_recording_tests (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (recordings); i++)
    {
      g_autofree char *database =
        g_strconcat ("/recording/released/database/", recordings[i].name, NULL);
      g_autofree char *samples =
        g_strconcat ("/recording/released/samples/", recordings[i].name, NULL);
      g_autofree char *again = g_strconcat ("/recording/released/again/", recordings[i].name, NULL);

      g_test_add_data_func (database, &recordings[i], test_database);
      g_test_add_data_func (samples, &recordings[i], test_samples);
      g_test_add_data_func (again, &recordings[i], test_again);
    }
  g_test_add_func ("/recording/released/stacks", test_stacks);
  g_test_add_func ("/recording/released/trace", test_trace);
  return g_test_run ();
}
