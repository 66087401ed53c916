#pragma once

#include "model/cs-trace.h"

G_BEGIN_DECLS

/* A part of a trace as a CsSummarySource and a CsThreadSource, in seconds. Its inputs are numbered
 * as CsCost is. */
#define CS_TYPE_TRACE_TIME_SOURCE (cs_trace_time_source_get_type ())
G_DECLARE_FINAL_TYPE (CsTraceTimeSource, cs_trace_time_source, CS, TRACE_TIME_SOURCE, GObject)

/* Reads that part once, and keeps as many lines' sums as fit a fixed budget. */
CsTraceTimeSource *
cs_trace_time_source_new (CsTrace *trace, CsTimeRange range, CsProgress *progress, GError **error);

CsTimeRange cs_trace_time_source_get_range (const CsTraceTimeSource *self);
double cs_trace_time_source_get_total (const CsTraceTimeSource *self);

G_END_DECLS
