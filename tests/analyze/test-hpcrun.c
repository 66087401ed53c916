#include "measurements.h"

#include "formats/cs-open.h"
#include "measure/analysis/cs-hpcrun-format.h"

#define TIME "CPUTIME (sec)"
#define TREE "depth;name;" TIME ": Sum (I);" TIME ": Sum (E)"
#define MAIN "1 0 0 ^Primary; 2 1 0 |_Main__; "

/* main() calls work() at the very end of a loop, and has a second loop on the same line. */
static const char structure[] =
  "<F n='a.c'><P n='main' l='1' v='{[0x100-0x101)}'>"
  "<L l='2' f='' v='{[0x110-0x111)}'><C l='3' v='{[0x110-0x115)}'/></L>"
  "<S l='9' v='{[0x115-0x120)}'/>"
  "<L l='2' v='{[0x120-0x121)}'><S l='4' v='{[0x120-0x128) [0x130-0x138)}'/></L>"
  "</P><P n='work' l='20' v='{[0x200-0x201)}'><S l='21' v='{[0x200-0x210)}'/>"
  "<A l='22' f='a.c' n=''><A l='5' f='b.h' n='_Z4tinyi'><S l='6' v='{[0x210-0x220)}'/>"
  "<A l='1' f='c.h' n='&lt;inline&gt;'><S l='7' v='{[0x220-0x230)}'/></A></A></A>"
  "</P><P n='twin' l='30' v='{[0x208-0x209)}'><S l='31' v='{[0x208-0x240)}'/></P></F>";

static char *
write_one (Measurement measurement)
{
  char *folder = cs_test_new_folder ();

  measurement.modules =
    measurement.modules != NULL ? measurement.modules : "/gone/app;/gone/libmonitor.so";
  measurement.metrics = measurement.metrics != NULL ? measurement.metrics : TIME;
  write_measurement (folder, &measurement);
  write_structure (folder, "any name", "/gone/app", structure);
  return folder;
}

static void
test_structure (void)
{
  g_autofree char *folder = write_one (
    (Measurement){ .nodes = MAIN "3 2 1 0x114; 4 3 1 0x208 0=16; 5 3 1 0x210 0=8; 6 3 1 0x22f 0=4; "
                                 "7 2 1 0x130 0=1; 8 2 1 0x120 0=1; 9 2 1 0x230 0=0.5" });

  cs_assert_text (read_columns (folder, "tree", TREE), "0|Total|30.5|30.5\n"
                                                       "1|<program root>|30.5|0\n"
                                                       "2|main|30|2\n"
                                                       "3|loop at a.c: 2|28|0\n"
                                                       "4|work|28|16\n"
                                                       "5|a.c: 21|16|16\n"
                                                       "5|tiny(int)|12|12\n"
                                                       "6|b.h: 6|8|8\n"
                                                       "6|c.h: 7|4|4\n"
                                                       "3|loop at a.c: 2|2|2\n"
                                                       "4|a.c: 4|2|2\n"
                                                       "2|app@0x230|0.5|0.5\n");
}

/* A caller has its return address, which here lies on the line after the loop. */
static void
test_old_versions (void)
{
  for (guint version = 1; version <= 3; version++)
    {
      g_autofree char *folder = write_one ((Measurement){
        version, .metrics = TIME ",2,i",
        .nodes =
          "1 0 0 0; 2 1 2 0x50; 3 2 1 0x115 0=1; -4 3 1 0x200 0=4; 5 1 0 1; -6 5 0 0x999 0=3",
        .trace = "0=4 8=6 14=1" });

      cs_assert_text (read_columns (folder, "tree", TREE), "0|Total|16|16\n"
                                                           "1|<program root>|10|0\n"
                                                           "2|main|10|2\n"
                                                           "3|loop at a.c: 2|8|0\n"
                                                           "4|work|8|8\n"
                                                           "5|a.c: 21|8|8\n"
                                                           "3|a.c: 9|2|2\n"
                                                           "1|<partial unwind>|6|0\n"
                                                           "2|<unknown>|6|6\n");
      cs_assert_text (read_columns (folder, "trace", "name;seconds"), "work|8\n<unknown>|6\n");
    }
}

/* An OpenMP worker has the main thread's frames, and another thread its own. */
static void
test_old_entries (void)
{
  g_autofree char *folder =
    write_one ((Measurement){ 3, .nodes = "1 0 0 0; 2 1 2 0x50; -3 2 1 0x200 0=4" });

  write_measurement (
    folder, &(Measurement){
              3, .thread = 1, .modules = "/gone/libmonitor.so;/gone/app", .metrics = TIME,
              .nodes = "1 0 0 0; 2 1 1 0x50; -3 2 2 0x200 0=2; 4 1 1 0x90; -5 4 2 0x200 0=1" });
  cs_assert_text (read_columns (folder, "tree --depth 1", "name;" TIME ": Sum (I)"),
                  "Total|7\n<program root>|6\n<thread root>|1\n");
  cs_assert_text (read_columns (folder, "threads", "rank;thread;value"), "|0|4\n|1|3\n");
}

static void
test_placeholders (void)
{
  g_autofree char *folder = write_one ((Measurement){
    .nodes = MAIN "3 2 0 |_Thread; 4 3 0 OMPBarrW 0=32; 5 2 0 NewThing 0=16; 6 1 0 OMP_Idle 0=8; 7 "
                  "1 0 ^Partial; 8 7 0 *Unnorm_ 0=4; 9 1 1 0x300 0=2" });

  cs_assert_text (
    read_columns (folder, "tree", "depth;name;" TIME ": Sum (I)"),
    "0|Total|62\n1|<program root>|48\n2|<thread root>|32\n3|<omp barrier wait>|32\n2|NewThing|16\n"
    "1|<partial unwind>|14\n2|<omp idle>|8\n2|<unknown>|4\n2|app@0x300|2\n");
}

/* Numbers hold only within one file. */
static void
test_ranks_and_metrics (void)
{
  g_autofree char *folder =
    write_one ((Measurement){ .host = 7,
                              .metrics = "cycles,1000,i;misses,1,4;rate,1,2,100*#1/#0",
                              .nodes = MAIN "3 2 1 0x200 0=2 1=10" });

  write_measurement (folder, &(Measurement){ .rank = 1,
                                             .host = 9,
                                             .modules = "/gone/other;/gone/app",
                                             .metrics = "misses,1,4;cycles,10,i;rate,1,2,100*#0/#1",
                                             .nodes = MAIN "3 2 2 0x201 0=90 1=300" });
  cs_assert_text (read_columns (folder, "threads --metric cycles", "node;rank;thread;value"),
                  "7|0|0|2000\n9|1|0|3000\n");
  cs_assert_text (read_columns (folder, "metrics", "name;total;shown"),
                  "cycles: Sum (I)|5000|true\ncycles: Sum (E)|5000|true\nrate (I)|2|true\nmisses: "
                  "Sum (I)|100|false\nmisses: Sum (E)|100|false\n");
}

static void
test_trace_in_disorder (void)
{
  g_autofree char *folder =
    write_one ((Measurement){ .nodes = MAIN "3 2 1 0x200 0=1; 4 2 1 0x115; 5 1 0 NoActvty",
                              .trace = "3=4 0=3 4=99 9=3 5=5 6=5 10=5" });

  cs_assert_text (read_columns (folder, "trace", "name;seconds"),
                  "<no activity>|4\nwork|4\nmain|2\n");
}

static void
test_kernel_and_interpreter (void)
{
  static const char python[] = "HPCLOGICAL\0\0\0\2\0\0\0\4step\0\0\0\0\4s.py\0\0\0\3";
  g_autofree char *folder = write_one (
    (Measurement){ .modules = "<vmlinux.7>;/moved/logical/python.1",
                   .nodes = MAIN "3 2 2 0x200000005 0=4; 4 3 1 0x1018 0=2; 5 3 1 0x2000 0=1" });

  cs_test_write (
    folder, "kernel_symbols/vmlinux.7",
    "0000000000002000 t poll\t[net]\n0000000000001010 d data\n0000000000001000 T read\n");
  cs_test_write_data (folder, "logical/python.1", python, sizeof python - 1);
  cs_assert_text (read_columns (folder, "tree", "depth;name;" TIME ": Sum (I)"),
                  "0|Total|7\n1|<program root>|7\n2|step|7\n3|s.py: 5|4\n3|read "
                  "[vmlinux]|2\n3|poll [net] [vmlinux]|1\n");
}

static void
cut (const char *folder, const char *name, gssize size)
{
  g_autoptr (GBytes) bytes = cs_test_read (folder, name);

  cs_test_write_data (folder, name, g_bytes_get_data (bytes, NULL),
                      size >= 0 ? (gsize) size : g_bytes_get_size (bytes) + size);
}

static void
test_killed_job (void)
{
  Measurement measurement = {
    .modules = "/gone/app", .metrics = TIME, .nodes = MAIN "3 2 1 0x200 0=1", .trace = "0=3 1=3 2=3"
  };
  g_autofree char *folder = write_one (measurement);
  g_autofree char *messages = NULL;
  g_autofree char *total = NULL;
  g_autofree char *saved = cs_test_new_folder ();
  g_autofree char *saving = g_strdup_printf ("analyze -o '%s'", saved);

  measurement.thread = 1;
  cut (folder, write_measurement (folder, &measurement), 0);
  measurement.thread = 2;
  cut (folder, write_measurement (folder, &measurement), -8);
  measurement.thread = 3;
  cs_test_remove (folder, write_measurement (folder, &measurement));
  cut (folder, "app-000000-000-00000000-77-0.hpctrace", -1);

  total = cs_test_run_cli (folder, "threads --format csv", 0, &messages);
  cs_assert_contains (total, ",0,1,");
  g_assert_null (strstr (total, "thread 1"));
  cs_assert_contains (messages, "app-000000-001-00000000-77-0.hpcrun: the file is unfinished");
  cs_assert_contains (messages, "app-000000-002-00000000-77-0.hpcrun: the file is unfinished");
  cs_assert_contains (messages, "app-000000-003-00000000-77-0.hpcrun is missing");
  cs_assert_contains (messages, "app-000000-000-00000000-77-0.hpctrace: the file is cut short");
  g_free (cs_test_run_cli (folder, "check", 3, NULL));
  g_free (cs_test_run_cli (folder, saving, 0, NULL));
  cs_assert_contains (cs_test_keep (cs_test_run_cli (saved, "check --format csv", 3, NULL)),
                      "A thread is left out");

  cut (folder, "app-000000-000-00000000-77-0.hpcrun", 0);
  cs_test_assert_cli_fails (folder, "info", 1,
                            "app-000000-000-00000000-77-0.hpcrun: the file is unfinished");
}

static void
test_refusals (void)
{
  g_autofree char *newer = write_one ((Measurement){ 5, .nodes = "1 0 0 0" });
  g_autofree char *ranges = write_one ((Measurement){ .nodes = MAIN "3 2 65532 1 0=1" });
  g_autofree char *infinite = write_one ((Measurement){ .nodes = MAIN "3 2 1 1 0=inf" });

  cs_test_assert_cli_fails (newer, "info", 1, "version 05.00");
  cs_test_assert_cli_fails (ranges, "info", 1, "sampled by ranges");
  cs_test_assert_cli_fails (infinite, "info", 1, "not a number");
}

static void
test_never_written_to (void)
{
  g_autofree char *folder = write_one ((Measurement){ .nodes = MAIN "3 2 1 0x200 0=1" });
  g_autofree char *other =
    write_one ((Measurement){ .thread = 1, .nodes = MAIN "3 2 1 0x200 0=2" });
  g_autofree char *before = cs_test_describe_folder (folder);
  g_autofree char *database = analyze_into_new (folder, "", NULL);
  g_autofree char *inside = g_strdup_printf ("analyze -o '%s/structs/../new/db'", folder);
  g_autofree char *detour =
    g_strdup_printf ("analyze -o '%s-not/../%s/structs/db'", folder, strrchr (folder, '/') + 1);
  g_autofree char *into = g_strdup_printf ("analyze -o '%s'", folder);
  g_autofree char *again = g_strdup_printf ("analyze --again -o '%s'", database);

  cs_test_assert_cli_fails (folder, "analyze", 2, "never writes into");
  cs_test_assert_cli_fails (folder, inside, 2, "never writes into");
  cs_test_assert_cli_fails (other, into, 2, "never writes into");
  cs_test_assert_cli_fails (other, inside, 2, "never writes into");
  cs_test_assert_cli_fails (folder, detour, 2, "never writes into");
  cs_test_assert_cli_fails (other, again, 1, "holds another run");
  g_free (cs_test_run_cli (folder, again, 0, NULL));
  cs_assert_text (cs_test_read_cli_columns (folder, "hotspots", "name;exclusive"), "work|1\n");
  cs_assert_text (cs_test_describe_folder (folder), before);
}

/* A folder of runs often has both the measurements and the database of each. */
static void
test_beside_databases (void)
{
  g_autofree char *top = cs_test_new_folder ();

  for (guint run = 1; run <= 2; run++)
    {
      g_autofree char *folder = g_strdup_printf ("%s/m%u", top, run);

      for (guint rank = 0; rank < run; rank++)
        write_measurement (folder, &(Measurement){ .rank = rank,
                                                   .modules = "",
                                                   .metrics = TIME,
                                                   .nodes = MAIN "3 2 0 OMP_Work 0=1" });
    }

  for (guint run = 0; run <= 2; run++)
    {
      g_autofree char *folder = g_strdup_printf ("%s/m%u", top, run);
      g_autofree char *arguments = g_strdup_printf ("analyze -o '%s/d%u'", top, run);
      g_autoptr (GPtrArray) found = NULL;

      if (run > 0)
        g_free (cs_test_run_cli (folder, arguments, 0, NULL));
      cs_hpcrun_format_enable ();
      found = cs_list_profiles (top);
      g_assert_cmpuint (found->len, ==, run > 0 ? run : 2);
      g_assert_true (g_str_has_suffix (found->pdata[0], run > 0 ? "/d1" : "/m1"));
    }
}

/* A rank that ends late brings a metric, and has values for one that the first has a formula for.
 */
static void
test_late_metrics (void)
{
  g_autofree char *folder =
    write_one ((Measurement){ .metrics = "a;b,1,2,2*#0", .nodes = MAIN "3 2 1 0x200 0=1" });
  g_autofree char *database = analyze_into_new (folder, "", NULL);
  g_autofree char *again = g_strdup_printf ("analyze --again --jobs 1 -o '%s'", database);

  write_measurement (folder, &(Measurement){ .rank = 1,
                                             .modules = "/gone/app",
                                             .metrics = "b,1,2",
                                             .nodes = MAIN "3 2 1 0x200 0=5" });
  g_free (cs_test_run_cli (folder, again, 0, NULL));
  cs_assert_text (
    cs_test_read_cli_columns (database, "metrics", "name;total;shown"),
    "a: Sum (I)|1|true\na: Sum (E)|1|true\nb (I)|2|true\nb: Sum (I)|5|true\nb: Sum (E)|5|false\n");
}

/* Only hpcrun's own function of that name is one. */
static void
test_old_placeholders (void)
{
  static const char copy[] = "<P n='gpu_op_copy'><S v='{[0x1-0x2)}'/></P>";
  g_autofree char *folder = write_one ((Measurement){
    3, .modules = "/gone/libhpcrun.so;/gone/own", .nodes = "1 0 0 0; -2 1 1 1 0=2; -3 1 2 1 0=1" });

  write_structure (folder, "hpcrun", "/gone/libhpcrun.so", copy);
  write_structure (folder, "own", "/gone/own", copy);
  cs_assert_text (read_columns (folder, "hotspots", "name;exclusive"),
                  "<gpu copy>|2\ngpu_op_copy|1\n");
}

/* hpcstruct has no better name for the body of an OpenMP region from Intel's compilers. */
static void
test_unknown_procedure (void)
{
  g_autofree char *folder = write_one ((Measurement){ .nodes = MAIN "3 2 1 1 0=1; 4 2 1 2 0=9" });

  write_structure (folder, "any name", "/gone/app",
                   "<F n='a.c'><P n='main'><S l='1' v='{[0x1-0x2)}'/></P><P n='&lt;unknown "
                   "procedure&gt; a.c:6'><S l='7' v='{[0x2-0x3)}'/></P></F>");
  cs_assert_text (read_columns (folder, "hotspots --own-code", "name;exclusive"),
                  "<unknown procedure> a.c:6|9\nmain|1\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/hpcrun/structure", test_structure);
  g_test_add_func ("/hpcrun/old-versions", test_old_versions);
  g_test_add_func ("/hpcrun/old-entries", test_old_entries);
  g_test_add_func ("/hpcrun/placeholders", test_placeholders);
  g_test_add_func ("/hpcrun/ranks-and-metrics", test_ranks_and_metrics);
  g_test_add_func ("/hpcrun/trace-in-disorder", test_trace_in_disorder);
  g_test_add_func ("/hpcrun/kernel-and-interpreter", test_kernel_and_interpreter);
  g_test_add_func ("/hpcrun/killed-job", test_killed_job);
  g_test_add_func ("/hpcrun/refusals", test_refusals);
  g_test_add_func ("/hpcrun/never-written-to", test_never_written_to);
  g_test_add_func ("/hpcrun/beside-databases", test_beside_databases);
  g_test_add_func ("/hpcrun/late-metrics", test_late_metrics);
  g_test_add_func ("/hpcrun/old-placeholders", test_old_placeholders);
  g_test_add_func ("/hpcrun/unknown-procedure", test_unknown_procedure);
  return g_test_run ();
}
