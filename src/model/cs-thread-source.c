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

typedef struct
{
  const guint32 *counts; /* by row: how often it is to be added */
  double *values;
} Addition;

static void
add_thread_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Addition *addition = user_data;

  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);

      if (addition->counts[cell->row] > 0)
        addition->values[step] += addition->counts[cell->row] * cell->value;
    }
}

gboolean
cs_thread_source_add_rows_by_scan (CsThreadSource *self,
                                   guint32 n_tree_rows,
                                   CsInput input,
                                   const GArray *rows,
                                   double *values,
                                   CsProgress *progress,
                                   GError **error)
{
  g_autoptr (GArray) threads = cs_thread_list_dup_positions (cs_thread_source_get_threads (self));
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autofree guint32 *counts = g_new0 (guint32, n_tree_rows);

  g_array_append_val (inputs, input);
  for (guint i = 0; i < rows->len; i++)
    counts[g_array_index (rows, CsRow, i)]++;
  return cs_thread_source_scan (
    self, &(CsScanRequest){ inputs, threads, NULL, add_thread_cb, &(Addition){ counts, values } },
    progress, error);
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
