#include "sampler/cs-ticker.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/resource.h>

#include "sampler/cs-real.h"
#include "sampler/cs-signals.h"

/* Programs count on getting the lowest descriptors. */
#define FIRST_DESCRIPTOR 512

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

static int
open_counter (const CsRawEvent event)
{
  const uint64_t flags = event[CS_RAW_EVENT_FLAGS];
  struct perf_event_attr attributes = {
    .type = event[CS_RAW_EVENT_TYPE],
    .size = sizeof attributes,
    .config = event[CS_RAW_EVENT_CONFIG],
    .config1 = event[CS_RAW_EVENT_CONFIG1],
    .config2 = event[CS_RAW_EVENT_CONFIG2],
    .sample_period = event[CS_RAW_EVENT_PERIOD],
    .freq = (flags & CS_RAW_BY_FREQUENCY) != 0,
    .exclude_user = (flags & CS_RAW_EXCLUDE_USER) != 0,
    .exclude_kernel = (flags & CS_RAW_EXCLUDE_KERNEL) != 0,
    .exclude_hv = (flags & CS_RAW_EXCLUDE_HYPERVISOR) != 0,
    .exclude_guest = (flags & CS_RAW_EXCLUDE_GUEST) != 0,
    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
    .disabled = true,
  };
  const int low = (int) syscall (SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
  const int high = low >= 0 ? fcntl (low, F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR) : -1;

  if (high < 0)
    return low;

  cs_close (low);
  return high;
}

static bool
start_counter (CsTicker *self, const CsRawEvent event)
{
  const struct f_owner_ex owner = { F_OWNER_TID, (pid_t) syscall (SYS_gettid) };

  self->fd = open_counter (event);
  return self->fd >= 0 && ioctl (self->fd, PERF_EVENT_IOC_ID, &self->counter_id) == 0
         && fcntl (self->fd, F_SETOWN_EX, &owner) == 0
         && fcntl (self->fd, F_SETSIG, CS_SAMPLE_SIGNAL) == 0
         && fcntl (self->fd, F_SETFL, O_ASYNC) == 0
         && ioctl (self->fd, PERF_EVENT_IOC_REFRESH, 1) == 0;
}

bool
cs_ticker_start (CsTicker *self, const CsRawEvent event)
{
  *self = (CsTicker){ event[CS_RAW_EVENT_CLOCK], event[CS_RAW_EVENT_PERIOD] };
  self->is_running =
    self->clock == CS_RAW_COUNTER ? start_counter (self, event) : start_timer (self);
  return self->is_running;
}

/* The program may have closed the descriptor, and have a file of its own there now. */
static bool
has_counter (const CsTicker *self)
{
  uint64_t id = 0;

  return self->is_running && self->clock == CS_RAW_COUNTER
         && ioctl (self->fd, PERF_EVENT_IOC_ID, &id) == 0 && id == self->counter_id;
}

void
cs_ticker_stop (CsTicker *self)
{
  if (has_counter (self))
    {
      ioctl (self->fd, PERF_EVENT_IOC_DISABLE, 0);
      cs_close (self->fd);
    }
  else if (self->is_running && self->clock != CS_RAW_COUNTER)
    timer_delete (self->timer);
  self->is_running = false;
}

bool
cs_ticker_has_sent (const CsTicker *self, const siginfo_t *info)
{
  if (self->clock == CS_RAW_COUNTER)
    return info->si_code > 0 && info->si_fd == self->fd;
  return info->si_code == SI_TIMER && info->si_value.sival_ptr == self;
}

/* A counter that shares the hardware with others runs only part of the time. */
static uint64_t
read_counter (const CsTicker *self)
{
  struct
  {
    uint64_t count, enabled, running;
  } values;

  if (!has_counter (self) || cs_read (self->fd, &values, sizeof values) != sizeof values
      || values.running == 0)
    return 0;
  if (values.running == values.enabled)
    return values.count;
  return (uint64_t) ((double) values.count * (double) values.enabled / (double) values.running);
}

uint64_t
cs_ticker_take_advance (CsTicker *self)
{
  const uint64_t before = self->reading;
  const uint64_t now = self->clock == CS_RAW_COUNTER
                         ? read_counter (self)
                         : (uint64_t) cs_read_clock (get_clock_id (self));

  if (!self->is_running || now <= before)
    return 0;

  self->reading = now;
  return now - before;
}

/* A counter stops at each overflow, so that its signals cannot pile up. */
void
cs_ticker_resume (const CsTicker *self)
{
  if (has_counter (self))
    ioctl (self->fd, PERF_EVENT_IOC_REFRESH, 1);
}
