#include "analysis/compare/cs-merged-run.h"

#include "rpc/cs-experiment-description.h"

struct _CsMergedRun
{
  GObject parent_instance;

  CsMergedRunInfo info;
  CsMergedRun *previous;
  CsThreadSource *threads;

  /* Lists of the run's rows that share one. The first of each, by shared row, is followed by the
   * next after each of the run's. It is NULL until first use. */
  CsRow *links;
};

typedef struct
{
  const CsMergedRunInfo *info;
  const CsScanRequest *request;
  GArray *cells;
} Translation;

static void cs_merged_run_summary_init (CsSummarySourceInterface *iface);
static void cs_merged_run_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsMergedRun,
                               cs_merged_run,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_merged_run_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_merged_run_threads_init))

static CsInput
get_own_input (const CsMergedRunInfo *info, CsInput input)
{
  return cs_merged_input_get_run (input) == info->position
           ? info->inputs[cs_merged_input_get_cost (input)]
           : CS_NO_INPUT;
}

static gboolean
read_run (const CsMergedRunInfo *info,
          const CsColumnRequest *requests,
          guint n_requests,
          CsProgress *progress,
          GError **error)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = NULL;
  guint next = 0;

  for (guint i = 0; i < n_requests; i++)
    if (get_own_input (info, requests[i].input) != CS_NO_INPUT)
      g_array_append_vals (inputs, &info->inputs[cs_merged_input_get_cost (requests[i].input)], 1);

  columns = cs_experiment_load_columns (info->experiment, inputs, progress, error);
  for (guint i = 0; columns != NULL && i < n_requests; i++)
    if (cs_merged_input_get_run (requests[i].input) == info->position)
      {
        const double *values = get_own_input (info, requests[i].input) != CS_NO_INPUT
                                 ? cs_column_get_values (columns->pdata[next++])
                                 : NULL;

        for (CsRow row = 0; row < info->n_own_rows; row++)
          requests[i].values[info->rows[row]] +=
            values != NULL ? values[row] * info->sum_factor : NAN;
      }
  return columns != NULL;
}

static gboolean
cs_merged_run_read (CsSummarySource *source,
                    const CsColumnRequest *requests,
                    guint n_requests,
                    CsProgress *progress,
                    GError **error)
{
  const CsMergedRun *last = CS_MERGED_RUN (source);

  for (guint i = 0; i < n_requests; i++)
    for (CsRow row = 0; cs_merged_input_get_run (requests[i].input) > last->info.position
                        && row < last->info.n_rows;
         row++)
      requests[i].values[row] = NAN;

  for (const CsMergedRun *self = last; self != NULL; self = self->previous)
    if (!read_run (&self->info, requests, n_requests, progress, error))
      return FALSE;
  return TRUE;
}

static guint
cs_merged_run_get_group (CsThreadSource *source)
{
  return CS_MERGED_RUN (source)->info.position + 1;
}

static CsThreadList *
cs_merged_run_get_threads (CsThreadSource *source)
{
  return cs_thread_source_get_threads (CS_MERGED_RUN (source)->threads);
}

static gboolean
cs_merged_run_is_quick_by_row (CsThreadSource *source)
{
  return cs_thread_source_is_quick_by_row (CS_MERGED_RUN (source)->threads);
}

static gboolean
cs_merged_run_has_input (CsThreadSource *source, CsInput input)
{
  const CsMergedRun *self = CS_MERGED_RUN (source);
  const CsInput own = get_own_input (&self->info, input);

  return own != CS_NO_INPUT && cs_thread_source_has_input (self->threads, own);
}

static CsRow *
link_rows (const CsMergedRunInfo *info)
{
  CsRow *links = g_new (CsRow, (gsize) info->n_rows + info->n_own_rows);

  for (CsRow row = 0; row < info->n_rows; row++)
    links[row] = CS_NO_ROW;
  for (CsRow own = info->n_own_rows; own-- > 0;)
    {
      links[info->n_rows + own] = links[info->rows[own]];
      links[info->rows[own]] = own;
    }
  return links;
}

static gboolean
cs_merged_run_add_rows (CsThreadSource *source,
                        CsInput input,
                        const GArray *rows,
                        double *values,
                        CsProgress *progress,
                        GError **error)
{
  CsMergedRun *self = CS_MERGED_RUN (source);
  const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (self->threads));
  g_autoptr (GArray) own_rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autofree double *own_values = g_new0 (double, n_threads + 1);

  if (g_once_init_enter (&self->links))
    g_once_init_leave (&self->links, link_rows (&self->info));

  for (guint i = 0; i < rows->len; i++)
    for (CsRow own = self->links[g_array_index (rows, CsRow, i)]; own != CS_NO_ROW;
         own = self->links[self->info.n_rows + own])
      g_array_append_val (own_rows, own);

  if (!cs_thread_source_add_rows (self->threads, get_own_input (&self->info, input), own_rows,
                                  own_values, progress, error))
    return FALSE;

  for (guint i = 0; i < n_threads; i++)
    values[i] += own_values[i] * self->info.factor;
  return TRUE;
}

static void
translate_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Translation *self = user_data;

  g_array_set_size (self->cells, cells->len);
  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);

      g_array_index (self->cells, CsCell, i) =
        (CsCell){ self->info->rows[cell->row], cell->operand, cell->value * self->info->factor };
    }
  self->request->func (step, self->cells, self->request->user_data);
}

static gboolean
cs_merged_run_scan (CsThreadSource *source,
                    const CsScanRequest *request,
                    CsProgress *progress,
                    GError **error)
{
  const CsMergedRun *self = CS_MERGED_RUN (source);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (CsCell));

  for (guint i = 0; i < request->inputs->len; i++)
    g_array_append_vals (
      inputs,
      &self->info.inputs[cs_merged_input_get_cost (g_array_index (request->inputs, CsInput, i))],
      1);
  return cs_thread_source_scan (self->threads,
                                &(CsScanRequest){ inputs, request->threads, NULL, translate_cb,
                                                  &(Translation){ &self->info, request, cells } },
                                progress, error);
}

static void
cs_merged_run_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_merged_run_read;
}

static void
cs_merged_run_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_merged_run_get_group;
  iface->get_threads = cs_merged_run_get_threads;
  iface->is_quick_by_row = cs_merged_run_is_quick_by_row;
  iface->has_input = cs_merged_run_has_input;
  iface->add_rows = cs_merged_run_add_rows;
  iface->scan = cs_merged_run_scan;
}

static void
cs_merged_run_finalize (GObject *object)
{
  CsMergedRun *self = CS_MERGED_RUN (object);

  g_clear_object (&self->previous);
  g_clear_object (&self->info.experiment);
  g_free (self->info.rows);
  g_free (self->links);

  G_OBJECT_CLASS (cs_merged_run_parent_class)->finalize (object);
}

static void
cs_merged_run_class_init (CsMergedRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_merged_run_finalize;
}

static void
cs_merged_run_init (CsMergedRun *self)
{
}

CsMergedRun *
cs_merged_run_new (const CsMergedRunInfo *info, CsMergedRun *previous)
{
  CsMergedRun *self = g_object_new (CS_TYPE_MERGED_RUN, NULL);
  const GPtrArray *sources = cs_experiment_get_thread_sources (info->experiment);
  const CsInput leading = info->inputs[CS_COST_INCLUSIVE] != CS_NO_INPUT
                            ? info->inputs[CS_COST_INCLUSIVE]
                            : info->inputs[CS_COST_EXCLUSIVE];

  self->info = *info;
  g_object_ref (info->experiment);
  g_set_object (&self->previous, previous);
  for (guint i = 0; i < sources->len && self->threads == NULL && leading != CS_NO_INPUT; i++)
    if (cs_thread_source_has_input (sources->pdata[i], leading))
      self->threads = sources->pdata[i];
  return self;
}

static gboolean
is_input (const CsExperiment *experiment, CsInput input)
{
  return input == CS_NO_INPUT || input < cs_experiment_get_n_inputs (experiment);
}

static gpointer
make_merged (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsMergedRunInfo info = { experiment, .n_own_rows = cs_experiment_get_tree (experiment)->n_rows };
  g_autoptr (GVariant) description = NULL;
  g_autoptr (GVariant) packed = NULL;
  g_autoptr (CsTree) tree = NULL;
  g_autoptr (GArray) rows = NULL;
  g_autoptr (CsMergedRun) self = NULL;
  CsExperiment *merged;

  g_variant_get (arguments, "(*uuudd*)", &description, &info.position, &info.inputs[0],
                 &info.inputs[1], &info.factor, &info.sum_factor, &packed);
  tree = cs_experiment_description_build_tree (description, NULL);
  rows = tree != NULL ? cs_unpack_indices (packed, tree->n_rows, NULL) : NULL;
  if (rows == NULL || rows->len != info.n_own_rows || !is_input (experiment, info.inputs[0])
      || !is_input (experiment, info.inputs[1]))
    {
      cs_fail_as_malformed (error);
      return NULL;
    }

  info.rows = g_array_steal (rows, NULL);
  info.n_rows = tree->n_rows;
  self = cs_merged_run_new (&info, NULL);
  merged =
    cs_experiment_new_from_description (description, tree, cs_experiment_get_location (experiment),
                                        FALSE, CS_SUMMARY_SOURCE (self), error);
  if (merged != NULL)
    {
      cs_experiment_set_threads_missing (merged, "");
      cs_merged_runs_add_threads (self, merged);
    }
  return merged;
}

const CsRemoteStep cs_merged_run_step = { "merged-run", cs_experiment_get_type,
                                          "(" CS_EXPERIMENT_TYPE "uuudday)", make_merged };

static void
attach_proxy (const CsMergedRunInfo *info,
              CsProxy *own,
              CsExperiment *merged,
              GVariant *description)
{
  g_autoptr (CsProxy) proxy =
    cs_proxy_derive (own, &cs_merged_run_step,
                     g_variant_new ("(*uuudd*)", description, info->position, info->inputs[0],
                                    info->inputs[1], info->factor, info->sum_factor,
                                    cs_pack (info->rows, info->n_own_rows, sizeof (CsRow))));

  cs_proxy_attach (proxy, merged, info->position + 1);
}

void
cs_merged_runs_add_threads (CsMergedRun *last, CsExperiment *merged)
{
  g_autoptr (GVariant) description = NULL;
  g_autoptr (GSList) runs = NULL;

  for (CsMergedRun *self = last; self != NULL; self = self->previous)
    if (self->threads != NULL)
      runs = g_slist_prepend (runs, self);

  for (const GSList *link = runs; link != NULL; link = link->next)
    {
      CsMergedRun *self = link->data;
      CsProxy *own =
        cs_proxy_find (self->info.experiment, cs_thread_source_get_group (self->threads));

      cs_experiment_add_thread_source (merged, CS_THREAD_SOURCE (self));
      if (own != NULL && description == NULL)
        description = g_variant_ref_sink (cs_experiment_describe (merged));
      if (own != NULL)
        attach_proxy (&self->info, own, merged, description);
    }
}
