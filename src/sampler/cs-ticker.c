#include "sampler/cs-ticker.h"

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

bool
cs_ticker_start (CsTicker *self, const CsRawEvent event)
{
  *self = (CsTicker){ event[CS_RAW_EVENT_CLOCK], event[CS_RAW_EVENT_PERIOD] };
  self->is_running =
    self->clock == CS_RAW_COUNTER
      ? cs_counter_open (&self->counter, event) && cs_counter_open_alarm (&self->alarm, event)
      : start_timer (self);
  return self->is_running;
}

void
cs_ticker_forget (const CsTicker *self)
{
  cs_counter_close (&self->alarm);
  cs_counter_close (&self->counter);
}

bool
cs_ticker_stop (CsTicker *self)
{
  const bool is_lost =
    self->is_running && self->clock == CS_RAW_COUNTER
    && !(cs_counter_is_open (&self->counter) && cs_counter_is_open (&self->alarm));

  if (self->is_running && self->clock != CS_RAW_COUNTER)
    timer_delete (self->timer);
  cs_counter_disable (&self->alarm);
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
                         ? cs_counter_read (&self->counter)
                         : (uint64_t) cs_read_clock (get_clock_id (self));

  if (!self->is_running || now <= before)
    return 0;

  self->reading = now;
  return now - before;
}

void
cs_ticker_resume (const CsTicker *self)
{
  cs_counter_resume_alarm (&self->alarm);
}
