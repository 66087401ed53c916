#pragma once

#include "measure/recording/cs-recorded-process.h"

G_BEGIN_DECLS

/* The last step of merging. It removes the threads of those @processes that are left out, and
 * orders and numbers the others in each rank. The main process comes first and wrappers last. In a
 * process, OpenMP's threads have their own numbers, and libraries' helpers come last.
 *
 * A helper spends microseconds, yet would count as a worker in every mean. So helpers, wrappers and
 * threads that were never sampled lose their cost, if together they have under 1% of a metric. */
void cs_draft_settle_threads (CsDraft *draft, const GPtrArray *processes, guint n_metrics);

G_END_DECLS
