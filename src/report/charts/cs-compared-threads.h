#pragma once

#include "analysis/compare/cs-comparison.h"
#include "report/charts/cs-histogram.h"
#include "report/charts/cs-thread-chart.h"

G_BEGIN_DECLS

/* One row's cost on the threads of both runs of a comparison, in one unit. It is immutable. */
#define CS_TYPE_COMPARED_THREADS (cs_compared_threads_get_type ())
G_DECLARE_FINAL_TYPE (CsComparedThreads, cs_compared_threads, CS, COMPARED_THREADS, GObject)

/* @view is a view of the comparison's experiment. It reads files, so call it in a worker thread. If
 * neither run has values to show, it fails with CS_ERROR_MISSING. */
CsComparedThreads *cs_compared_threads_new (CsComparison *comparison,
                                            const CsView *view,
                                            CsRow row,
                                            CsCost cost,
                                            const CsThreadOptions *options,
                                            CsProgress *progress,
                                            GError **error);

/* The title, which names the metrics of only those runs that have values. */
const char *cs_compared_threads_get_title (const CsComparedThreads *self);
CsUnit cs_compared_threads_get_unit (const CsComparedThreads *self);

/* The values, indexed by side. Each is NULL if the run has nothing to show, and otherwise has a
 * defined value. */
CsThreadValues *const *cs_compared_threads_get_values (const CsComparedThreads *self);

/* Both sides have the same bins. The rest is as in cs_histogram_new_beside(). */
CsHistogram *cs_compared_threads_new_histogram (const CsComparedThreads *self,
                                                CsSide side,
                                                guint n_bins,
                                                const CsAxisRange *range);

const char *cs_compared_threads_get_label (const CsComparedThreads *self, CsSide side);

/* "Ref: mean 1.00 s, max 2.00 s, 64 threads", or why that run has nothing to show. */
char *cs_compared_threads_dup_summary (const CsComparedThreads *self, CsSide side);

/* Like cs_thread_chart_new(). Histograms overlap, and other charts are stacked vertically. */
CsChart *cs_compared_threads_new_chart (CsComparedThreads *self,
                                        CsThreadChartKind kind,
                                        guint n_bins,
                                        const char *row_name);

G_END_DECLS
