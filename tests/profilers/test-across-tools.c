#include "reports/reading.h"
#include "support/cs-sketch-v4.h"

static const char tau[] =
  "3 templated_functions_MULTI_TIME\n#\n"
  "\"int main(int, char **) C [{m.c} {1,1}]\" 1 2 1000000 7000000 0 GROUP=\"\"\n"
  "\"double **solve(double *) C\" 1 0 2000000 2000000 0 GROUP=\"\"\n"
  "\"MPI_Wait()  \" 1 0 4000000 4000000 0 GROUP=\"MPI\"\n";
static const char perf[] = "a 1 1.0: 3000000000 cpu-clock:\n\t 1 solve (/a)\n\t 2 main (/a)\n";

#define FUNCTIONS                                                                                  \
  "1 entry main\n  2 function main m.c:1 in=/a = 1\n    3 function solve(double*) m.c:9 in=/a = "  \
  "5\n    4 function PMPI_Wait in=/libmpi.so = 1\n"

static char *
compare (const char *ref, const char *dev, char **messages)
{
  g_autofree char *quoted = g_shell_quote (dev);
  g_autofree char *arguments = g_strconcat ("compare ", quoted, " --format csv", NULL);

  return cs_test_run_cli (ref, arguments, 0, messages);
}

static void
test_names_and_clocks (void)
{
  g_autofree char *real = cs_sketch_write ("metric REALTIME (sec)\n" FUNCTIONS, CS_SKETCH_PLAIN);
  g_autofree char *cpu = cs_sketch_write (FUNCTIONS, CS_SKETCH_PLAIN);
  g_autofree char *timers = write_report (tau);
  g_autofree char *samples = write_report (perf);
  g_autofree char *quiet = NULL;
  g_autofree char *warning = NULL;
  g_autofree char *table = compare (timers, real, &quiet);

  cs_assert_contains (table, ",2,5,3,150\n");
  cs_assert_contains (table, "MPI_Wait,,,,4,1,-3,-75\n");
  cs_assert_contains (table, ",1,1,0,0\n");
  g_assert_cmpstr (quiet, ==, "");

  cs_assert_text (compare (timers, cpu, &warning), table);
  cs_assert_contains (warning, "One run measured real time and the other CPU time");
  cs_assert_contains (cs_test_keep (compare (samples, cpu, NULL)), "/a,3,5,2,");
}

static void
test_globs (void)
{
  g_autofree char *timers = write_report (tau);

  cs_assert_text (cs_test_read_cli_columns (timers, "hotspots --name solve", "exclusive"), "2\n");
}

static void
assert_named (const char *bytes, gsize size, const char *message)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "file", NULL);

  cs_test_write_data (folder, "file", bytes, size);
  cs_assert_contains (cs_test_keep (cs_test_open_in_vain (path, CS_ERROR, CS_ERROR_UNSUPPORTED)),
                      message);
}

#define ASSERT_NAMED(bytes, message) assert_named (bytes, sizeof (bytes) - 1, message)

static void
test_foreign_formats (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  ASSERT_NAMED ("<?xml version=\"1.0\"?>\n<cube version=\"3.0\">", "cube3to4");
  ASSERT_NAMED ("<profile_xml>\n", "paraprof --dump tauprofile.xml");
  ASSERT_NAMED ("\0P\0P\0K\0\0\0\2", "paraprof --dump FILE.ppk");
  ASSERT_NAMED ("\3BOTF2\0\2", "OTF2 trace");
  ASSERT_NAMED ("\n\4\10\1\20\2\x48\1\x32\0\x32\3cpu", "pprof -raw");
  ASSERT_NAMED ("__rec=node,id=12,attr=10,data=64\n", "Caliper");
  ASSERT_NAMED ("# Total Lost Samples: 0\n# Samples: 9K of event 'cycles'\n12 main;f\n",
                "perf report");

  cs_test_write (folder, "traces.otf2", "");
  cs_test_assert_cli_fails (folder, "info", 1, "OTF2 trace");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/across-tools/names-and-clocks", test_names_and_clocks);
  g_test_add_func ("/across-tools/globs", test_globs);
  g_test_add_func ("/across-tools/foreign-formats", test_foreign_formats);
  return g_test_run ();
}
