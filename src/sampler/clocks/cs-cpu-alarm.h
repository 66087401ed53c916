#pragma once

#include <time.h>

#include "sampler/clocks/cs-perf-event.h"

/* Signals a thread as it uses CPU time, and never inside a system call.
 *
 * perf's task clock fires at exact, random times, but drops those that fall in the kernel, which
 * shows how much time was spent there. A POSIX timer then finds the stacks for that time: it checks
 * each of the kernel's ticks, and fires as the thread returns from the kernel. Where perf events
 * are forbidden, the timer does both jobs. */
typedef struct
{
  uint64_t mean_period;
  uint64_t random;
  clockid_t clock; /* it works from any thread */
  CsPerfEvent event;
  timer_t timer;
  bool has_timer;
  bool sees_kernel; /* the timer may count the kernel's time without harm */

  int64_t start; /* these are times on the clock */
  int64_t taken;
  int64_t period_start;
  int64_t period;

  unsigned n_ticks_left; /* to check in this round */
  uint64_t found;        /* time of that round's ticks in the kernel */
  int64_t user_ticks;
  int64_t all_ticks;

  long n_switches; /* context switches at the last count, and the time of that count */
  int64_t switches_time;
} CsCpuAlarm;

typedef struct
{
  uint64_t user; /* for the current stack */
  uint64_t kernel;
  uint64_t untaken;
  uint64_t kernel_ticks; /* the time of the ticks that found the current stack in the kernel */
  bool ends_round;       /* the kernel's time so far is to be divided as those ticks were */
} CsCpuTime;

/* Prepares the alarm for the calling thread, or sets errno. @perf_error gets an errno if only the
 * timer works. cs_cpu_alarm_resume() then arms it. */
bool cs_cpu_alarm_start (CsCpuAlarm *self, uint64_t period, int32_t *perf_error);
void cs_cpu_alarm_stop (CsCpuAlarm *self);

/* Drops the alarm in the child of a fork. */
void cs_cpu_alarm_forget (CsCpuAlarm *self);

bool cs_cpu_alarm_has_sent (const CsCpuAlarm *self, const siginfo_t *info);

/* Returns the time that has really passed, since alarms come late. */
CsCpuTime cs_cpu_alarm_take (CsCpuAlarm *self, const siginfo_t *info, bool is_after_system_call);

/* The time since the last signal. Any thread may call this. */
CsCpuTime cs_cpu_alarm_take_rest (CsCpuAlarm *self);

/* Arms the alarm. Call it after each of its signals, and once without a signal at the start. */
void cs_cpu_alarm_resume (CsCpuAlarm *self, const siginfo_t *info);
