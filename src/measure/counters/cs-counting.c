#include "config.h"

#include "measure/counters/cs-counting.h"

#include "measure/counters/cs-event-count.h"
#include "measure/counters/cs-hybrid.h"

#include <glib/gi18n.h>
#include <linux/perf_event.h>
#include <papi.h>
#include <unistd.h>

#define KIB 1024.0

typedef struct
{
  CsEventDefinition definition;
  int descriptors[CS_EVENT_MAX_TERMS];
  guint n_open;
  gboolean is_narrowed; /* to user mode, because this user may not count in the kernel */
  GError *failure;
} Event;

struct _CsCounting
{
  GArray *events;
};

static void
close_counters (Event *event)
{
  while (event->n_open > 0)
    close (event->descriptors[--event->n_open]);
}

static void
clear_event (gpointer data)
{
  Event *event = data;

  close_counters (event);
  g_clear_error (&event->failure);
}

static void
add_event (CsCounting *self, const CsEventDefinition *definition)
{
  const Event event = { .definition = *definition };

  for (guint i = 0; i < self->events->len; i++)
    if (g_str_equal (g_array_index (self->events, Event, i).definition.name, definition->name))
      return;
  g_array_append_val (self->events, event);
}

static void
add_usual_events (CsCounting *self)
{
  /* The kernel knows cycles and instructions even on a processor that is too new for PAPI. */
  static const struct
  {
    const char *name;
    const char *substitute;
  } usual[] = {
    { "PAPI_TOT_CYC", "perf::CYCLES" },
    { "PAPI_TOT_INS", "perf::INSTRUCTIONS" },
    { "PAPI_FP_INS" },
    { "PAPI_FP_OPS" },
    { "perf::PAGE-FAULTS" },
    { "perf::CONTEXT-SWITCHES" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (usual); i++)
    {
      CsEventDefinition definition;

      cs_event_look_up (usual[i].name, &definition, NULL);
      if (definition.state != CS_EVENT_DEFINED && usual[i].substitute != NULL)
        cs_event_look_up (usual[i].substitute, &definition, NULL);
      add_event (self, &definition);
    }
}

static void
open_counters (Event *event)
{
  const CsEventDefinition *definition = &event->definition;

  cs_event_definition_check (definition, &event->failure);
  while (event->failure == NULL && event->n_open < definition->n_terms)
    {
      const CsCounterCode *code = &definition->terms[event->n_open];
      struct perf_event_attr opened = { 0 };
      const int descriptor = cs_counter_open (code, &opened, &event->failure);

      if (descriptor >= 0)
        event->descriptors[event->n_open++] = descriptor;
      else
        close_counters (event);
      event->is_narrowed |= opened.exclude_kernel && code->has_default_modes
                            && !cs_counter_code_is_hardware (code)
                            && !cs_counter_code_is_clock (code);
    }
}

CsCounting *
cs_counting_new (const char *const *events, GError **error)
{
  g_autoptr (CsCounting) self = g_new (CsCounting, 1);

  self->events = g_array_new (FALSE, FALSE, sizeof (Event));
  g_array_set_clear_func (self->events, clear_event);
  if (events == NULL)
    add_usual_events (self);
  for (guint i = 0; events != NULL && events[i] != NULL; i++)
    {
      CsEventDefinition definition;

      if (!cs_event_look_up (events[i], &definition, error))
        return NULL;
      add_event (self, &definition);
    }

  /* Only now, or a program that PAPI starts while it is asked would be counted too. */
  for (guint i = 0; i < self->events->len; i++)
    open_counters (&g_array_index (self->events, Event, i));
  return g_steal_pointer (&self);
}

void
cs_counting_free (CsCounting *self)
{
  g_array_unref (self->events);
  g_free (self);
}

static void
add (GArray *measurements, const char *name, double value, CsUnit unit, const char *note)
{
  const CsMeasurement measurement = {
    .name = g_strdup (name), .value = value, .unit = unit, .note = g_strdup (note)
  };

  g_array_append_val (measurements, measurement);
}

static void
add_usage (GArray *measurements, const CsChildOutcome *outcome)
{
  const double user = (double) outcome->user_microseconds;
  const double system = (double) outcome->system_microseconds;
  PAPI_dmem_info_t own = { 0 };

  add (measurements, N_ ("real time"), outcome->real_seconds, CS_UNIT_SECONDS, NULL);
  add (measurements, N_ ("CPU time"), (user + system) / G_USEC_PER_SEC, CS_UNIT_SECONDS, NULL);
  add (measurements, N_ ("user time"), user / G_USEC_PER_SEC, CS_UNIT_SECONDS, NULL);
  add (measurements, N_ ("system time"), system / G_USEC_PER_SEC, CS_UNIT_SECONDS, NULL);

  /* The kernel charges a new process with the memory that its parent had. */
  PAPI_get_dmem_info (&own);
  add (measurements, N_ ("peak memory"), (double) outcome->peak_kibibytes * KIB, CS_UNIT_BYTES,
       outcome->peak_kibibytes > own.high_water_mark
         ? (outcome->has_leftovers ? _ ("of the largest process that has ended")
                                   : _ ("of the largest process"))
         : _ ("at most; the command needed less than callscope-cli itself"));
}

static void
add_count (GArray *measurements, const Event *event)
{
  CsCounterReading readings[CS_EVENT_MAX_TERMS] = { 0 };
  CsMeasurement *count;

  if (event->failure != NULL)
    {
      cs_measurements_add_uncounted (measurements, &event->definition, event->failure->message);
      return;
    }

  /* One that cannot be read stays as if it had never run. */
  for (guint i = 0; i < event->n_open; i++)
    {
      cs_counter_read (event->descriptors[i], &readings[i]);
      readings[i].covers_some_cores =
        cs_pmu_covers_some_cores (CS_PMU_FOLDER, event->definition.terms[i].type);
    }
  cs_measurements_add_count (measurements, &event->definition, readings);

  count = &g_array_index (measurements, CsMeasurement, measurements->len - 1);
  if (event->is_narrowed && count->note == NULL)
    count->note = g_strdup (_ ("in user mode only"));
}

GArray *
cs_counting_read (const CsCounting *self, const CsChildOutcome *outcome)
{
  GArray *measurements = cs_measurements_new ();

  add_usage (measurements, outcome);
  for (guint i = 0; i < self->events->len; i++)
    add_count (measurements, &g_array_index (self->events, Event, i));
  cs_measurements_add_rates (measurements, outcome->real_seconds);
  return measurements;
}
