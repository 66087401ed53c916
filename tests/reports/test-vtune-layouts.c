#include "reading.h"

#define BOTH_TIMES "CPU Time (I); CPU Time (E)"

static void
assert_listed (const char *text, const char *arguments, const char *columns, const char *expected)
{
  g_autofree char *path = write_report (text);

  cs_assert_text (cs_test_read_cli_columns (path, arguments, columns), expected);
}

static void
test_by_function (void)
{
  assert_listed ("Function,CPU Time,CPU Time:Spin Time,Module,Function (Full),Source File\n"
                 "\"f<int, int>\",4.0,1.0,app,\"f<int, int>()\",f.h\n"
                 "war::game,3.0,0.0,app,war::game(),g.c\n"
                 "copy,1.0,0.0,libc.so,copy,[Unknown]\n"
                 "copy,0.5,0.0,app,copy,g.c\n"
                 "copy,1.5,-0.0,app,copy,g.c\n",
                 "hotspots", "name;module;exclusive;percent",
                 "f<int, int>|app|4|40\nwar::game|app|3|30\ncopy|app|2|20\ncopy|libc.so|1|10\n");
}

static void
test_by_line (void)
{
  assert_listed ("Source File,Source Line,CPU Time\n"
                 "a.c,17,4.0\n[Unknown source file],[Unknown],1.0\nb.c,17,3.0\na.c,17,2.0\n",
                 "hotspots", "file;line;exclusive", "a.c|17|6\nb.c|17|3\n||1\n");
}

static void
test_by_function_and_line (void)
{
  static const char report[] = "Function,Source File,Source Line,CPU Time,Module,Source File\n"
                               "solve,solve.c,12,4.0,app,solve.c\n"
                               "solve,vector.h,90,2.0,app,solve.c\n"
                               "main,vector.h,90,1.0,app,main.c\n";

  assert_listed (report, "hotspots", "file;line;exclusive", "solve.c|12|4\nvector.h|90|3\n");
  assert_listed (report, "hotspots --by function", "name;file;exclusive",
                 "solve|solve.c|6\nmain|main.c|1\n");
}

static void
test_other_groupings (void)
{
  assert_listed ("Thread,CPU Time,PID,TID\nworker (TID: 8),3.0,7,8\napp (TID: 7),1.0,7,7\n",
                 "hotspots", "name;percent", "worker (TID: 8)|75\napp (TID: 7)|25\n");
  assert_listed ("Thread,Function,CPU Time\nworker,f,3.0\napp,f,1.0\napp,g,1.0\n", "hotspots",
                 "name;exclusive", "f|4\ng|1\n");
  assert_listed ("Frame Domain,CPU Time\ndraw,3.0\n", "hotspots", "name;exclusive", "draw|3\n");
}

static void
test_hardware_events (void)
{
  cs_assert_text (print_report ("Function,Hardware Event Count:INST_RETIRED.ANY,"
                                "Hardware Event Count:QUEUE.MAX:cmask=1\n"
                                "f,6000000000,5\ng,3000000000,2\n",
                                "Hardware Event Count:INST_RETIRED.ANY;"
                                "Hardware Event Count:QUEUE.MAX:cmask=1"),
                  "= 9e+09 7\n1 function f = 6e+09 5\n2 function g = 3e+09 2\n");
}

static void
test_top_down (void)
{
  static const char *const reports[] = {
    ("Function Stack,CPU Time:Total,CPU Time:Self\n"
     "Total,100.0,0.0\n main,90.0,1.0\n  \"f<a, b>\",80.0,8.0\n idle,10.0,1.0\n"),
    ("Function Stack\tCPU Time: Total\tCPU Time: Self\n"
     "Total\t100.0%\t0s\n main\t90.0%\t1s\n  f<a, b>\t80.0%\t8s\n idle\t10.0%\t1000ms\n"),
    ("Function Stack  CPU Time:Total  CPU Time:Self\n"
     "--------------  --------------  -------------\n"
     "Total                   100.0%             0s\n"
     " main                    90.0%         1.000s\n"
     "  f<a, b>                80.0%         8.000s\n"
     " idle                    10.0%         1.000s\n"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (reports); i++)
    cs_assert_text (print_report (reports[i], BOTH_TIMES),
                    "= 10 10\n1 function main = 9 1\n  2 function f<a, b> = 8 8\n"
                    "3 function idle = 1 1\n");

  assert_refused ("Function Stack,CPU Time:Self\nTotal,0\n,\nmain,1\n", CS_ERROR_DAMAGED,
                  "line 4 is not indented");
  assert_refused ("Function Stack,CPU Time:Self\nTotal,0\n main,1\n   f,1\n", CS_ERROR_DAMAGED,
                  "line 4 is indented so that it has no caller");
}

static void
test_top_down_in_percent (void)
{
  g_autoptr (CsExperiment) experiment =
    open_report ("Function Stack,CPU Time:Total\n,\nTotal,100.0\n main,100.0\n  f,75.0\n");

  g_assert_cmpint (cs_metric_get_info (cs_test_find_metric (experiment, "CPU Time"))->unit, ==,
                   CS_UNIT_PERCENT);
  cs_assert_text (cs_test_print_tree (experiment, BOTH_TIMES),
                  "= 100 100\n1 function main = 100 25\n  2 function f = 75 75\n");
}

static void
test_call_stacks (void)
{
  static const char *const reports[] = {
    "Function,Function Stack,CPU Time\nf,,5.0\n,g,3.0\n,main,0\n,,\n,main,2.0\n,,\nmain,,1.0\n",
    ("No,Function,Function Stack,CPU Time\n1,f,,5.0\n2,,g,3.0\n3,,main,0\n4,,,\n5,,main,2.0\n"
     "6,,,\n7,main,,1.0\n8,,,6.0\n"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (reports); i++)
    cs_assert_text (print_report (reports[i], BOTH_TIMES),
                    "= 6 6\n1 function main = 6 1\n  2 function g = 3 0\n"
                    "    3 function f = 3 3\n  4 function f = 2 2\n");
  assert_refused ("Function,Function Stack,CPU Time\nf,,1.0\n,g,3.0\n", CS_ERROR_DAMAGED,
                  "add up to more");
}

/* A chain that is rounded to nothing is no part of the one above it. */
static void
test_call_stacks_as_text (void)
{
  cs_assert_text (print_report ("Function  Function Stack  CPU Time\n"
                                "--------  --------------  --------\n"
                                "f                           0.021s\n"
                                "          g                 0.011s\n"
                                "\n"
                                "          h                     0s\n"
                                "\n"
                                "          i                 0.011s\n",
                                "CPU Time"),
                  "= 0.021\n1 function g = 0.011\n  2 function f = 0.011\n3 function h = 0\n"
                  "  4 function f = 0\n5 function i = 0.01\n  6 function f = 0.01\n");
}

static void
test_text (void)
{
  assert_listed ("Function  CPU Time  Loads  Module\n"
                 "--------  --------  -----  ------\n"
                 "größe a     3.500s  1,200  app\n"
                 "g           1.500s     10  libg.so\n",
                 "tree --metric 'CPU Time' --metric Loads", "name;module;CPU Time (I);Loads (I)",
                 "Total||5|1210\ngröße a|app|3.5|1200\ng|libg.so|1.5|10\n");
  assert_listed ("Source File  Source Line  CPU Time\n"
                 "-----------  -----------  --------\n"
                 "a.c          1,146          0.500s\n",
                 "hotspots", "file;line;exclusive", "a.c|1146|0.5\n");
}

static void
test_grid_of_the_gui (void)
{
  cs_assert_text (
    print_report ("Source Function / Function / Call Stack\tCPU Time\tClockticks\t"
                  "Instructions Retired\tCPI Rate\tRetiring\tAverage CPU Frequency\tModule\n"
                  "f\t1.500s\t6,000,000\t2,000,000\t3.000\t40.5%\t3.5 GHz\t[Unknown]\n"
                  "Sum\t0.500s\t2,000,000\t2,000,000\t1.000\t10.0%\t800 MHz\t[Unknown]",
                  "CPU Time; CPI Rate; Retiring (E); Average CPU Frequency (E)"),
    "= 2 2 - -\n1 function f = 1.5 3 40.5 3.5e+09\n2 function Sum = 0.5 1 10 8e+08\n");
}

static void
assert_total (const char *column, const char *expected)
{
  g_autofree char *report = g_strdup_printf ("Function,CPU Time,%s\nf,1.0,3\ng,1.0,4\n", column);
  g_autofree char *bare =
    g_strndup (column, strlen (column) - (g_str_has_suffix (column, "(%)") ? 3 : 0));
  g_autofree char *name = g_strconcat (bare, " (E)", NULL);
  g_autofree char *tree = g_strdup_printf ("= %s\n1 function f = 3\n2 function g = 4\n", expected);

  cs_assert_text (print_report (report, name), tree);
}

static void
test_only_sums_are_added (void)
{
  static const char *const ratios[] = {
    "CPI Rate",
    "Memory Bound(%)",
    "Efficient-core (E-core):Back-End Bound:Memory Scheduler:ST Buffer",
    "CPI Rate:Performance-core (P-core)",
    "Average Latency (cycles)",
    "% of CPU Time",
    "Max Wait Time",
    "Total Thread Count",
  };
  static const char *const sums[] = {
    "CPU Time:Spin Time:Other",
    "Performance-core (P-core):Loads",
    "Clockticks:Efficient-core (E-core)",
    "LLC Miss Count",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ratios); i++)
    assert_total (ratios[i], "-");
  for (gsize i = 0; i < G_N_ELEMENTS (sums); i++)
    assert_total (sums[i], "7");
}

static void
test_refused_layouts (void)
{
  assert_refused ("Hierarchy Level,Metric Name,Metric Value\n1,CPU Time,0.5\n",
                  CS_ERROR_UNSUPPORTED, "summary report, which lists no functions");
  assert_refused ("Address,Source Line,Assembly,Clockticks\n0x10,3,ret,100\n", CS_ERROR_UNSUPPORTED,
                  "vtune -report hotspots");
  assert_refused ("name,age\nAda,36\n", CS_ERROR_FORMAT, "not a profile");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/reports/vtune-layouts/by-function", test_by_function);
  g_test_add_func ("/reports/vtune-layouts/by-line", test_by_line);
  g_test_add_func ("/reports/vtune-layouts/by-function-and-line", test_by_function_and_line);
  g_test_add_func ("/reports/vtune-layouts/other-groupings", test_other_groupings);
  g_test_add_func ("/reports/vtune-layouts/hardware-events", test_hardware_events);
  g_test_add_func ("/reports/vtune-layouts/top-down", test_top_down);
  g_test_add_func ("/reports/vtune-layouts/top-down-in-percent", test_top_down_in_percent);
  g_test_add_func ("/reports/vtune-layouts/call-stacks", test_call_stacks);
  g_test_add_func ("/reports/vtune-layouts/call-stacks-as-text", test_call_stacks_as_text);
  g_test_add_func ("/reports/vtune-layouts/text", test_text);
  g_test_add_func ("/reports/vtune-layouts/grid-of-the-gui", test_grid_of_the_gui);
  g_test_add_func ("/reports/vtune-layouts/only-sums-are-added", test_only_sums_are_added);
  g_test_add_func ("/reports/vtune-layouts/refused-layouts", test_refused_layouts);
  return g_test_run ();
}
