#include "app/threads/cs-thread-request.h"

#include "report/charts/cs-compared-chart.h"
#include "report/charts/cs-histogram.h"
#include "report/cs-comparison-words.h"
#include "report/cs-titles.h"

gpointer
cs_thread_request_read (gconstpointer request, CsProgress *progress, GError **error)
{
  const CsThreadRequest *self = request;
  const CsThreadOptions *options = &cs_view_get_query (self->view)->spread;
  g_autoptr (CsThreadValues) values = NULL;

  if (self->comparison != NULL)
    return cs_compared_threads_new (self->comparison, self->view, self->row,
                                    cs_metric_get_info (self->metric)->cost, options, progress,
                                    error);

  values = cs_query_threads_of_row (self->view, self->row, self->metric, options, progress, error);
  return values != NULL ? g_object_ref (cs_thread_values_get_drawn (values)) : NULL;
}

void
cs_thread_request_free (gpointer request)
{
  CsThreadRequest *self = request;

  g_object_unref (self->view);
  g_object_unref (self->metric);
  g_clear_object (&self->comparison);
  g_free (self);
}

CsThreadRequest *
cs_thread_request_copy (const CsThreadRequest *self)
{
  g_object_ref (self->view);
  g_object_ref (self->metric);
  if (self->comparison != NULL)
    g_object_ref (self->comparison);
  return g_memdup2 (self, sizeof *self);
}

char *
cs_thread_request_dup_title (const CsThreadRequest *self, GObject *result)
{
  if (CS_IS_THREAD_VALUES (result))
    return cs_metric_dup_title (cs_thread_values_get_metric (CS_THREAD_VALUES (result)));
  if (result != NULL)
    return g_strdup (cs_compared_threads_get_title (CS_COMPARED_THREADS (result)));

  /* In a comparison, the column that is sorted by says only which cost to plot. */
  if (self->comparison != NULL)
    return cs_comparison_dup_metric_title (self->comparison,
                                           cs_metric_get_info (self->metric)->cost);
  return cs_metric_dup_title (self->metric);
}

CsChart *
cs_thread_result_new_chart (GObject *result,
                            CsThreadChartKind kind,
                            guint n_bins,
                            const char *row_name)
{
  return CS_IS_THREAD_VALUES (result)
           ? cs_thread_chart_new (CS_THREAD_VALUES (result), kind, n_bins, row_name)
           : cs_compared_chart_new (CS_COMPARED_THREADS (result), n_bins, row_name);
}

guint
cs_thread_result_count_automatic_bins (GObject *result)
{
  g_autoptr (CsHistogram) histogram =
    CS_IS_THREAD_VALUES (result)
      ? cs_histogram_new (CS_THREAD_VALUES (result), 0)
      : cs_compared_threads_new_histogram (CS_COMPARED_THREADS (result), CS_SIDE_REF, 0);

  return histogram->n_bins;
}
