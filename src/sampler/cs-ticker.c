#include "sampler/cs-ticker.h"

#include <linux/perf_event.h>

#include "sampler/cs-real.h"
#include "sampler/cs-signals.h"

static clockid_t
get_clock_id (const CsTicker *self)
{
  return self->clock == CS_RAW_CPU_TIME ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
}

static bool
start_timer (CsTicker *self)
{
  const struct timespec period = { (time_t) (self->period / CS_NANOSECONDS),
                                   (long) (self->period % CS_NANOSECONDS) };
  struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
                            .sigev_signo = CS_SAMPLE_SIGNAL,
                            .sigev_value.sival_ptr = self };

  event._sigev_un._tid = (pid_t) syscall (SYS_gettid);
  self->reading = cs_read_clock (get_clock_id (self));
  return timer_create (get_clock_id (self), &event, &self->timer) == 0
         && timer_settime (self->timer, 0, &(struct itimerspec){ period, period }, NULL) == 0;
}

static bool
start_counter (CsTicker *self, const CsRawEvent event)
{
  const uint64_t config = event[CS_RAW_EVENT_CONFIG];

  self->skips_kernel = event[CS_RAW_EVENT_TYPE] == PERF_TYPE_SOFTWARE
                       && (config == PERF_COUNT_SW_CPU_CLOCK || config == PERF_COUNT_SW_TASK_CLOCK)
                       && (event[CS_RAW_EVENT_FLAGS] & CS_RAW_EXCLUDE_KERNEL);
  if (event[CS_RAW_EVENT_FLAGS] & CS_RAW_BY_FREQUENCY)
    self->period = CS_NANOSECONDS / self->period;
  return cs_perf_event_open (&self->counter, event)
         && cs_perf_event_open_alarm (&self->alarm, event);
}

bool
cs_ticker_start (CsTicker *self, const CsRawEvent event)
{
  *self = (CsTicker){ event[CS_RAW_EVENT_CLOCK], event[CS_RAW_EVENT_PERIOD] };
  self->is_running =
    self->clock == CS_RAW_COUNTER ? start_counter (self, event) : start_timer (self);
  return self->is_running;
}

void
cs_ticker_forget (const CsTicker *self)
{
  cs_perf_event_close (&self->alarm);
  cs_perf_event_close (&self->counter);
}

bool
cs_ticker_stop (CsTicker *self)
{
  const bool is_lost =
    self->is_running && self->clock == CS_RAW_COUNTER
    && !(cs_perf_event_is_open (&self->counter) && cs_perf_event_is_open (&self->alarm));

  if (self->is_running && self->clock != CS_RAW_COUNTER)
    timer_delete (self->timer);
  cs_perf_event_disable (&self->alarm);
  cs_ticker_forget (self);
  self->is_running = false;
  return !is_lost;
}

bool
cs_ticker_has_sent (const CsTicker *self, const siginfo_t *info)
{
  if (self->clock == CS_RAW_COUNTER)
    return info->si_code > 0 && info->si_fd == self->alarm.fd;
  return info->si_code == SI_TIMER && info->si_value.sival_ptr == self;
}

uint64_t
cs_ticker_take_advance (CsTicker *self)
{
  const uint64_t before = self->reading;
  const uint64_t now = self->clock == CS_RAW_COUNTER
                         ? cs_perf_event_read (&self->counter)
                         : (uint64_t) cs_read_clock (get_clock_id (self));

  if (!self->is_running || now <= before)
    return 0;

  self->reading = now;
  return now - before;
}

uint64_t
cs_ticker_find_skipped (const CsTicker *self, uint64_t advance)
{
  return self->skips_kernel && advance > self->period * 3 / 2 ? advance - self->period : 0;
}

void
cs_ticker_resume (const CsTicker *self)
{
  cs_perf_event_resume_alarm (&self->alarm);
}
