#include "report/cs-folded-names.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"
#include "support/cs-test.h"

static char *
shorten (CsKind kind, const char *name)
{
  return cs_scope_dup_short_name (&(CsScope){ .kind = kind, .procedure = name });
}

static void
test_printable (void)
{
  cs_assert_text (cs_text_dup_printable ("é <b>%s</b>"), "é <b>%s</b>");
  cs_assert_text (cs_text_dup_printable ("a\x1b[2J\n\x7f"), "a\\x1b[2J\\x0a\\x7f");
  cs_assert_text (cs_text_dup_printable ("\xc2\x9b\xe2\x80\xa8"), "\\u009b\\u2028");
  cs_assert_text (cs_text_dup_printable ("\x9b"), "\uFFFD");
}

static void
test_fitting (void)
{
  g_assert_cmpuint (cs_text_get_width ("e\u0301計算"), ==, 5);
  cs_assert_text (cs_text_dup_fitted ("solver", 6), "solver");
  cs_assert_text (cs_text_dup_fitted ("solver", 5), "solv…");
  cs_assert_text (cs_text_dup_fitted ("計算する", 4), "計…");
  cs_assert_text (cs_text_dup_fitted ("solver", 1), "…");
}

static void
test_folding (void)
{
  static const char *const names[][2] = {
    { "std::vector<double, std::allocator<double> >::push_back(double const&)",
      "std::vector<…>::push_back(…)" },
    { "max<int>(int)", "max<int>(int)" },
    { "<omp implicit barrier>", "<omp implicit barrier>" },
    { "(anonymous namespace)::run(char const*, int)", "(anonymous namespace)::run(…)" },
    { "operator<<(std::ostream&, Grid<3> const&)", "operator<<(…)" },
    { "Grid::operator()(long, long) const", "Grid::operator()(…) const" },
    { "call<decltype (a->first)>(int)", "call<…>(int)" },
    { "cut<std::pair<int, int>, std::", "cut<std::pair<int, int>, std::" },
    { "bell\a", "bell\\x07" },
    { "", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    cs_assert_text (shorten (CS_KIND_FUNCTION, names[i][0]), names[i][1]);
  cs_assert_text (shorten (CS_KIND_MODULE, "/lib/libc.so.6"), "libc.so.6");
}

static void
test_names_stay_different (void)
{
  static const char *const names[][2] = {
    { "forall<policy::omp, Stress, long>(Range const&)", "forall<…omp…Stress…>(…)" },
    { "forall<policy::omp, Strain, long>(Range const&)", "forall<…omp…Strain…>(…)" },
    { "forall<policy::seq, Stress, long>(Range const&)", "forall<…seq…>(…)" },
    { "norm(Vector<double>*, int)", "norm(…*…)" },
    { "norm(Vector<double>&, int)", "norm(…&…)" },
    { "alone(Vector<double>&, int)", "alone(…)" },
  };
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    cs_symbols_add_procedure (
      symbols, &(CsProcedure){ CS_KIND_FUNCTION, cs_symbols_add_string (symbols, names[i][0]) });
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    cs_assert_text (cs_name_dup_folded (names[i][0], symbols), names[i][1]);

  cs_assert_text (cs_name_dup_fitted ("ocean::grid::step_x", 11), "ocean…tep_x");
}

static void
test_one_kind_of_unit (void)
{
  cs_assert_text (cs_format_part (774000, 774000, CS_UNIT_SECONDS), "215 h");
  cs_assert_text (cs_format_part (54814, 774000, CS_UNIT_SECONDS), "15.2 h");
  cs_assert_text (cs_format_part (36e6, 774e9, CS_UNIT_MICROSECONDS), "0.0100 h");
  cs_assert_text (cs_format_part (1, 774000, CS_UNIT_SECONDS), "<0.001 h");
  cs_assert_text (cs_format_part (-1, 774000, CS_UNIT_SECONDS), ">-0.001 h");
  cs_assert_text (cs_format_part (774000, 5, CS_UNIT_SECONDS), "774000 s");
}

static void
test_call_sites (void)
{
  const CsScope known = { .call_file = "/a/solver.c", .call_line = 74 };
  const CsScope no_line = { .call_file = "/a/solver.c" };
  const CsScope no_file = { .call_file = "~unknown-file~", .call_line = 74 };

  cs_assert_text (cs_scope_dup_call_site (&known), "solver.c:74");
  g_assert_null (cs_scope_dup_call_site (&no_line));
  g_assert_null (cs_scope_dup_call_site (&no_file));
}

static char *
dup_title (const char *quantity, CsStatistic statistic, CsCost cost, const CsMetric *previous)
{
  g_autoptr (CsMetric) metric = cs_test_new_metric (quantity, statistic, cost);

  return cs_metric_dup_column_title (metric, previous);
}

static void
test_titles (void)
{
  static const struct
  {
    const char *quantity;
    CsStatistic statistic;
    CsCost cost;
    const char *title;
  } titles[] = {
    { "CPUTIME (sec)", CS_STATISTIC_SUM, CS_COST_INCLUSIVE, "CPU time" },
    { "CPUTIME (usec)", CS_STATISTIC_SUM, CS_COST_EXCLUSIVE, "CPU time (self)" },
    { "CPUTIME (sec)", CS_STATISTIC_MEAN, CS_COST_INCLUSIVE, "CPU time (mean)" },
    { "CPUTIME (sec)", CS_STATISTIC_MAX, CS_COST_EXCLUSIVE, "CPU time (self, max)" },
    { "PAPI_TOT_CYC.[0,0]", CS_STATISTIC_SUM, CS_COST_INCLUSIVE, "Cycles" },
    { "PAPI_L2_DCA.[3,1]", CS_STATISTIC_SUM, CS_COST_INCLUSIVE, "PAPI_L2_DCA.[3,1]" },
    { "%s %n", CS_STATISTIC_SUM, CS_COST_EXCLUSIVE, "%s %n (self)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    cs_assert_text (dup_title (titles[i].quantity, titles[i].statistic, titles[i].cost, NULL),
                    titles[i].title);
}

static void
test_title_beside_duplicate (void)
{
  g_autoptr (CsMetric) before = cs_test_new_metric ("cycles", CS_STATISTIC_SUM, CS_COST_INCLUSIVE);

  cs_assert_text (dup_title ("cycles", CS_STATISTIC_SUM, CS_COST_EXCLUSIVE, before), "Self");
  cs_assert_text (dup_title ("cycles", CS_STATISTIC_MIN, CS_COST_EXCLUSIVE, before),
                  "Cycles (self, min)");
  cs_assert_text (dup_title ("misses", CS_STATISTIC_SUM, CS_COST_EXCLUSIVE, before),
                  "misses (self)");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/text/printable", test_printable);
  g_test_add_func ("/text/fitting", test_fitting);
  g_test_add_func ("/text/folding", test_folding);
  g_test_add_func ("/text/call-sites", test_call_sites);
  g_test_add_func ("/text/names-stay-different", test_names_stay_different);
  g_test_add_func ("/text/one-kind-of-unit", test_one_kind_of_unit);
  g_test_add_func ("/text/titles", test_titles);
  g_test_add_func ("/text/title-beside-duplicate", test_title_beside_duplicate);
  return g_test_run ();
}
