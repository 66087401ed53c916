#include "sampler/clocks/cs-perf-event.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/resource.h>

#include "sampler/cs-signals.h"
#include "sampler/cs-system.h"

#define FIRST_DESCRIPTOR 512

/* Programs count on getting the lowest descriptors, and on having most of their limit. */
static int
move_out_of_the_way (int low)
{
  struct rlimit limit = { 0 };
  rlim_t first;
  int high;

  getrlimit (RLIMIT_NOFILE, &limit);
  first = limit.rlim_cur / 2 < FIRST_DESCRIPTOR ? limit.rlim_cur / 2 : FIRST_DESCRIPTOR;
  high = fcntl (low, F_DUPFD_CLOEXEC, (int) first);
  cs_close (low);
  if (high >= 0 && (rlim_t) high < first + limit.rlim_cur / 4)
    return high;

  cs_close (high);
  errno = EMFILE;
  return -1;
}

static bool
open_event (CsPerfEvent *self, const CsRawEvent event, bool is_alarm)
{
  const uint64_t flags = event[CS_RAW_EVENT_FLAGS];
  struct perf_event_attr attributes = {
    .type = event[CS_RAW_EVENT_TYPE],
    .size = sizeof attributes,
    .config = event[CS_RAW_EVENT_CONFIG],
    .config1 = event[CS_RAW_EVENT_CONFIG1],
    .config2 = event[CS_RAW_EVENT_CONFIG2],
    .sample_period = is_alarm ? event[CS_RAW_EVENT_PERIOD] : 0,
    .freq = is_alarm && (flags & CS_RAW_BY_FREQUENCY) != 0,
    .exclude_user = !is_alarm,
    .exclude_kernel = is_alarm,
    .exclude_hv = is_alarm || (flags & CS_RAW_EXCLUDE_HYPERVISOR) != 0,
    .exclude_guest = (flags & CS_RAW_EXCLUDE_GUEST) != 0,
    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
    .disabled = is_alarm,
  };
  const int low = (int) syscall (SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);

  *self = (CsPerfEvent){ low >= 0 ? move_out_of_the_way (low) : -1 };
  return self->fd >= 0 && ioctl (self->fd, PERF_EVENT_IOC_ID, &self->id) == 0;
}

bool
cs_perf_event_open_for_kernel (CsPerfEvent *self, const CsRawEvent event)
{
  return open_event (self, event, false);
}

bool
cs_perf_event_open_alarm (CsPerfEvent *self, const CsRawEvent event)
{
  const struct f_owner_ex owner = { F_OWNER_TID, cs_get_thread_id () };

  return open_event (self, event, true) && fcntl (self->fd, F_SETOWN_EX, &owner) == 0
         && fcntl (self->fd, F_SETSIG, CS_SAMPLE_SIGNAL) == 0
         && fcntl (self->fd, F_SETFL, O_ASYNC) == 0;
}

bool
cs_perf_event_has_sent (const CsPerfEvent *self, const siginfo_t *info)
{
  return self->id != 0 && info->si_code > 0 && info->si_fd == self->fd;
}

bool
cs_perf_event_is_open (const CsPerfEvent *self)
{
  uint64_t id = 0;

  return self->id != 0 && ioctl (self->fd, PERF_EVENT_IOC_ID, &id) == 0 && id == self->id;
}

void
cs_perf_event_set_alarm (const CsPerfEvent *self, uint64_t period)
{
  if (!cs_perf_event_is_open (self))
    return;

  if (period != 0)
    ioctl (self->fd, PERF_EVENT_IOC_PERIOD, &period);
  ioctl (self->fd, PERF_EVENT_IOC_REFRESH, 1);
}

bool
cs_perf_event_read (const CsPerfEvent *self, CsPerfReading *reading)
{
  return cs_perf_event_is_open (self)
         && cs_read (self->fd, reading, sizeof *reading) == sizeof *reading;
}

void
cs_perf_event_disable (const CsPerfEvent *self)
{
  if (cs_perf_event_is_open (self))
    ioctl (self->fd, PERF_EVENT_IOC_DISABLE, 0);
}

void
cs_perf_event_close (CsPerfEvent *self)
{
  if (cs_perf_event_is_open (self))
    cs_close (self->fd);
  self->id = 0;
}
