#include "sampler/cs-perf-event.h"

#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/resource.h>

#include "sampler/cs-real.h"
#include "sampler/cs-signals.h"

#define FIRST_DESCRIPTOR 512

/* Programs count on getting the lowest descriptors, so those are a last resort. */
static int
move_out_of_the_way (int low)
{
  struct rlimit limit = { 0 };
  int high;

  getrlimit (RLIMIT_NOFILE, &limit);
  high =
    fcntl (low, F_DUPFD_CLOEXEC,
           limit.rlim_cur / 2 < FIRST_DESCRIPTOR ? (int) limit.rlim_cur / 2 : FIRST_DESCRIPTOR);
  if (high < 0)
    return low;

  cs_close (low);
  return high;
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
    .exclude_user = (flags & CS_RAW_EXCLUDE_USER) != 0,
    .exclude_kernel = (flags & CS_RAW_EXCLUDE_KERNEL) != 0,
    .exclude_hv = (flags & CS_RAW_EXCLUDE_HYPERVISOR) != 0,
    .exclude_guest = (flags & CS_RAW_EXCLUDE_GUEST) != 0,
    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
    .disabled = is_alarm,
  };
  const int low = (int) syscall (SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);

  self->fd = low >= 0 ? move_out_of_the_way (low) : -1;
  return self->fd >= 0 && ioctl (self->fd, PERF_EVENT_IOC_ID, &self->id) == 0;
}

bool
cs_perf_event_open (CsPerfEvent *self, const CsRawEvent event)
{
  return open_event (self, event, false);
}

bool
cs_perf_event_open_alarm (CsPerfEvent *self, const CsRawEvent event)
{
  const struct f_owner_ex owner = { F_OWNER_TID, (pid_t) syscall (SYS_gettid) };

  return open_event (self, event, true) && fcntl (self->fd, F_SETOWN_EX, &owner) == 0
         && fcntl (self->fd, F_SETSIG, CS_SAMPLE_SIGNAL) == 0
         && fcntl (self->fd, F_SETFL, O_ASYNC) == 0
         && ioctl (self->fd, PERF_EVENT_IOC_REFRESH, 1) == 0;
}

bool
cs_perf_event_is_open (const CsPerfEvent *self)
{
  uint64_t id = 0;

  return self->id != 0 && ioctl (self->fd, PERF_EVENT_IOC_ID, &id) == 0 && id == self->id;
}

void
cs_perf_event_resume_alarm (const CsPerfEvent *self)
{
  if (cs_perf_event_is_open (self))
    ioctl (self->fd, PERF_EVENT_IOC_REFRESH, 1);
}

/* A counter that shares the hardware with others runs only part of the time. */
uint64_t
cs_perf_event_read (const CsPerfEvent *self)
{
  struct
  {
    uint64_t count, enabled, running;
  } values;

  if (!cs_perf_event_is_open (self) || cs_read (self->fd, &values, sizeof values) != sizeof values
      || values.running == 0)
    return 0;
  if (values.running == values.enabled)
    return values.count;
  return (uint64_t) ((double) values.count * (double) values.enabled / (double) values.running);
}

void
cs_perf_event_disable (const CsPerfEvent *self)
{
  if (cs_perf_event_is_open (self))
    ioctl (self->fd, PERF_EVENT_IOC_DISABLE, 0);
}

void
cs_perf_event_close (const CsPerfEvent *self)
{
  if (cs_perf_event_is_open (self))
    cs_close (self->fd);
}
