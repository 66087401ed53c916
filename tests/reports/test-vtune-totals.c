#include "reading.h"

#define HEADER "Function Stack\tCPU Time: Total\tCPU Time: Self\n"
#define BOTH_TIMES "CPU Time (I); CPU Time (E)"

#define N_TREES 200
#define N_FRAMES 25

static void
assert_read (const char *text, const char *columns, const char *tree, const char *warning)
{
  g_autoptr (CsExperiment) experiment = open_report (text);
  g_autofree char *warnings = cs_test_print_warnings (experiment);

  cs_assert_text (cs_test_print_tree (experiment, columns), tree);
  if (warning != NULL)
    cs_assert_contains (warnings, warning);
  else
    g_assert_cmpstr (warnings, ==, "");
}

static void
test_two_spaces (void)
{
  assert_read (HEADER "Total\t100.0%\t0s\n  main\t100.0%\t1.000s\n    relax\t60.0%\t6.000s\n"
                      "    norm\t30.0%\t3.000s\n",
               BOTH_TIMES,
               "= 10 10\n1 function main = 10 1\n  2 function relax = 6 6\n"
               "  3 function norm = 3 3\n",
               NULL);
}

static void
test_copied_from_the_middle (void)
{
  assert_read (HEADER "    main\t90.0%\t1.000s\n      f\t80.0%\t8.000s\nclone\t5.0%\t0.500s\n",
               BOTH_TIMES,
               "= 9.5 9.5\n1 function main = 9 1\n  2 function f = 8 8\n"
               "3 function clone = 0.5 0.5\n",
               NULL);
}

static void
test_collapsed (void)
{
  assert_read (HEADER "Total\t100.0%\t0s\n main\t100.0%\t1.000s\n  solve\t80.0%\t0s\n"
                      "  report\t10.0%\t1.000s\n",
               BOTH_TIMES,
               "= 10 10\n1 function main = 10 1\n  2 function solve = 8 0\n"
               "    3 function <called by solve> = 8 8\n  4 function report = 1 1\n",
               "collapsed or missing");
  assert_read (HEADER "Total\t10.000s\t0s\n solve\t7.000s\t2.000s\n", BOTH_TIMES,
               "= 10 10\n1 function solve = 7 2\n  2 function <called by solve> = 5 5\n"
               "3 function <not in the report> = 3 3\n",
               "collapsed or missing");
}

/* Both rows may be collapsed, so nothing shows how long the run took. */
static void
test_unknown_scale (void)
{
  static const char report[] = HEADER "Total\t100.0%\t0s\n a\t80.0%\t1.000s\n b\t20.0%\t0.100s\n";
  g_autoptr (CsExperiment) experiment = open_report (report);

  g_assert_cmpint (cs_metric_get_info (cs_test_find_metric (experiment, "CPU Time"))->unit, ==,
                   CS_UNIT_PERCENT);
  assert_read (report, "CPU Time", "= 100\n1 function a = 80\n2 function b = 20\n", "percentages");
}

static void
test_contradictions (void)
{
  assert_refused (HEADER "Total\t100.0%\t0s\n a\t50.0%\t1.000s\n  b\t70.0%\t7.000s\n",
                  CS_ERROR_DAMAGED, "the rows below line 3 add up to more");
  assert_refused (HEADER "Total\t5.000s\t0s\n a\t4.000s\t4.500s\n b\t1.000s\t0.500s\n",
                  CS_ERROR_DAMAGED, "line 3 has a larger value under “CPU Time: Self”");
  assert_refused ("Function,CPU Time:Total,CPU Time:Self\nf,1.000s,2.000s\n", CS_ERROR_DAMAGED,
                  "line 2 has a larger value under “CPU Time:Self”");
  assert_refused (HEADER "Total\t100.0%\t0s\n main\t100.0%\t1.000s\n  relax\t30.0%\t6.000s\n"
                         "  norm\t60.0%\t3.000s\n",
                  CS_ERROR_DAMAGED, "line 4 has a larger value under “CPU Time: Self”");
}

static void
test_lists (void)
{
  assert_read ("Function,CPU Time:Total,CPU Time:Self\nmain,100.0,1.0\nf,90.0,9.0\n",
               "CPU Time (E); CPU Time:Total",
               "= 10 -\n1 function main = 1 100\n2 function f = 9 90\n", NULL);
  assert_read ("Function,CPU Time:Total\nmain,100.0\nf,90.0\n", "CPU Time:Total",
               "= -\n1 function main = 100\n2 function f = 90\n", NULL);
  assert_read ("Function,CPU Time:Total,CPU Time:Self\nmain,100.0,1.000\nf,40.0,4.000\n",
               "CPU Time (E)", "= 5\n1 function main = 1\n2 function f = 4\n", "at most 50%");
}

static void
test_callers_in_lists (void)
{
  static const char *const reports[] = {
    "Function,CPU Time:Total,CPU Time:Self\nmain,100.0%,1.000s\nf,66.7%,2.000s\n",
    "Function,CPU Time:Total,CPU Time:Self\nmain,3.000s,1.000s\nf,2.000s,2.000s\n",
    ("Index;% CPU Time:Total;CPU Time:Self;CPU Time:Children;Name;Index\n"
     "[1];100.0;1.0;2.0;main;[1]\n;;2.0;0.0;  f;[2]\n[2];66.7;2.0;0.0;f;[2]\n"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (reports); i++)
    {
      g_autofree char *path = write_report (reports[i]);
      g_autofree char *quoted = g_shell_quote (path);
      g_autofree char *flame = g_strconcat ("flame --folded ", quoted, NULL);

      cs_assert_text (cs_test_run_cli (NULL, flame, 0, NULL), "f 2\nmain 1\n");
      assert_read (reports[i], BOTH_TIMES, "= 3 3\n1 function main = - 1\n2 function f = 2 2\n",
                   NULL);
    }
}

/* Rounds a random tree as the GUI does, collapses some rows, and gives the run's true time. */
static double
write_tree (GRand *rand, gboolean collapses, GString *report)
{
  guint depths[N_FRAMES] = { 1 };
  double selves[N_FRAMES];
  double run = 0;
  guint hidden_below = G_MAXUINT;

  for (guint i = 0; i < N_FRAMES; i++)
    {
      depths[i] = i == 0 ? 1 : g_rand_int_range (rand, 2, (gint32) depths[i - 1] + 2);
      selves[i] = i == 0 ? 10 : g_rand_boolean (rand) * g_rand_double_range (rand, 0, 5);
      run += selves[i];
    }

  g_string_assign (report, HEADER "Total\t100.0%\t0s\n");
  for (guint i = 0; i < N_FRAMES; i++)
    if (depths[i] <= hidden_below)
      {
        double total = selves[i];

        for (guint below = i + 1; below < N_FRAMES && depths[below] > depths[i]; below++)
          total += selves[below];
        g_string_append_printf (report, "%*sf%u\t%.1f%%\t%.3fs\n", 2 * (int) depths[i], "", i,
                                100 * total / run, selves[i]);
        hidden_below = collapses && i > 0 && g_rand_boolean (rand) ? depths[i] : G_MAXUINT;
      }
  return run;
}

static void
test_random_trees (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) report = g_string_new (NULL);

  for (guint i = 0; i < N_TREES; i++)
    {
      const gboolean collapses = i % 2 == 1;
      const double run = write_tree (rand, collapses, report);
      g_autoptr (CsExperiment) experiment = open_report (report->str);
      g_autofree char *warnings = cs_test_print_warnings (experiment);
      const CsMetricInfo *time = cs_metric_get_info (cs_test_find_metric (experiment, "CPU Time"));

      g_test_message ("tree %u", i);
      g_assert_cmpint (time->unit, ==, CS_UNIT_SECONDS);
      g_assert_cmpfloat_with_epsilon (time->total, run, collapses ? 0.03 * run : 0.02);
      g_assert_true (collapses || *warnings == '\0');
    }
}

static void
test_list_has_only_self_costs (void)
{
  g_autofree char *path = write_report ("Function,CPU Time\nrelax,6.0\nmain,1.0\n");
  g_autofree char *tree = cs_test_read_cli (path, "tree");
  g_autofree char *table = cs_test_read_cli (path, "tree --format csv");

  cs_assert_text (cs_test_read_cli_columns (path, "hotspots", "name;exclusive;inclusive"),
                  "relax|6|\nmain|1|\n");
  cs_assert_contains (tree, "Id  CPU time (self)  Scope");
  cs_assert_contains (table, "call_line,CPU Time (I),CPU Time (E)\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/reports/vtune-totals/two-spaces", test_two_spaces);
  g_test_add_func ("/reports/vtune-totals/copied-from-the-middle", test_copied_from_the_middle);
  g_test_add_func ("/reports/vtune-totals/collapsed", test_collapsed);
  g_test_add_func ("/reports/vtune-totals/unknown-scale", test_unknown_scale);
  g_test_add_func ("/reports/vtune-totals/contradictions", test_contradictions);
  g_test_add_func ("/reports/vtune-totals/lists", test_lists);
  g_test_add_func ("/reports/vtune-totals/callers-in-lists", test_callers_in_lists);
  g_test_add_func ("/reports/vtune-totals/random-trees", test_random_trees);
  g_test_add_func ("/reports/vtune-totals/list-has-only-self-costs", test_list_has_only_self_costs);
  return g_test_run ();
}
