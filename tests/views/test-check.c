#include <string.h>

#include "analysis/checks/cs-checks.h"
#include "support/cs-test-files.h"
#include "support/cs-test-xml.h"
#include "views/commands.h"
#include "views/scenario.h"

#define N_SEEDS 25
#define RANK_0 "1.app-000000-000-a8c00270-76-0.metric-db"
#define RANK_1 "1.app-000001-000-a8c00270-77-0.metric-db"

/* The values of the root, of main, and of f which it calls. */
static char *
write_xml (const char *root, const char *main, const char *f)
{
  g_autofree char *tree = g_strdup_printf (
    "[%s]<PF i='2' n={main}>[%s]<C i='3' l='5'><PF i='4' n={f}>[%s]</PF></C></PF>", root, main, f);

  return cs_test_write_xml (CS_TEST_XML_SUMS CS_TEST_XML_METRIC_DB, tree);
}

/* @results has a word for each check of sums. */
static void
assert_check (const char *profile, const char *results, const char *detail)
{
  const gboolean fails = strstr (results, "fail") != NULL;
  g_autofree char *messages = NULL;
  g_autofree char *output =
    cs_test_run_cli (profile, "check --format tsv", fails ? 3 : 0, &messages);
  g_auto (GStrv) cells = g_strsplit_set (output, "\t\n", -1);

  g_assert_cmpuint (g_strv_length (cells), ==, 3 * (1 + CS_N_CHECKS) + 1);
  cs_assert_text (g_strjoin (" ", cells[4], cells[7], cells[10], cells[13], NULL), results);
  cs_assert_contains (output, detail);
  g_assert_cmpint (strstr (messages, " failed") != NULL, ==, fails);
}

static void
test_measured (void)
{
  static const char *const names[] = { "heat-16x4", "heat-stats", "heat-16x4-faults" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *profile = cs_test_find_profile (names[i]);
      g_autofree char *results = g_strdup_printf (
        "children|pass\nexclusive|pass\nframes|pass\nthreads|pass\nfiles|pass\ntrace|%s\n",
        i == 0 ? "pass" : "skip");

      assert_columns (profile, "check", "check;result", results);
    }
}

static void
assert_sound (Scenario *scenario)
{
  CsCheckResult results[CS_N_CHECKS];

  g_assert_true (cs_check_experiment (scenario->experiment, results, NULL, NULL));
  g_assert_cmpint (results[CS_CHECK_FILES].verdict, ==, CS_VERDICT_PASS);
  for (CsCheck check = 0; check <= CS_CHECK_THREADS; check++)
    {
      g_assert_cmpint (results[check].verdict, ==, CS_VERDICT_PASS);
      g_assert_cmpuint (results[check].n_metrics, ==, check == CS_CHECK_THREADS ? 4 : 2);
    }
}

static void
test_random (void)
{
  scenario_for_each (N_SEEDS, assert_sound);
}

static void
test_children (void)
{
  g_autofree char *profile = write_xml ("2=10", "2=10 3=1", "2=12 3=9");

  assert_check (profile, "fail pass pass skip",
                "In “TIME (us):Sum (I)”, main (id 2) has 10, but its children have 12.");
}

static void
test_exclusive (void)
{
  g_autofree char *profile = write_xml ("2=10", "2=10 3=1", "2=8 3=9");

  assert_check (profile, "pass fail pass skip", "f (id 4) has 9, but its inclusive cost is 8.");
}

static void
test_frames (void)
{
  g_autofree char *too_much = write_xml ("2=10", "2=10 3=3", "2=9 3=9");
  g_autofree char *pruned = write_xml ("2=10", "2=10 3=1", "2=7 3=7");

  assert_check (too_much, "pass pass fail skip", "the total is 10, but the frames have 12.");
  assert_check (pruned, "pass pass note skip", "pruned");
}

static void
test_six_digits (void)
{
  g_autofree char *rounded = write_xml ("2=1.00000e6", "2=1.00000e6 3=333334", "2=666670 3=666670");
  g_autofree char *wrong = write_xml ("2=1.00000e6", "2=1.00000e6 3=333354", "2=666670 3=666670");

  assert_check (rounded, "pass pass pass skip", "--metric-db yes");
  assert_check (wrong, "pass pass fail skip", "1000024");
}

static void
test_threads (void)
{
  g_autofree char *profile = write_xml ("2=10", "2=10 3=1", "2=9 3=9");

  cs_test_write_metric_db (profile, RANK_0, "4 0, 4 1, 3 0, 3 3");
  cs_test_write_metric_db (profile, RANK_1, "6 0, 6 0, 6 0, 6 6");
  assert_check (profile, "pass pass pass pass", "2 columns were checked");

  cs_test_write_metric_db (profile, RANK_1, "6 0, 6 1, 6 0, 6 2");
  assert_check (profile, "pass pass pass fail",
                "f (id 4) has 9, but its threads have 5. 1 more value is off too.");
}

static void
test_missing_threads (void)
{
  g_autofree char *profile = cs_test_write_xml (
    "<MetricTable>"
    "<Metric i='2' n='TIME (us):Sum (I)' v='derived-incr' t='inclusive' partner='3' show='1'/>"
    "<Metric i='3' n='TIME (us):Sum (E)' v='derived-incr' t='exclusive' partner='2' show='1'/>"
    "<Metric i='4' n='TIME (us):Mean (I):num-src' v='derived-incr' t='inclusive' show='0'/>"
    "</MetricTable>" CS_TEST_XML_METRIC_DB,
    "[2=10 4=2]<PF i='2' n={main}>[2=10 3=10 4=2]</PF>");

  cs_test_write_metric_db (profile, RANK_0, "4 0, 4 4");
  assert_check (profile, "pass pass pass note", "Some threads have no files");

  cs_test_write_metric_db (profile, RANK_0, "4 0, 4 11");
  assert_check (profile, "pass pass pass fail", "has 10, but its threads have 11.");
}

/* These files round each value down to a whole number. */
static void
test_headerless (void)
{
  g_autofree char *profile =
    cs_test_write_xml (CS_TEST_XML_SUMS, "[2=9001.5]<PF i='2' n={main}>[2=9001.5 3=9001.5]</PF>");

  cs_test_write_headerless (profile, "1.app-000000-000-a8c00270-76.hpcrun.hpcprof-metrics",
                            "4000 0, 4000 4000");
  cs_test_write_headerless (profile, "1.app-000001-000-a8c00270-77.hpcrun.hpcprof-metrics",
                            "5000 0, 5000 5000");
  assert_check (profile, "pass pass pass pass", "2 columns were checked");
}

/* Version 4 is exact and never pruned, so a millionth that is missing is a failure. */
static void
test_v4_is_exact (void)
{
  g_autofree char *profile = cs_sketch_write ("metric a\nmetric b\n"
                                              "1 entry main\n"
                                              "  2 function main = 5 / 1000000\n"
                                              "    3 function f = 5 / 3\n",
                                              CS_SKETCH_PLAIN);
  g_autoptr (GBytes) bytes = cs_test_read (profile, "profile.db");
  const guint64 three = 0x4008000000000000;
  const guint64 two = 0x4000000000000000;
  guint n_changed = 0;

  /* The summary comes first, with f's four scopes. */
  for (gsize at = 0; at + 8 <= g_bytes_get_size (bytes) && n_changed < CS_SKETCH_N_SCOPES; at++)
    if (cs_test_peek (profile, "profile.db", at, 8) == three)
      {
        cs_test_poke (profile, "profile.db", at, 8, two);
        n_changed++;
      }
  assert_check (profile, "pass pass fail fail",
                "In “b: Sum (E)”, the total is 1000003, but the frames have 1000002.");
}

static void
test_text (void)
{
  g_autofree char *profile = write_xml ("2=10", "2=10 3=1", "2=8 3=9");
  g_autofree char *text = cs_test_run_cli (profile, "check", 3, NULL);

  cs_assert_contains (text, "children   pass  No row holds less than its children.");
  cs_assert_contains (text, "\nexclusive  fail  In “TIME (us):Sum (E)”, f (id 4) has 9");
}

static void
test_no_metrics (void)
{
  g_autofree char *profile = cs_test_write_xml ("", "<PF i='2' n={main}/>");

  assert_check (profile, "skip skip skip skip", "no such sums");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/check/measured", test_measured);
  g_test_add_func ("/check/random", test_random);
  g_test_add_func ("/check/children", test_children);
  g_test_add_func ("/check/exclusive", test_exclusive);
  g_test_add_func ("/check/frames", test_frames);
  g_test_add_func ("/check/six-digits", test_six_digits);
  g_test_add_func ("/check/threads", test_threads);
  g_test_add_func ("/check/missing-threads", test_missing_threads);
  g_test_add_func ("/check/headerless", test_headerless);
  g_test_add_func ("/check/v4-is-exact", test_v4_is_exact);
  g_test_add_func ("/check/text", test_text);
  g_test_add_func ("/check/no-metrics", test_no_metrics);
  return g_test_run ();
}
