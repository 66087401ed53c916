#pragma once

#include "sampler/clocks/cs-counter.h"
#include "sampler/clocks/cs-cpu-alarm.h"
#include "sampler/cs-plan.h"
#include "sampler/cs-stack.h"

/* Turns one thread's clocks and stacks into records. Its functions may be called from another
 * thread unless they say otherwise, but only from one at a time. */
typedef struct
{
  const CsPlan *plan;
  pid_t thread;
  CsCpuAlarm alarm;
  CsCounter counters[CS_RAW_MAX_EVENTS];
  uint32_t last_nodes[CS_RAW_MAX_EVENTS]; /* where each event was last seen running */
  uint64_t n_signals;

  int64_t start_time;
  int64_t watched_time;     /* when the watcher last checked the thread */
  int64_t watched_cpu_time; /* these two are the thread's own, at that moment */
  int64_t watched_queue_time;
  uint64_t queued_time;  /* spent waiting for a core; it goes to the next sample of the CPU */
  uint64_t yielded_time; /* the part of that in sched_yield(); only the thread itself uses it */
  int64_t blocked_time;  /* it goes to the next stack that is found blocked */
  bool was_blocked;
  uint32_t blocked_node;
  const CsRegion *blocked_region; /* the region that it worked in at the last check, or NULL */

  CsTeams teams;
  CsLog log;
  CsStack stack;
} CsThreadRecorder;

/* Only the thread itself may call these three. */
void
cs_thread_recorder_start (CsThreadRecorder *self, const CsPlan *plan, const CsThreadStart *start);
void cs_thread_recorder_stop (CsThreadRecorder *self);
void cs_thread_recorder_handle_signal (CsThreadRecorder *self,
                                       const siginfo_t *info,
                                       const ucontext_t *context);

/* Notes that a call of sched_yield() took @time, and returns whether a sample of those calls is
 * due. Only the thread itself may call these two, and it may call the first at any time. */
bool cs_thread_recorder_count_yield (CsThreadRecorder *self, int64_t time);
void cs_thread_recorder_log_yields (CsThreadRecorder *self, const CsRegisters *registers);

bool cs_thread_recorder_has_sent (const CsThreadRecorder *self, const siginfo_t *info);

/* Skips a signal that cannot be handled. Its cost is left for the next one. */
void cs_thread_recorder_skip_signal (CsThreadRecorder *self, const siginfo_t *info);

void cs_thread_recorder_watch (CsThreadRecorder *self);
void cs_thread_recorder_flush (CsThreadRecorder *self);
void cs_thread_recorder_forget (CsThreadRecorder *self);
