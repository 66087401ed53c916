#pragma once

#include "analysis/cs-spread.h"
#include "analysis/cs-view.h"
#include "analysis/spread/cs-thread-plan.h"

G_BEGIN_DECLS

/* Like cs_read_spreads(), in two passes over the threads, for a formula that reads no parent or
 * depth. A scan skips the threads that did not reach a row, so the formula must be 0 on all of
 * those, or undefined on all. Otherwise this succeeds, and sets @spreads to NULL. */
gboolean cs_scan_spreads (const CsView *view,
                          const GArray *rows,
                          const CsThreadPlan *plan,
                          CsSpread **spreads,
                          CsProgress *progress,
                          GError **error);

G_END_DECLS
