#include "sampler/clocks/cs-counter.h"

#include "sampler/cs-system.h"

static bool
has_flag (const CsCounter *self, uint64_t flag)
{
  return (self->event[CS_RAW_EVENT_FLAGS] & flag) != 0;
}

bool
cs_counter_start (CsCounter *self, const CsRawEvent event, CsRawHeader *header, int position)
{
  *self = (CsCounter){ event, &header->enabled_time[position], &header->running_time[position],
                       cs_read_clock (CLOCK_MONOTONIC) };
  return (has_flag (self, CS_RAW_EXCLUDE_USER)
          || cs_perf_event_open_alarm (&self->user.event, event))
         && (has_flag (self, CS_RAW_EXCLUDE_KERNEL)
             || cs_perf_event_open_for_kernel (&self->kernel.event, event));
}

static bool
is_lost (const CsCounterPart *part)
{
  return part->event.id != 0 && !cs_perf_event_is_open (&part->event);
}

bool
cs_counter_stop (CsCounter *self)
{
  const bool is_whole = !is_lost (&self->user) && !is_lost (&self->kernel);

  cs_perf_event_disable (&self->user.event);
  cs_counter_forget (self);
  return is_whole;
}

void
cs_counter_forget (CsCounter *self)
{
  cs_perf_event_close (&self->user.event);
  cs_perf_event_close (&self->kernel.event);
}

/* An interval in which it never ran is left open, to be estimated with the next. */
static void
collect (const CsCounter *self, CsCounterPart *part)
{
  const CsPerfReading before = part->reading;
  CsPerfReading now;

  if (!cs_perf_event_read (&part->event, &now) || now.running == before.running)
    return;

  part->count +=
    has_flag (self, CS_RAW_UNSCALED) ? now.count - before.count : cs_estimate_count (before, now);
  part->reading = now;
  __atomic_fetch_add (self->enabled_time, now.enabled - before.enabled, __ATOMIC_RELAXED);
  __atomic_fetch_add (self->running_time, now.running - before.running, __ATOMIC_RELAXED);
}

void
cs_counter_collect (CsCounter *self)
{
  collect (self, &self->user);
  collect (self, &self->kernel);
}

static void
skip (CsCounterPart *part)
{
  CsPerfReading now;

  if (cs_perf_event_read (&part->event, &now) && now.running != part->reading.running)
    part->reading = now;
}

void
cs_counter_resume (CsCounter *self, bool has_rung)
{
  if (has_rung && self->user.event.id != 0)
    cs_perf_event_set_alarm (&self->user.event,
                             has_flag (self, CS_RAW_BY_FREQUENCY)
                               ? 0
                               : cs_draw_period (&self->random, self->event[CS_RAW_EVENT_PERIOD]));
  skip (&self->user);
  skip (&self->kernel);
}
