#include "config.h"

#include "measure/counters/cs-event-count.h"

#include "measure/counters/cs-event-formula.h"
#include "report/cs-numbers.h"

#include <glib/gi18n.h>
#include <linux/perf_event.h>
#include <math.h>

static gboolean
is_generic (const CsEventDefinition *definition, guint64 config)
{
  return definition->n_terms == 1 && definition->terms[0].type == PERF_TYPE_HARDWARE
         && definition->terms[0].config[0] == config;
}

static CsEventRole
find_role (const CsEventDefinition *definition)
{
  static const char *const floating_point[] = { "PAPI_FP_INS", "PAPI_VEC_SP", "PAPI_VEC_DP",
                                                "PAPI_FP_OPS", "PAPI_SP_OPS", "PAPI_DP_OPS",
                                                NULL };

  if (g_str_equal (definition->name, "PAPI_TOT_CYC")
      || is_generic (definition, PERF_COUNT_HW_CPU_CYCLES))
    return CS_EVENT_ROLE_CYCLES;
  if (g_str_equal (definition->name, "PAPI_TOT_INS")
      || is_generic (definition, PERF_COUNT_HW_INSTRUCTIONS))
    return CS_EVENT_ROLE_INSTRUCTIONS;
  return g_strv_contains (floating_point, definition->name) ? CS_EVENT_ROLE_FLOATING_POINT
                                                            : CS_EVENT_ROLE_EVENTS;
}

static CsMeasurement *
append (GArray *measurements, const CsEventDefinition *definition)
{
  const gboolean is_clock = cs_event_definition_is_clock (definition);
  const CsMeasurement measurement = {
    .name = g_utf8_make_valid (definition->name, -1),
    .value = NAN,
    .unit = is_clock ? CS_UNIT_NANOSECONDS : CS_UNIT_NONE,
    .role = is_clock ? CS_EVENT_ROLE_NONE : find_role (definition),
  };

  g_array_append_val (measurements, measurement);
  return &g_array_index (measurements, CsMeasurement, measurements->len - 1);
}

void
cs_measurements_add_uncounted (GArray *measurements,
                               const CsEventDefinition *definition,
                               const char *reason)
{
  append (measurements, definition)->note = g_utf8_make_valid (reason, -1);
}

static const char *
explain_no_count (const CsCounterReading *reading)
{
  if (reading->enabled_nanoseconds == 0)
    return _ ("the kernel did not count this program");
  return reading->covers_some_cores ? _ (
           "only one kind of core counts it, and the program ran on another or no counter was free")
                                    : _ ("no counter was free; count fewer events at once");
}

void
cs_measurements_add_count (GArray *measurements,
                           const CsEventDefinition *definition,
                           const CsCounterReading *readings)
{
  CsMeasurement *count = append (measurements, definition);
  double terms[CS_EVENT_MAX_TERMS] = { 0 };
  double least_share = 1;
  gboolean is_partial = FALSE;

  for (guint i = 0; i < definition->n_terms; i++)
    {
      const CsCounterReading *reading = &readings[i];
      double share;

      if (reading->counted_nanoseconds == 0)
        {
          count->note = g_strdup (explain_no_count (reading));
          return;
        }

      share =
        fmin (1, (double) reading->counted_nanoseconds / (double) reading->enabled_nanoseconds);
      least_share = fmin (least_share, share);
      is_partial |= reading->covers_some_cores && share < 1;
      terms[i] = round ((double) reading->count / (reading->covers_some_cores ? 1 : share));
    }

  count->value = cs_event_formula_evaluate (definition->postfix, terms, definition->n_terms);
  count->is_estimate = least_share < 1;
  if (isnan (count->value))
    count->note = g_strdup (_ ("PAPI’s formula for it has no value"));
  else if (count->is_estimate)
    {
      g_autofree char *share = cs_format_share (least_share);

      count->note = g_strdup_printf (
        is_partial ? _ ("counted in %s of the run, on one kind of core, and not scaled up")
                   : _ ("estimated from %s of the run"),
        share);
    }
}
