#include "analysis/series/cs-growth.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"
#include <glib/gstdio.h>

/* Rank 0 alone sets up, while the others wait. */
static void
add_run (const char *folder, const char *name, guint n_ranks, double solve, double setup)
{
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *written = NULL;

  for (guint rank = 0; rank < n_ranks; rank++)
    g_string_append_printf (sketch, "thread rank=%u thread=0\n", rank);
  g_string_append_printf (sketch,
                          "1 entry main\n  2 function set_up = %g\n  3 function solve =", setup);
  for (guint rank = 0; rank < n_ranks; rank++)
    g_string_append_printf (sketch, " %g", solve);
  g_string_append (sketch, "\n  4 function MPI_Bcast = 0");
  for (guint rank = 1; rank < n_ranks; rank++)
    g_string_append_printf (sketch, " %g", setup);
  written = cs_sketch_write (sketch->str, CS_SKETCH_PLAIN);
  g_assert_no_errno (g_rename (written, path));

  /* It is removed when the test ends. */
  g_assert_no_errno (g_mkdir (written, 0700));
}

/* One rank, whose last two threads are MPI's. */
static char *
write_team (guint n_threads)
{
  g_autoptr (GString) sketch = g_string_new (NULL);
  g_autoptr (GString) identities = g_string_new ("Callscope threads 1\n");
  char *path;

  for (guint i = 0; i < n_threads + 2; i++)
    {
      g_string_append_printf (sketch, "thread rank=0 thread=%u\n", i);
      g_string_append_printf (identities, "0\t%u\t7\t%d\t%d\t1\t2\thost\tapp\t\n", i, i < n_threads,
                              i >= n_threads);
    }
  g_string_append (sketch, "1 entry main\n  2 function solve =");
  for (guint i = 0; i < n_threads; i++)
    g_string_append_printf (sketch, " %g", 8.0 / n_threads);
  path = cs_sketch_write (sketch->str, CS_SKETCH_RECORDED);
  cs_test_write (path, "callscope-threads.tsv", identities->str);
  return path;
}

static char *
write_series (void)
{
  char *folder = cs_test_new_folder ();

  add_run (folder, "app.p1.r1", 1, 6, 2);
  add_run (folder, "app.p4.r1", 4, 1, 2);
  add_run (folder, "app.p4.r2", 4, 3, 2);
  return folder;
}

static void
test_points (void)
{
  g_autofree char *folder = write_series ();

  cs_assert_text (cs_test_read_cli_columns (
                    folder, "study --scaling strong",
                    "x;repeats;ranks;threads;total;mean;max;efficiency;load_balance;communication"),
                  "1|1|1|1|8|8|8|100|100|100\n4|2|4|4|16|4|4|50|60|100\n");
  cs_assert_text (cs_test_read_cli_columns (folder, "study --scaling weak", "efficiency"),
                  "100\n200\n");
  cs_assert_text (cs_test_read_cli_columns (folder, "study", "efficiency"), "\n\n");
  cs_assert_contains (cs_test_keep (cs_test_run_cli (folder, "study", 0, NULL)), "Slowest rank");
  cs_assert_text (cs_test_read_cli_columns (folder, "study --x 3,2,0.5", "x;total"),
                  "0.5|20\n2|12\n3|8\n");
  cs_assert_text (cs_test_read_cli_columns (folder, "study --parameter r", "x;repeats;total"),
                  "1|2|10\n2|1|20\n");
}

static void
test_losses (void)
{
  g_autofree char *folder = write_series ();

  cs_assert_text (
    cs_test_read_cli_columns (folder, "study --by function --scaling strong", "name;x;value;loss"),
    "MPI_Bcast|1|0|0\nMPI_Bcast|4|6|37.5\nsolve|1|6|0\nsolve|4|8|12.5\nset_up|1|2|0\nset_up|4|2|"
    "0\n");
  cs_assert_contains (cs_test_keep (cs_test_read_cli_columns (
                        folder, "study --by function --scaling weak", "name;x;loss")),
                      "solve|4|-100\n");
}

static void
test_mistakes (void)
{
  g_autofree char *folder = write_series ();

  cs_test_assert_cli_fails (folder, "study --x 1,2", 2, "there are 3");
  cs_test_assert_cli_fails (folder, "study --x 1,2,x", 2, "not “x”");
  cs_test_assert_cli_fails (folder, "study --parameter size", 2, "has no parameter “size”");
  cs_test_assert_cli_fails (folder, "study --metric none", 2, "none");
  cs_test_assert_cli_fails (folder, "overview", 1, "callscope-cli study");
  cs_test_assert_cli_fails ("absent", "study", 1, "absent");
  add_run (folder, "app.p4.size9.r1", 4, 1, 2);
  cs_test_assert_cli_fails (folder, "study", 2, "differ in “size”");
}

static void
test_unreadable_run (void)
{
  g_autofree char *folder = write_series ();
  g_autofree char *messages = NULL;

  cs_test_write (folder, "app.p4.r2/meta.db", "HPCTOOLKITmeta");
  cs_assert_contains (cs_test_keep (cs_test_run_cli (folder, "study --format csv", 0, &messages)),
                      "\n4,1,4,4,12,");
  cs_assert_contains (messages, "app.p4.r2/meta.db");
}

static void
test_other_format (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *arguments = g_strdup_printf ("study '%s/run.txt' --x 1,2 --by function", folder);

  add_run (folder, "run", 1, 6, 0);
  cs_test_write (folder, "run.txt", "a 1 1.0: 7000000000 cpu-clock:\n\t 1 solve (/bin/app)\n");
  cs_assert_text (cs_test_read_cli_columns (cs_test_keep (g_build_filename (folder, "run", NULL)),
                                            arguments, "name;value"),
                  "solve|6\nsolve|7\n");
}

static void
test_example (void)
{
  g_autofree char *rows =
    cs_test_read_cli_columns (cs_test_keep (cs_test_find_profile ("orbits-scaling")),
                              "study --scaling strong --by function", "name");

  g_assert_true (g_str_has_prefix (rows, "tabulate_force\n"));
}

static const char *
fit (double power, int logs, guint n_points, double noise)
{
  const double x[] = { 2, 4, 8, 16, 32, 64 };
  double values[G_N_ELEMENTS (x)];

  for (guint i = 0; i < G_N_ELEMENTS (x); i++)
    values[i] =
      (1 + 10 * pow (x[i], power) * pow (log2 (x[i]), logs)) * (i % 2 == 0 ? 1 + noise : 1 - noise);
  return cs_fit_growth (x, values, n_points);
}

static void
test_fits (void)
{
  g_assert_cmpstr (fit (0.5, 0, 5, 0.003), ==, "p^0.5");
  g_assert_cmpstr (fit (0, 1, 6, 0.003), ==, "log p");
  g_assert_cmpstr (fit (1, 0, 6, 0.01), ==, "p");
  g_assert_cmpstr (fit (2, 0, 6, 0), ==, "p^2");
  g_assert_cmpstr (fit (-1, 0, 6, 0), ==, "1/p");
  g_assert_cmpstr (fit (0, 0, 6, 0.01), ==, "1");
  g_assert_null (fit (1, 0, 4, 0));
  g_assert_null (fit (0.5, 0, 6, 0.3));
}

static void
test_helpers_are_no_size (void)
{
  g_autofree char *one = write_team (1);
  g_autofree char *four = write_team (4);
  g_autofree char *study = g_strdup_printf ("study '%s' '%s' --scaling weak", one, four);
  g_autofree char *compare = g_strdup_printf ("compare '%s' '%s' --scaling weak", one, four);

  cs_assert_text (cs_test_read_cli_columns (NULL, study, "x;threads;efficiency"),
                  "1|1|100\n4|4|400\n");
  cs_assert_text (cs_test_read_cli_columns (NULL, compare, "name;loss"), "solve|-300\n");
}

static void
test_one_size (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *averaged = NULL;
  g_autofree char *apart = NULL;

  add_run (folder, "v1", 1, 6, 2);
  add_run (folder, "v2", 1, 2, 2);
  cs_assert_contains (cs_test_keep (cs_test_run_cli (folder, "study --format csv", 0, &averaged)),
                      "\n1,2,1,1,6,");
  cs_assert_contains (averaged, "averaged as repeats");
  cs_assert_contains (averaged, "--x");
  g_free (cs_test_run_cli (folder, "study --x 1,2", 0, &apart));
  g_assert_cmpstr (apart, ==, "");
}

static void
test_largest_change_first (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  add_run (folder, "v1", 1, 6, 2);
  add_run (folder, "v2", 1, 1, 2.25);
  cs_assert_text (cs_test_read_cli_columns (folder, "study --x 1,2 --by function", "name;value"),
                  "solve|6\nsolve|1\nset_up|2\nset_up|2.25\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/study/points", test_points);
  g_test_add_func ("/study/losses", test_losses);
  g_test_add_func ("/study/mistakes", test_mistakes);
  g_test_add_func ("/study/unreadable-run", test_unreadable_run);
  g_test_add_func ("/study/other-format", test_other_format);
  g_test_add_func ("/study/example", test_example);
  g_test_add_func ("/study/fits", test_fits);
  g_test_add_func ("/study/helpers-are-no-size", test_helpers_are_no_size);
  g_test_add_func ("/study/one-size", test_one_size);
  g_test_add_func ("/study/largest-change-first", test_largest_change_first);
  return g_test_run ();
}
