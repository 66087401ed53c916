#include "sampler/clocks/cs-cpu-alarm.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include "sampler/cs-signals.h"
#include "sampler/cs-system.h"

/* Linux's clocks of the calling thread that advance by ticks: in user mode, and in either mode. */
#define USER_TICKS_CLOCK (-3)
#define ALL_TICKS_CLOCK (-4)

/* A young thread is sampled more often, or one that lives less than a period would show nothing. */
#define FIRST_PERIOD_DIVISOR 32
#define SHORTEST_PERIOD 100000

/* A sample that takes long, as on a very deep stack, is followed by a period so many times that. */
#define REST_FACTOR 4

/* perf's signal has come by this long after its time. */
#define LATENCY 50000
#define DRIFTING_SWITCHES 4

/* After time in the kernel, so many ticks are looked at, until some have found it and after that.
 */
#define TICKS_TO_FIND 256
#define TICKS_TO_FOLLOW 16

/* Of the ticks in the kernel that make a round. Fewer would be unfair to short calls, and more
 * would blur the phases of a run. */
#define ROUND_TIME 64000000

typedef struct
{
  uint64_t user;
  uint64_t kernel;
} Ticks;

/* Older kernels send a CPU timer's signal from the tick, which cuts a running system call short. */
static bool
defers_timer_signals (void)
{
#if defined(__x86_64__)
  const long first_version = 5009;
#else
  const long first_version = 5016;
#endif
  struct utsname system;
  char *minor;
  long major;

  if (uname (&system) != 0)
    return false;

  major = strtol (system.release, &minor, 10);
  return 1000 * major + strtol (minor + 1, NULL, 10) >= first_version;
}

static bool
open_event (CsCpuAlarm *self)
{
  const CsRawEvent event = { [CS_RAW_EVENT_PERIOD] = self->mean_period,
                             [CS_RAW_EVENT_TYPE] = PERF_TYPE_SOFTWARE,
                             [CS_RAW_EVENT_CONFIG] = PERF_COUNT_SW_TASK_CLOCK };

  return cs_perf_event_open_alarm (&self->event, event);
}

bool
cs_cpu_alarm_start (CsCpuAlarm *self, uint64_t period, int32_t *perf_error)
{
  struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
                            .sigev_signo = CS_SAMPLE_SIGNAL,
                            .sigev_value.sival_ptr = self };

  *self =
    (CsCpuAlarm){ period, cs_read_clock (CLOCK_MONOTONIC), .sees_kernel = defers_timer_signals () };
  pthread_getcpuclockid (pthread_self (), &self->clock);
  self->start = self->taken = cs_read_clock (self->clock);
  if (!open_event (self))
    *perf_error = errno;

  event._sigev_un._tid = cs_get_thread_id ();
  self->has_timer = timer_create (self->sees_kernel ? CLOCK_THREAD_CPUTIME_ID : USER_TICKS_CLOCK,
                                  &event, &self->timer)
                    == 0;
  return self->has_timer || self->event.id != 0;
}

void
cs_cpu_alarm_forget (CsCpuAlarm *self)
{
  cs_perf_event_close (&self->event);
  self->has_timer = false;
}

void
cs_cpu_alarm_stop (CsCpuAlarm *self)
{
  if (self->has_timer)
    timer_delete (self->timer);
  cs_perf_event_disable (&self->event);
  cs_cpu_alarm_forget (self);
}

bool
cs_cpu_alarm_has_sent (const CsCpuAlarm *self, const siginfo_t *info)
{
  return cs_perf_event_has_sent (&self->event, info)
         || (info->si_code == SI_TIMER && info->si_value.sival_ptr == self);
}

/* The time of the ticks since the last call. */
static Ticks
take_ticks (CsCpuAlarm *self)
{
  const int64_t user = cs_read_clock (USER_TICKS_CLOCK) - self->user_ticks;
  const int64_t all = cs_read_clock (ALL_TICKS_CLOCK) - self->all_ticks;

  self->user_ticks += user;
  self->all_ticks += all;
  return (Ticks){ user, all > user ? all - user : 0 };
}

/* Takes the periods that have ended by @time without a signal. */
static uint64_t
take_dropped (CsCpuAlarm *self, int64_t time)
{
  const int64_t dropped = self->event.id != 0 && time > self->period_start
                            ? (time - self->period_start) / self->period * self->period
                            : 0;

  self->period_start += dropped;
  self->taken += dropped;
  return dropped;
}

/* A signal that comes between the ends of two periods was held up, as by a hypervisor, and says
 * nothing about the kernel. */
static bool
is_on_time (const CsCpuAlarm *self, int64_t now)
{
  const int64_t margin = LATENCY + self->period / 16;

  return (now - self->period_start + margin) % self->period <= 2 * margin;
}

/* perf's clock and the thread's drift apart with each context switch, so after a few of those no
 * signal is on time. Asking is slow, so this goes by their rate since it was last asked. */
static bool
has_drifted (CsCpuAlarm *self, int64_t now)
{
  const double share =
    (double) (now - self->period_start) / (double) (now - self->switches_time + 1);
  const long before = self->n_switches;
  struct rusage usage;

  if (getrusage (RUSAGE_THREAD, &usage) != 0)
    return false;

  self->n_switches = usage.ru_nvcsw + usage.ru_nivcsw;
  self->switches_time = now;
  return (double) (self->n_switches - before) * share >= DRIFTING_SWITCHES;
}

static uint64_t
take_until (CsCpuAlarm *self, int64_t time)
{
  const int64_t before = self->taken;

  self->taken = time > before ? time : before;
  return self->taken - before;
}

static void
prolong_round (CsCpuAlarm *self)
{
  if (self->found > 0)
    self->n_ticks_left = TICKS_TO_FOLLOW;
  else if (self->n_ticks_left <= TICKS_TO_FOLLOW)
    self->n_ticks_left = TICKS_TO_FIND;
}

/* A signal waits for the end of a system call, so it stands for all the ticks in that. */
static CsCpuTime
take_at_tick (CsCpuAlarm *self, int64_t now, bool is_after_system_call)
{
  const bool was_in_round = self->n_ticks_left > 0;
  const Ticks ticks = take_ticks (self);
  CsCpuTime time = { .kernel = take_dropped (self, now - LATENCY) };

  time.untaken = now - self->taken;
  if (!was_in_round && time.kernel == 0)
    return time;

  /* Before a round, earlier ticks are among them. Page faults do not show in the registers, so
   * brief system calls must not be favoured over them. */
  if (ticks.kernel > 9 * ticks.user
      || (is_after_system_call && (was_in_round || time.kernel > (uint64_t) self->period)))
    time.kernel_ticks = ticks.kernel;

  self->found += time.kernel_ticks;
  if (time.kernel > 0 || (time.kernel_ticks > 0 && self->n_ticks_left > TICKS_TO_FOLLOW))
    prolong_round (self);
  time.ends_round = --self->n_ticks_left == 0 || self->found >= ROUND_TIME;
  if (time.ends_round)
    self->found = 0;
  return time;
}

CsCpuTime
cs_cpu_alarm_take (CsCpuAlarm *self, const siginfo_t *info, bool is_after_system_call)
{
  const int64_t now = cs_read_clock (self->clock);
  CsCpuTime time = { 0 };

  if (info->si_code != SI_TIMER)
    {
      time.kernel = is_on_time (self, now) || has_drifted (self, now)
                      ? take_dropped (self, now - self->period / 2)
                      : 0;
      time.user = take_until (self, now);
      time.ends_round = time.kernel > 0 && !self->sees_kernel;
      if (time.kernel > 0 && self->sees_kernel)
        prolong_round (self);
    }
  else if (!cs_perf_event_is_open (&self->event))
    {
      const Ticks ticks = take_ticks (self);

      time.user = take_until (self, now);
      if (!self->sees_kernel && ticks.kernel > 0)
        time.kernel = (uint64_t) ((double) time.user * (double) ticks.kernel
                                  / (double) (ticks.user + ticks.kernel));
      time.user -= time.kernel;
      time.ends_round = time.kernel > 0;
    }
  else if (self->sees_kernel)
    time = take_at_tick (self, now, is_after_system_call);
  else
    time.untaken = now - self->taken;
  return time;
}

CsCpuTime
cs_cpu_alarm_take_rest (CsCpuAlarm *self)
{
  const int64_t now = cs_read_clock (self->clock);
  CsCpuTime time = { .kernel = self->period > 0 ? take_dropped (self, now - LATENCY) : 0 };

  time.user = take_until (self, now);
  return time;
}

static int64_t
choose_period (CsCpuAlarm *self, int64_t now)
{
  const uint64_t first = self->mean_period / FIRST_PERIOD_DIVISOR;
  const uint64_t rest = REST_FACTOR * (now - self->taken);
  uint64_t mean = first + (now - self->start) / 4;

  mean = mean > SHORTEST_PERIOD ? mean : SHORTEST_PERIOD;
  mean = mean < self->mean_period ? mean : self->mean_period;

  /* The first samples are slow only because they meet all code for the first time. */
  if (mean == self->mean_period && rest > mean)
    mean = rest;
  return (int64_t) cs_draw_period (&self->random, mean);
}

void
cs_cpu_alarm_resume (CsCpuAlarm *self, const siginfo_t *info)
{
  const int64_t now = cs_read_clock (self->clock);
  const bool is_by_timer = info != NULL && info->si_code == SI_TIMER;
  int64_t delay;

  if (!is_by_timer || !cs_perf_event_is_open (&self->event))
    {
      /* The program may have closed all descriptors. */
      if (is_by_timer && self->event.id != 0)
        open_event (self);
      take_ticks (self);
      self->period_start = now;
      self->period = choose_period (self, now);
      cs_perf_event_set_alarm (&self->event, self->period);
    }

  if (self->event.id == 0)
    delay = self->period;
  else if (!self->sees_kernel)
    delay = 4 * (int64_t) self->mean_period;
  else
    delay = self->n_ticks_left > 0 ? 1 : self->period_start + self->period + LATENCY - now;

  /* A timer that has run out by the time that it is set would ring at once, and not at a tick. */
  if (self->has_timer)
    timer_settime (
      self->timer, 0,
      &(struct itimerspec){ .it_value = cs_to_timespec (delay > LATENCY ? delay : LATENCY) }, NULL);
}
