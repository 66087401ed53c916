#include "sampler/cs-plan.h"

#include <linux/perf_event.h>
#include <stdlib.h>
#include <unistd.h>

/* For finding the calls in which the kernel counted something. */
#define KERNEL_COUNTS_PERIOD 5000000

static bool
parse_event (const char **text, CsRawEvent event)
{
  for (CsRawEventField field = 0; field < CS_RAW_N_EVENT_FIELDS; field++)
    {
      char *end;

      event[field] = strtoull (*text, &end, 10);
      if (end == *text)
        return false;
      *text = end;
    }
  return event[CS_RAW_EVENT_PERIOD] != 0;
}

static bool
is_cpu_time (const CsRawEvent event)
{
  return event[CS_RAW_EVENT_CLOCK] == CS_RAW_CPU_TIME
         || (event[CS_RAW_EVENT_CLOCK] == CS_RAW_COUNTER
             && event[CS_RAW_EVENT_TYPE] == PERF_TYPE_SOFTWARE
             && (event[CS_RAW_EVENT_CONFIG] == PERF_COUNT_SW_CPU_CLOCK
                 || event[CS_RAW_EVENT_CONFIG] == PERF_COUNT_SW_TASK_CLOCK));
}

static void
add_event (CsPlan *self, const CsRawEvent event)
{
  const uint64_t flags = event[CS_RAW_EVENT_FLAGS];
  uint64_t period = event[CS_RAW_EVENT_PERIOD];

  if (flags & CS_RAW_BY_FREQUENCY)
    period = CS_NANOSECONDS / period;

  if (is_cpu_time (event))
    self->cpu_events |= 1U << self->n_events;
  else if (event[CS_RAW_EVENT_CLOCK] == CS_RAW_REAL_TIME)
    self->real_time_event = (int) self->n_events;
  else
    {
      self->counters |= 1U << self->n_events;
      period = flags & CS_RAW_EXCLUDE_KERNEL ? 0 : KERNEL_COUNTS_PERIOD;
    }

  if (period != 0 && (self->cpu_period == 0 || period < self->cpu_period))
    self->cpu_period = period;
  self->n_events++;
}

void
cs_plan_init (CsPlan *self, const char *events)
{
  self->real_time_event = -1;
  while (self->n_events < CS_RAW_MAX_EVENTS && parse_event (&events, self->events[self->n_events]))
    add_event (self, self->events[self->n_events]);
  if (readlink ("/proc/self/exe", self->program, sizeof self->program - 1) < 0)
    *self->program = '\0';
}
