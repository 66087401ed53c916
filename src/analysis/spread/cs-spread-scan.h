#pragma once

#include "analysis/cs-spread.h"
#include "analysis/cs-view.h"
#include "analysis/spread/cs-thread-plan.h"

G_BEGIN_DECLS

/* As cs_read_spreads(), in two passes over the threads, for a formula that reads no parent or
 * depth.
 *
 * A scan never meets the threads that did not reach a row. So the formula must give them all 0, or
 * be undefined on them all; otherwise it succeeds with @spreads set to NULL. */
gboolean cs_scan_spreads (const CsView *view,
                          const GArray *rows,
                          const CsThreadPlan *plan,
                          CsSpread **spreads,
                          CsProgress *progress,
                          GError **error);

G_END_DECLS
