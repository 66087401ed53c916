#include "analysis/cs-calls.h"
#include "analysis/cs-function.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "views/commands.h"
#include "views/oracle.h"

#define N_SEEDS 25
#define CALL "relation;name;value;percent"

/* even and odd call each other, and each calls work, once inlined. The total is 200. */
static const char sketch[] = "metric CPUTIME (sec)\nmetric cycles\n"
                             "thread rank=0 thread=0\nthread rank=1 thread=0\n"
                             "1 entry main\n"
                             "  2 function main a.c:1 = 50 50\n"
                             "    3 line a.c:2\n"
                             "      4 function even a.c:10 = 1 1 / 4\n"
                             "        5 loop a.c:11\n"
                             "          6 line a.c:12\n"
                             "            7 function odd a.c:20 = 3 4 / 7\n"
                             "              8 line a.c:21\n"
                             "                9 function even a.c:10 = 5 6 / 22\n"
                             "                  10 line a.c:13\n"
                             "                    11 inlined work a.c:31 = 10 0 / 30\n"
                             "              12 line a.c:22\n"
                             "                13 function work a.c:30 = 0 20\n"
                             "    14 line a.c:3\n"
                             "      15 function setup a.c:40\n"
                             "        16 line a.c:41\n"
                             "          17 function even a.c:10\n"
                             "            18 line a.c:13\n"
                             "              19 function work a.c:30 = 30 20 / 150\n";

static const char *const relations[] = { "caller", "self", "callee" };

static void
assert_calls (const Oracle *oracle,
              const CsView *view,
              const CsContextSet *function,
              const char *glob)
{
  const GPtrArray *columns = cs_view_get_metrics (view);
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  g_autoptr (CsCalls) calls = NULL;

  g_ptr_array_add (metrics, columns->pdata[0]);
  g_ptr_array_add (metrics, columns->pdata[2]);
  calls = cs_calls_new (cs_view_get_experiment (view), function, CS_NO_ROW, metrics, NULL, NULL);

  for (guint metric = 0; metric < metrics->len; metric++)
    {
      g_autoptr (GHashTable) expected = oracle_list_calls (oracle, glob, metric);
      double sides[2] = { 0 };

      for (guint i = 0; i < calls->calls->len; i++)
        {
          const CsCall *call = &g_array_index (calls->calls, CsCall, i);
          const gboolean is_root_cost = call->scope.kind == CS_KIND_OTHER;
          g_autofree char *key =
            is_root_cost ? g_strdup ("self Total")
                         : g_strjoin (" ", relations[call->relation], call->scope.procedure, NULL);
          const double *cost = g_hash_table_lookup (expected, key);

          if (call->values[metric] != (cost != NULL ? *cost : 0))
            g_error ("%s of %s has %g, not %g", key, glob, call->values[metric], cost ? *cost : 0);
          g_assert_true (call->values[0] != 0 || call->values[1] != 0);
          g_assert_cmpint (call->relation == CS_RELATION_CALLER, ==, i < calls->n_callers);
          if (i > 0 && call[-1].relation == call->relation)
            g_assert_cmpfloat (call[-1].values[0], >=, call->values[0]);
          g_hash_table_remove (expected, key);
          sides[i >= calls->n_callers] += call->values[metric];
        }
      g_assert_cmpuint (g_hash_table_size (expected), ==, 0);
      g_assert_cmpfloat (sides[0], ==, g_str_equal (glob, "Total") ? 0 : calls->totals[metric]);
      g_assert_cmpfloat (sides[1], ==, calls->totals[metric]);
    }
}

/* As the terminal names functions, and as the window does, for which a row may be an entry. */
static void
assert_every_function (const Scenario *scenario)
{
  static const char *const globs[] = { "main", "f1", "f3", "f?", "*@*" };
  g_autoptr (Oracle) oracle = oracle_new (scenario);
  g_autoptr (CsView) view = scenario_new_view (scenario, CS_VIEW_TOP_DOWN);
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (view));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (globs); i++)
    {
      g_autoptr (CsGlob) glob = cs_glob_new (globs[i]);
      g_autoptr (CsContextSet) function = cs_context_set_new_for_functions (tree, glob);

      assert_calls (oracle, view, function, globs[i]);
    }

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (!cs_kind_is_statement (tree->kind[row])
        && g_hash_table_add (seen, GUINT_TO_POINTER (tree->procedure[row])))
      {
        const CsScope scope = cs_tree_get_scope (tree, row);
        g_autoptr (CsContextSet) function = cs_tree_find_function (tree, &scope);

        assert_calls (oracle, view, function, scope.procedure);
      }
}

static void
assert_every_narrowing (Scenario *scenario)
{
  assert_every_function (scenario);
  for (CsFilterKind kind = CS_FILTER_NAMES; kind <= CS_FILTER_RECURSION; kind++)
    {
      scenario_choose_filter_kinds (scenario, 1U << kind);
      assert_every_function (scenario);
    }

  for (guint step = 0; step < 4; step++)
    {
      scenario_choose_threads (scenario, FALSE);
      scenario_choose_filter_kinds (scenario, step == 0 ? 0 : g_rand_int (scenario->rand));
      assert_every_function (scenario);
    }
}

static void
test_random (void)
{
  scenario_for_each_program (N_SEEDS, assert_every_narrowing);
}

static void
test_recursion (void)
{
  g_autofree char *path = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  assert_columns (path, "calls --function even", CALL,
                  "caller|main|50|50\ncaller|setup|50|50\n"
                  "self|even|13|13\ncallee|work|60|60\ncallee|odd|27|27\n");
  assert_columns (path, "calls --function work", "relation;name;line;value",
                  "caller|even|10|60\ncaller|odd|20|20\nself|work|30|80\n");
  assert_columns (path, "calls --function main", "relation;name;value",
                  "caller|<program root>|200\nself|main|100\ncallee|even|50\ncallee|setup|50\n");
}

static void
test_options (void)
{
  g_autofree char *path = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  assert_columns (path, "calls --function odd --metric cycles", "relation;name;value",
                  "caller|even|59\nself|odd|7\ncallee|even|52\n");
  assert_columns (path, "calls --function odd --ranks 1", "relation;name;value",
                  "caller|even|30\nself|odd|4\ncallee|work|20\ncallee|even|6\n");
  assert_columns (path, "calls --function work --hide even", CALL,
                  "caller|setup|50|62.5\ncaller|odd|30|37.5\nself|work|80|100\n");
  assert_columns (path, "calls --function odd --fold-recursion", "relation;name;value",
                  "caller|even|27\nself|odd|7\ncallee|work|20\n");
  assert_columns (path, "calls --function even --derive 'rate={cycles}/{cputime}'", "name;rate",
                  "main|1.26\nsetup|3\neven|2\nwork|3\nodd|0.25925925925925924\n");
}

static void
test_formats (void)
{
  g_autofree char *path = cs_sketch_write (sketch, CS_SKETCH_PLAIN);

  cs_assert_text (cs_test_read_cli (path, "calls --function setup --format csv"),
                  "relation,name,file,line,module,value,percent\n"
                  "caller,main,a.c,1,/bin/app,50,100\n"
                  "callee,even,a.c,10,/bin/app,50,100\n");
  cs_assert_text (cs_test_read_cli (path, "calls --function setup --format json"),
                  "[\n"
                  "{\"relation\": \"caller\", \"name\": \"main\", \"file\": \"a.c\", \"line\": 1, "
                  "\"module\": \"/bin/app\", \"value\": 50, \"percent\": 100},\n"
                  "{\"relation\": \"callee\", \"name\": \"even\", \"file\": \"a.c\", \"line\": 10, "
                  "\"module\": \"/bin/app\", \"value\": 50, \"percent\": 100}\n"
                  "]\n");
  cs_assert_text (cs_test_read_cli (path, "calls --function even"),
                  "even has 100 s, 50.0% of the total.\n"
                  "CPU time  Share  Callers\n"
                  "  50.0 s  50.0%  main         app\n"
                  "  50.0 s  50.0%  setup        app\n"
                  "\n"
                  "CPU time  Share  Callees\n"
                  "  13.0 s  13.0%  even (self)  app\n"
                  "  60.0 s  60.0%  work         app\n"
                  "  27.0 s  27.0%  odd          app\n");
  cs_assert_text (cs_test_read_cli (path, "calls --function setup --metric cycles --ranks 1"),
                  "Only rank 1 thread 0.\nsetup has no Cycles.\n");
}

/* Of main's 100, the file has 30 of its own and a call of 50. */
static void
test_pruned (void)
{
  g_autofree char *path = cs_test_write_xml (
    CS_TEST_XML_SUMS, "[2=100]<PF i='2' n={main} f={a.c} l='1'>[2=100 3=30]<C i='3' l='2'>[2=50]"
                      "<PF i='4' n={solve} f={a.c} l='9'>[2=50 3=50]</PF></C></PF>");

  assert_columns (
    path, "calls --function main", CALL,
    "caller|Total|100|100\nself|main|30|30\ncallee|solve|50|50\ncallee|<other>|20|20\n");
}

/* The function on line 20 calls the one on line 10. */
static char *
write_namesakes (const char *outer_kind, const char *name, const char *file)
{
  g_autofree char *text = g_strdup_printf (
    "1 entry main\n  2 function main a.c:1\n    3 %s %s %s:20 = 1\n      4 inlined %s %s:10 = 2\n",
    outer_kind, name, file, name, file);

  return cs_sketch_write (text, CS_SKETCH_PLAIN);
}

static void
test_namesakes (void)
{
  static const char *const cases[][4] = {
    { "inlined", "operator()", "a.cc", "20|1\n10|2\n" },
    { "inlined", "add", "a.h", "20|1\n10|2\n" },
    { "inlined", "add(int)", "a.h", "20|3\n" },
    { "inlined", "add", "a.c", "20|3\n" },
    { "function", "add", "a.h", "20|3\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_namesakes (cases[i][0], cases[i][1], cases[i][2]);
      g_autofree char *calls =
        cs_test_read_cli_columns (path, "calls --function '*'", "line;value");

      assert_columns (path, "tree --frames --fold-recursion --path '*;main;*;**'",
                      "line;CPUTIME (sec): Sum (E)", cases[i][3]);
      for (const char *row = cases[i][3]; *row != '\0'; row = strchr (row, '\n') + 1)
        cs_assert_contains (calls, cs_test_keep (g_strndup (row, strcspn (row, "\n"))));
    }
}

static void
test_real_and_inlined_namesakes (void)
{
  g_autofree char *path = cs_sketch_write ("1 entry main\n"
                                           "  2 function main a.c:1\n"
                                           "    3 function operator() a.cc:40 = 4\n"
                                           "    4 inlined operator() a.cc:30 = 2\n"
                                           "    5 inlined operator() a.cc:20 = 1\n"
                                           "    6 inlined operator() a.cc:40 = 8\n",
                                           CS_SKETCH_PLAIN);
  g_autofree char *calls = cs_test_read_cli_columns (path, "calls --function main", "line;value");

  cs_assert_contains (calls, "40|12\n30|2\n20|1\n");
}

/* One that was stored without a line still hides both. */
static void
test_filter_of_namesake (void)
{
  g_autofree char *path = write_namesakes ("inlined", "operator()", "a.cc");
  g_autoptr (CsExperiment) experiment = cs_test_open (path);
  const CsTree *tree = cs_experiment_get_tree (experiment);
  const CsScope first = cs_tree_get_scope (tree, cs_tree_find_id (tree, 4));
  const CsScope second = cs_tree_get_scope (tree, cs_tree_find_id (tree, 3));
  g_autoptr (CsFilter) filter = cs_filter_new_for_function (CS_HIDE_SELF, &first);
  g_autoptr (GVariant) description = g_variant_ref_sink (cs_filter_describe (filter));
  g_autoptr (CsFilter) restored = cs_filter_new_from_description (description);
  g_autoptr (GVariant) without_line = g_variant_ref_sink (
    g_variant_new ("(susss)", "function", 1, "operator()", first.file, first.module));
  g_autoptr (CsFilter) old = cs_filter_new_from_description (without_line);

  g_assert_true (cs_filter_equal (filter, restored));
  g_assert_true (cs_filter_matches (restored, &first));
  g_assert_false (cs_filter_matches (restored, &second));
  g_assert_true (cs_filter_matches (old, &first) && cs_filter_matches (old, &second));
}

static void
test_mistakes (void)
{
  g_autofree char *path = cs_sketch_write (sketch, CS_SKETCH_PLAIN);
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *list = g_build_filename (folder, "list.csv", NULL);

  cs_test_write (folder, "list.csv", "Function,CPU Time,Module\nf,1.5,app\n");
  cs_test_assert_cli_fails (path, "calls", 2, "--function");
  cs_test_assert_cli_fails (path, "calls --function eve", 2, "no function matches “eve”");
  cs_test_assert_cli_fails (path, "calls --function odd --hide odd", 2, "filters hide");
  cs_test_assert_cli_fails (path, "calls --function odd --metric bytes", 2, "bytes");
  cs_test_assert_cli_fails (list, "calls --function f", 1, "no call paths");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/calls/random", test_random);
  g_test_add_func ("/calls/recursion", test_recursion);
  g_test_add_func ("/calls/options", test_options);
  g_test_add_func ("/calls/pruned", test_pruned);
  g_test_add_func ("/calls/namesakes", test_namesakes);
  g_test_add_func ("/calls/real-and-inlined-namesakes", test_real_and_inlined_namesakes);
  g_test_add_func ("/calls/filter-of-namesake", test_filter_of_namesake);
  g_test_add_func ("/calls/mistakes", test_mistakes);
  g_test_add_func ("/calls/formats", test_formats);
  return g_test_run ();
}
