#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-trace.h"
#include "support/cs-test.h"

#define TIMES "name;seconds"
#define COSTS "name;Trace time (sec) (I);Trace time (sec) (E)"

/* Line 8 has no cost in the profile, and so no row. */
static const char program[] = "thread rank=0 thread=0\nthread rank=1 thread=0\n"
                              "1 entry main\n"
                              "  2 function main main.c:10\n"
                              "    3 line main.c:11 = 1\n"
                              "      4 function solve solve.c:1\n"
                              "        5 line solve.c:2 = 1\n"
                              "          6 inlined dot dot.h:1 in=/lib/libm.so = 1\n"
                              "        8 line solve.c:3\n"
                              "    7 function print main.c:30 = 1\n";
static const char records[] = "10=3 11=5 13=6 17=0 18=7 20=3; 12=8 15=6 16=6";

/* Rank 0's GPU works from 1 to 3 and from 7 to 8; rank 1 has none; rank 2's never works. */
static const char gpu_program[] =
  "thread rank=0 thread=0\nthread rank=0 thread=1\n"
  "thread rank=0 context=0 stream=1\nthread rank=0 context=0 stream=2\n"
  "thread rank=1 thread=0\n"
  "thread rank=2 thread=0\nthread rank=2 context=0 stream=1\n"
  "1 entry main\n"
  "  2 function main main.c:10\n"
  "    3 function a main.c:20 = 1\n"
  "    4 function b main.c:30 = 1\n"
  "    5 function '<gpu sync>' in= = 1\n"
  "    6 function '<gpu kernel>' in=\n"
  "      7 function saxpy in=/app.gpubin = 1\n";
static const char gpu_records[] = "0=3 6=4 9=0 10=3 11=3; 4=4 8=0; 1=7 2=5 5=0 7=7 8=0; 1.5=7 3=0;"
                                  "0=3 20=3; 0=4 0.5=4; 0=0 1=0";

static char *
run (const char *arguments, const char *columns)
{
  g_autofree char *path = cs_test_write_traced (program, records);

  return cs_test_read_cli_columns (path, arguments, columns);
}

static char *
run_on_gpu (const char *arguments, const char *columns)
{
  g_autofree char *path = cs_test_write_traced (gpu_program, gpu_records);

  return cs_test_read_cli_columns (path, arguments, columns);
}

/* The inner call of a merges into the outer, and takes c with it. */
static void
test_folded_recursion (void)
{
  g_autofree char *path = cs_test_write_traced ("1 entry main\n"
                                                "  2 function a a.c:1 = 1\n"
                                                "    3 function b a.c:2 = 1\n"
                                                "      4 function a a.c:1 = 1\n"
                                                "        5 function c a.c:3 = 1\n",
                                                "0=2 1=3 3=4 7=5 15=0");

  cs_assert_text (cs_test_read_cli_columns (path, "trace --depth 2", TIMES), "b|14\na|1\n");
  cs_assert_text (cs_test_read_cli_columns (path, "trace --depth 2 --fold-recursion", TIMES),
                  "c|8\na|5\nb|2\n");
}

static void
test_depths (void)
{
  cs_assert_text (
    run ("trace", "name;module;seconds"),
    "dot|/lib/libm.so|5\nsolve|/bin/app|5\nprint|/bin/app|2\n<no activity>||1\nmain|/bin/app|1\n");
  cs_assert_text (run ("trace --depth 1", TIMES), "main|13\n<no activity>|1\n");
  cs_assert_text (run ("trace --depth 2", TIMES), "solve|10\nprint|2\n<no activity>|1\nmain|1\n");
  cs_assert_text (run ("trace --depth 99 --top 1", TIMES), "dot|5\n");
}

static void
test_part_of_the_trace (void)
{
  cs_assert_text (run ("trace --from 2.5 --to 4.5", TIMES ";percent"),
                  "solve|2.5|62.5\ndot|1.5|37.5\n");
  cs_assert_text (run ("trace --from 9", TIMES), "print|1\n");
  cs_assert_text (run ("trace --to 0.25", TIMES), "main|0.25\n");
  cs_assert_text (run ("trace --ranks 1 --to 1e300", TIMES), "solve|3\ndot|1\n");
  cs_assert_text (run ("trace --ranks 1 --from 7", TIMES), "");
}

/* Rank 0 has six samples and rank 1 has three. */
static void
test_min_samples (void)
{
  g_autofree char *path = cs_test_write_traced (program, records);

  cs_assert_text (run ("trace --depth 1 --min-samples 3", TIMES), "main|13\n<no activity>|1\n");
  cs_assert_text (run ("trace --depth 1 --min-samples 4", TIMES), "main|9\n<no activity>|1\n");
  cs_assert_text (run ("trace --depth 1 --min-samples 6 --from 2 --to 3", TIMES), "main|1\n");
  cs_test_assert_cli_fails (path, "trace --min-samples 7", 2, "on a chosen track is 6");
  cs_test_assert_cli_fails (path, "trace --min-samples 4 --ranks 1", 2, "on a chosen track is 3");
  cs_test_assert_cli_fails (path, "trace --min-samples -1", 2, "takes a whole number");
}

static void
test_filters_and_formulas (void)
{
  cs_assert_text (run ("trace --ranks 1 --hide solve --depth 2", TIMES), "main|3\ndot|1\n");
  cs_assert_text (run ("trace --ranks 1 --hide-below solve", TIMES), "solve|4\n");
  cs_assert_text (run ("trace --ranks 1 --derive 'x={trace time}/total({trace time})'", "x"),
                  "0.75\n0.25\n");
}

static void
test_blame (void)
{
  /* a: 0-1, 3-4, half of 4-6, and 10-11. b: half of 4-6, all of 6-7 and 8-9, and 0.5 on rank 2. */
  cs_assert_text (run_on_gpu ("trace --blame", TIMES), "a|4\nb|3.5\n");
  cs_assert_text (run_on_gpu ("trace --blame --ranks 0 --from 3.5 --to 7.5", TIMES ";percent"),
                  "b|2|57.14285714285714\na|1.5|42.857142857142854\n");
  cs_assert_text (run_on_gpu ("trace --blame --depth 1", TIMES), "main|7.5\n");
}

static void
test_blame_without_gpu (void)
{
  g_autofree char *path = cs_test_write_traced (gpu_program, gpu_records);
  g_autofree char *messages = NULL;

  cs_assert_text (cs_test_run_cli (path, "trace --blame --ranks 1 --format csv", 0, &messages),
                  "name,module,seconds,percent\n");
  cs_assert_contains (messages, "None of these tracks is a GPU stream");
}

static void
test_kernel_without_source (void)
{
  cs_assert_text (run_on_gpu ("trace --ranks 0 --threads 2", "name;module;seconds"),
                  "saxpy|/app.gpubin|1.5\n");
}

static void
test_lines_in_numeric_order (void)
{
  g_autofree char *path = cs_test_write_traced (
    "thread rank=10\nthread rank=2\nthread rank=1\n1 entry main\n  2 function f = 1\n",
    "0=2 10=0; 0=2 2=0; 0=2 1=0");

  cs_assert_text (cs_test_read_cli_columns (path, "threads --from 0", "rank;value"),
                  "1|1\n2|2\n10|10\n");
}

static void
test_trees_of_a_range (void)
{
  cs_assert_text (
    run ("tree --from 0.5 --to 9 --frames", COSTS),
    "Total|11.5|11.5\n<program root>|11.5|0\nmain|11.5|0.5\nsolve|10|5\ndot|5|5\nprint|1|1\n");
  cs_assert_text (run ("tree --from 3 --to 5 --view bottom-up --ranks 0 --min-percent 1", COSTS),
                  "Total|2|2\ndot|2|2\nmain|2|0\nsolve|2|0\n");
  cs_assert_text (run ("hotspots --from 3 --to 5", "name;exclusive"), "dot|2\nsolve|2\n");
  cs_assert_text (run ("threads --to 6 --function dot", "value"), "3\n1\n");
  cs_assert_text (run ("tree --to 6 --spread --path '**;dot'", "Trace time (sec) (I) lost"), "1\n");
}

static void
test_comparing_ranges (void)
{
  g_autofree char *ref = cs_test_write_traced (program, "0=7 1=6 9=0");
  g_autofree char *dev = cs_test_write_traced (program, "0=7 3=6 9=0");
  g_autofree char *quoted = g_shell_quote (dev);
  g_autofree char *arguments = g_strconcat ("compare ", quoted, " --to 4 --name print", NULL);

  cs_assert_text (cs_test_read_cli_columns (ref, arguments, "ref;dev"), "1|3\n");
}

static void
test_automatic_depth (void)
{
  /* The first four seconds vary at depth 2, and the last two only at depth 3. */
  g_autofree char *path =
    cs_test_write_traced ("thread rank=0\n1 entry main\n  2 function main\n    3 function a\n"
                          "      4 function x = 1\n      5 function y = 1\n    6 function b = 1\n",
                          "0=6 1=4 2=6 3=6 4=4 5=5 6=0");

  cs_assert_text (cs_test_read_cli_columns (path, "trace --depth auto", TIMES), "a|3\nb|3\n");
  cs_assert_text (cs_test_read_cli_columns (path, "trace --depth auto --from 4.5", TIMES),
                  "y|1\nx|0.5\n");
  cs_assert_text (cs_test_read_cli_columns (path, "trace --depth auto --from 1 --to 3", TIMES),
                  "a|1\nb|1\n");
}

static void
test_all_hidden (void)
{
  cs_assert_text (run ("trace --ranks 1 --hide '*'", TIMES), "<program root>|4\n");
}

static void
test_long_times (void)
{
  g_autofree char *path = cs_test_write_traced (program, "0=7 400000=0; 0=6 48267=0");
  g_autofree char *text = cs_test_read_cli (path, "trace --format text");

  cs_assert_contains (text, "448267 s in all");
  cs_assert_contains (text, "400000 s  ");
  cs_assert_contains (text, "48267 s  ");
}

static void
test_distant_date (void)
{
  /* In the year 2112. */
  g_autofree char *path =
    cs_test_write_traced (program, "28e8=7 2800000512=0; 28e8=6 2800001024=0");

  cs_assert_text (cs_test_read_cli_columns (path, "trace", TIMES), "dot|1024\nprint|512\n");
}

static void
test_mistakes (void)
{
  g_autofree char *path = cs_test_write_traced (program, records);

  cs_test_assert_cli_fails (path, "trace --depth 0", 2, "from 1 up");
  cs_test_assert_cli_fails (path, "trace --from -1", 2, "takes seconds");
  cs_test_assert_cli_fails (path, "trace --to nan", 2, "takes seconds");
  cs_test_assert_cli_fails (path, "trace --from 2 --to 2", 2, "later than --from");
  cs_test_assert_cli_fails (path, "trace --to 0", 2, "later than 0,");
  cs_test_assert_cli_fails (path, "tree --from 10", 2, "end, at 10 seconds");
  cs_test_assert_cli_fails (path, "trace --ranks 2", 2, "the ranks are 0-1");
  cs_test_assert_cli_fails (path, "tree --from 1 --metric cputime", 2, "Trace time");
}

static void
test_nothing_to_show (void)
{
  g_autofree char *untraced = cs_sketch_write (program, CS_SKETCH_PLAIN);
  g_autofree char *empty = cs_test_write_traced (program, "; 3=7");

  cs_test_assert_cli_fails (untraced, "trace", 1, "no trace. To record one");
  cs_test_assert_cli_fails (untraced, "tree --to 1", 1, "no trace. To record one");
  cs_test_assert_cli_fails (untraced, "trace", 1, "“callscope-cli record --trace” or “hpcrun -t”");
  cs_test_assert_cli_fails (empty, "trace", 1, "“callscope-cli record --trace” or “hpcrun -t”");
  cs_test_assert_cli_fails (empty, "trace", 1, "all empty. To record a trace");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/trace/command/folded-recursion", test_folded_recursion);
  g_test_add_func ("/trace/command/depths", test_depths);
  g_test_add_func ("/trace/command/part-of-the-trace", test_part_of_the_trace);
  g_test_add_func ("/trace/command/filters-and-formulas", test_filters_and_formulas);
  g_test_add_func ("/trace/command/blame", test_blame);
  g_test_add_func ("/trace/command/blame-without-gpu", test_blame_without_gpu);
  g_test_add_func ("/trace/command/kernel-without-source", test_kernel_without_source);
  g_test_add_func ("/trace/command/tracks-in-numeric-order", test_lines_in_numeric_order);
  g_test_add_func ("/trace/command/trees-of-a-range", test_trees_of_a_range);
  g_test_add_func ("/trace/command/comparing-ranges", test_comparing_ranges);
  g_test_add_func ("/trace/command/automatic-depth", test_automatic_depth);
  g_test_add_func ("/trace/command/all-hidden", test_all_hidden);
  g_test_add_func ("/trace/command/long-times", test_long_times);
  g_test_add_func ("/trace/command/distant-date", test_distant_date);
  g_test_add_func ("/trace/command/mistakes", test_mistakes);
  g_test_add_func ("/trace/command/nothing-to-show", test_nothing_to_show);
  g_test_add_func ("/trace/command/min-samples", test_min_samples);
  return g_test_run ();
}
