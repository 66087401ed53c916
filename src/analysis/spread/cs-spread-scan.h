#pragma once

#include "analysis/cs-spread.h"
#include "analysis/cs-view.h"
#include "analysis/spread/cs-thread-plan.h"

G_BEGIN_DECLS

/* A scan never meets the threads that did not reach a row. So the formula must give them all 0,
 * or be undefined on them all. */
gboolean cs_can_scan_spreads (const CsThreadPlan *plan);

/* As cs_read_spreads(), in two passes over the threads. */
CsSpread *cs_scan_spreads (const CsView *view,
                           const GArray *rows,
                           const CsThreadPlan *plan,
                           CsProgress *progress,
                           GError **error);

G_END_DECLS
