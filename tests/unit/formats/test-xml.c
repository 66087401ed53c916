#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

#define BOTH_COSTS "time (I); time (E)"

#define RAW_METRIC                                                                                 \
  "<MetricTable><Metric i='0' n='TIME' v='raw' t='nil' show='1'>"                                  \
  "<Info><NV n='units' v='events'/><NV n='period' v='1000'/></Info></Metric></MetricTable>"

static CsExperiment *
open_xml (const char *tables, const char *tree)
{
  g_autofree char *folder = cs_test_write_xml (tables, tree);

  return cs_test_open (folder);
}

static char *
print_xml (const char *tables, const char *tree)
{
  g_autoptr (CsExperiment) experiment = open_xml (tables, tree);

  return cs_test_print_tree (experiment, BOTH_COSTS);
}

static void
test_calls (void)
{
  cs_assert_text (print_xml (CS_TEST_XML_SUMS,
                             "[2=20]"
                             "<PF i='2' n={<program root>}4 l='0'>[2=20]"
                             " <C i='3' l='0'>[2=20]"
                             "  <PF i='4' n={main} f={/a/main.c} lm={/bin/app} l='10'>[2=20 3=1]"
                             "   <S i='5' l='11'>[2=1 3=1]</S>"
                             "   <S i='6' l='11'/>"
                             "   <C i='7' l='12'>[2=9]"
                             "    <PF i='8' n={f} f={/a/f.c} l='1'>[2=4 3=4]</PF>"
                             "    <PF i='9' n={f} f={/a/f.c} l='1'>[2=5 3=5]</PF>"
                             "   </C>"
                             "   <C i='10' l='13'>[2=3]</C>"
                             "   <L i='11' l='14'>[2=7]"
                             "    <C i='12' l='15'>[2=7]"
                             "     <PF i='13' n={<no activity>}3 l='0'>[2=7 3=7]</PF>"
                             "</C></L></PF></C></PF>"),
                  "= 20 20\n"
                  "2 entry <program root> = 20 0\n"
                  "  4 function main = 20 1\n"
                  "    5 line main.c: 11 = 1 1\n"
                  "    6 line main.c: 11 = 0 0\n"
                  "    8 function f from main.c:12 = 4 4\n"
                  "    9 function f from main.c:12 = 5 5\n"
                  "    11 loop at main.c: 14 = 7 0\n"
                  "      13 function <no activity> from main.c:15 = 7 7\n");
}

static void
test_raw_loops (void)
{
  cs_assert_text (print_xml (RAW_METRIC, "<PF i='2' n={main} f={a.c} l='1'>"
                                         " <S i='3' l='2'>[0=1]</S>"
                                         " <L i='4' f={a.c} l='3'>"
                                         "  <S i='5' l='3'>[0=2]</S>"
                                         "  <L i='6' f={a.c} l='4'>"
                                         "   <S i='7' l='5'>[0=4]</S>"
                                         "   <C i='8' l='6'>"
                                         "    <PF i='9' n={f} f={b.c} l='1'>"
                                         "     <S i='10' l='2'>[0=8]</S>"
                                         "</PF></C></L></L></PF>"),
                  "= 15 15\n"
                  "2 function main = 15 7\n"
                  "  3 line a.c: 2 = 1 1\n"
                  "  4 loop at a.c: 3 = 14 2\n"
                  "    5 line a.c: 3 = 2 2\n"
                  "    6 loop at a.c: 4 = 12 4\n"
                  "      7 line a.c: 5 = 4 4\n"
                  "      9 function f from a.c:6 = 8 8\n"
                  "        10 line b.c: 2 = 8 8\n");
}

static void
test_inlined_calls (void)
{
  cs_assert_text (print_xml (RAW_METRIC, "<PF i='2' n={main} f={a.c} l='1'>"
                                         " <S i='3' l='2'>[0=1]</S>"
                                         " <Pr i='4' n={} f={a.c} l='3' a='1'>"
                                         "  <Pr i='5' n={norm} f={b.h} l='20' a='1'>"
                                         "   <S i='6' l='21'>[0=2]</S>"
                                         "   <C i='7' l='22'>"
                                         "    <PF i='8' n={sqrt} f={c.c} l='1'>"
                                         "     <S i='9' l='2'>[0=4]</S>"
                                         "</PF></C></Pr></Pr></PF>"),
                  "= 7 7\n"
                  "2 function main = 7 1\n"
                  "  3 line a.c: 2 = 1 1\n"
                  "  5 inlined norm from a.c:3 = 6 2\n"
                  "    6 line b.h: 21 = 2 2\n"
                  "    8 function sqrt from b.h:22 = 4 4\n"
                  "      9 line c.c: 2 = 4 4\n");
}

static void
test_inlined_regions (void)
{
  cs_assert_text (print_xml (RAW_METRIC, "<PF i='2' n={main} f={a.c} l='1'>"
                                         " <L i='3' f={a.c} l='3'>"
                                         "  <Pr i='4' n={norm} f={b.h} l='20' a='1'>"
                                         "   <S i='5' l='21'>[0=1]</S>"
                                         "   <L i='6' l='22'><S i='7' l='23'>[0=2]</S></L>"
                                         "  </Pr>"
                                         " </L>"
                                         " <Pr i='8' n={<inline>} f={/x/c.h} l='5' a='1'>"
                                         "  <S i='9' l='5'>[0=4]</S>"
                                         " </Pr>"
                                         " <Pr i='10' n={-} f={/x/c.h} l='6' a='1'/>"
                                         "</PF>"),
                  "= 7 7\n"
                  "2 function main = 7 7\n"
                  "  3 loop at a.c: 3 = 3 1\n"
                  "    4 region norm = 3 3\n"
                  "      5 line b.h: 21 = 1 1\n"
                  "      6 loop at b.h: 22 = 2 2\n"
                  "        7 line b.h: 23 = 2 2\n"
                  "  8 region inlined from c.h: 5 = 4 4\n"
                  "    9 line c.h: 5 = 4 4\n"
                  "  10 region inlined from c.h: 6 = 0 0\n");
}

static void
test_final_values_stay (void)
{
  cs_assert_text (
    print_xml ("<MetricTable>"
               "<Metric i='0' n='TIME (I)' v='final' t='inclusive' partner='1' show='1'/>"
               "<Metric show='1' partner='0' t='exclusive' v='final' n='TIME (E)' i='1'/>"
               "</MetricTable>",
               "[0=1.5e+06]"
               "<PF i='2' n={pruned} f={a.c} l='1'>[0=1.5e+06 1=9]"
               " <L i='3' l='2'>[0=5 1=3]<S i='4' l='2'>[0=1 1=1]</S></L>"
               "</PF>"),
    "= 1.5e+06 1.5e+06\n"
    "2 function pruned = 1.5e+06 9\n"
    "  3 loop at a.c: 2 = 5 3\n"
    "    4 line a.c: 2 = 1 1\n");
}

#define ACCUMULATOR(id, name, show, formulas)                                                      \
  "<Metric i='" id "' n='TIME:" name " (I)' v='derived-incr' t='inclusive' show='" show            \
  "'>" formulas "</Metric>"
#define COMBINE(function, id) "<MetricFormula t='combine' frm='" function "($" id ", $" id ")'/>"
#define FINALIZE(formula) "<MetricFormula t='finalize' frm='" formula "'/>"

static void
test_statistics (void)
{
  /* Four threads, which spend 1, 1, 7 and 7 in main. */
  /* clang-format off */
  g_autoptr (CsExperiment) experiment = open_xml (
    "<MetricTable>"
    ACCUMULATOR ("2", "Sum", "1", COMBINE ("sum", "2") FINALIZE ("$2"))
    ACCUMULATOR ("3", "Mean", "1", COMBINE ("sum", "3") FINALIZE ("$3 / $4"))
    ACCUMULATOR ("4", "Mean:num-src", "0", COMBINE ("sum", "4") FINALIZE ("$4"))
    ACCUMULATOR ("5", "StdDev", "1", COMBINE ("sum", "5") FINALIZE ("sqrt(($6 / $4) - pow($5 / $4, 2))"))
    ACCUMULATOR ("6", "StdDev:accum2", "0", COMBINE ("sum", "6"))
    ACCUMULATOR ("7", "Min", "1", COMBINE ("min", "7") FINALIZE ("$7"))
    "</MetricTable>",
    "[2=16 3=16 4=4 5=16 6=100 7=1]"
    "<PF i='2' n={main}>[2=16 3=16 4=4 5=16 6=100 7=1]</PF>"
    "<PF i='3' n={idle}>[4=4 7=2.22507e-308]</PF>");
  /* clang-format on */

  cs_assert_text (cs_test_print_tree (experiment, "time; time:mean; time:stddev; time:min"),
                  "= 16 4 3 1\n"
                  "2 function main = 16 4 3 1\n"
                  "3 function idle = 0 0 0 0\n");
  g_assert_true (cs_metric_get_info (cs_test_find_metric (experiment, "time"))->is_additive);
  g_assert_false (cs_metric_get_info (cs_test_find_metric (experiment, "time:mean"))->is_additive);
  g_assert_false (cs_metric_get_info (cs_test_find_metric (experiment, "time:min"))->is_additive);
  g_assert_cmpuint (cs_metric_get_info (cs_test_find_metric (experiment, "time:min"))->number, ==,
                    7);
}

static CsVisibility
get_visibility (const CsExperiment *experiment, const char *column)
{
  return cs_metric_get_info (cs_test_find_metric (experiment, column))->visibility;
}

static void
test_visibility (void)
{
  g_autoptr (CsExperiment) experiment =
    open_xml ("<MetricTable>"
              "<Metric i='0' n='zero' v='raw' t='nil' show='0'/>"
              "<Metric i='1' n='two' v='raw' t='nil' show='2'/>"
              "<Metric i='2' n='three (I)' v='final' t='inclusive' partner='3' show='3'/>"
              "<Metric i='3' n='three (E)' v='final' t='exclusive' partner='2' show='3'/>"
              "<Metric i='4' n='four (I)' v='final' t='inclusive' show='4'/>"
              "</MetricTable>",
              "");

  g_assert_cmpint (get_visibility (experiment, "zero (I)"), ==, CS_VISIBILITY_HIDDEN);
  g_assert_cmpint (get_visibility (experiment, "two (I)"), ==, CS_VISIBILITY_SHOWN);
  g_assert_cmpint (get_visibility (experiment, "two (E)"), !=, CS_VISIBILITY_SHOWN);
  g_assert_cmpint (get_visibility (experiment, "three (I)"), !=, CS_VISIBILITY_SHOWN);
  g_assert_cmpint (get_visibility (experiment, "three (E)"), ==, CS_VISIBILITY_SHOWN);
  g_assert_cmpint (get_visibility (experiment, "four (I)"), ==, CS_VISIBILITY_INTERNAL);
}

static void
test_view_formulas (void)
{
  g_autoptr (CsExperiment) experiment = open_xml (
    "<MetricTable>"
    "<Metric i='2' o='1' n='bytes:Sum (I)' v='derived-incr' t='inclusive' partner='3' show='1'/>"
    "<Metric i='3' o='-1' n='bytes:Sum (E)' v='derived-incr' t='exclusive' partner='2' show='1'/>"
    "<Metric i='4' o='2' n='runs:Sum (I)' v='derived-incr' t='inclusive' partner='5' show='1'/>"
    "<Metric i='5' o='-1' n='runs:Sum (E)' v='derived-incr' t='exclusive' partner='4' show='1'/>"
    "<Metric i='6' o='3' n='size:Sum (I)' v='derived-incr' t='inclusive' partner='7' show='1'>"
    "<MetricFormula t='view' frm='#1/#2'/></Metric>"
    "<Metric i='7' o='-1' n='size:Sum (E)' v='derived-incr' t='exclusive' partner='6' show='1'>"
    "<MetricFormula t='view' frm='#1/#2'/></Metric>"
    "</MetricTable>",
    "[2=30 4=3]"
    "<PF i='2' n={main}>[2=30 4=3]<C i='3'>"
    " <PF i='4' n={big}>[2=24 3=24 4=1 5=1]</PF>"
    " <PF i='5' n={small}>[2=6 3=6 4=2 5=2]</PF>"
    "</C></PF>");

  cs_assert_text (cs_test_print_tree (experiment, "size (I); size (E)"),
                  "= 10 10\n"
                  "2 function main = 10 -\n"
                  "  4 function big = 24 24\n"
                  "  5 function small = 3 3\n");
  g_assert_false (cs_metric_get_info (cs_test_find_metric (experiment, "size"))->is_additive);
}

static void
test_flat (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "any name.txt", NULL);
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsView) view = NULL;
  g_autoptr (GString) rows = g_string_new (NULL);

  cs_test_write (folder, "any name.txt",
                 "<?xml version='1.0'?><HPCToolkitExperiment version='2'><Header n='app'/>"
                 "<SecFlatProfile i='0' n='app'><SecHeader><MetricTable>"
                 "<Metric i='0' n='TIME (I)' v='final' t='inclusive' show='1'/>"
                 "</MetricTable></SecHeader><SecFlatProfileData><M n='0' v='9.0E0'/>"
                 "<LM i='2' n='/bin/app'><M n='0' v='9'/><F i='3' n='a.c'><M n='0' v='9'/>"
                 " <P i='4' n='main' l='1'><M n='0' v='9'/>"
                 "  <C i='-7' l='2'><PF i='5' n='f' l='8'><M n='0' v='6'/></PF></C>"
                 "  <L i='5' l='3-4'><M n='0' v='3'/><S i='5' l='4'><M n='0' v='2'/></S></L>"
                 " </P>"
                 "</F></LM></SecFlatProfileData></SecFlatProfile></HPCToolkitExperiment>");
  experiment = cs_test_open (path);
  view = cs_test_new_view (experiment, "time");

  g_assert_true (cs_experiment_get_info (experiment)->is_flat);
  for (CsRow row = 1; row < cs_experiment_get_tree (experiment)->n_rows; row++)
    {
      const CsScope scope = cs_view_get_scope (view, row);
      g_autofree char *name = cs_scope_dup_name (&scope);

      g_assert_cmpuint (cs_view_find_id (view, cs_view_get_id (view, row)), ==, row);
      g_string_append_printf (rows, "%s %s below row %u = %g\n", cs_kind_to_string (scope.kind),
                              name, cs_view_get_parent (view, row),
                              cs_view_get_value (view, row, cs_view_get_metrics (view)->pdata[0]));
    }
  cs_assert_text (g_strdup (rows->str), "module /bin/app below row 0 = 9\n"
                                        "file a.c below row 1 = 9\n"
                                        "function main below row 2 = 9\n"
                                        "call f below row 3 = 6\n"
                                        "loop loop at a.c: 3 below row 3 = 3\n"
                                        "line a.c: 4 below row 5 = 2\n");
}

static void
test_names_are_unescaped_once (void)
{
  cs_assert_text (print_xml (CS_TEST_XML_SUMS, "<PF i='2' n={é<T>(T&, \"&amp;\")}/>"),
                  "= 0 0\n2 function é<T>(T&, \"&amp;\") = 0 0\n");
}

static void
test_no_samples (void)
{
  g_autoptr (CsExperiment) without_metrics = open_xml ("", "<PF i='2' n={main}/>");

  cs_assert_text (print_xml (CS_TEST_XML_SUMS, ""), "= 0 0\n");
  cs_assert_text (cs_test_print_tree (without_metrics, ""), "=\n2 function main =\n");
}

static void
test_deep (void)
{
  const guint depth = 20000;
  g_autoptr (GString) tree = g_string_new ("<PF i='2' n={f}>");
  g_autoptr (CsExperiment) experiment = NULL;

  for (guint i = 1; i < depth; i++)
    g_string_append_printf (tree, "<L i='%u'>", 2 + i);
  g_string_append_printf (tree, "<S i='%u'>[0=5]</S>", 2 + depth);
  for (guint i = 1; i < depth; i++)
    g_string_append (tree, "</L>");
  experiment = open_xml (RAW_METRIC, g_string_append (tree, "</PF>")->str);

  g_assert_cmpuint (cs_experiment_get_tree (experiment)->n_rows, ==, depth + 2);
  cs_assert_text (cs_test_print_row (experiment, 2, BOTH_COSTS), "5 5");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/xml/calls", test_calls);
  g_test_add_func ("/xml/raw-loops", test_raw_loops);
  g_test_add_func ("/xml/inlined-calls", test_inlined_calls);
  g_test_add_func ("/xml/inlined-regions", test_inlined_regions);
  g_test_add_func ("/xml/final-values-stay", test_final_values_stay);
  g_test_add_func ("/xml/statistics", test_statistics);
  g_test_add_func ("/xml/visibility", test_visibility);
  g_test_add_func ("/xml/view-formulas", test_view_formulas);
  g_test_add_func ("/xml/flat", test_flat);
  g_test_add_func ("/xml/names-are-unescaped-once", test_names_are_unescaped_once);
  g_test_add_func ("/xml/no-samples", test_no_samples);
  g_test_add_func ("/xml/deep", test_deep);
  return g_test_run ();
}
