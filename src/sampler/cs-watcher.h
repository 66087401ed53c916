#pragma once

#include "sampler/cs-plan.h"

/* The thread that samples real time. A signal would cut a blocked thread's system call short, so
 * the watcher asks the kernel where that thread stands, and reads its stack itself. */

/* Does nothing unless the plan has real time. */
void cs_watcher_start (const CsPlan *plan);
void cs_watcher_stop (void);

/* Tells it that a thread has started. */
void cs_watcher_call (void);

/* For the child of a fork. */
void cs_watcher_forget (void);

long cs_watcher_count_sleeps (void);
