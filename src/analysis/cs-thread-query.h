#pragma once

#include "analysis/cs-thread-values.h"
#include "analysis/cs-view.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Reads the per-thread values of a row or of some contexts. Call these in a worker thread. @metric
 * need not be one of the view's; for a statistic such as the mean, its sum is used. Without
 * per-thread values they fail with CS_ERROR_MISSING, and a message that says what to do and names
 * no file. */
CsThreadValues *cs_query_threads_of_row (const CsView *view,
                                         CsRow row,
                                         CsMetric *metric,
                                         const CsThreadOptions *options,
                                         CsProgress *progress,
                                         GError **error);
CsThreadValues *cs_query_threads_of_contexts (const CsView *view,
                                              const CsContextSet *contexts,
                                              CsMetric *metric,
                                              const CsThreadOptions *options,
                                              CsProgress *progress,
                                              GError **error);

/* The experiment group whose threads are plotted for @metric (optional), or 0 if there is none. */
guint cs_view_find_thread_group (const CsView *view, CsMetric *metric);

extern const CsRemoteCall cs_threads_call;

G_END_DECLS
