#pragma once

#include "measure/recording/cs-recorded-process.h"

G_BEGIN_DECLS

/* Returns each CsRecordedThread of the @processes that are not left out, in order and numbered
 * within its rank. Processes are ordered by their start, but with the application first and
 * wrappers last. In a process, OpenMP's threads keep their own numbers, and libraries' helpers come
 * last.
 *
 * Helpers, and threads that were never sampled, spend only microseconds. If together they have
 * under 1% of a metric, their cost is dropped, so that they are not listed among the workers. */
GPtrArray *cs_order_recorded_threads (const GPtrArray *processes, guint n_metrics);

G_END_DECLS
