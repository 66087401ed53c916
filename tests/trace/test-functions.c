/* hpcrun's traces name functions, and ours the sampled line. */

#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-xml.h"
#include "support/cs-test.h"

#define COSTS "name;Trace time (sec) (I);Trace time (sec) (E)"

/* solve begins with inlined code. The call of exp, through an inlined function, is real. */
static const char sketch[] = "1 entry main\n"
                             "  2 function solve solve.c:1\n"
                             "    3 line solve.c:2\n"
                             "      4 inlined first first.h:1\n"
                             "        5 line first.h:2 = 1\n"
                             "    6 loop solve.c:4\n"
                             "      7 line solve.c:5\n"
                             "        8 inlined wrap wrap.h:1\n"
                             "          9 line wrap.h:2\n"
                             "            10 function exp exp.c:1\n"
                             "              11 line exp.c:2 = 1\n";
static const char records[] = "0=5 3=11 8=0";

static void
test_version_4 (void)
{
  g_autofree char *path = cs_test_write_hpcrun_traced (sketch, records);
  g_autofree char *text = cs_test_read_cli (path, "tree --from 0");
  g_autofree char *warning = NULL;
  g_autofree char *lines =
    cs_test_run_cli (path, "hotspots --from 0 --by line --format csv", 0, &warning);

  cs_assert_text (cs_test_read_cli_columns (path, "tree --from 0 --min-percent 1", COSTS),
                  "Total|8|8\n<program root>|8|0\nsolve|8|3\nloop at solve.c: 4|5|0\nwrap|5|0\n"
                  "exp|5|5\n");
  cs_assert_text (cs_test_read_cli_columns (path, "trace", "name;seconds"), "exp|5\nsolve|3\n");
  cs_assert_text (cs_test_read_cli_columns (path, "trace --depth 2", "name;seconds"),
                  "wrap|5\nsolve|3\n");
  cs_assert_contains (text, "hpcrun traces functions, not lines");
  cs_assert_contains (warning, "hpcrun traces functions, not lines");
  g_assert_true (g_str_has_suffix (lines, "percent\n1,<other>,,,,8,,100\n"));
}

static void
test_xml (void)
{
  g_autofree char *path = cs_test_write_xml (
    CS_TEST_XML_SUMS, "[2=1]<PF i='2' n={solve}>[2=1]<L i='3' f={a.c} l='2'>[2=1]"
                      "<Pr i='4' n={} a='1'><Pr i='5' n={first} a='1'>[2=1 3=1]"
                      "<S i='6' l='3' it='1'>[2=1 3=1]</S></Pr></Pr></L></PF>");
  g_autoptr (GByteArray) line = cs_test_encode_hpctrace (CS_TEST_TRACE_01_00, "0=1 3=0");

  cs_test_write_data (path, "app-000000-000-a8c00270-76-0.hpctrace", line->data, line->len);
  cs_assert_text (cs_test_read_cli_columns (path, "hotspots --from 0", "name;exclusive"),
                  "solve|3\n");
}

/* In the profile, asuint64 has 32 ms. It is inlined at the entry of __ieee754_exp_fma. */
static void
test_real_run (void)
{
  g_autofree char *path = cs_test_find_profile ("heat-16x4");

  cs_assert_text (cs_test_read_cli_columns (path, "hotspots --from 0 --top 2", "name"),
                  "refine_cell\n__ieee754_exp_fma\n");
  cs_assert_text (cs_test_read_cli_columns (path, "hotspots --from 0 --name asuint64", "name"), "");
}

/* The database must open whole in every release, and so is never changed. */
static void
test_released_recording (void)
{
  g_autofree char *path = cs_test_find_profile ("recorded-0.1");

  cs_assert_text (cs_test_read_cli_columns (path, "hotspots --from 0 --top 1", "name;exclusive"),
                  "step|0.256237989\n");
  cs_assert_text (
    cs_test_read_cli_columns (path, "hotspots --from 0 --by line --name dot.c", "line;exclusive"),
    "4|0.256237989\n12|0.003905762\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/trace/functions/version-4", test_version_4);
  g_test_add_func ("/trace/functions/xml", test_xml);
  g_test_add_func ("/trace/functions/real-run", test_real_run);
  g_test_add_func ("/trace/functions/released-recording", test_released_recording);
  return g_test_run ();
}
