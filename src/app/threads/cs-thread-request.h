#pragma once

#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-thread-query.h"
#include "report/charts/cs-thread-chart.h"

G_BEGIN_DECLS

typedef struct
{
  CsView *view;
  CsRow row;
  CsMetric *metric;
  CsComparison *comparison; /* that @view is of, or NULL */
} CsThreadRequest;

/* A CsJobFuncs is made of these two. The result is a CsThreadValues, or for a comparison a
 * CsComparedThreads. */
gpointer cs_thread_request_read (gconstpointer request, CsProgress *progress, GError **error);
void cs_thread_request_free (gpointer request);

CsThreadRequest *cs_thread_request_copy (const CsThreadRequest *self);

/* The title of the metric that is plotted. @result is NULL while it is being read. */
char *cs_thread_request_dup_title (const CsThreadRequest *self, GObject *result);

/* A comparison has histograms, whatever the @kind. */
CsChart *cs_thread_result_new_chart (GObject *result,
                                     CsThreadChartKind kind,
                                     guint n_bins,
                                     const char *row_name);
guint cs_thread_result_count_automatic_bins (GObject *result);

G_END_DECLS
