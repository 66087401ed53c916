#include "app/threads/cs-thread-request.h"

#include "report/charts/cs-compared-threads.h"

gpointer
cs_thread_request_read (gconstpointer request, CsProgress *progress, GError **error)
{
  const CsThreadRequest *self = request;

  if (self->comparison != NULL)
    return cs_compared_threads_new (self->comparison, self->view, self->row,
                                    cs_metric_get_info (self->metric)->cost, &self->options,
                                    progress, error);
  return cs_query_threads_of_row (self->view, self->row, self->metric, &self->options, progress,
                                  error);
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
