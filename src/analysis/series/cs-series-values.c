#include "analysis/series/cs-series-values.h"

struct _CsSeriesValues
{
  GObject parent_instance;

  CsSeriesValues *previous;
  guint position;
  CsExperiment *experiment;
  CsInput inputs[2]; /* the run's own, by CsCost; CS_NO_INPUT for one that it lacks */
  double factor;
  CsRow *rows;
  CsThreadSource *threads;
};

typedef struct
{
  const CsSeriesValues *values;
  const CsScanRequest *request;
  GArray *cells;
} Translation;

static void cs_series_values_summary_init (CsSummarySourceInterface *iface);
static void cs_series_values_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsSeriesValues,
                               cs_series_values,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_series_values_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_series_values_threads_init))

static guint32
count_own_rows (const CsSeriesValues *self)
{
  return cs_experiment_get_tree (self->experiment)->n_rows;
}

static gboolean
read_column (const CsSeriesValues *self,
             const CsColumnRequest *request,
             CsProgress *progress,
             GError **error)
{
  const CsInput own = self->inputs[request->input % 2];
  g_autoptr (GArray) inputs =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof own), &own, own != CS_NO_INPUT);
  g_autoptr (GPtrArray) columns =
    cs_experiment_load_columns (self->experiment, inputs, progress, error);
  const double *values =
    columns != NULL && columns->len > 0 ? cs_column_get_values (columns->pdata[0]) : NULL;

  for (CsRow row = 0; row < count_own_rows (self); row++)
    request->values[self->rows[row]] += values != NULL ? self->factor * values[row] : NAN;
  return columns != NULL;
}

static gboolean
cs_series_values_read (CsSummarySource *source,
                       const CsColumnRequest *requests,
                       guint n_requests,
                       CsProgress *progress,
                       GError **error)
{
  for (const CsSeriesValues *self = CS_SERIES_VALUES (source); self != NULL; self = self->previous)
    for (guint i = 0; i < n_requests; i++)
      if (requests[i].input / 2 == self->position
          && !read_column (self, &requests[i], progress, error))
        return FALSE;
  return TRUE;
}

static guint
cs_series_values_get_group (CsThreadSource *source)
{
  return CS_SERIES_VALUES (source)->position + 1;
}

static CsThreadList *
cs_series_values_get_threads (CsThreadSource *source)
{
  return cs_thread_source_get_threads (CS_SERIES_VALUES (source)->threads);
}

static gboolean
cs_series_values_is_quick_by_row (CsThreadSource *source)
{
  return cs_thread_source_is_quick_by_row (CS_SERIES_VALUES (source)->threads);
}

static gboolean
cs_series_values_has_input (CsThreadSource *source, CsInput input)
{
  const CsSeriesValues *self = CS_SERIES_VALUES (source);

  return input / 2 == self->position && self->inputs[input % 2] != CS_NO_INPUT
         && cs_thread_source_has_input (self->threads, self->inputs[input % 2]);
}

/* A row may be asked for several times. */
static GArray *
list_own_rows (const CsSeriesValues *self, const GArray *rows)
{
  GArray *own = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint));

  for (guint i = 0; i < rows->len; i++)
    {
      g_array_set_size (counts, MAX (counts->len, g_array_index (rows, CsRow, i) + 1));
      g_array_index (counts, guint, g_array_index (rows, CsRow, i))++;
    }
  for (CsRow row = 0; row < count_own_rows (self); row++)
    for (guint i = 0;
         self->rows[row] < counts->len && i < g_array_index (counts, guint, self->rows[row]); i++)
      g_array_append_val (own, row);
  return own;
}

static gboolean
cs_series_values_add_rows (CsThreadSource *source,
                           CsInput input,
                           const GArray *rows,
                           double *values,
                           CsProgress *progress,
                           GError **error)
{
  const CsSeriesValues *self = CS_SERIES_VALUES (source);
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (self->threads));
  g_autoptr (GArray) own_rows = list_own_rows (self, rows);
  g_autofree double *own = g_new0 (double, n_threads + 1);

  if (!cs_thread_source_add_rows (self->threads, self->inputs[input % 2], own_rows, own, progress,
                                  error))
    return FALSE;

  for (guint i = 0; i < n_threads; i++)
    values[i] += self->factor * own[i];
  return TRUE;
}

static void
translate_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Translation *self = user_data;

  g_array_set_size (self->cells, 0);
  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);

      g_array_append_vals (self->cells,
                           &(CsCell){ self->values->rows[cell->row], cell->operand,
                                      self->values->factor * cell->value },
                           1);
    }
  self->request->func (step, self->cells, self->request->user_data);
}

static gboolean
cs_series_values_scan (CsThreadSource *source,
                       const CsScanRequest *request,
                       CsProgress *progress,
                       GError **error)
{
  const CsSeriesValues *self = CS_SERIES_VALUES (source);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));

  for (guint i = 0; i < request->inputs->len; i++)
    g_array_append_vals (inputs, &self->inputs[g_array_index (request->inputs, CsInput, i) % 2], 1);
  return cs_thread_source_scan (self->threads,
                                &(CsScanRequest){ inputs, request->threads, NULL, translate_cb,
                                                  &(Translation){ self, request, cells } },
                                progress, error);
}

static void
cs_series_values_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_series_values_read;
}

static void
cs_series_values_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_series_values_get_group;
  iface->get_threads = cs_series_values_get_threads;
  iface->is_quick_by_row = cs_series_values_is_quick_by_row;
  iface->has_input = cs_series_values_has_input;
  iface->add_rows = cs_series_values_add_rows;
  iface->scan = cs_series_values_scan;
}

static void
cs_series_values_finalize (GObject *object)
{
  CsSeriesValues *self = CS_SERIES_VALUES (object);

  g_clear_object (&self->previous);
  g_clear_object (&self->experiment);
  g_free (self->rows);

  G_OBJECT_CLASS (cs_series_values_parent_class)->finalize (object);
}

static void
cs_series_values_class_init (CsSeriesValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_series_values_finalize;
}

static void
cs_series_values_init (CsSeriesValues *self)
{
}

CsSeriesValues *
cs_series_values_new (CsSeriesValues *previous,
                      CsExperiment *experiment,
                      const CsSeriesRun *run,
                      CsRow *rows)
{
  CsSeriesValues *self = g_object_new (CS_TYPE_SERIES_VALUES, NULL);
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);

  g_set_object (&self->previous, previous);
  self->position = previous != NULL ? previous->position + 1 : 0;
  self->experiment = g_object_ref (experiment);
  self->factor = run->factor;
  self->rows = rows;
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    {
      const CsMetric *sum = cs_experiment_find_sum (experiment, run->metric, cost);

      self->inputs[cost] =
        sum != NULL ? cs_formula_get_plain_input (cs_metric_get_info (sum)->formula) : CS_NO_INPUT;
    }

  for (guint i = 0; i < sources->len && self->threads == NULL; i++)
    if (cs_thread_source_has_input (sources->pdata[i], self->inputs[CS_COST_INCLUSIVE]))
      self->threads = sources->pdata[i];
  return self;
}

gboolean
cs_series_values_has_threads (const CsSeriesValues *self)
{
  return self->threads != NULL;
}
