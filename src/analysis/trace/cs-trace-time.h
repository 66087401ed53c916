#pragma once

#include "model/cs-experiment.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* A profile with the tree of @experiment, whose one metric is the time that its trace spends in
 * each context during @range, without that in <no activity>. Its threads are the trace's tracks. It
 * is an original, so that every view, filter and choice of threads works on it. If @experiment is
 * of that range already, this is its original. */
CsExperiment *cs_trace_time_new (CsExperiment *experiment,
                                 CsTimeRange range,
                                 CsProgress *progress,
                                 GError **error);

/* All such profiles share these, so a column outlasts a change of range. Their totals are
 * undefined; cs_experiment_evaluate_total() gives those of one range. */
CsMetric *cs_trace_time_get_metric (CsCost cost);
gboolean cs_metric_is_trace_time (const CsMetric *metric);

/* Whether @experiment is such a profile, or derived from one. @range (optional) then gets the part
 * of the trace that it covers. */
gboolean cs_experiment_is_trace_time (CsExperiment *experiment, CsTimeRange *range);

/* Why lines, loops and inlined calls have no self cost in @experiment; NULL if they may. */
const char *cs_experiment_explain_missing_lines (CsExperiment *experiment);

extern const CsRemoteStep cs_range_step;

G_END_DECLS
