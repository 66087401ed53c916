#include "analysis/spread/cs-view-spread.h"
#include "app/tree/cs-tree-view-private.h"

typedef struct
{
  CsView *view;
  GArray *rows;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->view);
  g_array_unref (request->rows);
  g_free (request);
}

static gpointer
prepare_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_view_prepare_rows (request->view, request->rows, progress, error)
           ? g_object_ref (request->view)
           : NULL;
}

static void
prepared_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTreeView *self = owner;
  g_autoptr (CsView) view = result;

  if (view != NULL)
    cs_tree_view_refresh (self);
  else
    g_signal_emit_by_name (self->state, "failed", error->message);
}

const CsJobFuncs cs_tree_view_prepare_funcs = {
  .work = prepare_worker,
  .done = prepared_cb,
  .free_request = free_request,
  .free_result = g_object_unref,
};

void
cs_tree_view_prepare_rows (CsTreeView *self)
{
  CsView *view = cs_row_model_get_view (self->rows);
  const guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
  g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (CsRow));
  Request *request;

  for (guint position = 0; position < n_rows; position++)
    {
      const CsRow row = cs_row_model_get_row (self->rows, position);

      if (!cs_row_is_fold (row) && !cs_view_is_row_ready (view, row))
        g_array_append_val (missing, row);
    }
  if (missing->len == 0)
    return;

  request = g_new (Request, 1);
  *request = (Request){ g_object_ref (view), g_steal_pointer (&missing) };
  cs_job_start (self->prepare_job, request);
}
