#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "views/commands.h"
#include "views/scenario.h"

#define N_SEEDS 25
#define COLUMNS "name;exclusive;inclusive"

/* 100 s in all. */
static char *
write_profile (CsSketchFlags flags)
{
  return cs_sketch_write ("metric CPUTIME (sec)\n"
                          "metric cycles\n"
                          "thread rank=0\n"
                          "thread rank=1\n"
                          "1 entry main = 1\n"
                          "  2 function main /a/main.c:1\n"
                          "    3 function 'walk(int)' /a/walk.c:1\n"
                          "      4 loop /a/walk.c:2\n"
                          "        5 line /a/walk.c:3 = 4 / 8\n"
                          "        6 loop /a/walk.c:4\n"
                          "          7 line /a/walk.c:5 = 10 20 / 90\n"
                          "            8 function 'walk(int)' /a/walk.c:1\n"
                          "              9 loop /a/walk.c:2\n"
                          "                10 line /a/walk.c:3 = 0 6 / 22\n"
                          "                  11 function exp exp.c:7 in=/lib/libm.so\n"
                          "                    12 line exp.c:8 in=/lib/libm.so = 50\n"
                          "    13 function '<omp idle>' in= = 0 9\n",
                          flags);
}

static void
test_functions (void)
{
  g_autofree char *profile = write_profile (CS_SKETCH_PLAIN);

  cs_assert_text (cs_test_read_cli (profile, "hotspots --format csv"),
                  "position,name,file,line,module,exclusive,inclusive,percent\n"
                  "1,exp,exp.c,7,/lib/libm.so,50,50,50\n"
                  "2,walk(int),/a/walk.c,1,/bin/app,40,90,40\n"
                  "3,<omp idle>,,,,9,9,9\n"
                  "4,<other>,,,,1,,1\n");
}

static void
test_levels (void)
{
  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *profile = write_profile (i == 0 ? CS_SKETCH_PLAIN : CS_SKETCH_NO_LEX_AWARE);

      assert_columns (profile, "hotspots --by line", COLUMNS,
                      "exp.c: 8|50|50\nwalk.c: 5|30|30\n<other>|10|\nwalk.c: 3|10|10\n");
      assert_columns (profile, "hotspots --by loop", COLUMNS,
                      "<other>|60|\nloop at walk.c: 4|30|86\nloop at walk.c: 2|10|90\n");
      assert_columns (profile, "hotspots --by file", COLUMNS,
                      "exp.c|50|50\n/a/walk.c|40|90\n<other>|10|\n");
      assert_columns (profile, "hotspots --by module", COLUMNS,
                      "/lib/libm.so|50|50\n/bin/app|40|99\n<other>|10|\n");
    }
}

static void
test_options (void)
{
  g_autofree char *profile = write_profile (CS_SKETCH_PLAIN);

  assert_columns (profile, "hotspots --top 1", "name", "exp\n");
  assert_columns (profile, "hotspots --top 0", "position", "1\n2\n3\n4\n");
  assert_columns (profile, "hotspots --name walk --top 1", "position;percent", "2|40\n");
  assert_columns (profile, "hotspots --name nothing", "name", "");
  assert_columns (profile, "hotspots --by line --name walk.c", "line", "5\n3\n");
  assert_columns (profile, "hotspots --by module --name 'libm*'", "exclusive", "50\n");
  assert_columns (profile, "hotspots --metric cycles", COLUMNS, "walk(int)|120|120\n");
  assert_columns (profile, "hotspots --ranks 1", COLUMNS, "walk(int)|26|26\n<omp idle>|9|9\n");
  assert_columns (profile, "hotspots --hide exp --top 1", COLUMNS, "walk(int)|90|90\n");
  assert_columns (profile,
                  "hotspots --by loop --name walk.c --derive 'rate={cycles (E)}/{cputime (E)}' "
                  "--derive 'rest=total({cputime})-{cputime}'",
                  "rate;rest", "3|14\n3|10\n");
}

static void
test_default_top (void)
{
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autofree char *positions = cs_test_read_cli_columns (profile, "hotspots", "position");

  g_assert_true (g_str_has_suffix (positions, "\n29\n30\n"));
}

static void
test_text (void)
{
  g_autofree char *profile = write_profile (CS_SKETCH_PLAIN);
  g_autofree char *unmatched = cs_test_read_cli (profile, "hotspots --name wal");

  cs_assert_text (cs_test_read_cli (profile, "hotspots --top 2"),
                  "#  CPU time (self)  Share  Inclusive  Scope\n"
                  "1           50.0 s  50.0%     50.0 s  exp          libm.so\n"
                  "2           40.0 s  40.0%     90.0 s  walk(int)    app\n"
                  "            10.0 s  10.0%             2 more rows\n"
                  "--top 0 shows all rows.\n");
  cs_assert_contains (unmatched, "No row with exclusive cost matches “wal”");
}

static void
test_no_loops (void)
{
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autofree char *text = cs_test_read_cli (profile, "hotspots --by loop");

  cs_assert_contains (text, "hpcstruct");
  assert_columns (profile, "hotspots --by loop", "name;percent", "<other>|100\n");
}

static void
test_metric_without_threads (void)
{
  g_autofree char *profile = cs_test_write_xml (
    "<MetricTable>"
    "<Metric i='2' n='TIME (us):Sum (I)' v='derived-incr' t='inclusive' partner='3' show='1'/>"
    "<Metric i='3' n='TIME (us):Sum (E)' v='derived-incr' t='exclusive' partner='2' show='1'/>"
    "<Metric i='4' n='misses:Sum (I)' v='derived-incr' t='inclusive' partner='5' show='1'/>"
    "<Metric i='5' n='misses:Sum (E)' v='derived-incr' t='exclusive' partner='4' show='1'/>"
    "</MetricTable>" CS_TEST_XML_METRIC_DB,
    "[2=4 4=7]<PF i='2' n={main}>[2=4 3=4 4=7 5=7]</PF>");

  cs_test_write_metric_db (profile, "1.app-000000-000-a8c00270-76-0.metric-db", "4 0, 4 4");
  assert_columns (profile, "hotspots --metric misses", COLUMNS, "main|7|7\n");
  cs_test_assert_cli_fails (profile, "hotspots --metric misses --ranks 0", 1,
                            "no values for “misses:Sum (E)”");
}

static void
test_mistakes (void)
{
  g_autofree char *profile = write_profile (CS_SKETCH_PLAIN);

  cs_test_assert_cli_fails (profile, "hotspots --by thread", 2, "module");
  cs_test_assert_cli_fails (profile, "hotspots --top -1", 2, "--top");
  cs_test_assert_cli_fails (profile, "hotspots --metric flops", 2, "cycles");
  cs_test_assert_cli_fails (profile, "hotspots --derive 'x={cycles}/{cputime}' --metric x", 2,
                            "“x” has no exclusive cost");
}

/* Of main's 100, 20 are in pruned calls. Its outer loop's exclusive cost may or may not cover the
 * inlined region. */
static void
test_xml (void)
{
  static const char *const outer_costs[] = { "10", "15", "80" };

  for (gsize i = 0; i < G_N_ELEMENTS (outer_costs); i++)
    {
      g_autofree char *tree =
        g_strdup_printf ("[2=100]<PF i='2' n={main} f={a.c} l='1'>[2=100 3=80]"
                         " <L i='3' f={a.c} l='2'>[2=80 3=%s]<S i='4' l='3'>[2=10 3=10]</S>"
                         "  <Pr i='5' n={region} f={b.h} l='1' a='1'>[2=70 3=70]"
                         "   <S i='6' l='2'>[2=5 3=5]</S>"
                         "   <L i='7' f={b.h} l='3'>[2=65 3=65]<S i='8' l='4'>[2=65 3=65]</S></L>"
                         "</Pr></L></PF>",
                         outer_costs[i]);
      g_autofree char *profile = cs_test_write_xml (CS_TEST_XML_SUMS, tree);

      assert_columns (profile, "hotspots", COLUMNS, "main|80|100\n<other>|20|\n");
      assert_columns (profile, "hotspots --by loop", COLUMNS,
                      "loop at b.h: 3|65|65\n<other>|20|\nloop at a.c: 2|15|80\n");
    }
}

static void
test_xml_rounding (void)
{
  g_autofree char *profile =
    cs_test_write_xml (CS_TEST_XML_SUMS, "[2=1.00000e6]<PF i='2' n={f}>[2=666666 3=666666]</PF>"
                                         "<PF i='3' n={g}>[2=333333 3=333333]</PF>");

  assert_columns (profile, "hotspots", "name", "f\ng\n");
}

static void
test_flat_profile (void)
{
  g_autofree char *profile = cs_test_new_folder ();

  cs_test_write (profile, "experiment.xml",
                 "<?xml version='1.0'?><HPCToolkitExperiment version='2'><Header n='app'/>"
                 "<SecFlatProfile i='0' n='app'><SecHeader><MetricTable>"
                 "<Metric i='0' n='ticks (I)' v='final' t='inclusive' show='1'/>"
                 "<Metric i='1' n='ticks (E)' v='final' t='exclusive' show='1'/>"
                 "</MetricTable></SecHeader><SecFlatProfileData><M n='0' v='10'/>"
                 "<LM i='1' n='app'><M n='0' v='10'/><M n='1' v='10'/>"
                 "<F i='2' n='a.c'><M n='0' v='10'/><M n='1' v='10'/>"
                 "<P i='3' n='main' l='1'><M n='0' v='10'/><M n='1' v='3'/>"
                 "<C i='4' l='2'><PF i='5' n='f'><M n='0' v='7'/><M n='1' v='7'/></PF></C></P>"
                 "<P i='6' n='f' l='5'><M n='0' v='7'/><M n='1' v='7'/>"
                 "<L i='7' l='6'><M n='0' v='6'/><M n='1' v='6'/>"
                 "<S i='8' l='7'><M n='0' v='6'/><M n='1' v='6'/></S></L></P>"
                 "</F></LM></SecFlatProfileData></SecFlatProfile></HPCToolkitExperiment>");

  assert_columns (profile, "hotspots", COLUMNS, "f|7|7\nmain|3|10\n");
  assert_columns (profile, "hotspots --by line", COLUMNS, "a.c: 7|6|6\n<other>|4|\n");
  assert_columns (profile, "hotspots --by loop", COLUMNS, "loop at a.c: 6|6|6\n<other>|4|\n");
  assert_columns (profile, "hotspots --by file", COLUMNS, "a.c|10|10\n");
  assert_columns (profile, "hotspots --by module", COLUMNS, "app|10|10\n");
  assert_columns (profile, "check", "result", "pass\npass\npass\nskip\npass\nskip\n");
}

/* Without lex_aware, the database gives the outer loop the inner one's cost too. */
static void
test_loops_agree_with_flat (void)
{
  g_autofree char *profile = cs_sketch_write ("1 entry main\n"
                                              "  2 function main a.c:1\n"
                                              "    3 loop a.c:2\n"
                                              "      4 line a.c:2 = 1\n"
                                              "      5 loop a.c:3\n"
                                              "        6 line a.c:4 = 100\n",
                                              CS_SKETCH_NO_LEX_AWARE);

  assert_columns (profile, "hotspots --by loop", "name;exclusive",
                  "loop at a.c: 3|100\nloop at a.c: 2|1\n");
  assert_columns (profile, "tree --view flat --flatten 3 --depth 2", "name;" EXCLUSIVE,
                  "Total|101\nloop at a.c: 2|1\nloop at a.c: 3|100\na.c: 2|1\n");
}

/* Its procedure has 15 of the 10 ticks. */
static void
test_rows_exceed_total (void)
{
  g_autofree char *profile = cs_test_new_folder ();
  g_autofree char *messages = NULL;
  g_autofree char *output = NULL;

  cs_test_write (profile, "experiment.xml",
                 "<?xml version='1.0'?><HPCToolkitExperiment version='2'><Header n='app'/>"
                 "<SecFlatProfile i='0' n='app'><SecHeader><MetricTable>"
                 "<Metric i='0' n='ticks (I)' v='final' t='inclusive' show='1'/>"
                 "<Metric i='1' n='ticks (E)' v='final' t='exclusive' show='1'/>"
                 "</MetricTable></SecHeader><SecFlatProfileData><M n='0' v='10'/>"
                 "<LM i='1' n='app'><M n='0' v='10'/><M n='1' v='15'/>"
                 "<P i='2' n='main' l='1'><M n='0' v='10'/><M n='1' v='15'/></P>"
                 "</LM></SecFlatProfileData></SecFlatProfile></HPCToolkitExperiment>");

  output = cs_test_run_cli (profile, "tree --format csv", 0, &messages);
  g_assert_null (strstr (output, "<other>"));
  cs_assert_contains (messages, "do not add up");
}

static CsView *
new_hotspots (const Scenario *scenario, CsHotspotLevel level)
{
  g_autoptr (CsQuery) query = scenario_new_query (scenario, CS_VIEW_HOTSPOTS);

  query->level = level;
  return answer_query (scenario->experiment, query);
}

/* Whether a context of the sketch is one of the hotspot's. */
static gboolean
belongs (const CsSketchContext *context, const CsScope *scope)
{
  if (scope->kind == CS_KIND_MODULE || scope->kind == CS_KIND_FILE)
    return cs_kind_is_frame (context->kind)
           && (scope->kind == CS_KIND_MODULE ? g_str_equal (context->module, scope->module)
                                             : g_str_equal (context->file, scope->file));
  return context->kind == scope->kind && g_str_equal (context->file, scope->file)
         && context->line == scope->line && g_str_has_suffix (scope->procedure, context->name);
}

/* Each context's cost is the own cost of the nearest frame, or loop or line within that. */
static void
assert_hotspot (const CsSketch *sketch, const CsScope *scope, double exclusive, double inclusive)
{
  for (guint i = 1; i < sketch->contexts->len; i++)
    {
      const double cost = cs_sketch_get_cost (sketch, i, CS_SKETCH_POINT, 0, CS_SKETCH_ALL_THREADS);
      gboolean has_owner = FALSE;
      gboolean is_within = FALSE;
      CsKind below = CS_KIND_LINE;

      for (guint above = i; above != 0; above = cs_sketch_get_context (sketch, above)->parent)
        {
          const CsSketchContext *context = cs_sketch_get_context (sketch, above);
          const gboolean is_call_site = context->kind == CS_KIND_LINE
                                        && (below == CS_KIND_FUNCTION || below == CS_KIND_INLINED);

          exclusive -= !has_owner && belongs (context, scope) ? cost : 0;
          is_within |= !is_call_site && belongs (context, scope);
          has_owner |= cs_kind_is_frame (context->kind) || context->kind == scope->kind;
          below = context->kind;
        }
      inclusive -= is_within ? cost : 0;
    }
  g_assert_cmpfloat (exclusive, ==, 0);
  g_assert_cmpfloat (inclusive, ==, 0);
}

static void
assert_hotspots_match (Scenario *scenario)
{
  for (CsHotspotLevel level = 0; level <= CS_HOTSPOTS_BY_MODULE; level++)
    {
      g_autoptr (CsView) view = new_hotspots (scenario, level);
      g_autoptr (GArray) rows = cs_view_list_children (view, CS_ROOT_ROW);

      for (guint i = 0; i < rows->len; i++)
        {
          const CsRow row = g_array_index (rows, CsRow, i);
          const CsScope scope = cs_view_get_scope (view, row);

          if (scope.kind != CS_KIND_OTHER)
            assert_hotspot (scenario->sketch, &scope, get_value (view, row, CS_COST_EXCLUSIVE),
                            get_value (view, row, CS_COST_INCLUSIVE));
        }
    }
}

static void
test_random (void)
{
  scenario_for_each (N_SEEDS, assert_hotspots_match);
}

static void
assert_division (const Scenario *scenario, CsHotspotLevel level)
{
  g_autoptr (CsView) view = new_hotspots (scenario, level);
  g_autoptr (GArray) rows = cs_view_list_children (view, CS_ROOT_ROW);
  const double total = get_value (view, CS_ROOT_ROW, 0);
  double sum = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const double inclusive = get_value (view, g_array_index (rows, CsRow, i), CS_COST_INCLUSIVE);
      const double exclusive = get_value (view, g_array_index (rows, CsRow, i), CS_COST_EXCLUSIVE);

      g_assert_cmpfloat (exclusive, >=, 0);
      g_assert_false (inclusive < exclusive || inclusive > total);
      sum += exclusive;
    }
  g_assert_cmpfloat (sum, ==, total);
}

static void
assert_hotspots_add_up (Scenario *scenario)
{
  for (guint step = 0; step < 20; step++)
    {
      for (CsHotspotLevel level = 0; level <= CS_HOTSPOTS_BY_MODULE; level++)
        assert_division (scenario, level);

      scenario_choose_filters (scenario, g_rand_int (scenario->rand));
      if (step >= 10)
        scenario_choose_threads (scenario, FALSE);
    }
}

static void
test_adds_up (void)
{
  scenario_for_each (N_SEEDS, assert_hotspots_add_up);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/hotspots/functions", test_functions);
  g_test_add_func ("/hotspots/levels", test_levels);
  g_test_add_func ("/hotspots/options", test_options);
  g_test_add_func ("/hotspots/default-top", test_default_top);
  g_test_add_func ("/hotspots/text", test_text);
  g_test_add_func ("/hotspots/no-loops", test_no_loops);
  g_test_add_func ("/hotspots/metric-without-threads", test_metric_without_threads);
  g_test_add_func ("/hotspots/mistakes", test_mistakes);
  g_test_add_func ("/hotspots/xml", test_xml);
  g_test_add_func ("/hotspots/xml-rounding", test_xml_rounding);
  g_test_add_func ("/hotspots/flat-profile", test_flat_profile);
  g_test_add_func ("/hotspots/loops-agree-with-flat", test_loops_agree_with_flat);
  g_test_add_func ("/hotspots/rows-exceed-total", test_rows_exceed_total);
  g_test_add_func ("/hotspots/random", test_random);
  g_test_add_func ("/hotspots/adds-up", test_adds_up);
  return g_test_run ();
}
