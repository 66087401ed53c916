#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

/* The last step of merging. It orders the threads, and numbers those of each rank on from one
 * process to the next.
 *
 * A library's helper thread spends microseconds and is never sampled, yet would count as a worker
 * in every mean. So such threads lose their cost, if together they have under 1% of a metric. */
void cs_draft_settle_threads (CsDraft *draft, guint n_metrics);

G_END_DECLS
