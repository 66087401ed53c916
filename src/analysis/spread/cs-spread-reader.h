#pragma once

#include "analysis/cs-spread.h"
#include "analysis/cs-view.h"
#include "analysis/spread/cs-thread-plan.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* The spread of @metric for each CsRow in @rows, over the threads that the view's query names. The
 * field "worst" is a position among all those threads, listed or not. */
CsSpread *cs_read_spreads (const CsView *view,
                           const GArray *rows,
                           CsMetric *metric,
                           CsProgress *progress,
                           GError **error);

extern const CsRemoteCall cs_spreads_call;

G_END_DECLS
