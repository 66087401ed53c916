#include "formats/building/cs-cost-source.h"

#include "model/cs-rollup.h"

struct _CsCostSource
{
  GObject parent_instance;

  CsTree *tree;
  GArray *columns;
  CsThreadList *threads;
};

static void cs_cost_source_summary_init (CsSummarySourceInterface *iface);
static void cs_cost_source_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsCostSource,
                               cs_cost_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_cost_source_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_cost_source_threads_init))

static const CsCostColumn *
get_column (const CsCostSource *self, CsInput input)
{
  return &g_array_index (self->columns, CsCostColumn, cs_input_get_column (input));
}

static void
read_readings (const CsCostSource *self, const GArray *readings, double *values)
{
  g_autofree guint8 *is_seen = g_new0 (guint8, self->tree->n_rows);

  for (CsRow row = 0; row < self->tree->n_rows; row++)
    values[row] = NAN;
  for (guint i = 0; i < readings->len; i++)
    {
      const CsOwnCost *reading = &g_array_index (readings, CsOwnCost, i);

      values[reading->row] = is_seen[reading->row] ? NAN : reading->value;
      is_seen[reading->row] = TRUE;
    }
}

/* The root keeps its cost, since the callees are somewhere in the tree. */
static void
undefine_callers (const CsTree *tree, const GArray *callers, double *inclusive)
{
  for (guint i = 0; i < callers->len; i++)
    for (CsRow row = g_array_index (callers, CsRow, i); row != CS_ROOT_ROW; row = tree->parent[row])
      inclusive[row] = NAN;
}

static gboolean
cs_cost_source_read (CsSummarySource *source,
                     const CsColumnRequest *requests,
                     guint n_requests,
                     CsProgress *progress,
                     GError **error)
{
  const CsCostSource *self = CS_COST_SOURCE (source);
  g_autoptr (CsRollup) rollup =
    cs_rollup_new (self->tree->parent, self->tree->kind, self->tree->n_rows);

  for (const CsColumnRequest *request = requests; request < requests + n_requests; request++)
    {
      const CsCostColumn *column = get_column (self, request->input);

      if (!column->is_additive)
        {
          read_readings (self, column->costs, request->values);
          continue;
        }

      for (guint i = 0; i < column->costs->len; i++)
        cs_rollup_add (rollup, g_array_index (column->costs, CsOwnCost, i).row,
                       g_array_index (column->costs, CsOwnCost, i).value);
      cs_rollup_finish_column (rollup, cs_input_get_cost (request->input), request->values);
      if (cs_input_get_cost (request->input) == CS_COST_INCLUSIVE)
        undefine_callers (self->tree, column->callers, request->values);
    }
  return TRUE;
}

static CsThreadList *
cs_cost_source_get_threads (CsThreadSource *source)
{
  return CS_COST_SOURCE (source)->threads;
}

static gboolean
cs_cost_source_has_input (CsThreadSource *source, CsInput input)
{
  return get_column (CS_COST_SOURCE (source), input)->is_additive;
}

static gboolean
cs_cost_source_add_rows (CsThreadSource *source,
                         CsInput input,
                         const GArray *rows,
                         double *values,
                         CsProgress *progress,
                         GError **error)
{
  return cs_thread_source_add_rows_by_scan (source, CS_COST_SOURCE (source)->tree->n_rows, input,
                                            rows, values, progress, error);
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  return cs_row_compare (&((const CsOwnCost *) a)->slot, &((const CsOwnCost *) b)->slot);
}

static const GArray *
roll_up_slot (CsRollup *rollup, const GArray *costs, guint32 slot)
{
  guint first = costs->len;

  g_array_binary_search ((GArray *) costs, &(CsOwnCost){ .slot = slot }, compare_slots, &first);
  while (first > 0 && g_array_index (costs, CsOwnCost, first - 1).slot == slot)
    first--;
  for (guint i = first; i < costs->len && g_array_index (costs, CsOwnCost, i).slot == slot; i++)
    cs_rollup_add (rollup, g_array_index (costs, CsOwnCost, i).row,
                   g_array_index (costs, CsOwnCost, i).value);
  return cs_rollup_finish (rollup);
}

static void
add_cells (GArray *cells, const GArray *rolled, guint32 operand, CsCost cost)
{
  for (guint i = 0; i < rolled->len; i++)
    {
      const CsRolledCost *entry = &g_array_index (rolled, CsRolledCost, i);

      g_array_append_vals (cells, &(CsCell){ entry->row, operand, entry->costs[cost] },
                           entry->costs[cost] != 0);
    }
}

static gboolean
cs_cost_source_scan (CsThreadSource *source,
                     const CsScanRequest *request,
                     CsProgress *progress,
                     GError **error)
{
  const CsCostSource *self = CS_COST_SOURCE (source);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));
  g_autoptr (CsRollup) rollup =
    cs_rollup_new (self->tree->parent, self->tree->kind, self->tree->n_rows);

  for (guint step = 0; step < request->threads->len; step++)
    {
      const CsThread *thread =
        cs_thread_list_get (self->threads, g_array_index (request->threads, guint, step));

      if (!cs_progress_update (progress, step, request->threads->len, error))
        return FALSE;

      g_array_set_size (cells, 0);
      for (guint i = 0; i < request->inputs->len; i++)
        {
          const CsInput input = g_array_index (request->inputs, CsInput, i);

          add_cells (cells, roll_up_slot (rollup, get_column (self, input)->costs, thread->slot), i,
                     cs_input_get_cost (input));
        }
      request->func (step, cells, request->user_data);
    }
  return TRUE;
}

static void
cs_cost_source_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_cost_source_read;
}

static void
cs_cost_source_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_threads = cs_cost_source_get_threads;
  iface->has_input = cs_cost_source_has_input;
  iface->add_rows = cs_cost_source_add_rows;
  iface->scan = cs_cost_source_scan;
}

static void
cs_cost_source_finalize (GObject *object)
{
  CsCostSource *self = CS_COST_SOURCE (object);

  g_clear_pointer (&self->tree, cs_tree_unref);
  g_clear_pointer (&self->columns, g_array_unref);
  g_clear_object (&self->threads);

  G_OBJECT_CLASS (cs_cost_source_parent_class)->finalize (object);
}

static void
cs_cost_source_class_init (CsCostSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_cost_source_finalize;
}

static void
cs_cost_source_init (CsCostSource *self)
{
}

CsCostSource *
cs_cost_source_new (CsTree *tree, GArray *columns, CsThreadList *threads)
{
  CsCostSource *self = g_object_new (CS_TYPE_COST_SOURCE, NULL);

  self->tree = cs_tree_ref (tree);
  self->columns = g_array_ref (columns);
  self->threads = g_object_ref (threads);
  return self;
}
