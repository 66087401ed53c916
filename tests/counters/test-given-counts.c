/* What needs hardware counters, on readings that are given. */

#include <linux/perf_event.h>
#include <math.h>

#include "measure/counters/cs-event-count.h"
#include "measure/counters/cs-event-formula.h"
#include "measure/counters/cs-hybrid.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static CsEventDefinition
define (const char *name, const char *postfix, guint n_terms)
{
  CsEventDefinition definition = { .n_terms = n_terms };

  g_strlcpy (definition.name, name, sizeof definition.name);
  g_strlcpy (definition.postfix, postfix, sizeof definition.postfix);
  for (guint i = 0; i < n_terms; i++)
    definition.terms[i].type = PERF_TYPE_RAW;
  return definition;
}

/* A counter that ran for @percent of the time. */
static void
add (GArray *measurements, const char *name, guint64 count, guint64 percent)
{
  const CsEventDefinition definition = define (name, CS_EVENT_NOT_DERIVED, 1);

  cs_measurements_add_count (measurements, &definition, &(CsCounterReading){ count, 100, percent });
}

static char *
describe (const GArray *measurements, guint first)
{
  GString *text = g_string_new (NULL);

  for (guint i = first; i < measurements->len; i++)
    {
      const CsMeasurement *measurement = &g_array_index (measurements, CsMeasurement, i);
      g_autofree char *value = cs_test_print_number (measurement->value);
      g_autofree char *unit = cs_measurement_dup_unit (measurement);

      g_string_append_printf (text, "%s|%s|%s|%s\n", measurement->name, value, unit,
                              measurement->note != NULL ? measurement->note : "");
    }
  return g_string_free (text, FALSE);
}

static char *
describe_rates (GArray *measurements, double real_seconds)
{
  const guint n_counts = measurements->len;

  cs_measurements_add_rates (measurements, real_seconds);
  return describe (measurements, n_counts);
}

static void
test_rates (void)
{
  g_autoptr (GArray) measurements = cs_measurements_new ();

  add (measurements, "PAPI_TOT_INS", 3000, 100);
  add (measurements, "PAPI_TOT_CYC", 2000, 100);
  add (measurements, "PAPI_L1_DCM", 50, 100);
  add (measurements, "PAPI_FP_INS", 400, 100);
  add (measurements, "PAPI_DP_OPS", 800, 50);
  cs_assert_text (describe_rates (measurements, 4),
                  "instructions per cycle|1.5|1/cycle|\n"
                  "PAPI_L1_DCM per cycle|0.025|1/cycle|\n"
                  "PAPI_FP_INS per second|100|1/s|\n"
                  "PAPI_FP_INS per cycle|0.2|1/cycle|\n"
                  "PAPI_DP_OPS per second|400|1/s|from estimates\n"
                  "PAPI_DP_OPS per cycle|0.8|1/cycle|from estimates\n");
}

static void
test_missing_counts (void)
{
  g_autoptr (GArray) measurements = cs_measurements_new ();
  g_autoptr (GArray) idle = cs_measurements_new ();
  g_autoptr (GArray) alone = cs_measurements_new ();

  add (measurements, "PAPI_TOT_INS", 3000, 100);
  add (measurements, "PAPI_TOT_CYC", 0, 0);
  add (measurements, "PAPI_FP_OPS", 0, 0);
  cs_assert_text (describe_rates (measurements, 4),
                  "instructions per cycle|-|1/cycle|needs PAPI_TOT_CYC\n"
                  "PAPI_FP_OPS per second|-|1/s|needs PAPI_FP_OPS\n");

  add (idle, "PAPI_TOT_CYC", 0, 100);
  add (idle, "PAPI_BR_MSP", 0, 100);
  cs_assert_text (describe_rates (idle, 4),
                  "PAPI_BR_MSP per cycle|-|1/cycle|PAPI_TOT_CYC is zero\n");

  add (alone, "PAPI_TOT_INS", 3000, 100);
  cs_assert_text (describe_rates (alone, 4), "");
}

static void
test_kernel_cycles (void)
{
  g_autoptr (GArray) measurements = cs_measurements_new ();
  CsEventDefinition cycles = define ("perf::CYCLES", CS_EVENT_NOT_DERIVED, 1);

  cycles.terms[0] = (CsCounterCode){ PERF_TYPE_HARDWARE, { PERF_COUNT_HW_CPU_CYCLES } };
  add (measurements, "PAPI_TOT_CYC", 0, 0);
  cs_measurements_add_count (measurements, &cycles, &(CsCounterReading){ 400, 1, 1 });
  add (measurements, "PAPI_TOT_INS", 100, 100);
  cs_assert_text (describe_rates (measurements, 1), "instructions per cycle|0.25|1/cycle|\n");
}

static void
test_multiplexing (void)
{
  const CsEventDefinition derived = define ("PAPI_DP_OPS", "N0|N1|4|*|+|", 2);
  g_autoptr (GArray) measurements = cs_measurements_new ();

  add (measurements, "never", 0, 0);
  add (measurements, "none", 0, 100);
  add (measurements, "quarter", 30, 25);
  cs_measurements_add_count (measurements, &derived,
                             (const CsCounterReading[]){ { 10, 100, 50 }, { 3, 100, 20 } });
  cs_measurements_add_count (measurements, &derived,
                             (const CsCounterReading[]){ { 10, 100, 100 }, { 0, 0, 0 } });
  cs_assert_text (describe (measurements, 0),
                  "never|-||no counter was free; count fewer events at once\n"
                  "none|0||\n"
                  "quarter|120||estimated from 25.0% of the run\n"
                  "PAPI_DP_OPS|80||estimated from 20.0% of the run\n"
                  "PAPI_DP_OPS|-||the kernel did not count this program\n");
}

static void
test_hybrid_counts (void)
{
  const CsEventDefinition event = define ("event", CS_EVENT_NOT_DERIVED, 1);
  g_autoptr (GArray) measurements = cs_measurements_new ();

  cs_measurements_add_count (measurements, &event, &(CsCounterReading){ 30, 100, 100, TRUE });
  cs_measurements_add_count (measurements, &event, &(CsCounterReading){ 30, 100, 25, TRUE });
  cs_measurements_add_count (measurements, &event, &(CsCounterReading){ 0, 100, 0, TRUE });
  cs_assert_text (describe (measurements, 0),
                  "event|30||\n"
                  "event|30||counted in 25.0% of the run, on one kind of core, and not scaled up\n"
                  "event|-||only one kind of core counts it, and the program ran on another or no "
                  "counter was free\n");
}

static void
test_hybrid_pmus (void)
{
  g_autofree char *pmus = cs_test_new_folder ();

  g_assert_false (cs_pmu_covers_some_cores (pmus, PERF_TYPE_HARDWARE));
  cs_test_write (pmus, "software/type", "1\n");
  cs_test_write (pmus, "uncore_imc/type", "12\n");
  cs_test_write (pmus, "uncore_imc/cpumask", "0\n");
  cs_test_write (pmus, "cpu_core/type", "4\n");
  cs_test_write (pmus, "cpu_core/cpus", "0-15\n");

  /* The second kind is switched off, and then on. */
  cs_test_write (pmus, "cpu_atom/type", "10\n");
  cs_test_write (pmus, "cpu_atom/cpus", "\n");
  g_assert_false (cs_pmu_covers_some_cores (pmus, PERF_TYPE_HARDWARE));
  cs_test_write (pmus, "cpu_atom/cpus", "16-23\n");
  g_assert_true (cs_pmu_covers_some_cores (pmus, PERF_TYPE_HARDWARE));
  g_assert_true (cs_pmu_covers_some_cores (pmus, PERF_TYPE_HW_CACHE));
  g_assert_true (cs_pmu_covers_some_cores (pmus, PERF_TYPE_RAW));
  g_assert_true (cs_pmu_covers_some_cores (pmus, 10));
  g_assert_false (cs_pmu_covers_some_cores (pmus, PERF_TYPE_SOFTWARE));
  g_assert_false (cs_pmu_covers_some_cores (pmus, 12));
}

static void
test_derivations (void)
{
  static const char *const names[] = { "A", "B", "C", NULL };
  static const double terms[] = { 20, 6, 2 };
  static const struct
  {
    const char *postfix;
    const char *text;
    const char *value;
  } cases[] = {
    { "N0|", "A", "20" },
    { "N0|N1|-|N2|-|", "A - B - C", "12" },
    { "N0|N1|N2|-|-|", "A - (B - C)", "16" },
    { "N0|N1|+|3|*", "(A + B) * 3", "78" },
    { "N0|N1|N2|/|+|", "A + B / C", "23" },
    { "N0|0|/|", "A / 0", "-" },
    { "N3|", NULL, "-" },
    { "N0|+|", NULL, "-" },
    { "N0|N1|", NULL, "-" },
    { "N0|#|*|", NULL, "-" },
    { "", NULL, "-" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = cs_event_formula_dup_text (cases[i].postfix, names);

      g_assert_cmpstr (text, ==, cases[i].text);
      cs_assert_number (cs_event_formula_evaluate (cases[i].postfix, terms, 3), cases[i].value);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/given-counts/rates", test_rates);
  g_test_add_func ("/given-counts/missing-counts", test_missing_counts);
  g_test_add_func ("/given-counts/kernel-cycles", test_kernel_cycles);
  g_test_add_func ("/given-counts/multiplexing", test_multiplexing);
  g_test_add_func ("/given-counts/hybrid-counts", test_hybrid_counts);
  g_test_add_func ("/given-counts/hybrid-pmus", test_hybrid_pmus);
  g_test_add_func ("/given-counts/derivations", test_derivations);
  return g_test_run ();
}
