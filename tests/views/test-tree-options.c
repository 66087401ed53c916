#include "support/cs-test-xml.h"
#include "views/commands.h"

/* The four threads spend 16, 23, 41 and 0 s. */
static char *
write_profile (void)
{
  return cs_sketch_write ("metric CPUTIME (sec)\n"
                          "metric cycles\n"
                          "thread node=1 rank=0 thread=0\n"
                          "thread node=1 rank=0 thread=1\n"
                          "thread node=1 rank=1 thread=0\n"
                          "thread node=2 rank=2 thread=0\n"
                          "1 entry main\n"
                          "  2 function main main.c:1\n"
                          "    3 line main.c:2 = 1 1 1\n"
                          "      4 function 'solve(int)' solve.c:1\n"
                          "        5 loop solve.c:2\n"
                          "          6 line solve.c:3 = 10 20 30 / 100 100 100\n"
                          "            7 function exp exp.c:1 in=/lib/libm.so = 0 2 10 / 0 0 6\n"
                          "    8 line main.c:3\n"
                          "      9 function exp exp.c:1 in=/lib/libm.so = 5\n",
                          CS_SKETCH_PLAIN);
}

#define assert_tree(options, columns, expected)                                                    \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *sketched = write_profile ();                                                  \
                                                                                                   \
    assert_columns (sketched, "tree " options, columns, expected);                                 \
  }                                                                                                \
  G_STMT_END

static void
test_bottom_up (void)
{
  assert_tree ("--view bottom-up", "depth;name;module;" COSTS,
               "0|Total||80|80\n1|main|/bin/app|80|3\n1|solve(int)|/bin/app|72|60\n"
               "1|exp|/lib/libm.so|17|17\n");
  assert_tree ("--view bottom-up --depth 9 --path 'exp;**'", "depth;name;call_line;" EXCLUSIVE,
               "1|exp||17\n2|solve(int)|3|12\n3|main|2|12\n4|<program root>||12\n"
               "2|main|3|5\n3|<program root>||5\n");
  assert_tree ("--view bottom-up --hot-path --sort 'cputime (E)'", "name",
               "Total\nsolve(int)\nmain\n<program root>\n");
}

static void
test_flat (void)
{
  assert_tree ("--view flat", "depth;kind;name;" COSTS,
               "0|root|Total|80|80\n"
               "1|module|/bin/app|80|63\n"
               "2|file|main.c|80|3\n3|function|main|80|3\n"
               "4|call|solve(int)|72|60\n4|call|exp|5|5\n4|line|main.c: 2|3|3\n"
               "2|file|solve.c|72|60\n3|function|solve(int)|72|60\n"
               "4|loop|loop at solve.c: 2|72|60\n5|line|solve.c: 3|60|60\n5|call|exp|12|12\n"
               "1|module|/lib/libm.so|17|17\n2|file|exp.c|17|17\n3|function|exp|17|17\n");
}

static char *
read_below (const char *view, const char *path)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *find = g_strdup_printf ("tree --view %s --depth 9 --path '%s'", view, path);
  g_autofree char *id = cs_test_read_cli_columns (profile, find, "id");
  g_autofree char *show =
    g_strdup_printf ("tree --view %s --depth 1 --derive d=depth --root %s", view, g_strchomp (id));

  return cs_test_read_cli_columns (profile, show, "depth;d;name;" INCLUSIVE);
}

static void
test_root_in_merged_views (void)
{
  cs_assert_text (read_below ("bottom-up", "exp"), "0|0|exp|17\n1|1|solve(int)|12\n1|1|main|5\n");
  cs_assert_text (read_below ("bottom-up", "exp;solve"), "0|0|solve(int)|12\n1|1|main|12\n");
  cs_assert_text (read_below ("flat", "**;loop*"),
                  "0|0|loop at solve.c: 2|72\n1|1|solve.c: 3|60\n1|1|exp|12\n");
}

static void
test_path (void)
{
  assert_tree ("--path '**;exp'", "id", "7\n9\n");
  assert_tree ("--path '*;main;*'", "id", "4\n9\n3\n");
  assert_tree ("--path '**;solve;**'", "id", "4\n5\n6\n7\n");
  assert_tree ("--path '**;main;**;e?p'", "id", "7\n9\n");
  assert_tree ("--path main", "id", "");
  assert_tree ("--path '**;solve;exp'", "id", "");
  assert_tree ("--path '**;solve;exp' --frames", "id", "7\n");
}

static void
test_where (void)
{
  assert_tree ("--where '{cputime (E)} > 10 and depth > 0'", "id", "4\n5\n6\n7\n");
  assert_tree ("--where '{cputime} < 0.1 * parent({cputime})'", "id", "9\n3\n");
  assert_tree ("--where 'not {cycles} or depth == 1'", "id", "1\n9\n3\n");
  assert_tree ("--where '{cputime} / {cycles} > 1'", "id", "7\n");
  assert_tree ("--derive 'half={cputime}/2' --where '{half} == 6'", "id", "7\n");
}

static void
test_frames (void)
{
  assert_tree ("--frames", "id;parent;depth;call_line;" COSTS,
               "0||0||80|80\n1|0|1||80|0\n2|1|2||80|3\n4|2|3|2|72|60\n7|4|4|3|12|12\n"
               "9|2|3|3|5|5\n");
}

static void
test_flatten (void)
{
  assert_tree ("--view flat --flatten 1 --depth 1", "name", "Total\nmain.c\nsolve.c\nexp.c\n");
  assert_tree ("--view flat --flatten 2 --depth 1", "name", "Total\nmain\nsolve(int)\nexp\n");
  assert_tree ("--view flat --flatten 3 --depth 1 --where depth", "parent;name;" INCLUSIVE,
               "0|loop at solve.c: 2|72\n0|solve(int)|72\n0|exp|17\n0|exp|5\n0|main.c: 2|3\n");
}

#define FIGURES                                                                                    \
  INCLUSIVE " min;" INCLUSIVE " mean;" INCLUSIVE " max;" INCLUSIVE " imbalance;" INCLUSIVE         \
            " lost;" INCLUSIVE " worst;" INCLUSIVE " active"

static void
test_spread (void)
{
  assert_tree ("--spread --root 7", FIGURES, "0|4|10|2.5|6|rank 1 thread 0|2\n");
  assert_tree ("--spread --root 7 --active", INCLUSIVE " min;" INCLUSIVE " stddev", "2|4\n");
  assert_tree ("--spread --root 7 --all-threads", INCLUSIVE " mean", "3\n");
  assert_tree ("--spread --root 7 --ranks 0", FIGURES, "0|1|2|2|1|rank 0 thread 1|1\n");
  assert_tree ("--spread --view bottom-up --path exp --group rank",
               INCLUSIVE " min;" INCLUSIVE " lost;" INCLUSIVE " worst", "7|1.5|rank 1\n");
  assert_tree ("--spread --root 6 --derive 'rate={cycles}/{cputime}'", "rate;rate max;rate worst",
               "5|10|rank 0 thread 0\n");
  assert_tree ("--view bottom-up --sort 'cputime (E) lost' --where depth", "name",
               "solve(int)\nexp\nmain\n");
}

static void
test_derive (void)
{
  assert_tree ("--view bottom-up --derive 'rate={cycles (E)}/{cputime (E)}' --path 's*'", "rate",
               "5\n");
  assert_tree ("--frames --derive 'a=100*{cputime}/total({cputime})' --derive 'b=-{a}^2' --root 4",
               "a;b", "90|-8100\n15|-225\n");
  assert_tree ("--derive 'x={cputime}/{cycles}' --root 2 --depth 1 --sort x --where 'depth > 0'",
               "id", "4\n9\n3\n");
  assert_tree ("--derive 'x={cputime}/{cycles}' --root 9", "x", "\n");
  assert_tree ("--ranks 1 --derive 'x=total({cputime})' --root 9", "x", "41\n");
}

static void
test_selection (void)
{
  assert_tree ("--ranks 0 --depth 0", INCLUSIVE, "39\n");
  assert_tree ("--threads 0 --depth 0", INCLUSIVE, "57\n");
  assert_tree ("--ranks 0,2 --threads 0-1 --depth 0", INCLUSIVE, "39\n");
  assert_tree ("--ranks 0 --threads 0 --view bottom-up", "name;" COSTS,
               "Total|16|16\nmain|16|1\nsolve(int)|10|10\nexp|5|5\n");
}

static void
test_filters (void)
{
  assert_tree ("--hide solve --view bottom-up", "name;" COSTS,
               "Total|80|80\nmain|80|63\nexp|17|17\n");
  assert_tree ("--hide-below solve --view bottom-up", "name;" COSTS,
               "Total|80|80\nmain|80|3\nsolve(int)|72|72\nexp|5|5\n");
  assert_tree ("--hide-subtree solve --view bottom-up", "name;" COSTS,
               "Total|80|80\nmain|80|75\nexp|5|5\n");
  assert_tree ("--hide 'loop at *' --hide '*.c: 3' --root 4", "id;" COSTS, "4|72|60\n7|12|12\n");
  assert_tree ("--hide exp --root 4 --ranks 1", "id;" COSTS, "4|40|40\n5|40|40\n6|30|30\n");
}

static void
test_idle_filter (void)
{
  g_autofree char *profile = write_profile ();
  g_autofree char *messages = NULL;

  g_free (cs_test_run_cli (profile, "tree --hide solv", 0, &messages));
  cs_assert_contains (messages, "No row matches “solv”");
}

static void
test_mistakes (void)
{
  static const char *const mistakes[][2] = {
    { "tree --view sideways", "bottom-up" },
    { "tree --view flat --root 99999", "99999" },
    { "tree --hide exp --root 7", "7" },
    { "tree --flatten many", "--flatten" },
    { "tree --derive x", "NAME=FORMULA" },
    { "tree --derive =1", "needs a name" },
    { "tree --derive x=1 --derive x=2", "“x” already" },
    { "tree --derive 'x=1+*2'", "at character 3 of “1+*2”" },
    { "tree --derive 'x=(1'", "at character 3 of “(1”" },
    { "tree --derive 'x=2*{flops}'", "cycles" },
    { "tree --derive 'x=$999'", "no column has the number 999" },
    { "tree --derive 'x=sine(1)'", "no function “sine”" },
    { "tree --where '{cputime} >'", "--where, at character 12" },
    { "tree --path 'main;;exp'", "step 2 of the path is empty" },
    { "tree --hide ''", "the pattern is empty" },
    { "tree --ranks 0,,1", "a number is missing" },
    { "tree --ranks first", "“first” is not a number or range" },
    { "tree --ranks 2-0", "“2-0” runs backwards" },
    { "tree --ranks 7", "there is no rank 7; the ranks are 0-2" },
    { "tree --threads 2", "there is no thread 2; the threads are 0-1" },
    { "tree --ranks 1 --threads 1", "no thread matches both" },
    { "tree --spread --group socket", "node" },
    { "tree --spread --active --all-threads", "not both" },
  };
  g_autofree char *profile = write_profile ();

  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    cs_test_assert_cli_fails (profile, mistakes[i][0], 2, mistakes[i][1]);
}

static void
test_without_threads (void)
{
  g_autofree char *profile =
    cs_test_write_xml (CS_TEST_XML_SUMS, "[2=1]<PF i='2' n={main}>[2=1 3=1]</PF>");

  cs_test_assert_cli_fails (profile, "tree --spread", 1, "--metric-db yes");
  cs_test_assert_cli_fails (profile, "tree --ranks 0", 1, "--metric-db yes");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/tree-options/bottom-up", test_bottom_up);
  g_test_add_func ("/tree-options/flat", test_flat);
  g_test_add_func ("/tree-options/root-in-merged-views", test_root_in_merged_views);
  g_test_add_func ("/tree-options/path", test_path);
  g_test_add_func ("/tree-options/where", test_where);
  g_test_add_func ("/tree-options/frames", test_frames);
  g_test_add_func ("/tree-options/flatten", test_flatten);
  g_test_add_func ("/tree-options/spread", test_spread);
  g_test_add_func ("/tree-options/derive", test_derive);
  g_test_add_func ("/tree-options/selection", test_selection);
  g_test_add_func ("/tree-options/filters", test_filters);
  g_test_add_func ("/tree-options/idle-filter", test_idle_filter);
  g_test_add_func ("/tree-options/mistakes", test_mistakes);
  g_test_add_func ("/tree-options/without-threads", test_without_threads);
  return g_test_run ();
}
