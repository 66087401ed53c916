#pragma once

#include <signal.h>
#include <ucontext.h>

#include "sampler/cs-plan.h"

/* The process's sampled threads. Functions without "threads" in their name act on the calling
 * thread. */

void cs_thread_start (const CsPlan *plan, const CsThreadStart *start);

/* Logs the cost since the last samples, and returns the thread's number; negative if it was not
 * being sampled. */
int64_t cs_thread_stop (void);

/* Lets another thread reuse the memory of a stopped thread that is about to end. */
void cs_thread_release (void);

bool cs_thread_handle_signal (const siginfo_t *info, const ucontext_t *context);

/* Samples the real time of each thread that has started since @time, without disturbing it. Returns
 * the start of the newest thread. */
int64_t cs_threads_watch (int64_t time);

/* Logs each thread's cost since its last samples, before exit or exec ends it. */
void cs_threads_flush (void);

/* Drops all threads in the child of a fork, which has none of its parent's threads, timers or
 * log. */
void cs_threads_forget (void);
