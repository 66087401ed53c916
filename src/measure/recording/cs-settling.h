#pragma once

#include "measure/recording/cs-recorded-process.h"

G_BEGIN_DECLS

/* The last step of merging. It removes the threads of those @processes that are left out, and
 * orders and numbers the others in each rank. Processes come in the order of their start, but the
 * application first and wrappers last. In a process, OpenMP's threads have their own numbers, and
 * libraries' helpers come last.
 *
 * Helpers, and threads that were never sampled, spend microseconds. They lose their cost if
 * together they have under 1% of a metric, and so are not listed among the workers. */
void cs_draft_settle_threads (CsDraft *draft, const GPtrArray *processes, guint n_metrics);

G_END_DECLS
