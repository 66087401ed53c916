#include "app/threads/cs-thread-request.h"

gpointer
cs_thread_request_read (gconstpointer request, CsProgress *progress, GError **error)
{
  const CsThreadRequest *self = request;

  return cs_query_threads_of_row (self->view, self->row, self->metric, &self->options, progress,
                                  error);
}

void
cs_thread_request_free (gpointer request)
{
  CsThreadRequest *self = request;

  g_object_unref (self->view);
  g_object_unref (self->metric);
  g_free (self);
}

CsThreadRequest *
cs_thread_request_copy (const CsThreadRequest *self)
{
  g_object_ref (self->view);
  g_object_ref (self->metric);
  return g_memdup2 (self, sizeof *self);
}
