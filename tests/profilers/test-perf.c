#include "reports/reading.h"
#include <glib/gstdio.h>

#define IN_MAIN "\t 13af main+0x1b (/opt/app)\n"
#define IN_STEP "\t 1245 step+0x1a (/opt/app)\n" IN_MAIN

static const char two_threads[] =
  "# cmdline : perf record ./app\n"
  "app  70/70  [001]  10.002000:    2000000 cpu-clock:u: \n" IN_STEP "\n"
  "worker 1  70/71  [000]  10.003000:    1000000 cpu-clock:u: \n" IN_MAIN "\n"
  "app  70/70  [001]  10.004100:    2000000 cpu-clock:u: \n" IN_STEP "\n"
  "app  70/70  [001]  10.020000:    2000000 cpu-clock:u: \n" IN_MAIN;

static char *
ask (const char *text, const char *arguments, const char *columns)
{
  g_autofree char *path = write_report (text);

  return cs_test_read_cli_columns (path, arguments, columns);
}

static void
test_threads (void)
{
  cs_assert_text (print_report (two_threads, "cpu-clock; samples"),
                  "= 0.007 4\n1 function main = 0.007 4\n  2 function step = 0.004 2\n");
  cs_assert_text (ask (two_threads, "threads", "label;value;program;name"),
                  "thread 70|0.006|app|\nthread 71|0.001|app|worker 1\n");
}

/* A late sample follows the one before, and a long gap is time off the CPU. */
static void
test_timeline (void)
{
  cs_assert_text (ask (two_threads, "trace", "name;seconds"),
                  "<no activity>|0.0139\nstep|0.0041\nmain|0.003\n");
}

static void
test_events (void)
{
  cs_assert_text (
    print_report (
      "a 1 1.0: 5 cycles:u:\n" IN_MAIN "\na 1 1.1: 7 cycles:k:\n" IN_MAIN
      "\na 1 1.2: 11 page-faults/period=11/:\n" IN_MAIN
      "\na 1 1.3: 13 cpu_core/instructions/P:\n" IN_MAIN
      "\na 1 [002] 1.4: sched:sched_switch: prev_comm=a ==> next_pid=0\n" IN_MAIN,
      "cycles:u; cycles:k; page-faults; cpu_core/instructions; sched:sched_switch samples"),
    "= 5 7 11 13 1\n1 function main = 5 7 11 13 1\n");
}

static void
test_symbols (void)
{
  cs_assert_text (ask ("a 1 1.0: cycles:\n\t 1 _Z4stepi+0x1 (/lib/libstdc++.so (deleted))\n\n"
                       "a 1 1.1: cycles:\n\t 1 f(int (*)(char)) (/a)\n\na 1 1.2: cycles:\n\n",
                       "hotspots", "name;module"),
                  "<no stack>|\nf(int (*)(char))|/a\nstep(int)|/lib/libstdc++.so (deleted)\n");
  cs_assert_text (
    print_report (
      "  a 1 1.3: irq:softirq_entry: vec=1 ffffffff81000000 do_softirq+0x1 ([kernel.kallsyms])\n",
      "samples"),
    "= 1\n1 function do_softirq = 1\n");
}

/* With source lines, perf puts "(inlined)" after the line. */
static void
test_inlined_frames_and_lines (void)
{
  cs_assert_text (
    print_report (
      "a 1 1.0: cycles:\n\t 120e step+0x45\n  s.c:5 (inlined)\n\t 120e relax+0x45 (/a)\n  s.c:12\n"
      "\t 27304 start+0x84\n  :0 (inlined)\n\t 1100 _start+0x20 (/a)\n  a[1100]\n",
      "samples"),
    "= 1\n1 function _start = 1\n  2 function start = 1\n    3 function relax = 1\n      4 inlined "
    "step from s.c:12 = 1\n        5 line s.c: 5 = 1\n");
  cs_assert_text (ask ("a 1 1.0: cycles:\n\t 120e step+0x45 (inlined)\n\t 120e relax+0x45 (/a)\n",
                       "hotspots", "name;module"),
                  "step|/a\n");
}

static void
test_without_times (void)
{
  cs_assert_text (ask ("worker 1  5796       1003 cycles:\n" IN_MAIN, "threads", "label;value"),
                  "thread 5796|1003\n");
  cs_assert_text (ask ("worker 1  5796 cycles:\n" IN_MAIN "\napp  5795 cycles:\n" IN_MAIN,
                       "threads", "label;value"),
                  "thread 5795|1\nthread 5796|1\n");
  assert_refused ("worker 1 5796 cycles:\n" IN_MAIN, CS_ERROR_UNSUPPORTED,
                  "could be a thread or a period");
}

static void
test_further_fields (void)
{
  cs_assert_text (ask ("app 70 U     1.000100:  9 cycles:\n" IN_MAIN, "threads", "label;value"),
                  "thread 70|9\n");
  cs_assert_text (
    ask ("p 1 1.0: 4 cycles:     7f4637212c40 [unknown] (//anon)     7f46373f9df9 fill+0x8 (/a)\n"
         "p 1 1.1: 3 cycles:      55e8a658a375 work+0x2b (/a) insn: f2 0f 58 ca\n"
         "p 1 1.2: 2 cycles: 401234 facade (/a)\n"
         "p 1 1.3: 1 cycles: add 4\n",
         "hotspots", "name;module;exclusive"),
    "fill|/a|4\nwork|/a|3\nfacade|/a|2\n<no stack>||1\n");
  assert_refused ("p 17047.765504:          1      page-faults: \n" IN_STEP, CS_ERROR_UNSUPPORTED,
                  "-F comm,pid,tid");
  assert_refused ("@[\n    work+26\n    main+9\n]: 5\n", CS_ERROR_UNSUPPORTED,
                  "stackcollapse-bpftrace");
}

static void
assert_changed_text (const char *old,
                     const char *replacement,
                     const char *total,
                     const char *warning)
{
  g_autofree char *text = replace (two_threads, old, replacement);
  g_autoptr (CsExperiment) experiment = open_report (text);
  g_autofree char *warnings = cs_test_print_warnings (experiment);

  cs_assert_text (cs_test_print_row (experiment, 1, "samples"), total);
  if (warning == NULL)
    g_assert_cmpstr (warnings, ==, "");
  else
    cs_assert_contains (warnings, warning);
}

static void
test_other_lines (void)
{
  assert_changed_text ("\n", "\r\n", "4", NULL);
  assert_changed_text ("\t ", "", "4", NULL);
  assert_changed_text ("\n\n", "\n", "4", NULL);
  assert_changed_text ("worker 1", "app 70 10.0025: PERF_RECORD_COMM: worker 1:70/71\nworker 1",
                       "4", NULL);
  assert_changed_text ("worker 1", "Warning: lost 2 chunks!\nworker 1", "4",
                       "1 line belongs to no sample and is left out: line 6.");
  assert_changed_text ("10.003000:", "10.0#", "3", "2 lines belong to no sample");
  assert_changed_text ("10.020000:    2000000 cpu-clock:u: \n" IN_MAIN,
                       "10.02: 2000000 cpu-clock:u:\n\t 13af ma", "3", "cut short");
  assert_changed_text ("cpu-clock:u: \n" IN_MAIN "\napp  70/70  [001]  10.004100:",
                       "cpu-clock:u: \n" IN_MAIN "app  70/70  [001]  10.0#", "3",
                       "3 lines belong to no sample");
  assert_changed_text ("10.020000:    2000000 cpu-clock:u: \n" IN_MAIN, "10.02: 20", "3",
                       "1 line belongs to no sample");
  assert_changed_text ("worker 1", "app 70 10.0025: PERF_RECORD_LOST lost 50\nworker 1", "4",
                       "perf lost samples");
  assert_changed_text ("    1000000 cpu", " cpu", "4", "lack their period");
  assert_changed_text ("cpu-clock:u:", "", "4", "names no event");
}

static void
test_cut_at_line_end (void)
{
  static const char last[] = "10.020000:    2000000 cpu-clock:u: \n" IN_MAIN;
  g_autoptr (CsExperiment) cut = open_report (
    "a 1 1.0: 1 cycles:\n" IN_STEP "\na 1 2.0: 1 cycles:\n\t 1245 step+0x1a (/opt/app)\n");
  g_autoptr (CsExperiment) unknown =
    open_report ("a 1 1.0: 1 cycles:\n\t 1 [unknown] (/opt/app)\n" IN_MAIN
                 "\na 1 2.0: 1 cycles:\n\t 2 [unknown] (/opt/app)\n");

  assert_changed_text (last, "10.02: 2000000 cpu-clock:u:\n\t 1245 step+0x1a (/opt/app)\n", "3",
                       "is cut short. Its last");
  assert_changed_text (last, "10.02: 2000000 cpu-clock:u:\n", "3", "is cut short. Its last");
  assert_changed_text (last, "10.02: 2000000 cpu-clock:u:\n\t 1 new (/opt/app)\n", "3",
                       "final empty line");
  assert_changed_text (last, "10.02: 2000000 cpu-clock:u:\n\t 1245 step+0x1a (/opt/app)\n\n", "3",
                       NULL);
  assert_changed_text (last, "10.02: 2000000 cpu-clock:u:\n" IN_STEP, "4", NULL);
  cs_assert_text (cs_test_print_row (cut, 0, "samples"), "1");
  cs_assert_text (cs_test_print_row (unknown, 0, "samples"), "2");
}

/* Processes that only fork are no team of threads. */
static void
test_processes (void)
{
  g_autofree char *path = write_report ("a 1 1.0: 9 cycles:\n" IN_STEP
                                        "\t 1 _start (/lib/libc.so)\n\na 2 1.0: 1 cycles:\n" IN_STEP
                                        "\t 1 _start (/lib/libc.so)\n");

  cs_assert_contains (cs_test_keep (cs_test_read_cli (path, "overview")),
                      "The processes are not ranks of one job");
}

static void
put_perf_in_path (const char *folder, const char *script)
{
  g_autofree char *path = g_build_filename (folder, "perf", NULL);

  cs_test_write (folder, "perf", script);
  g_assert_no_errno (g_chmod (path, 0700));
}

static void
test_recording (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "-$(odd) name", NULL);
  g_autofree char *usual_path = g_strdup (g_getenv ("PATH"));

  cs_test_write (folder, "-$(odd) name", "PERFILE2h");
  g_setenv ("PATH", folder, TRUE);
  cs_test_assert_cli_fails (path, "info", 1, "install the package linux-perf");

  put_perf_in_path (
    folder,
    "#!/bin/sh\n[ \"$1 $2 $3 $4\" = 'script -F +pid,+period,+ip,+sym,+dso -i' -a -f \"$5\" ] && "
    "echo 'a 1/1 1.0: 5 cycles: 12 main (/a)'\n");
  cs_assert_text (cs_test_read_cli_columns (path, "hotspots", "name;exclusive"), "main|5\n");

  put_perf_in_path (
    folder, "#!/bin/sh\necho 'a 1/1 1.0: 5 cycles: 12 main (/a)'; echo 'bad size' >&2; exit 1\n");
  cs_test_assert_cli_fails (path, "info", 1, "“perf script” cannot read it: bad size");
  g_setenv ("PATH", usual_path, TRUE);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/perf/threads", test_threads);
  g_test_add_func ("/perf/timeline", test_timeline);
  g_test_add_func ("/perf/events", test_events);
  g_test_add_func ("/perf/symbols", test_symbols);
  g_test_add_func ("/perf/inlined-frames-and-lines", test_inlined_frames_and_lines);
  g_test_add_func ("/perf/without-times", test_without_times);
  g_test_add_func ("/perf/further-fields", test_further_fields);
  g_test_add_func ("/perf/other-lines", test_other_lines);
  g_test_add_func ("/perf/processes", test_processes);
  g_test_add_func ("/perf/recording", test_recording);
  g_test_add_func ("/perf/cut-at-line-end", test_cut_at_line_end);
  return g_test_run ();
}
