#include "formats/cube/cs-cube-source.h"

#include "formats/building/cs-column-info.h"

/* The file has a row for each context, so a scan holds the values of many threads at once. */
#define BATCH_VALUES (2U << 20)

/* Each batch reads from every row, so with ever narrower ones the time would be quadratic. */
#define LEAST_BATCH_WIDTH 64

struct _CsCubeSource
{
  GObject parent_instance;

  CsTree *tree;
  GPtrArray *columns;
  CsThreadList *threads;
};

/* The stored values of one metric for a run of slots: a short row after another. */
typedef struct
{
  const CsCubeRows *rows;
  CsCubeRows *unpacked; /* or NULL */
  double *values;
} Slice;

typedef struct
{
  guint first;
  guint width;
  GArray *slices; /* both costs of a metric share one */
} Batch;

static void cs_cube_source_summary_init (CsSummarySourceInterface *iface);
static void cs_cube_source_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsCubeSource,
                               cs_cube_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_cube_source_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_cube_source_threads_init))

/* NULL for a ratio, which stores nothing. */
static CsCubeColumn *
get_column (const CsCubeSource *self, CsInput input)
{
  return cs_input_get_column (input) < self->columns->len
           ? self->columns->pdata[cs_input_get_column (input)]
           : NULL;
}

static const CsCubeRows *
get_rows (const CsCubeSource *self, const GArray *inputs, guint operand)
{
  return cs_cube_column_get_rows (get_column (self, g_array_index (inputs, CsInput, operand)));
}

static gboolean
cs_cube_source_read (CsSummarySource *source,
                     const CsColumnRequest *requests,
                     guint n_requests,
                     CsProgress *progress,
                     GError **error)
{
  for (const CsColumnRequest *request = requests; request < requests + n_requests; request++)
    {
      CsCubeColumn *column = get_column (CS_CUBE_SOURCE (source), request->input);

      if (column != NULL
          && !cs_cube_column_read (column, cs_input_get_cost (request->input), request->values,
                                   progress, error))
        return FALSE;
    }
  return TRUE;
}

static CsThreadList *
cs_cube_source_get_threads (CsThreadSource *source)
{
  return CS_CUBE_SOURCE (source)->threads;
}

static gboolean
cs_cube_source_has_input (CsThreadSource *source, CsInput input)
{
  const CsCubeColumn *column = get_column (CS_CUBE_SOURCE (source), input);

  return column != NULL && cs_cube_column_is_additive (column);
}

/* What is added and what is taken away stay apart until the end, so that they cancel exactly. */
static gboolean
cs_cube_source_add_rows (CsThreadSource *source,
                         CsInput input,
                         const GArray *requested,
                         double *values,
                         CsProgress *progress,
                         GError **error)
{
  const CsCubeSource *self = CS_CUBE_SOURCE (source);
  const CsCubeRows *rows = cs_cube_column_get_rows (get_column (self, input));
  const guint n_threads = cs_thread_list_get_length (self->threads);
  g_autofree gint32 *weights =
    cs_cube_weigh_contexts (self->tree, rows, requested, cs_input_get_cost (input));
  g_autofree double *stored = g_new (double, n_threads);
  g_autofree double *added = g_new0 (double, n_threads);
  g_autofree double *taken = g_new0 (double, n_threads);

  for (guint i = 0; i < cs_cube_rows_get_length (rows); i++)
    {
      const gint32 weight = weights[cs_cube_rows_get_context (rows, i)];
      double *sums = weight > 0 ? added : taken;

      if (weight == 0)
        continue;
      if (!cs_progress_update (progress, i, cs_cube_rows_get_length (rows), error)
          || !cs_cube_rows_read (rows, i, 0, n_threads, stored, error))
        return FALSE;
      for (guint slot = 0; slot < n_threads; slot++)
        sums[slot] += weight * stored[slot];
    }

  for (guint i = 0; i < n_threads; i++)
    {
      const guint32 slot = cs_thread_list_get (self->threads, i)->slot;

      values[i] += cs_value_from_stored (cs_value_add (added[slot], taken[slot]));
    }
  return cs_cube_rows_check (rows, error);
}

static guint32
get_slot (const CsCubeSource *self, const CsScanRequest *request, guint step)
{
  return cs_thread_list_get (self->threads, g_array_index (request->threads, guint, step))->slot;
}

/* Takes as many threads from @step on as fit, and gives whether any are left. */
static gboolean
plan_batch (const CsCubeSource *self, const CsScanRequest *request, guint step, Batch *batch)
{
  guint64 n_rows = 1;
  guint32 first = get_slot (self, request, step);
  guint32 last = first;

  for (guint i = 0; i < batch->slices->len; i++)
    n_rows += cs_cube_rows_get_length (g_array_index (batch->slices, Slice, i).rows);

  while (++step < request->threads->len)
    {
      const guint32 slot = get_slot (self, request, step);

      if (MAX (last, slot) - MIN (first, slot) >= MAX (BATCH_VALUES / n_rows, LEAST_BATCH_WIDTH))
        break;
      first = MIN (first, slot);
      last = MAX (last, slot);
    }
  batch->first = first;
  batch->width = last - first + 1;
  return step < request->threads->len;
}

static void
clear_slice (gpointer data)
{
  g_clear_pointer (&((Slice *) data)->unpacked, cs_cube_rows_free);
  g_free (((Slice *) data)->values);
}

static const Slice *
find_slice (const Batch *batch, const CsCubeRows *rows)
{
  for (guint i = 0; i < batch->slices->len; i++)
    if (g_array_index (batch->slices, Slice, i).rows == rows)
      return &g_array_index (batch->slices, Slice, i);
  return NULL;
}

static gboolean
read_slice (Slice *self, guint first, guint width, GError **error)
{
  const CsCubeRows *rows = self->unpacked != NULL ? self->unpacked : self->rows;

  self->values = g_renew (double, self->values, (gsize) cs_cube_rows_get_length (rows) * width);
  for (guint position = 0; position < cs_cube_rows_get_length (rows); position++)
    if (!cs_cube_rows_read (rows, position, first, width, self->values + (gsize) position * width,
                            error))
      return FALSE;
  return cs_cube_rows_check (rows, error);
}

/* A compressed row can only be unpacked whole, so that is done once if a batch @has_more after it.
 */
static gboolean
read_batch (const Batch *batch, gboolean has_more, CsProgress *progress, GError **error)
{
  for (guint i = 0; i < batch->slices->len; i++)
    {
      Slice *slice = &g_array_index (batch->slices, Slice, i);

      if (has_more && slice->unpacked == NULL && cs_cube_rows_are_packed (slice->rows))
        {
          slice->unpacked = cs_cube_rows_unpack (slice->rows, progress, error);
          if (slice->unpacked == NULL)
            return FALSE;
        }
      if (!read_slice (slice, batch->first, batch->width, error))
        return FALSE;
    }
  return TRUE;
}

/* @scratch has room for two values of each row. */
static void
add_cells (const CsCubeSource *self,
           const CsScanRequest *request,
           guint operand,
           const Batch *batch,
           guint32 slot,
           double *scratch,
           GArray *cells)
{
  const CsCubeRows *rows = get_rows (self, request->inputs, operand);
  const double *values = find_slice (batch, rows)->values;
  const guint n_stored = cs_cube_rows_get_length (rows);
  const guint32 n_rows = self->tree->n_rows;
  double *costs = scratch + n_rows;
  guint n_cells = cells->len;

  if (n_stored == 0)
    return;

  memset (scratch, 0, n_rows * sizeof *scratch);
  for (guint i = 0; i < n_stored; i++)
    scratch[cs_cube_rows_get_context (rows, i)] =
      cs_value_from_stored (values[(gsize) i * batch->width + slot - batch->first]);
  cs_cube_derive_costs (self->tree, rows, scratch,
                        cs_input_get_cost (g_array_index (request->inputs, CsInput, operand)),
                        costs);

  g_array_set_size (cells, n_cells + n_rows);
  for (CsRow row = 0; row < n_rows; row++)
    if (costs[row] != 0 && (request->is_requested == NULL || request->is_requested[row]))
      g_array_index (cells, CsCell, n_cells++) = (CsCell){ row, operand, costs[row] };
  g_array_set_size (cells, n_cells);
}

static gboolean
cs_cube_source_scan (CsThreadSource *source,
                     const CsScanRequest *request,
                     CsProgress *progress,
                     GError **error)
{
  const CsCubeSource *self = CS_CUBE_SOURCE (source);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));
  g_autoptr (GArray) slices = g_array_new (FALSE, FALSE, sizeof (Slice));
  g_autofree double *scratch = g_new (double, 2 * (gsize) self->tree->n_rows);
  Batch batch = { .slices = slices };

  g_array_set_clear_func (slices, clear_slice);
  for (guint i = 0; i < request->inputs->len; i++)
    if (find_slice (&batch, get_rows (self, request->inputs, i)) == NULL)
      g_array_append_vals (slices, &(Slice){ get_rows (self, request->inputs, i) }, 1);

  for (guint step = 0; step < request->threads->len; step++)
    {
      const guint32 slot = get_slot (self, request, step);
      const gboolean is_held = slot >= batch.first && slot - batch.first < batch.width;
      const gboolean has_more = !is_held && plan_batch (self, request, step, &batch);

      if (!cs_progress_update (progress, step, request->threads->len, error)
          || !(is_held || read_batch (&batch, has_more, progress, error)))
        return FALSE;

      g_array_set_size (cells, 0);
      for (guint i = 0; i < request->inputs->len; i++)
        add_cells (self, request, i, &batch, slot, scratch, cells);
      request->func (step, cells, request->user_data);
    }
  return TRUE;
}

static gboolean
cs_cube_source_is_quick_by_row (CsThreadSource *source)
{
  return TRUE;
}

static void
cs_cube_source_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_cube_source_read;
}

static void
cs_cube_source_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_threads = cs_cube_source_get_threads;
  iface->has_input = cs_cube_source_has_input;
  iface->add_rows = cs_cube_source_add_rows;
  iface->scan = cs_cube_source_scan;
  iface->is_quick_by_row = cs_cube_source_is_quick_by_row;
}

static void
cs_cube_source_finalize (GObject *object)
{
  CsCubeSource *self = CS_CUBE_SOURCE (object);

  g_clear_pointer (&self->tree, cs_tree_unref);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_object (&self->threads);

  G_OBJECT_CLASS (cs_cube_source_parent_class)->finalize (object);
}

static void
cs_cube_source_class_init (CsCubeSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_cube_source_finalize;
}

static void
cs_cube_source_init (CsCubeSource *self)
{
}

CsCubeSource *
cs_cube_source_new (CsTree *tree, GPtrArray *columns, CsThreadList *threads)
{
  CsCubeSource *self = g_object_new (CS_TYPE_CUBE_SOURCE, NULL);

  self->tree = cs_tree_ref (tree);
  self->columns = g_ptr_array_ref (columns);
  self->threads = g_object_ref (threads);
  return self;
}
