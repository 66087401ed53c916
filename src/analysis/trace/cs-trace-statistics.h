#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "analysis/trace/cs-trace-region.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

typedef struct
{
  CsLabel label;
  double seconds;
} CsProcedureTime;

/* Time by procedure, from the timestamps. */
typedef struct
{
  CsStackCut *cut;
  GArray *ranking; /* of CsProcedureTime: largest first, and none that is zero */
  double total;
} CsTraceStatistics;

/* The total is the summed length of the region's tracks. */
CsTraceStatistics *cs_trace_statistics_new (const CsTraceRegion *region,
                                            CsStackCut *cut,
                                            CsProgress *progress,
                                            GError **error);

/* Makes statistics from @times, which has nanoseconds for each label. */
CsTraceStatistics *cs_trace_statistics_new_from_times (CsStackCut *cut, const double *times);

void cs_trace_statistics_free (CsTraceStatistics *self);

/* The fraction of the total that a position in the ranking has. */
static inline double
cs_trace_statistics_get_share (const CsTraceStatistics *self, guint position)
{
  return g_array_index (self->ranking, CsProcedureTime, position).seconds / self->total;
}

#define CS_STATISTICS_TYPE "(da(ud))"

GVariant *cs_trace_statistics_describe (const CsTraceStatistics *self);

/* Fetches statistics of a remote trace, by a @call that returns such a description. */
CsTraceStatistics *cs_trace_statistics_fetch (const CsRemoteCall *call,
                                              const CsTraceRegion *region,
                                              CsStackCut *cut,
                                              CsProgress *progress,
                                              GError **error);

extern const CsRemoteCall cs_statistics_call;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTraceStatistics, cs_trace_statistics_free)

G_END_DECLS
