#pragma once

#include "analysis/trace/cs-trace-statistics.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* How many of a region's tracks are in each of the largest procedures, over time. */
typedef struct
{
  CsTraceRegion *region;
  CsStackCut *cut;
  guint width;
  GArray *series; /* of CsLabel, largest first; the last is CS_NO_LABEL, for all other activity */
  double *shares; /* column by column, one for each series: the mean fraction of the tracks */
} CsTraceSummary;

CsTraceSummary *cs_trace_summary_new (CsTraceRegion *region,
                                      CsStackCut *cut,
                                      guint width,
                                      CsProgress *progress,
                                      GError **error);
void cs_trace_summary_free (CsTraceSummary *self);

extern const CsRemoteCall cs_summary_call;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTraceSummary, cs_trace_summary_free)

G_END_DECLS
