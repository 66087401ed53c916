#pragma once

#include <signal.h>
#include <stdbool.h>

#include "sampler/cs-raw-format.h"

/* Sampling of the calling thread. */

typedef struct
{
  CsRawHeader *header;
  CsRawEvent events[CS_RAW_MAX_EVENTS];
  unsigned n_events;
} CsPlan;

/* The thread's CPU time so far, beyond @cpu_time_spent, is logged as unsampled. */
void cs_thread_start (const CsPlan *plan, uint32_t number, uint64_t cpu_time_spent);

/* Logs the cost since the last samples, and gives the thread's number; negative if it was not being
 * sampled. */
int64_t cs_thread_stop (void);

/* For the child of a fork, which has no timers or log of its parent's. */
void cs_thread_forget (void);

bool cs_thread_handle_signal (const siginfo_t *info);

/* Between these two, no sample cuts a system call short. The first returns whether the second is
 * needed; it does nothing outside a wait. The wait's time goes to @callee, the function that does
 * it. */
bool cs_thread_begin_wait (const void *callee);
void cs_thread_end_wait (void);
