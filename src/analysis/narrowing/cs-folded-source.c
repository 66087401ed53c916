#include "analysis/narrowing/cs-folded-source.h"

#include "model/cs-tally.h"

/* Serves as the summary source, or with @threads as a thread source. */
#define CS_TYPE_FOLDED_SOURCE (cs_folded_source_get_type ())
G_DECLARE_FINAL_TYPE (CsFoldedSource, cs_folded_source, CS, FOLDED_SOURCE, GObject)

struct _CsFoldedSource
{
  GObject parent_instance;

  CsRecursionFold *fold;
  CsExperiment *unfolded;
  CsThreadSource *threads;
};

/* A tally has two operands for each input. */
enum
{
  GAINED,
  LOST,
  N_SUMS,
};

typedef struct
{
  const CsFoldedSource *source;
  const CsScanRequest *request;
  CsTally *tally;
  GArray *cells;
} Translation;

static void cs_folded_source_summary_init (CsSummarySourceInterface *iface);
static void cs_folded_source_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsFoldedSource,
                               cs_folded_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_folded_source_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_folded_source_threads_init))

/* A new row has the cost of its old ones. But the inclusive cost of a folded frame is already in
 * the frame that it merges into, and leaves the rows between the two. What cannot be added up, such
 * as a minimum, is undefined in the rows that this changes. */
static void
move_cell (const CsFoldedSource *self, const CsInputInfo *input, CsCell cell, CsTally *tally)
{
  const CsRecursionFold *fold = self->fold;
  const CsRow home = fold->new_rows[cell.row];
  const double value = input->is_additive || fold->old_rows[home] == cell.row ? cell.value : NAN;

  if (value == 0)
    return;
  if (input->cost == CS_COST_EXCLUSIVE || !fold->is_folded[cell.row])
    cs_tally_add (tally, home, cell.operand * N_SUMS + GAINED, value);
  else
    for (CsRow row = fold->new_rows[fold->old_tree->parent[cell.row]]; row != home;
         row = fold->tree->parent[row])
      cs_tally_add (tally, row, cell.operand * N_SUMS + LOST, value);
}

static double
get_net_change (const CsFoldedSource *self, double gained, double lost)
{
  return cs_precision_subtract (&cs_experiment_get_info (self->unfolded)->precision, gained, lost);
}

static gboolean
cs_folded_source_read (CsSummarySource *source,
                       const CsColumnRequest *requests,
                       guint n_requests,
                       CsProgress *progress,
                       GError **error)
{
  const CsFoldedSource *self = CS_FOLDED_SOURCE (source);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (CsTally) tally = cs_tally_new (self->fold->tree->n_rows, N_SUMS);
  g_autoptr (GPtrArray) columns = NULL;

  for (guint i = 0; i < n_requests; i++)
    g_array_append_vals (inputs, &requests[i].input, 1);
  columns = cs_experiment_load_columns (self->unfolded, inputs, progress, error);
  if (columns == NULL)
    return FALSE;

  for (guint i = 0; i < n_requests; i++)
    {
      const CsInputInfo *input = cs_experiment_get_input (self->unfolded, requests[i].input);
      const double *old = cs_column_get_values (g_ptr_array_index (columns, i));

      cs_tally_clear (tally);
      for (CsRow row = 0; row < self->fold->old_tree->n_rows; row++)
        move_cell (self, input, (CsCell){ row, 0, old[row] }, tally);
      for (CsRow row = 0; row < self->fold->tree->n_rows; row++)
        requests[i].values[row] =
          get_net_change (self, cs_tally_get (tally, row)[GAINED], cs_tally_get (tally, row)[LOST]);
    }
  return TRUE;
}

static void
cs_folded_source_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_folded_source_read;
}

static guint
cs_folded_source_get_group (CsThreadSource *source)
{
  return cs_thread_source_get_group (CS_FOLDED_SOURCE (source)->threads);
}

static CsThreadList *
cs_folded_source_get_threads (CsThreadSource *source)
{
  return cs_thread_source_get_threads (CS_FOLDED_SOURCE (source)->threads);
}

static gboolean
cs_folded_source_has_input (CsThreadSource *source, CsInput input)
{
  return cs_thread_source_has_input (CS_FOLDED_SOURCE (source)->threads, input);
}

static gboolean
cs_folded_source_is_quick_by_row (CsThreadSource *source)
{
  return cs_thread_source_is_quick_by_row (CS_FOLDED_SOURCE (source)->threads);
}

/* Lists the old rows whose cost @rows gain, and those whose cost they lose, as move_cell() has it.
 */
static void
list_old_rows (const CsRecursionFold *fold, CsCost cost, const GArray *rows, GArray *lists[N_SUMS])
{
  g_autofree guint8 *is_requested = g_new0 (guint8, fold->tree->n_rows);
  g_autofree guint32 *n_on_path = g_new0 (guint32, fold->tree->n_rows);

  for (guint i = 0; i < rows->len; i++)
    is_requested[g_array_index (rows, CsRow, i)] = TRUE;
  for (CsRow row = 1; row < fold->tree->n_rows; row++)
    n_on_path[row] = n_on_path[fold->tree->parent[row]] + is_requested[row];

  for (CsRow row = 0; row < fold->old_tree->n_rows; row++)
    if (cost == CS_COST_INCLUSIVE && fold->is_folded[row])
      for (guint32 i = n_on_path[fold->new_rows[row]];
           i < n_on_path[fold->new_rows[fold->old_tree->parent[row]]]; i++)
        g_array_append_val (lists[LOST], row);
    else if (is_requested[fold->new_rows[row]])
      g_array_append_val (lists[GAINED], row);
}

static gboolean
cs_folded_source_add_rows (CsThreadSource *source,
                           CsInput input,
                           const GArray *rows,
                           double *values,
                           CsProgress *progress,
                           GError **error)
{
  const CsFoldedSource *self = CS_FOLDED_SOURCE (source);
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (source));
  g_autoptr (GArray) gained_rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GArray) lost_rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autofree double *gained = g_new0 (double, n_threads + 1);
  g_autofree double *lost = g_new0 (double, n_threads + 1);

  list_old_rows (self->fold, cs_experiment_get_input (self->unfolded, input)->cost, rows,
                 (GArray *[]){ [GAINED] = gained_rows, [LOST] = lost_rows });
  if (!cs_thread_source_add_rows (self->threads, input, gained_rows, gained, progress, error)
      || (lost_rows->len > 0
          && !cs_thread_source_add_rows (self->threads, input, lost_rows, lost, progress, error)))
    return FALSE;

  for (guint i = 0; i < n_threads; i++)
    values[i] += get_net_change (self, gained[i], lost[i]);
  return TRUE;
}

static void
translate_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Translation *self = user_data;
  const GArray *inputs = self->request->inputs;

  cs_tally_clear (self->tally);
  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell cell = g_array_index (cells, CsCell, i);
      const CsInput input = g_array_index (inputs, CsInput, cell.operand);

      move_cell (self->source, cs_experiment_get_input (self->source->unfolded, input), cell,
                 self->tally);
    }

  g_array_set_size (self->cells, 0);
  for (guint32 i = 0; i < self->tally->n_touched; i++)
    for (gsize operand = 0; operand < inputs->len; operand++)
      {
        const CsRow row = self->tally->touched[i];
        const double *sums = cs_tally_get (self->tally, row) + operand * N_SUMS;
        const CsCell cell = { row, operand,
                              get_net_change (self->source, sums[GAINED], sums[LOST]) };

        if (cell.value != 0)
          g_array_append_val (self->cells, cell);
      }
  self->request->func (step, self->cells, self->request->user_data);
}

static guint8 *
find_requested_old_rows (const CsRecursionFold *fold, const guint8 *is_requested)
{
  guint8 *was_requested = g_new (guint8, fold->old_tree->n_rows);

  for (CsRow row = 0; row < fold->old_tree->n_rows; row++)
    was_requested[row] = is_requested[fold->new_rows[row]] || fold->is_folded[row];
  return was_requested;
}

static gboolean
cs_folded_source_scan (CsThreadSource *source,
                       const CsScanRequest *request,
                       CsProgress *progress,
                       GError **error)
{
  const CsFoldedSource *self = CS_FOLDED_SOURCE (source);
  g_autofree guint8 *is_requested = request->is_requested != NULL
                                      ? find_requested_old_rows (self->fold, request->is_requested)
                                      : NULL;
  g_autoptr (CsTally) tally =
    cs_tally_new (self->fold->tree->n_rows, request->inputs->len * N_SUMS);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));
  Translation translation = { self, request, tally, cells };

  return cs_thread_source_scan (
    self->threads,
    &(CsScanRequest){ request->inputs, request->threads, is_requested, translate_cb, &translation },
    progress, error);
}

static void
cs_folded_source_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_folded_source_get_group;
  iface->get_threads = cs_folded_source_get_threads;
  iface->has_input = cs_folded_source_has_input;
  iface->is_quick_by_row = cs_folded_source_is_quick_by_row;
  iface->add_rows = cs_folded_source_add_rows;
  iface->scan = cs_folded_source_scan;
}

static void
cs_folded_source_finalize (GObject *object)
{
  CsFoldedSource *self = CS_FOLDED_SOURCE (object);

  g_clear_pointer (&self->fold, cs_recursion_fold_unref);
  g_clear_object (&self->unfolded);
  g_clear_object (&self->threads);

  G_OBJECT_CLASS (cs_folded_source_parent_class)->finalize (object);
}

static void
cs_folded_source_class_init (CsFoldedSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_folded_source_finalize;
}

static void
cs_folded_source_init (CsFoldedSource *self)
{
}

static CsFoldedSource *
create (CsRecursionFold *fold, CsExperiment *unfolded, CsThreadSource *threads)
{
  CsFoldedSource *self = g_object_new (CS_TYPE_FOLDED_SOURCE, NULL);

  self->fold = cs_recursion_fold_ref (fold);
  self->unfolded = g_object_ref (unfolded);
  g_set_object (&self->threads, threads);
  return self;
}

CsExperiment *
cs_recursion_fold_apply (CsRecursionFold *fold, CsExperiment *unfolded)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (unfolded);
  g_autoptr (CsFoldedSource) summary = create (fold, unfolded, NULL);
  CsExperiment *folded =
    cs_experiment_new_derived (unfolded, fold->tree, CS_SUMMARY_SOURCE (summary));

  for (guint i = 0; i < sources->len; i++)
    {
      g_autoptr (CsFoldedSource) threads = create (fold, unfolded, g_ptr_array_index (sources, i));

      cs_experiment_add_thread_source (folded, CS_THREAD_SOURCE (threads));
    }
  return folded;
}
