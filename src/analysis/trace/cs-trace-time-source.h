#pragma once

#include "model/cs-trace.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* A part of a trace as a CsSummarySource and a CsThreadSource, in seconds. Its inputs are numbered
 * as CsCost is. */
#define CS_TYPE_TRACE_TIME_SOURCE (cs_trace_time_source_get_type ())
G_DECLARE_FINAL_TYPE (CsTraceTimeSource, cs_trace_time_source, CS, TRACE_TIME_SOURCE, GObject)

/* Reads that part once, and caches as many tracks' sums as fit a fixed budget. For a remote trace,
 * @proxy stands for the experiment of that range. */
CsTraceTimeSource *cs_trace_time_source_new (CsTrace *trace,
                                             CsTimeRange range,
                                             CsProxy *proxy,
                                             CsProgress *progress,
                                             GError **error);

CsTimeRange cs_trace_time_source_get_range (const CsTraceTimeSource *self);
double cs_trace_time_source_get_total (const CsTraceTimeSource *self);

extern const CsRemoteCall cs_range_times_call;

G_END_DECLS
