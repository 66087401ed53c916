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

static void
assert_self_costs (const char *text, const char *expected)
{
  assert_listed (text, "hotspots", "name;module;exclusive", expected);
}

static void
test_call_graph (void)
{
  static const char report[] =
    "Index  % CPU Time:Total  CPU Time:Self  CPU Time:Children  Name\n"
    "-----  ----------------  -------------  -----------------  ----\n"
    "                                                             <spontaneous>\n"
    "[1]    100.0             1.000          9.000              main\n"
    "                         9.000          0.0                  relax\n"
    "\n"
    "                         9.000          0.0                  main\n"
    "[2]    90.0              9.000          0.0                relax\n"
    "\n\nIndex by function name\n\nIndex  Function\n-----  --------\n"
    "[1]    main\n[2]    relax\n";
  g_autofree char *twice = g_strconcat (report, report, NULL);

  cs_assert_text (print_report (report, "CPU Time (E); CPU Time:Children (E); % CPU Time"),
                  "= 10 - -\n1 function main = 1 9 100\n2 function relax = 9 0 90\n");
  assert_self_costs ("Index;% CPU Time:Total;CPU Time:Self;CPU Time:Children;Name;Index\n"
                     "[1];100.0;3.0;0.0;<cycle 1 as a whole>;[1]\n;;2.0;0.0;  f <cycle 1>;[2]\n"
                     "[2];66.7;2.0;0.0;f <cycle 1>;[2]\n[3];33.3;1.0;0.0;g <cycle 1>;[3]\n"
                     "\nIndex;Function\n[2];f\n",
                     "f||2\ng||1\n");
  assert_refused (twice, CS_ERROR_FORMAT, "several reports");
}

static void
test_expanded_callers (void)
{
  static const char report[] = "Function / Call Stack\tCPU Time\tModule\n"
                               "relax\t6.000s\tsim\n"
                               "  step\t4.000s\tsim\n"
                               "    ↖ solve ← main\t4.000s\tsim\n"
                               "  ↖ warmup ← main\t2.001s\tsim\n"
                               "main\t1.000s\tsim\n";
  g_autofree char *trimmed = replace (report, "  ", "");
  g_autofree char *too_much = replace (report, "2.001", "3.000");

  assert_self_costs (report, "relax|sim|6\nmain|sim|1\n");
  assert_refused (trimmed, CS_ERROR_UNSUPPORTED, "line 4: the row has lost its indentation");
  assert_refused (too_much, CS_ERROR_DAMAGED, "the rows below line 2 add up to more");
  assert_refused ("Function / Call Stack,CPU Time\n step,4.0\nmain,1.0\n", CS_ERROR_UNSUPPORTED,
                  "line 2: the row is part of one that is missing");
}

static void
test_grouped_grids (void)
{
  static const char by_module[] = "Module / Function / Call Stack,CPU Time,Module\n"
                                  "sim,10.000s,\n"
                                  " relax,6.000s,sim\n"
                                  "  ↖ main,6.000s,sim\n"
                                  " norm,3.000s,sim\n"
                                  "libm.so,2.000s,\n";
  g_autofree char *trimmed = replace (by_module, "\n ", "\n");

  assert_self_costs (by_module, "relax|sim|6\nnorm|sim|3\n<functions in libm.so>|libm.so|2\n"
                                "<other functions in sim>|sim|1\n");
  assert_self_costs ("Module / Function / Call Stack,CPU Time\na,3.0\n f,3.0\nb,2.0\n f,2.0\n",
                     "f|a|3\nf|b|2\n");
  assert_refused (trimmed, CS_ERROR_UNSUPPORTED, "line 3: the row has lost its indentation");
  assert_self_costs (
    "Thread / Function / Call Stack,CPU Time\nA,3.0\n f,2.0\n g,1.0\nB,4.0\n f,4.0\n",
    "f||6\ng||1\n");
  assert_self_costs ("Source Function / Function / Call Stack,CPU Time\nf,3.0\n f,2.0\n f,1.0\n",
                     "f||3\n");
  assert_self_costs ("Frame Domain / Frame,CPU Time,Module\ndraw,3.0,\n 1,2.0,\n 2,1.0,\n",
                     "draw||3\n");
}

static void
test_gpu_tasks (void)
{
  static const char report[] =
    "Computing Task\tWork Size:Global\tComputing Task:Instance Count\tComputing Task:Total Time\t"
    "Computing Task:Average Time\tData Transferred:Size\tGPU Memory Bandwidth, GB/sec:Read\n"
    "gemm\t1024\t4\t2.0\t0.5\t0\t120.5\n"
    "copy\t64 x 64\t10\t1.0\t0.1\t4096\t0.0\n";

  assert_self_costs (report, "gemm||2\ncopy||1\n");
  cs_assert_text (print_report (report, "Computing Task:Instance Count; Data Transferred:Size; "
                                        "Computing Task:Average Time (E)"),
                  "= 14 4096 -\n1 function gemm = 4 0 0.5\n2 function copy = 10 4096 0.1\n");
}

static void
test_memory (void)
{
  cs_assert_text (print_report ("Function Stack,Allocations:Self,Allocation Size:Self\n"
                                "Total,0,0\n main,1,64\n  grow,6,4096\n",
                                "Allocations; Allocation Size"),
                  "= 7 4160\n1 function main = 7 4160\n  2 function grow = 6 4096\n");
  assert_self_costs ("Function\tAllocation Size\tAllocations\nf\t1.5 MB \t2,044\ng\t64.0 B\t1\n",
                     "f||1500000\ng||64\n");
}

static void
test_two_results (void)
{
  static const char report[] = "Function,Result 1:CPU Time,Result 2:CPU Time,Difference:CPU Time\n"
                               "relax,6.0,4.0,2.0\nnorm,3.0,4.0,-1.0\n";

  assert_self_costs (report, "relax||6\nnorm||3\n");
  assert_self_costs ("Difference:CPU Time,Result 1:CPU Time,Function\n2.0,6.0,relax\n",
                     "relax||6\n");
  cs_assert_text (
    print_report (report, "Result 1:CPU Time; Result 2:CPU Time; Difference:CPU Time"),
    "= 9 8 1\n1 function relax = 6 4 2\n2 function norm = 3 4 -1\n");
}

static void
test_overloads (void)
{
  assert_self_costs ("Function,CPU Time,Module,Function (Full)\n"
                     "f,5.0,app,f(int)\ng,4.0,app,g(int)\nf,3.0,app,f(double)\nf,2.0,app,f(int)\n"
                     "g,1.0,libg.so,g(char)\n",
                     "f(int)|app|7\ng|app|4\nf(double)|app|3\ng|libg.so|1\n");
  assert_self_costs ("Function Stack,CPU Time:Self,Function (Full)\n"
                     "Total,0,[Unknown]\n f,2.0,f(int)\n  f,1.0,f(double)\n",
                     "f(int)||2\nf(double)||1\n");
  assert_self_costs ("Function,Function Stack,CPU Time,Function (Full)\n"
                     "f,,2.0,f(int)\n,f,2.0,f(double)\n",
                     "f(int)||2\n");
}

static void
test_summary_as_text (void)
{
  static const char summary[] = "Elapsed Time: 10.000s\n    CPU Time: 10.000s\n\nTop Hotspots\n"
                                "Function  Module  CPU Time\n--------  ------  --------\n"
                                "relax     sim       6.000s\n[Others]  N/A       4.000s\n"
                                "Collection and Platform Info\n    Result Size: 4.0 MB\n";
  g_autofree char *log = g_strconcat (summary, "Function,CPU Time\nf,1.5\n", NULL);

  assert_refused (summary, CS_ERROR_UNSUPPORTED, "summary report, which lists no functions");
  assert_refused ("Elapsed Time: 1.000s\n    CPI Rate: 0.657\nCollection and Platform Info\n",
                  CS_ERROR_UNSUPPORTED, "summary report");
  assert_self_costs (log, "f||1.5\n");
  assert_self_costs ("Top functions\nFunction,CPU Time\nf,1.5\n", "f||1.5\n");
}

static void
test_unknown_layouts (void)
{
  assert_refused ("Task Stack,CPU Time,Module\na,3.0,app\n b,2.0,app\n", CS_ERROR_UNSUPPORTED,
                  "line 3: the row is part of another");
  assert_refused ("Function,CPU Time\nf,3.0\n↖ main,3.0\n", CS_ERROR_UNSUPPORTED,
                  "line 3: the row is part of another");
  assert_refused ("CPU Time,Module,Function (Full)\n3.0,app,f()\n3.0,app,main\n",
                  CS_ERROR_UNSUPPORTED, "line 1: the column “Function” is missing");
  assert_refused ("Function,Callers,CPU Time\nf,,3.0\n,g,2.0\n,h,1.0\nmain,,9.0\n",
                  CS_ERROR_UNSUPPORTED, "line 4: the row has a cost but no name");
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
  g_test_add_func ("/reports/vtune-layouts/call-graph", test_call_graph);
  g_test_add_func ("/reports/vtune-layouts/expanded-callers", test_expanded_callers);
  g_test_add_func ("/reports/vtune-layouts/grouped-grids", test_grouped_grids);
  g_test_add_func ("/reports/vtune-layouts/gpu-tasks", test_gpu_tasks);
  g_test_add_func ("/reports/vtune-layouts/memory", test_memory);
  g_test_add_func ("/reports/vtune-layouts/two-results", test_two_results);
  g_test_add_func ("/reports/vtune-layouts/overloads", test_overloads);
  g_test_add_func ("/reports/vtune-layouts/summary-as-text", test_summary_as_text);
  g_test_add_func ("/reports/vtune-layouts/unknown-layouts", test_unknown_layouts);
  return g_test_run ();
}
