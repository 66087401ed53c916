#pragma once

#include "analysis/trace/cs-trace-statistics.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Divides the time in which all of a rank's GPU streams are idle equally among the procedures of
 * its running CPU threads. Only the region's tracks count, and ranks without a GPU track are
 * skipped. */
CsTraceStatistics *cs_blame_gpu_idleness (const CsTraceRegion *shown,
                                          CsStackCut *cut,
                                          CsProgress *progress,
                                          GError **error);

extern const CsRemoteCall cs_blame_call;

G_END_DECLS
