#pragma once

#include "sampler/cs-plan.h"

/* The thread that samples real time. A signal would interrupt a blocked thread's system call, so
 * the watcher asks the kernel where that thread is, and reads its stack itself. */

/* Does nothing unless the plan has real time. */
void cs_watcher_start (const CsPlan *plan);
void cs_watcher_stop (void);

/* Tells the watcher that a thread has started. */
void cs_watcher_call (void);

/* Drops the watcher in the child of a fork. */
void cs_watcher_forget (void);

long cs_watcher_count_sleeps (void);
