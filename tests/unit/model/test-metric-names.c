#include "model/cs-error.h"
#include "model/cs-metric-names.h"
#include "support/cs-test.h"

static GPtrArray *
list_metrics (void)
{
  static const char *const quantities[] = {
    "CPUTIME (sec)", "GKER (sec)", "GKER:COUNT",         "GXCOPY (sec)",
    "GXCOPY (B)",    "Durée (us)", "PAPI_TOT_CYC.[0,0]",
  };
  GPtrArray *metrics = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (metrics,
                   cs_test_new_metric ("CPUTIME (sec)", CS_STATISTIC_MEAN, CS_COST_INCLUSIVE));
  g_ptr_array_add (metrics, cs_test_new_metric ("SELF", CS_STATISTIC_SUM, CS_COST_EXCLUSIVE));
  for (gsize i = 0; i < G_N_ELEMENTS (quantities); i++)
    {
      g_ptr_array_add (metrics,
                       cs_test_new_metric (quantities[i], CS_STATISTIC_SUM, CS_COST_EXCLUSIVE));
      g_ptr_array_add (metrics,
                       cs_test_new_metric (quantities[i], CS_STATISTIC_SUM, CS_COST_INCLUSIVE));
    }
  return metrics;
}

static void
test_spellings (void)
{
  static const char *const spellings[][2] = {
    { "CPUTIME (sec): Sum (E)", "CPUTIME (sec): Sum (E)" },
    { "CPUTIME (sec):Sum (E)", "CPUTIME (sec): Sum (E)" },
    { "cputime (E)", "CPUTIME (sec): Sum (E)" },
    { "CPUTIME (sec)", "CPUTIME (sec): Sum (I)" },
    { "CPU Time", "CPUTIME (sec): Sum (I)" },
    { "cputime: sum", "CPUTIME (sec): Sum (I)" },
    { "cputime: mean", "CPUTIME (sec): Mean (I)" },
    { "gker", "GKER (sec): Sum (I)" },
    { "gker:count (e)", "GKER:COUNT: Sum (E)" },
    { "gxcopy (b)", "GXCOPY (B): Sum (I)" },
    { "DURÉE", "Durée (us): Sum (I)" },
    { "papi_tot_cyc", "PAPI_TOT_CYC.[0,0]: Sum (I)" },
    { "self", "SELF: Sum (E)" },
  };
  g_autoptr (GPtrArray) metrics = list_metrics ();

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autoptr (GError) error = NULL;
      const CsMetric *metric = cs_metrics_find (metrics, spellings[i][0], &error);

      g_assert_no_error (error);
      g_assert_cmpstr (cs_metric_get_info (metric)->name, ==, spellings[i][1]);
    }
}

static void
assert_refused (const GPtrArray *metrics, const char *name, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cs_metrics_find (metrics, name, &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_USAGE);
  cs_assert_contains (error->message, message);
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
}

static void
test_unknown (void)
{
  static const char *const names[] = { "cpu", "cputime: max", "self (I)", "", "\xff" };
  g_autoptr (GPtrArray) metrics = list_metrics ();
  g_autoptr (GPtrArray) none = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    assert_refused (metrics, names[i], "“CPUTIME (sec): Sum (I)”");
  assert_refused (none, "cputime", "no metrics");
}

static void
test_ambiguous (void)
{
  g_autoptr (GPtrArray) metrics = list_metrics ();

  assert_refused (metrics, "gxcopy", "any of “GXCOPY (sec): Sum (I)”, “GXCOPY (B): Sum (I)”");
}

static void
test_units (void)
{
  g_assert_cmpint (cs_unit_from_name ("CPUTIME (sec)"), ==, CS_UNIT_SECONDS);
  g_assert_cmpint (cs_unit_from_name ("WALLCLOCK (us).[0,0]"), ==, CS_UNIT_MICROSECONDS);
  g_assert_cmpint (cs_unit_from_name ("GXCOPY:H2D (B)"), ==, CS_UNIT_BYTES);
  g_assert_cmpint (cs_unit_from_name ("perf::TASK-CLOCK"), ==, CS_UNIT_NANOSECONDS);
  g_assert_cmpint (cs_unit_from_name ("cycles (user)"), ==, CS_UNIT_NONE);
  cs_assert_text (cs_unit_strip_from_name ("cycles (user)"), "cycles (user)");
  cs_assert_text (cs_quantity_dup_bare_name ("PAPI_TOT_CYC.[0,0] (us)"), "PAPI_TOT_CYC");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/metric-names/spellings", test_spellings);
  g_test_add_func ("/metric-names/unknown", test_unknown);
  g_test_add_func ("/metric-names/ambiguous", test_ambiguous);
  g_test_add_func ("/metric-names/units", test_units);
  return g_test_run ();
}
