#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

#define NUMBERS "name;ref;dev;diff"
#define MAIN "1 entry main\n  2 function main main.c:10\n"

static const char before[] = MAIN "    3 function slower a.c:1 = 4\n"
                                  "    4 function removed a.c:20 = 3\n"
                                  "    5 function same a.c:40 = 3\n";
static const char after[] = MAIN "    3 function slower a.c:1 = 9\n"
                                 "    4 function added a.c:20 = 1\n"
                                 "    5 function same a.c:40 = 3\n";

/* A sketch becomes a database, and any other text a report. */
static char *
write_run (const char *text)
{
  g_autofree char *folder = NULL;

  if (strstr (text, "1 entry") != NULL)
    return cs_sketch_write (text, CS_SKETCH_PLAIN);

  folder = cs_test_new_folder ();
  cs_test_write (folder, "report", text);
  return g_build_filename (folder, "report", NULL);
}

static char *
dup_command (const char *ref, const char *dev, const char *options)
{
  g_autofree char *ref_path = write_run (ref);
  g_autofree char *dev_path = write_run (dev);
  g_autofree char *quoted_ref = g_shell_quote (ref_path);
  g_autofree char *quoted_dev = g_shell_quote (dev_path);

  return g_strjoin (" ", "compare", quoted_ref, quoted_dev, options, NULL);
}

static char *
compare (const char *ref, const char *dev, const char *options, const char *columns)
{
  g_autofree char *command = dup_command (ref, dev, options);

  return cs_test_read_cli_columns (NULL, command, columns);
}

static void
assert_says (const char *ref, const char *dev, const char *options, int status, const char *words)
{
  g_autofree char *command = dup_command (ref, dev, options);
  g_autofree char *messages = NULL;
  g_autofree char *output = cs_test_run_cli (NULL, command, status, &messages);

  cs_assert_contains (status == 0 ? output : messages, words);
}

static void
test_slower_added_and_removed (void)
{
  cs_assert_text (compare (before, after, "", NUMBERS ";percent"),
                  "slower|4|9|5|125\nremoved|3|0|-3|-100\nadded|0|1|1|\nsame|3|3|0|0\n");
  cs_assert_text (compare (before, after, "--sort diff", "name;diff"),
                  "slower|5\nadded|1\nsame|0\nremoved|-3\n");
  cs_assert_text (compare (before, before, "", "diff"), "0\n0\n0\n");
  assert_says (before, after, "--ref-label old --dev-label fresh", 0,
               "10.0 s in old, 13.0 s in fresh");
  assert_says (before, after, "", 0, "new: added");
  assert_says (before, after, "--view top-down", 0, "vanished");
}

/* The costs trade places, so matching by cost would find no change. */
static void
test_siblings_of_one_name (void)
{
  static const char one[] = MAIN "    3 line main.c:11\n      4 function f f.c:1 = 5\n"
                                 "    5 line main.c:12\n      6 function f f.c:1 = 1\n";
  static const char other[] = MAIN "    3 line main.c:12\n      4 function f f.c:1 = 5\n"
                                   "    5 line main.c:11\n      6 function f f.c:1 = 2\n";

  cs_assert_text (compare (one, other, "--path '**;f'", "ref;dev"), "1|5\n5|2\n");
  cs_assert_text (compare (other, one, "--path '**;f'", "ref;dev"), "5|1\n2|5\n");
  cs_assert_text (compare (one, other, "", NUMBERS), "f|6|7|1\n");
}

static void
test_moved_lines_and_builds (void)
{
  static const char ref[] = "1 entry main\n  2 function main /old/main.c:10 in=/old/app\n"
                            "    3 line /old/main.c:12 in=/old/app = 4\n"
                            "    4 line /old/main.c:15 in=/old/app = 1\n";
  static const char dev[] = "1 entry main\n  2 function main /new/main.c:13 in=/new/app\n"
                            "    3 line /new/main.c:15 in=/new/app = 6\n"
                            "    4 line /new/main.c:18 in=/new/app = 1\n";

  cs_assert_text (compare (ref, dev, "", NUMBERS), "main|5|7|2\n");
  cs_assert_text (compare (ref, dev, "--path '**;main.c*'", "line;ref;dev"), "12|4|6\n15|1|1\n");
  cs_assert_text (compare (ref, dev, "--view flat", "kind;ref;dev"),
                  "root|5|7\nmodule|5|7\nfile|5|7\nfunction|5|7\nline|4|6\nline|1|1\n");
  cs_assert_text (compare (ref, dev, "--name main.c --ref-line 12 --dev-line 15", "ref;dev"),
                  "4|6\n");
  cs_assert_text (compare (ref, dev, "--name main.c --ref-line 15", "ref;dev"), "1|6\n");
}

static void
test_inlined_in_one_run (void)
{
  static const char ref[] = MAIN "    3 line main.c:11 = 1\n      4 function f f.h:1 = 5\n";
  static const char dev[] = MAIN "    3 line main.c:11 = 1\n      4 inlined f f.h:1 = 2\n";

  cs_assert_text (compare (ref, dev, "", NUMBERS), "f|5|2|-3\nmain|1|1|0\n");
  cs_assert_text (compare (ref, dev, "--path '**;f'", NUMBERS), "f|5|2|-3\n");
}

static void
test_loops_in_one_run (void)
{
  static const char ref[] = MAIN "    3 line main.c:12 = 1\n      4 function f f.h:1 = 5\n";
  static const char dev[] = MAIN "    3 loop main.c:11\n      4 line main.c:12 = 2\n"
                                 "        5 function f f.h:1 = 6\n";

  cs_assert_text (compare (ref, dev, "--view top-down", NUMBERS),
                  "Total|6|8|2\n<program root>|6|8|2\nmain|6|8|2\nf|5|6|1\nmain.c: 12|1|2|1\n");
  cs_assert_text (compare (dev, dev, "--path '**;loop*'", "ref;dev"), "8|8\n");
}

static void
test_inlined_into_itself (void)
{
  static const char run[] = MAIN "    3 function f f.h:1\n      4 line f.h:2 = 1\n"
                                 "        5 inlined f f.h:1 = 2\n";

  cs_assert_text (compare (run, run, "--inclusive --name f", NUMBERS), "f|3|3|0\n");
}

static void
test_namesakes_stay_apart (void)
{
  static const char ref[] = MAIN "    3 function init /old/a/util.c:1 = 1\n"
                                 "    4 function init /old/b/util.c:1 = 2\n"
                                 "    5 function '<unknown procedure>' in=/old/liba.so = 4\n"
                                 "    6 function '<unknown procedure>' in=/old/libb.so = 8\n";
  static const char dev[] = MAIN "    3 function init /new/b/util.c:5 = 20\n"
                                 "    4 function init /new/a/util.c:5 = 10\n"
                                 "    5 function '<unknown procedure>' in=/new/libb.so = 80\n"
                                 "    6 function '<unknown procedure>' in=/new/liba.so = 40\n";
  static const char inits[] = "/old/b/util.c|2|20\n/old/a/util.c|1|10\n";

  cs_assert_text (compare (ref, dev, "--path '**;init'", "file;ref;dev"), inits);
  cs_assert_text (compare (ref, dev, "--view bottom-up --path init", "file;ref;dev"), inits);
  cs_assert_text (compare (ref, dev, "--view flat --path '*;*util.c'", "file;ref;dev"), inits);
  cs_assert_text (compare (ref, dev, "", "module;ref;dev"),
                  "/old/libb.so|8|80\n/old/liba.so|4|40\n/bin/app|3|30\n");
}

static void
test_units_and_formats (void)
{
  static const char micro[] = "metric CPUTIME (usec)\n" MAIN "    3 function f a.c:1 = 2000000\n";
  static const char report[] = "Function,CPU Time,Loads,Module\nf,3.0,7,app\n";

  cs_assert_text (compare (report, micro, "", NUMBERS), "f|3|2|-1\n");
  cs_assert_text (compare (micro, report, "", "name;percent"), "f|50\n");
  assert_says (micro, report, "--dev-metric Loads", 2, "cannot be converted");
  assert_says (micro, "Function,Loads\nf,7\n", "", 2, "no metric matches");
}

static void
test_elapsed_cycles_are_not_counted_ones (void)
{
  static const char sampled[] = "metric cycles\n1 entry main\n  2 function f in= = 10\n";
  static const char papi[] =
    "{\"threads\":[{\"regions\":[{\"f\":{\"cycles\":\"900\",\"PAPI_TOT_CYC\":\"12\"}}]}]}";

  cs_assert_text (compare (sampled, papi, "", NUMBERS), "f|10|12|2\n");
  cs_assert_text (compare (papi, sampled, "", NUMBERS), "f|12|10|-2\n");
  cs_assert_text (compare (papi, papi, "", NUMBERS), "f|900|900|0\n");
}

static void
test_lines_against_functions (void)
{
  g_autofree char *command =
    dup_command ("Function,CPU Time\nf,1\n", "Source File,Source Line,CPU Time\na.c,3,2\n", "");
  g_autofree char *messages = NULL;

  g_free (cs_test_run_cli (NULL, command, 0, &messages));
  cs_assert_contains (messages, "has no costs at this level");
}

static void
test_scaling (void)
{
  static const char small[] = "thread rank=0\nthread rank=1\n" MAIN
                              "    3 function work a.c:1 = 4 4\n    4 function wait a.c:9 = 1 1\n";
  static const char large[] = "thread rank=0\nthread rank=1\nthread rank=2\nthread rank=3\n" MAIN
                              "    3 function work a.c:1 = 2 2 2 2\n"
                              "    4 function wait a.c:9 = 3 3 3 3\n";

  cs_assert_text (compare (small, large, "--scaling strong", "name;loss"), "wait|50\nwork|0\n");
  cs_assert_text (compare (small, large, "--scaling weak", "name;loss"), "wait|40\nwork|-40\n");
  cs_assert_text (compare (small, large, "--scaling weak --units 1,4", "name;loss"),
                  "wait|20\nwork|-120\n");
  cs_assert_text (compare (small, large, "--scaling strong --hot-path", "name;loss"),
                  "Total|50\n<program root>|50\nmain|50\nwait|50\n");
  cs_assert_text (compare (small, large, "--scaling weak --view bottom-up --path w*", "name;loss"),
                  "wait|40\nwork|-40\n");
  assert_says ("Function,CPU Time\nf,1\n", large, "--scaling weak", 2, "number of ranks");
}

static void
test_one_hotspot (void)
{
  cs_assert_text (compare (before, after, "--name 's*'", NUMBERS), "slower|4|9|5\nsame|3|3|0\n");
  cs_assert_text (compare (before, after, "--name removed --dev-name added", NUMBERS),
                  "removed|3|1|-2\n");
  assert_says (before, after, "--name absent", 1, "neither");
  assert_says (before, after, "--dev-name added", 2, "need --name");
}

static void
test_fail_above (void)
{
  assert_says (before, after, "--fail-above 30", 0, "+30.0%");
  assert_says (before, after, "--fail-above 29", 3, "the total grew by 30%");
  assert_says (before, after, "--fail-above 29 --view flat", 3, "the total grew by 30%");
  assert_says (after, before, "--fail-above 0", 0, "less");
  assert_says (before, after, "--fail-above 100 --name slower", 3, "slower grew by 125%");
  assert_says (before, after, "--fail-above 0 --name same", 0, "same");
  assert_says (before, after, "--fail-above 5 --name added", 1, "cannot be checked");
  assert_says (before, after, "--fail-above much", 2, "takes a percentage");
}

/* The small functions have the whole loss. */
static void
test_scaling_shows_the_rest (void)
{
  static const char small[] = "thread rank=0\n" MAIN "    3 function work a.c:1 = 1000\n";
  static const char large[] =
    "thread rank=0\nthread rank=1\n" MAIN "    3 function work a.c:1 = 500 500\n"
    "    4 function send a.c:9 = 4 4\n"
    "    5 function wait a.c:20 = 3 3\n";

  assert_says (small, large, "--scaling strong --view bottom-up", 0, "+1.4%   2 more rows\n");
}

#define WITH_FULL_NAMES "Function,CPU Time,Module,Function (Full)\ng,1.0,sim,g()\n"

static void
test_overloads (void)
{
  static const char of_int[] = WITH_FULL_NAMES "f,6.0,sim,f(int)\n";
  static const char of_double[] = WITH_FULL_NAMES "f,5.0,sim,f(double)\n";
  static const char both[] = WITH_FULL_NAMES "f,6.0,sim,f(int)\nf,3.0,sim,f(double)\n";
  static const char plain[] = "Function,CPU Time,Module\ng,1.0,sim\nf,7.0,sim\n";
  static const struct
  {
    const char *ref;
    const char *dev;
    const char *rows;
  } cases[] = {
    { both, of_int, "f(double)|3|0\nf(int)|6|6\ng|1|1\n" },
    { of_int, both, "f(double)|0|3\nf(int)|6|6\ng|1|1\n" },
    { of_int, of_double, "f(int)|6|0\nf(double)|0|5\ng|1|1\n" },
    { of_int, of_int, "f|6|6\ng|1|1\n" },
    { of_int, plain, "f|6|7\ng|1|1\n" },
    { both, plain, "f|9|7\ng|1|1\n" },
    { plain, both, "f|7|9\ng|1|1\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *tree =
        compare (cases[i].ref, cases[i].dev, "--view top-down", "name;ref;dev");
      g_auto (GStrv) rows = g_strsplit (cases[i].rows, "\n", 0);

      cs_assert_text (compare (cases[i].ref, cases[i].dev, "", "name;ref;dev"), cases[i].rows);
      for (guint row = 0; rows[row] != NULL; row++)
        cs_assert_contains (tree, rows[row]);
    }

  cs_assert_text (compare (of_int, both, "--name 'f(int)' --fail-above 5", NUMBERS),
                  "f(int)|6|6|0\n");
  cs_assert_text (compare (of_int, of_int, "--name 'f(int)' --fail-above 5", NUMBERS), "f|6|6|0\n");
  assert_says (of_int, both, "--name f --fail-above 5", 3, "f grew by 50%");
  assert_says (both, plain, "--name 'f(int)'", 1, "neither");
}

static void
test_callers_in_lists (void)
{
  static const char list[] = "Function,CPU Time:Total,CPU Time:Self\nmain,100.0,1.0\nf,90.0,9.0\n";

  cs_assert_text (compare (list, list, "--inclusive", NUMBERS), "f|9|9|0\nmain|||\n");
  assert_says (list, list, "--view top-down", 0, "main");
  assert_says (list, list, "--inclusive --name main --fail-above 5", 3, "cannot be checked");
}

/* Ranks that spin while they wait all have the same total. */
static void
test_lost_time_without_waiting (void)
{
  static const char slow[] = "thread rank=0 thread=0\nthread rank=1 thread=0\n" MAIN
                             "    3 function solve = 8 2\n    4 function MPI_Barrier = 0 6\n";
  static const char fixed[] = "thread rank=0 thread=0\nthread rank=1 thread=0\n" MAIN
                              "    3 function solve = 6 4\n    4 function MPI_Barrier = 0 1\n";

  assert_says (slow, fixed, "--of lost", 0,
               "Lost time without waiting: 3.00 s in Ref, 1.00 s in Dev");
}

static char *
dup_messages (const char *ref, const char *dev, const char *options)
{
  g_autofree char *command = dup_command (ref, dev, options);
  char *messages = NULL;

  g_free (cs_test_run_cli (NULL, command, 0, &messages));
  return messages;
}

static void
test_no_samples (void)
{
  static const char even[] =
    "thread rank=0 thread=0\nthread rank=1 thread=0\n" MAIN "    3 function solve = 4 4\n";
  static const char empty[] =
    "thread rank=0 thread=0\nthread rank=1 thread=0\n" MAIN "    3 function solve = 0 0\n";

  cs_assert_text (dup_messages (even, even, "--of lost"), "");
  cs_assert_contains (cs_test_keep (dup_messages (even, empty, "")), "has no samples");
  cs_assert_contains (cs_test_keep (dup_messages (empty, even, "")), "has no samples");
}

static void
test_renamed_executable (void)
{
  static const char ref[] = "1 entry main\n  2 function main in=/bin/app-old = 4\n";
  static const char dev[] = "1 entry main\n  2 function main in=/bin/app-new = 3\n";
  g_autofree char *renamed = NULL;
  g_autofree char *same = NULL;

  g_free (cs_test_run_cli (NULL, cs_test_keep (dup_command (ref, dev, "")), 0, &renamed));
  cs_assert_contains (renamed, "“app-old” and “app-new” have different names");
  g_free (cs_test_run_cli (NULL, cs_test_keep (dup_command (ref, ref, "")), 0, &same));
  g_assert_cmpstr (same, ==, "");
  assert_says (ref, dev, "--name main --dev-name main --format csv", 0, ",4,3,-1,");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/compare/command/slower-added-and-removed", test_slower_added_and_removed);
  g_test_add_func ("/compare/command/siblings-of-one-name", test_siblings_of_one_name);
  g_test_add_func ("/compare/command/moved-lines-and-builds", test_moved_lines_and_builds);
  g_test_add_func ("/compare/command/inlined-in-one-run", test_inlined_in_one_run);
  g_test_add_func ("/compare/command/loops-in-one-run", test_loops_in_one_run);
  g_test_add_func ("/compare/command/inlined-into-itself", test_inlined_into_itself);
  g_test_add_func ("/compare/command/namesakes-stay-apart", test_namesakes_stay_apart);
  g_test_add_func ("/compare/command/units-and-formats", test_units_and_formats);
  g_test_add_func ("/compare/command/elapsed-cycles-are-not-counted-ones",
                   test_elapsed_cycles_are_not_counted_ones);
  g_test_add_func ("/compare/command/lines-against-functions", test_lines_against_functions);
  g_test_add_func ("/compare/command/scaling", test_scaling);
  g_test_add_func ("/compare/command/scaling-shows-the-rest", test_scaling_shows_the_rest);
  g_test_add_func ("/compare/command/one-hotspot", test_one_hotspot);
  g_test_add_func ("/compare/command/fail-above", test_fail_above);
  g_test_add_func ("/compare/command/overloads", test_overloads);
  g_test_add_func ("/compare/command/callers-in-lists", test_callers_in_lists);
  g_test_add_func ("/compare/command/lost-time-without-waiting", test_lost_time_without_waiting);
  g_test_add_func ("/compare/command/no-samples", test_no_samples);
  g_test_add_func ("/compare/command/renamed-executable", test_renamed_executable);
  return g_test_run ();
}
