#include "model/cs-thread-source.h"

G_DEFINE_INTERFACE (CsThreadSource, cs_thread_source, G_TYPE_OBJECT)

static void
cs_thread_source_default_init (CsThreadSourceInterface *iface)
{
}

guint
cs_thread_source_get_group (CsThreadSource *self)
{
  const CsThreadSourceInterface *iface = CS_THREAD_SOURCE_GET_IFACE (self);

  return iface->get_group != NULL ? iface->get_group (self) : 1;
}

CsThreadList *
cs_thread_source_get_threads (CsThreadSource *self)
{
  return CS_THREAD_SOURCE_GET_IFACE (self)->get_threads (self);
}

gboolean
cs_thread_source_has_input (CsThreadSource *self, CsInput input)
{
  return CS_THREAD_SOURCE_GET_IFACE (self)->has_input (self, input);
}

gboolean
cs_thread_source_add_rows (CsThreadSource *self,
                           CsInput input,
                           const GArray *rows,
                           double *values,
                           CsProgress *progress,
                           GError **error)
{
  g_return_val_if_fail (cs_thread_source_has_input (self, input), FALSE);

  return CS_THREAD_SOURCE_GET_IFACE (self)->add_rows (self, input, rows, values, progress, error);
}

gboolean
cs_thread_source_scan (CsThreadSource *self,
                       const CsScanRequest *request,
                       CsProgress *progress,
                       GError **error)
{
  return CS_THREAD_SOURCE_GET_IFACE (self)->scan (self, request, progress, error);
}

gboolean
cs_thread_source_is_quick_by_row (CsThreadSource *self)
{
  const CsThreadSourceInterface *iface = CS_THREAD_SOURCE_GET_IFACE (self);

  return iface->is_quick_by_row != NULL && iface->is_quick_by_row (self);
}

gboolean
cs_thread_source_verify (CsThreadSource *self, CsProgress *progress, GError **error)
{
  const CsThreadSourceInterface *iface = CS_THREAD_SOURCE_GET_IFACE (self);

  return iface->verify == NULL || iface->verify (self, progress, error);
}

void
cs_cells_add_to_columns (guint step, const GArray *cells, gpointer user_data)
{
  double *const *columns = user_data;

  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);

      columns[cell->operand][cell->row] += cell->value;
    }
}
