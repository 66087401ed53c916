#pragma once

#include <signal.h>
#include <ucontext.h>

#include "sampler/cs-plan.h"

/* The process's sampled threads. Functions without "threads" in their name are about the caller. */

void cs_thread_start (const CsPlan *plan, const CsThreadStart *start);

/* Logs the cost since the last samples, and gives the thread's number; negative if it was not being
 * sampled. */
int64_t cs_thread_stop (void);

/* For a stopped thread that is about to end: another may have its memory. */
void cs_thread_release (void);

bool cs_thread_handle_signal (const siginfo_t *info, const ucontext_t *context);

/* Samples the real time of each that has started since @time, without disturbing it. Gives the
 * start of the youngest. */
int64_t cs_threads_watch (int64_t time);

/* Logs the cost of each since its last samples, before exit or exec ends it. */
void cs_threads_flush (void);

/* For the child of a fork, which has none of its parent's threads, timers or log. */
void cs_threads_forget (void);
