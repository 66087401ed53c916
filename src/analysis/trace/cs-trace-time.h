#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* A profile of a time range. It has the tree of @experiment, and one metric: the trace's time in
 * each context during @range, without <no activity>. Its threads are the trace's tracks. It counts
 * as an original, so every view, filter and choice of threads works on it. If @experiment already
 * has that range, this returns its original. */
CsExperiment *cs_trace_time_new (CsExperiment *experiment,
                                 CsTimeRange range,
                                 CsProgress *progress,
                                 GError **error);

/* The metrics that all such profiles share, so that a column survives a change of range. Their
 * totals are undefined; cs_experiment_evaluate_total() gives the total for one range. */
CsMetric *cs_trace_time_get_metric (CsCost cost);
gboolean cs_metric_is_trace_time (const CsMetric *metric);

/* Whether @experiment is such a profile, or derived from one. @range (optional) then gets the part
 * of the trace that it covers. */
gboolean cs_experiment_is_trace_time (CsExperiment *experiment, CsTimeRange *range);

/* Why lines, loops and inlined calls have no self cost in @experiment; NULL if they may. */
const char *cs_experiment_explain_missing_lines (CsExperiment *experiment);

extern const CsRemoteStep cs_range_step;

G_END_DECLS
