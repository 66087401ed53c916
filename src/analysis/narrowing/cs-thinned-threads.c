#include "analysis/narrowing/cs-thinned-threads.h"

struct _CsThinnedThreads
{
  GObject parent_instance;

  CsThinning *thinning;
  CsThreadSource *whole;
};

/* Turns the cells of the old tree into those of the new one. */
typedef struct
{
  const CsThinning *thinning;
  const CsScanRequest *request;
  const GArray *inputs;        /* those of the request, then their partners */
  const int *exclusives;       /* for each of those, the operand whose partner it is, or -1 */
  const guint *first_transfer; /* by old row, with one more at the end */
  GArray *cells;
} Translation;

static void cs_thinned_threads_source_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsThinnedThreads,
                               cs_thinned_threads,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                      cs_thinned_threads_source_init))

static CsCost
get_cost (const CsThinning *thinning, CsInput input)
{
  return cs_experiment_get_input (thinning->original, input)->cost;
}

static guint
cs_thinned_threads_get_group (CsThreadSource *source)
{
  return cs_thread_source_get_group (CS_THINNED_THREADS (source)->whole);
}

static CsThreadList *
cs_thinned_threads_get_threads (CsThreadSource *source)
{
  return cs_thread_source_get_threads (CS_THINNED_THREADS (source)->whole);
}

static gboolean
cs_thinned_threads_is_quick_by_row (CsThreadSource *source)
{
  return cs_thread_source_is_quick_by_row (CS_THINNED_THREADS (source)->whole);
}

static gboolean
cs_thinned_threads_has_input (CsThreadSource *source, CsInput input)
{
  const CsThinnedThreads *self = CS_THINNED_THREADS (source);
  CsInput partner = input;

  if (get_cost (self->thinning, input) == CS_COST_EXCLUSIVE)
    partner = cs_experiment_find_sum_input (self->thinning->original, input, CS_COST_INCLUSIVE);
  return partner != CS_NO_INPUT && cs_thread_source_has_input (self->whole, partner)
         && cs_thread_source_has_input (self->whole, input);
}

static gboolean
subtract_rows (const CsThinnedThreads *self,
               CsInput input,
               const GArray *rows,
               double *values,
               CsProgress *progress,
               GError **error)
{
  const CsPrecision *precision = &cs_experiment_get_info (self->thinning->original)->precision;
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (self->whole));
  g_autofree double *parts = g_new0 (double, n_threads + 1);

  if (!cs_thread_source_add_rows (self->whole, input, rows, parts, progress, error))
    return FALSE;

  for (guint i = 0; i < n_threads; i++)
    values[i] = cs_precision_subtract (precision, values[i], parts[i]);
  return TRUE;
}

static gboolean
cs_thinned_threads_add_rows (CsThreadSource *source,
                             CsInput input,
                             const GArray *rows,
                             double *values,
                             CsProgress *progress,
                             GError **error)
{
  const CsThinnedThreads *self = CS_THINNED_THREADS (source);
  const CsThinning *thinning = self->thinning;
  const CsCost cost = get_cost (thinning, input);
  g_autoptr (GArray) inclusive = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GArray) exclusive = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GArray) subtracted = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autofree guint8 *is_requested = g_new0 (guint8, thinning->tree->n_rows);

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      is_requested[row] = TRUE;
      g_array_append_val (cost == CS_COST_INCLUSIVE || thinning->is_collapsed[row] ? inclusive
                                                                                   : exclusive,
                          thinning->old_rows[row]);
    }
  if (cost == CS_COST_INCLUSIVE)
    return cs_thread_source_add_rows (self->whole, input, inclusive, values, progress, error);

  for (guint i = 0; i < thinning->transfers->len; i++)
    {
      const CsTransfer *transfer = &g_array_index (thinning->transfers, CsTransfer, i);

      if (is_requested[transfer->to] && transfer->is_subtracted)
        g_array_append_vals (subtracted, &transfer->from, 1);
      else if (is_requested[transfer->to])
        g_array_append_vals (transfer->cost == CS_COST_INCLUSIVE ? inclusive : exclusive,
                             &transfer->from, 1);
    }
  return cs_thread_source_add_rows (self->whole, input, exclusive, values, progress, error)
         && (inclusive->len == 0
             || cs_thread_source_add_rows (
               self->whole,
               cs_experiment_find_sum_input (thinning->original, input, CS_COST_INCLUSIVE),
               inclusive, values, progress, error))
         && (subtracted->len == 0
             || subtract_rows (self, input, subtracted, values, progress, error));
}

static void
emit (const Translation *self, CsRow row, int operand, double value)
{
  if (operand >= 0 && (guint) operand < self->request->inputs->len)
    g_array_append_vals (self->cells, &(CsCell){ row, operand, value }, 1);
}

static void
translate_cell (const Translation *self, const CsCell *cell)
{
  const CsThinning *thinning = self->thinning;
  const CsCost cost = get_cost (thinning, g_array_index (self->inputs, CsInput, cell->operand));
  const int exclusive =
    cost == CS_COST_EXCLUSIVE ? (int) cell->operand : self->exclusives[cell->operand];
  const CsRow row = thinning->new_rows[cell->row];

  if (row != CS_NO_ROW && cost == CS_COST_INCLUSIVE)
    emit (self, row, (int) cell->operand, cell->value);
  if (row != CS_NO_ROW
      && cost == (thinning->is_collapsed[row] ? CS_COST_INCLUSIVE : CS_COST_EXCLUSIVE))
    emit (self, row, exclusive, cell->value);

  for (guint i = self->first_transfer[cell->row]; i < self->first_transfer[cell->row + 1]; i++)
    {
      const CsTransfer *transfer = &g_array_index (thinning->transfers, CsTransfer, i);

      if (transfer->cost == cost)
        emit (self, transfer->to, exclusive, transfer->is_subtracted ? -cell->value : cell->value);
    }
}

static void
translate_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Translation *self = user_data;

  g_array_set_size (self->cells, 0);
  for (guint i = 0; i < cells->len; i++)
    translate_cell (self, &g_array_index (cells, CsCell, i));
  self->request->func (step, self->cells, self->request->user_data);
}

static guint *
index_transfers (const CsThinning *thinning, guint32 n_old_rows)
{
  guint *first = g_new (guint, (gsize) n_old_rows + 1);
  guint next = 0;

  for (CsRow row = 0; row <= n_old_rows; row++)
    {
      while (next < thinning->transfers->len
             && g_array_index (thinning->transfers, CsTransfer, next).from < row)
        next++;
      first[row] = next;
    }
  return first;
}

static guint8 *
find_requested_old_rows (const CsThinning *thinning, const guint8 *is_requested, guint32 n_old_rows)
{
  guint8 *was_requested = g_new0 (guint8, n_old_rows);

  for (CsRow row = 0; row < thinning->tree->n_rows; row++)
    was_requested[thinning->old_rows[row]] = is_requested[row];
  for (guint i = 0; i < thinning->transfers->len; i++)
    was_requested[g_array_index (thinning->transfers, CsTransfer, i).from] |=
      is_requested[g_array_index (thinning->transfers, CsTransfer, i).to];
  return was_requested;
}

static gboolean
cs_thinned_threads_scan (CsThreadSource *source,
                         const CsScanRequest *request,
                         CsProgress *progress,
                         GError **error)
{
  const CsThinnedThreads *self = CS_THINNED_THREADS (source);
  const guint32 n_old_rows = cs_experiment_get_tree (self->thinning->original)->n_rows;
  g_autoptr (GArray) inputs = g_array_copy ((GArray *) request->inputs);
  g_autofree int *partners = cs_thinning_add_partners (self->thinning, inputs);
  g_autofree int *exclusives = g_new (int, inputs->len + 1);
  g_autofree guint *first_transfer = index_transfers (self->thinning, n_old_rows);
  g_autofree guint8 *is_requested =
    request->is_requested != NULL
      ? find_requested_old_rows (self->thinning, request->is_requested, n_old_rows)
      : NULL;
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));
  Translation translation = { self->thinning, request, inputs, exclusives, first_transfer, cells };

  for (guint i = 0; i < inputs->len; i++)
    exclusives[i] = -1;
  for (guint i = 0; i < request->inputs->len; i++)
    if (partners[i] >= 0)
      exclusives[partners[i]] = (int) i;

  return cs_thread_source_scan (
    self->whole,
    &(CsScanRequest){ inputs, request->threads, is_requested, translate_cb, &translation },
    progress, error);
}

static void
cs_thinned_threads_source_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_thinned_threads_get_group;
  iface->get_threads = cs_thinned_threads_get_threads;
  iface->has_input = cs_thinned_threads_has_input;
  iface->is_quick_by_row = cs_thinned_threads_is_quick_by_row;
  iface->add_rows = cs_thinned_threads_add_rows;
  iface->scan = cs_thinned_threads_scan;
}

static void
cs_thinned_threads_finalize (GObject *object)
{
  CsThinnedThreads *self = CS_THINNED_THREADS (object);

  g_clear_pointer (&self->thinning, cs_thinning_unref);
  g_clear_object (&self->whole);

  G_OBJECT_CLASS (cs_thinned_threads_parent_class)->finalize (object);
}

static void
cs_thinned_threads_class_init (CsThinnedThreadsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_thinned_threads_finalize;
}

static void
cs_thinned_threads_init (CsThinnedThreads *self)
{
}

CsThinnedThreads *
cs_thinned_threads_new (CsThinning *thinning, CsThreadSource *whole)
{
  CsThinnedThreads *self = g_object_new (CS_TYPE_THINNED_THREADS, NULL);

  self->thinning = cs_thinning_ref (thinning);
  self->whole = g_object_ref (whole);
  return self;
}
