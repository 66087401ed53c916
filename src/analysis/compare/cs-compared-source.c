#include "analysis/compare/cs-compared-source.h"

#define N_INPUTS (2 * CS_N_SIDES)

struct _CsComparedSource
{
  GObject parent_instance;

  CsMatching *matching;
  CsExperiment *experiments[CS_N_SIDES];
  double factors[CS_N_SIDES];
  double sum_factors[CS_N_SIDES];
  CsInput side_inputs[N_INPUTS]; /* CS_NO_INPUT for a cost that the run lacks */

  CsSide side;
  CsThreadSource *threads;
};

typedef struct
{
  const CsComparedSource *source;
  const CsScanRequest *request;
  GArray *cells;
} Translation;

static void cs_compared_source_summary_init (CsSummarySourceInterface *iface);
static void cs_compared_source_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsComparedSource,
                               cs_compared_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_compared_source_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_compared_source_threads_init))

static gboolean
read_side (const CsComparedSource *self,
           CsSide side,
           const CsColumnRequest *requests,
           guint n_requests,
           CsProgress *progress,
           GError **error)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = NULL;
  guint next = 0;

  for (guint i = 0; i < n_requests; i++)
    if (cs_compared_input_get_side (requests[i].input) == side
        && self->side_inputs[requests[i].input] != CS_NO_INPUT)
      g_array_append_vals (inputs, &self->side_inputs[requests[i].input], 1);

  columns = cs_experiment_load_columns (self->experiments[side], inputs, progress, error);
  for (guint i = 0; columns != NULL && i < n_requests; i++)
    if (cs_compared_input_get_side (requests[i].input) == side)
      {
        const double *values = self->side_inputs[requests[i].input] != CS_NO_INPUT
                                 ? cs_column_get_values (g_ptr_array_index (columns, next++))
                                 : NULL;

        for (CsRow row = 0; row < self->matching->tree->n_rows; row++)
          for (CsRow own = cs_matching_get_side_row (self->matching, side, row); own != CS_NO_ROW;
               own = self->matching->next_twins[side][own])
            requests[i].values[row] += values != NULL ? values[own] * self->sum_factors[side] : NAN;
      }
  return columns != NULL;
}

static gboolean
cs_compared_source_read (CsSummarySource *source,
                         const CsColumnRequest *requests,
                         guint n_requests,
                         CsProgress *progress,
                         GError **error)
{
  const CsComparedSource *self = CS_COMPARED_SOURCE (source);

  /* Only a view knows those. */
  for (guint i = 0; i < n_requests; i++)
    for (CsRow row = 0;
         requests[i].input >= CS_FIRST_FIGURE_INPUT && row < self->matching->tree->n_rows; row++)
      requests[i].values[row] = NAN;

  return read_side (self, CS_SIDE_REF, requests, n_requests, progress, error)
         && read_side (self, CS_SIDE_DEV, requests, n_requests, progress, error);
}

static guint
cs_compared_source_get_group (CsThreadSource *source)
{
  return CS_COMPARED_SOURCE (source)->side + 1;
}

static CsThreadList *
cs_compared_source_get_threads (CsThreadSource *source)
{
  return cs_thread_source_get_threads (CS_COMPARED_SOURCE (source)->threads);
}

static gboolean
cs_compared_source_is_quick_by_row (CsThreadSource *source)
{
  return cs_thread_source_is_quick_by_row (CS_COMPARED_SOURCE (source)->threads);
}

static gboolean
cs_compared_source_has_input (CsThreadSource *source, CsInput input)
{
  const CsComparedSource *self = CS_COMPARED_SOURCE (source);

  return cs_compared_input_get_side (input) == self->side && self->side_inputs[input] != CS_NO_INPUT
         && cs_thread_source_has_input (self->threads, self->side_inputs[input]);
}

static gboolean
cs_compared_source_add_rows (CsThreadSource *source,
                             CsInput input,
                             const GArray *rows,
                             double *values,
                             CsProgress *progress,
                             GError **error)
{
  const CsComparedSource *self = CS_COMPARED_SOURCE (source);
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (self->threads));
  g_autoptr (GArray) own_rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autofree double *own_values = g_new0 (double, n_threads + 1);

  for (guint i = 0; i < rows->len; i++)
    for (CsRow own =
           cs_matching_get_side_row (self->matching, self->side, g_array_index (rows, CsRow, i));
         own != CS_NO_ROW; own = self->matching->next_twins[self->side][own])
      g_array_append_val (own_rows, own);

  if (!cs_thread_source_add_rows (self->threads, self->side_inputs[input], own_rows, own_values,
                                  progress, error))
    return FALSE;

  for (guint i = 0; i < n_threads; i++)
    values[i] += own_values[i] * self->factors[self->side];
  return TRUE;
}

static void
translate_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Translation *translation = user_data;
  const CsComparedSource *self = translation->source;

  g_array_set_size (translation->cells, cells->len);
  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);

      g_array_index (translation->cells, CsCell, i) =
        (CsCell){ self->matching->rows[self->side][cell->row], cell->operand,
                  cell->value * self->factors[self->side] };
    }
  translation->request->func (step, translation->cells, translation->request->user_data);
}

static gboolean
cs_compared_source_scan (CsThreadSource *source,
                         const CsScanRequest *request,
                         CsProgress *progress,
                         GError **error)
{
  const CsComparedSource *self = CS_COMPARED_SOURCE (source);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));
  Translation translation = { self, request, cells };

  for (guint i = 0; i < request->inputs->len; i++)
    g_array_append_vals (inputs, &self->side_inputs[g_array_index (request->inputs, CsInput, i)],
                         1);
  return cs_thread_source_scan (
    self->threads, &(CsScanRequest){ inputs, request->threads, NULL, translate_cb, &translation },
    progress, error);
}

static void
cs_compared_source_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_compared_source_read;
}

static void
cs_compared_source_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_compared_source_get_group;
  iface->get_threads = cs_compared_source_get_threads;
  iface->is_quick_by_row = cs_compared_source_is_quick_by_row;
  iface->has_input = cs_compared_source_has_input;
  iface->add_rows = cs_compared_source_add_rows;
  iface->scan = cs_compared_source_scan;
}

static void
cs_compared_source_finalize (GObject *object)
{
  CsComparedSource *self = CS_COMPARED_SOURCE (object);

  g_clear_pointer (&self->matching, cs_matching_unref);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_clear_object (&self->experiments[side]);

  G_OBJECT_CLASS (cs_compared_source_parent_class)->finalize (object);
}

static void
cs_compared_source_class_init (CsComparedSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_compared_source_finalize;
}

static void
cs_compared_source_init (CsComparedSource *self)
{
}

CsComparedSource *
cs_compared_source_new (const CsPairing *pairing, CsMatching *matching, CsSide side)
{
  CsComparedSource *self = g_object_new (CS_TYPE_COMPARED_SOURCE, NULL);
  const GPtrArray *sources = cs_experiment_get_thread_sources (pairing->experiments[side]);

  self->matching = cs_matching_ref (matching);
  self->side = side;
  for (CsSide each = 0; each < CS_N_SIDES; each++)
    {
      self->experiments[each] = g_object_ref (pairing->experiments[each]);
      self->factors[each] = cs_pairing_get_factor (pairing, each);
      self->sum_factors[each] = cs_pairing_get_sum_factor (pairing, each);
    }

  for (CsInput input = 0; input < N_INPUTS; input++)
    {
      const CsMetric *sum = cs_pairing_get_sum (pairing, cs_compared_input_get_side (input),
                                                cs_compared_input_get_cost (input));

      self->side_inputs[input] =
        sum != NULL ? cs_formula_get_plain_input (cs_metric_get_info (sum)->formula) : CS_NO_INPUT;
    }

  for (guint i = 0; i < sources->len && self->threads == NULL; i++)
    if (cs_thread_source_has_input (
          g_ptr_array_index (sources, i),
          cs_formula_get_plain_input (cs_metric_get_info (pairing->metrics[side])->formula)))
      self->threads = g_ptr_array_index (sources, i);
  return self;
}

gboolean
cs_compared_source_has_threads (const CsComparedSource *self)
{
  return self->threads != NULL;
}
