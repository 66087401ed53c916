#include "config.h"

#include "measure/counters/cs-counter.h"

#include "model/cs-error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* PERF_COUNT_SW_CGROUP_SWITCHES, which older headers lack. */
#define CGROUP_SWITCHES 11

static const CsCounterCode cycles = {
  .type = PERF_TYPE_HARDWARE,
  .config = { PERF_COUNT_HW_CPU_CYCLES },
  .excludes_kernel = TRUE,
  .excludes_hypervisor = TRUE,
};

static const CsCounterCode task_clock = {
  .type = PERF_TYPE_SOFTWARE,
  .config = { PERF_COUNT_SW_TASK_CLOCK },
  .excludes_kernel = TRUE,
  .excludes_hypervisor = TRUE,
};

gboolean
cs_counter_code_is_clock (const CsCounterCode *code)
{
  return code->type == PERF_TYPE_SOFTWARE
         && (code->config[0] == PERF_COUNT_SW_CPU_CLOCK
             || code->config[0] == PERF_COUNT_SW_TASK_CLOCK);
}

gboolean
cs_counter_code_is_tracepoint (const CsCounterCode *code)
{
  return code->type == PERF_TYPE_TRACEPOINT;
}

gboolean
cs_counter_code_is_hardware (const CsCounterCode *code)
{
  return code->type != PERF_TYPE_SOFTWARE && !cs_counter_code_is_tracepoint (code);
}

/* For user mode the kernel opens these too, but they then stay at zero. */
static gboolean
happens_only_in_kernel (const CsCounterCode *code)
{
  return cs_counter_code_is_tracepoint (code)
         || (code->type == PERF_TYPE_SOFTWARE
             && (code->config[0] == PERF_COUNT_SW_CONTEXT_SWITCHES
                 || code->config[0] == PERF_COUNT_SW_CPU_MIGRATIONS
                 || code->config[0] == CGROUP_SWITCHES));
}

static struct perf_event_attr
get_attributes (const CsCounterCode *code)
{
  return (struct perf_event_attr){
    .size = sizeof (struct perf_event_attr),
    .type = code->type,
    .config = code->config[0],
    .config1 = code->config[1],
    .config2 = code->config[2],
    .exclude_user = code->excludes_user != FALSE,
    .exclude_kernel = code->excludes_kernel != FALSE,
    .exclude_hv = code->excludes_hypervisor != FALSE,
    .exclude_host = code->excludes_host != FALSE,
    .exclude_guest = code->excludes_guest != FALSE,
  };
}

/* Here it stays off. A child inherits it, and turns its copy on by starting a program. */
static int
open_for_children (struct perf_event_attr attributes)
{
  attributes.disabled = TRUE;
  attributes.inherit = TRUE;
  attributes.enable_on_exec = TRUE;
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  return (int) syscall (SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

static gboolean
can_open (const CsCounterCode *code)
{
  const int descriptor = open_for_children (get_attributes (code));

  return descriptor >= 0 && close (descriptor) == 0;
}

static gboolean
is_refusal (int code)
{
  return code == EACCES || code == EPERM;
}

static gboolean
is_virtual_machine (void)
{
  static gsize answer;

  if (g_once_init_enter (&answer))
    {
      g_autofree char *text = NULL;
      const gboolean is_virtual = g_file_get_contents ("/proc/cpuinfo", &text, NULL, NULL)
                                  && strstr (text, " hypervisor") != NULL;

      g_once_init_leave (&answer, is_virtual ? 2 : 1);
    }
  return answer == 2;
}

gboolean
cs_counters_get_paranoia (int *level)
{
  g_autofree char *text = NULL;

  if (!g_file_get_contents ("/proc/sys/kernel/perf_event_paranoid", &text, NULL, NULL))
    return FALSE;
  *level = (int) g_ascii_strtoll (text, NULL, 10);
  return TRUE;
}

static char *
explain_refusal (gboolean needs_kernel)
{
  const int highest = needs_kernel ? 1 : 2;
  int level = 0;

  if (!cs_counters_get_paranoia (&level) || level <= highest)
    return g_strdup (_ ("a security policy, such as a container’s, forbids counting"));
  return g_strdup_printf (
    needs_kernel ? _ ("kernel.perf_event_paranoid is %d; counting in the kernel needs %d or less")
                 : _ ("kernel.perf_event_paranoid is %d; counting needs %d or less"),
    level, highest);
}

static char *
explain_failure (const CsCounterCode *code, gboolean needs_kernel, int number)
{
  if (is_refusal (number))
    return explain_refusal (needs_kernel);
  if (number == ENOSYS)
    return g_strdup (_ ("this kernel has no performance events"));
  if (number != ENOENT && number != ENODEV && number != EOPNOTSUPP && number != EINVAL)
    return g_strdup (g_strerror (number));
  if (!cs_counter_code_is_hardware (code))
    return g_strdup (_ ("this kernel lacks the event"));
  if (can_open (&cycles))
    return g_strdup (_ ("this processor lacks the event"));
  return g_strdup (is_virtual_machine () ? _ ("this virtual machine has no hardware counters")
                                         : _ ("the kernel offers no hardware counters"));
}

int
cs_counter_open (const CsCounterCode *code, struct perf_event_attr *opened, GError **error)
{
  const gboolean prefers_kernel = code->has_default_modes && !cs_counter_code_is_hardware (code);
  struct perf_event_attr attributes = get_attributes (code);
  int descriptor;

  if (prefers_kernel)
    attributes.exclude_kernel = FALSE;
  descriptor = open_for_children (attributes);
  if (descriptor < 0 && is_refusal (errno) && prefers_kernel && !happens_only_in_kernel (code))
    {
      attributes.exclude_kernel = TRUE;
      descriptor = open_for_children (attributes);
    }

  if (descriptor < 0)
    {
      g_autofree char *reason = explain_failure (code, !attributes.exclude_kernel, errno);

      cs_fail (error, CS_ERROR_UNSUPPORTED, "%s", reason);
    }
  else if (opened != NULL)
    *opened = attributes;
  return descriptor;
}

gboolean
cs_counter_try (const CsCounterCode *code, struct perf_event_attr *opened, GError **error)
{
  const int descriptor = cs_counter_open (code, opened, error);

  if (descriptor >= 0)
    close (descriptor);
  return descriptor >= 0;
}

gboolean
cs_counter_read (int descriptor, CsCounterReading *reading)
{
  guint64 values[3];

  if (read (descriptor, values, sizeof values) != sizeof values)
    return FALSE;
  *reading = (CsCounterReading){ values[0], values[1], values[2] };
  return TRUE;
}

gboolean
cs_counters_try_hardware (GError **error)
{
  return cs_counter_try (&cycles, NULL, error);
}

gboolean
cs_counters_try_software (GError **error)
{
  return cs_counter_try (&task_clock, NULL, error);
}
