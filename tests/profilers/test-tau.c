#include "reports/reading.h"

#define TOP "\".TAU application\" 1 1 1000000 10000000 0 GROUP=\"TAU_USER\" \n"
#define LINE(name, calls, callees, exclusive, inclusive)                                           \
  "\"" name "\" " #calls " " #callees " " #exclusive "000000 " #inclusive                          \
  "000000 0 GROUP=\"TAU_USER\" \n"

/* main calls f, and both call g. */
#define FLAT_LINES                                                                                 \
  TOP LINE ("main [{m.c} {3,1}-{9,1}]  ", 1, 3, 2, 9) LINE ("f", 2, 4, 3, 6)                       \
    LINE ("g [THROTTLED]", 5, 0, 4, 4)
#define MAIN_PATH ".TAU application => main [{m.c} {3,1}-{9,1}]  "

static void
write_file (const char *folder, const char *name, const char *metric, const char *lines)
{
  guint n_lines = 0;
  g_autofree char *text = NULL;

  for (const char *at = lines; *at != '\0'; at++)
    n_lines += *at == '\n';
  text = g_strdup_printf (
    "%u templated_functions_MULTI_%s\n# Name Calls Subrs Excl Incl ProfileCalls # "
    "<metadata><attribute><name>Hostname</name><value>n1</value></attribute></metadata>\n"
    "%s0 aggregates\n1 userevents\n# eventname\n\"size : a => b\" 1 8 8 8 64\n",
    n_lines, metric, lines);
  cs_test_write (folder, name, text);
}

static char *
write_run (const char *lines)
{
  char *folder = cs_test_new_folder ();

  write_file (folder, "profile.0.0.0", "TIME", lines);
  return folder;
}

static char *
print_run (const char *lines, const char *columns)
{
  g_autofree char *folder = write_run (lines);
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  return cs_test_print_tree (experiment, columns);
}

static void
test_flat (void)
{
  g_autofree char *folder =
    write_run (FLAT_LINES "\"f [ <n> = <3> ]\" 1 0 7 7 0 GROUP=\"TAU_PARAM | TAU_USER\" \n");

  cs_assert_text (
    cs_test_read_cli_columns (folder, "hotspots", "name;file;line;exclusive;inclusive"),
    "g|||4|\nf|||3|\nmain|m.c|3|2|\n.TAU application|||1|\n");
  cs_assert_text (
    cs_test_read_cli_columns (folder, "tree --metric 'TIME with callees' --where 'depth == 1'",
                              "TIME with callees (I)"),
    "10\n9\n6\n4\n");
}

static void
test_call_paths (void)
{
  cs_assert_text (
    print_run (FLAT_LINES LINE (MAIN_PATH, 1, 3, 2, 9) LINE (MAIN_PATH " => f", 2, 4, 3, 6)
                 LINE (MAIN_PATH " =>  f  => g", 4, 0, 3, 3) LINE (MAIN_PATH " => g", 1, 0, 1, 1),
               "TIME; TIME (E); Calls (E); TIME per call"),
    "= 10 10 9 1.11111\n1 function .TAU application = 10 1 1 10\n  2 function main = 9 2 1 9\n    "
    "3 function f = 6 3 2 3\n      4 function g = 3 3 4 0.75\n    5 function g = 1 1 1 1\n");
}

static void
test_cut_paths (void)
{
  g_autofree char *folder = write_run (
    FLAT_LINES LINE (MAIN_PATH, 1, 3, 2, 9) LINE ("main [{m.c} {3,1}-{9,1}] => f", 2, 4, 3, 6)
      LINE ("f => g", 4, 0, 3, 3) LINE ("main [{m.c} {3,1}-{9,1}] => g", 1, 0, 1, 1));
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  cs_assert_text (cs_test_print_tree (experiment, "TIME; TIME (E)"),
                  "= 10 10\n1 function .TAU application = 3 1\n  2 function main = 2 2\n3 function "
                  "<unknown callers> = 7 0\n  4 function main = 4 0\n    5 function f = 3 3\n    6 "
                  "function g = 1 1\n  7 function f = 3 0\n    8 function g = 3 3\n");
  cs_assert_text (cs_test_print_row (experiment, 2, "TIME with callees"), "9");
  cs_assert_contains (cs_test_keep (cs_test_print_warnings (experiment)), "TAU_CALLPATH_DEPTH");
}

/* The longest paths are whole only if they call nothing further. */
static void
test_deeper_recursion (void)
{
  cs_assert_text (print_run (LINE ("main", 4, 4, 4, 14) LINE ("f", 1, 0, 10, 10)
                               LINE ("main => main", 1, 1, 1, 13)
                                 LINE ("main => main => main", 2, 2, 2, 12)
                                   LINE ("main => main => f", 1, 0, 10, 10),
                             "TIME (E)"),
                  "= 14\n1 function main = 1\n  2 function main = 1\n3 function <unknown callers> "
                  "= 0\n  4 function main = 0\n    5 function main = 0\n      6 function main = "
                  "2\n      7 function f = 10\n");
  cs_assert_text (print_run (LINE ("main", 2, 2, 2, 12) LINE ("f", 1, 0, 10, 10)
                               LINE ("main => main", 1, 1, 1, 11)
                                 LINE ("main => main => f", 1, 0, 10, 10),
                             "TIME (E)"),
                  "= 12\n1 function main = 1\n  2 function main = 1\n    3 function f = 10\n");
}

static void
test_excess_in_paths (void)
{
  g_autofree char *folder =
    write_run (LINE ("main", 1, 1, 1, 3) LINE ("f", 1, 0, 2, 2) LINE ("main => f", 1, 0, 5, 5));
  g_autoptr (CsExperiment) experiment = cs_test_open (folder);

  cs_assert_contains (cs_test_keep (cs_test_print_warnings (experiment)),
                      "more in their call paths");
}

/* At depth 2, nothing says which call of main called f. */
static void
test_recursive_top_timer (void)
{
  cs_assert_text (print_run (LINE ("main", 2, 2, 3, 7) LINE ("f", 1, 0, 4, 4)
                               LINE ("main => main", 1, 1, 2, 6) LINE ("main => f", 1, 0, 4, 4),
                             "TIME (E)"),
                  "= 7\n1 function main = 1\n2 function <unknown callers> = 0\n  3 function main = "
                  "0\n    4 function main = 2\n    5 function f = 4\n");
}

#define CONTEXT ".TAU application  => [CONTEXT]  .TAU application"
#define UNWOUND CONTEXT " => [UNWIND] s.c.5 [@] solve [{s.c} {20}]"

static void
test_samples (void)
{
  cs_assert_text (print_run (LINE (".TAU application", 1, 0, 10, 10)
                               LINE ("[CONTEXT]  .TAU application", 9, 0, 0, 9)
                                 LINE (CONTEXT, 9, 0, 0, 9) LINE (UNWOUND, 9, 0, 0, 9)
                                   LINE ("[SAMPLE] step [{s.c} {5}]", 4, 0, 4, 4)
                                     LINE (UNWOUND " => [SAMPLE] step [{s.c} {5}]", 4, 0, 4, 4)
                                       LINE ("[SAMPLE] step [{s.c} {6}]", 5, 0, 5, 5)
                                         LINE (UNWOUND " => [SAMPLE] step [{s.c} {6}]", 5, 0, 5, 5),
                             "TIME; sampled TIME; samples; Calls"),
                  "= 10 9 9 1\n1 function .TAU application = 10 9 9 1\n  2 function [CONTEXT]  "
                  ".TAU application = 0 9 9 0\n    3 function solve = 0 9 9 0\n"
                  "      4 function step from s.c:20 = 0 9 9 0\n        5 line s.c: 5 = 0 4 4 0\n  "
                  "      6 line s.c: 6 = 0 5 5 0\n");
}

static void
test_several_metrics (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *one = g_build_filename (folder, "MULTI__TIME", "profile.1.0.0", NULL);

  write_file (folder, "MULTI__PAPI_TOT_INS/profile.0.0.0", "PAPI_TOT_INS",
              "\"main\" 1 0 50 50 0 GROUP=\"\"\n");
  write_file (folder, "MULTI__PAPI_TOT_INS/profile.1.0.0", "PAPI_TOT_INS",
              "\"main\" 3 0 7.5E+01 75 0 GROUP=\"\"\n");
  write_file (folder, "MULTI__TIME/profile.0.0.0", "TIME", LINE ("main", 1, 0, 2, 2));
  write_file (folder, "MULTI__TIME/profile.1.0.0", "TIME", LINE ("main", 3, 0, 4, 4));

  cs_assert_text (cs_test_read_cli_columns (folder, "threads", "label;host;value"),
                  "rank 0 thread 0|n1|2\nrank 1 thread 0|n1|4\n");
  cs_assert_text (cs_test_read_cli_columns (folder, "threads --metric PAPI_TOT_INS", "value"),
                  "50\n75\n");
  cs_assert_text (cs_test_read_cli_columns (folder, "threads --metric Calls", "value"), "1\n3\n");
  cs_assert_text (cs_test_read_cli_columns (one, "hotspots", "exclusive"), "6\n");

  write_file (folder, "profile.0.0.0", "TIME", TOP);
  cs_test_assert_cli_fails (folder, "info", 1, "of different runs");
}

/* Threads that run different timers are no team. */
static void
test_roles_of_threads (void)
{
  g_autofree char *folder =
    write_run (TOP LINE ("solve", 1, 0, 9, 9) LINE (".TAU application => solve", 1, 0, 9, 9));

  write_file (folder, "profile.0.0.1", "TIME",
              TOP LINE ("listen", 1, 0, 9, 9) LINE (".TAU application => listen", 1, 0, 9, 9));
  cs_assert_contains (cs_test_keep (cs_test_read_cli (folder, "overview")),
                      "No two ranks or threads start in the same code");
}

static void
test_missing_and_damaged_files (void)
{
  g_autofree char *folder = write_run (TOP);
  g_autoptr (CsExperiment) experiment = NULL;
  g_autofree char *warnings = NULL;

  cs_test_write (folder, "profile.1.0.0", "");
  cs_test_write (folder, "profile.0.0.0.json", "{}");
  write_file (folder, "profile.10.0.0", "TIME", TOP);
  experiment = cs_test_open (folder);
  warnings = cs_test_print_warnings (experiment);
  cs_assert_contains (warnings, "1 file is empty");
  cs_assert_contains (warnings, "Only 2 of the ranks from 0 to 10");

  cs_test_write (folder, "profile.1.0.0", "2 templated_functions_MULTI_TIME\n#\n" TOP);
  cs_test_assert_cli_fails (folder, "info", 1, "profile.1.0.0: the file is cut short");
  cs_test_write (folder, "profile.1.0.0", "1 templated_functions_MULTI_TIME\n#\n" TOP TOP);
  cs_test_assert_cli_fails (folder, "info", 1, "line 4 is not one of the timers");
  cs_test_write (folder, "profile.1.0.0",
                 "1 templated_functions_MULTI_TIME\n#\n\"f\" 1 0 1,5 2 0 GROUP=\"\"\n");
  cs_test_assert_cli_fails (folder, "info", 1, "line 3 is not one of the timers");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/tau/flat", test_flat);
  g_test_add_func ("/tau/call-paths", test_call_paths);
  g_test_add_func ("/tau/cut-paths", test_cut_paths);
  g_test_add_func ("/tau/recursive-top-timer", test_recursive_top_timer);
  g_test_add_func ("/tau/deeper-recursion", test_deeper_recursion);
  g_test_add_func ("/tau/excess-in-paths", test_excess_in_paths);
  g_test_add_func ("/tau/samples", test_samples);
  g_test_add_func ("/tau/several-metrics", test_several_metrics);
  g_test_add_func ("/tau/roles-of-threads", test_roles_of_threads);
  g_test_add_func ("/tau/missing-and-damaged-files", test_missing_and_damaged_files);
  return g_test_run ();
}
