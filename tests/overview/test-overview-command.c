#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static char *
write_profile (void)
{
  return cs_sketch_write ("metric CPUTIME (sec)\n"
                          "metric faults\n"
                          "thread rank=0 thread=0\n"
                          "thread rank=1 thread=0\n"
                          "1 entry main\n"
                          "  2 function main main.c:1 = 0 0 / 3 3\n"
                          "    3 function solve main.c:9 = 8 4\n"
                          "    4 function MPI_Barrier in=/lib/libmpi.so = 0 4\n",
                          CS_SKETCH_PLAIN);
}

static char *
list (const char *arguments)
{
  g_autofree char *profile = write_profile ();

  return cs_test_read_cli_columns (profile, arguments, "finding;name;value;percent");
}

static void
test_table (void)
{
  cs_assert_text (list ("overview"), "program|app||\n"
                                     "ranks||2|\n"
                                     "threads||2|\n"
                                     "total|CPUTIME (sec)|16|100\n"
                                     "load-balance||75|75\n"
                                     "communication||100|100\n"
                                     "hot-path|solve|12|75\n"
                                     "imbalance|solve|2|25\n"
                                     "group|0|8|50\n"
                                     "group|1|8|50\n"
                                     "waiting|MPI|4|25\n"
                                     "function|solve|12|75\n"
                                     "failed-unwinds||0|0\n");
}

/* The body has no file, so the function around it is blamed, unless only the body has the loss. */
static void
test_region_without_file (void)
{
#define WITH_REGION(host)                                                                          \
  "thread rank=0 thread=0\nthread rank=1 thread=0\n"                                               \
  "1 entry main\n"                                                                                 \
  "  2 function main main.c:1 = 1 1\n"                                                             \
  "    3 function solve main.c:9 = " host "\n"                                                     \
  "      4 function solve._omp_fn.0 = 20 4\n"

  g_autofree char *hosted = cs_sketch_write (WITH_REGION ("0 0"), CS_SKETCH_PLAIN);
  g_autofree char *alone = cs_sketch_write (WITH_REGION ("0 8"), CS_SKETCH_PLAIN);
  g_autofree char *first = cs_test_read_cli_columns (hosted, "overview", "finding;name");
  g_autofree char *second = cs_test_read_cli_columns (alone, "overview", "finding;name");

  cs_assert_contains (first, "imbalance|solve\n");
  cs_assert_contains (second, "imbalance|solve._omp_fn.0\n");
}

static void
test_text (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *text = cs_test_read_cli (profile, "overview");

  cs_assert_contains (text, "CPU time: 16.0 s in all · 2 ranks · 2 threads\n");
  cs_assert_contains (text, "main › solve\n");
  cs_assert_contains (text,
                      "8.00 s of work on rank 0 against a mean of 6.00 s; 2 of 2 ranks active\n");
  cs_assert_contains (text, "Where the Time Went\n"
                            "    12.0 s   75.0% ███████▌   Own code\n"
                            "    4.00 s   25.0% ██▌        MPI\n\n");
  g_assert_null (strstr (text, "Failed unwinds"));
}

static void
test_options (void)
{
  g_autofree char *ranks = list ("overview --ranks 1");
  g_autofree char *filtered = list ("overview --hide solve");
  g_autofree char *faults = list ("overview --metric faults");

  cs_assert_contains (ranks, "ranks||1|\n");
  cs_assert_contains (ranks, "unavailable|imbalance||\nwaiting|MPI|4|50\n");
  cs_assert_contains (filtered, "imbalance|main|2|25\n");
  cs_assert_contains (filtered, "function|main|12|75\n");
  cs_assert_contains (faults, "total|faults|6|100\n");
  cs_assert_contains (faults, "\nhot-path|main|6|100\nfunction|main|6|100\n");
}

static void
test_metric_without_sum (void)
{
  g_autofree char *profile = write_profile ();

  cs_test_assert_cli_fails (profile, "overview --derive 'rate={faults}/{cputime}' --metric rate", 2,
                            "has no inclusive sum");
}

static void
test_without_threads (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *table = NULL;
  g_autofree char *warnings = NULL;

  cs_test_remove (profile, "cct.db");
  table = cs_test_run_cli (profile, "overview --format csv", 0, &warnings);
  cs_assert_contains (table, "unavailable,imbalance,,,");
  cs_assert_contains (table, "waiting,MPI,4,25,");
}

static void
test_without_samples (void)
{
  g_autofree char *profile = cs_sketch_write ("", CS_SKETCH_PLAIN);
  g_autofree char *warnings = NULL;
  g_autofree char *text = cs_test_run_cli (profile, "overview", 0, &warnings);

  cs_assert_contains (text, "There are no samples");
}

static void
test_without_total (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "report.csv", NULL);
  g_autofree char *text = NULL;

  cs_test_write (folder, "report.csv",
                 "Function,Loads,Memory Bound(%),Module\nf,0,80,a\ng,0,0,a\n");
  text = cs_test_read_cli (path, "overview");
  cs_assert_contains (text, "values have no total");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/overview-command/table", test_table);
  g_test_add_func ("/overview-command/text", test_text);
  g_test_add_func ("/overview-command/region-without-file", test_region_without_file);
  g_test_add_func ("/overview-command/options", test_options);
  g_test_add_func ("/overview-command/metric-without-sum", test_metric_without_sum);
  g_test_add_func ("/overview-command/without-threads", test_without_threads);
  g_test_add_func ("/overview-command/without-samples", test_without_samples);
  g_test_add_func ("/overview-command/without-total", test_without_total);
  return g_test_run ();
}
