#pragma once

#include "measure/recording/cs-recorded-process.h"

G_BEGIN_DECLS

/* Gives each CsRecordedThread of those @processes that are not left out, in order and numbered in
 * its rank. Processes come in the order of their start, but the application first and wrappers
 * last. In a process, OpenMP's threads have their own numbers, and libraries' helpers come last.
 *
 * Helpers, and threads that were never sampled, spend microseconds. They lose their cost if
 * together they have under 1% of a metric, and so are not listed among the workers. */
GPtrArray *cs_order_recorded_threads (const GPtrArray *processes, guint n_metrics);

G_END_DECLS
