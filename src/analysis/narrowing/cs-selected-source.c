#include "analysis/narrowing/cs-selected-source.h"

#include <glib/gi18n.h>

#include "rpc/cs-packing.h"
#include "rpc/cs-value-calls.h"

#define CS_TYPE_SELECTED_SOURCE (cs_selected_source_get_type ())
G_DECLARE_FINAL_TYPE (CsSelectedSource, cs_selected_source, CS, SELECTED_SOURCE, GObject)

struct _CsSelectedSource
{
  GObject parent_instance;

  CsThreadSelection *selection;
  CsThreadSource *whole;
  const GArray *positions;
  CsThreadList *threads;
  guint32 n_rows;
  CsProxy *proxy;
};

static void cs_selected_source_summary_init (CsSummarySourceInterface *iface);
static void cs_selected_source_threads_init (CsThreadSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsSelectedSource,
                               cs_selected_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_selected_source_summary_init)
                                 G_IMPLEMENT_INTERFACE (CS_TYPE_THREAD_SOURCE,
                                                        cs_selected_source_threads_init))

static gboolean
cs_selected_source_read (CsSummarySource *source,
                         const CsColumnRequest *requests,
                         guint n_requests,
                         CsProgress *progress,
                         GError **error)
{
  const CsSelectedSource *self = CS_SELECTED_SOURCE (source);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autofree double **columns = g_new (double *, n_requests);

  if (self->proxy != NULL)
    return cs_proxy_read_columns (self->proxy, self->n_rows, requests, n_requests, progress, error);

  for (const CsColumnRequest *request = requests; request < requests + n_requests; request++)
    if (cs_thread_source_has_input (self->whole, request->input))
      {
        columns[inputs->len] = request->values;
        g_array_append_vals (inputs, &request->input, 1);
      }
    else
      for (CsRow row = 0; row < self->n_rows; row++)
        request->values[row] = NAN;

  cs_progress_begin (progress, _ ("Adding up the chosen threads"));
  return inputs->len == 0
         || cs_thread_source_scan (
           self->whole,
           &(CsScanRequest){ inputs, self->positions, NULL, cs_cells_add_to_columns, columns },
           progress, error);
}

static guint
cs_selected_source_get_group (CsThreadSource *source)
{
  return cs_thread_source_get_group (CS_SELECTED_SOURCE (source)->whole);
}

static CsThreadList *
cs_selected_source_get_threads (CsThreadSource *source)
{
  return CS_SELECTED_SOURCE (source)->threads;
}

static gboolean
cs_selected_source_has_input (CsThreadSource *source, CsInput input)
{
  return cs_thread_source_has_input (CS_SELECTED_SOURCE (source)->whole, input);
}

static gboolean
cs_selected_source_is_quick_by_row (CsThreadSource *source)
{
  return cs_thread_source_is_quick_by_row (CS_SELECTED_SOURCE (source)->whole);
}

static gboolean
cs_selected_source_add_rows (CsThreadSource *source,
                             CsInput input,
                             const GArray *rows,
                             double *values,
                             CsProgress *progress,
                             GError **error)
{
  const CsSelectedSource *self = CS_SELECTED_SOURCE (source);
  g_autofree double *all =
    g_new0 (double, cs_thread_list_get_length (cs_thread_source_get_threads (self->whole)));

  if (!cs_thread_source_add_rows (self->whole, input, rows, all, progress, error))
    return FALSE;

  for (guint i = 0; i < self->positions->len; i++)
    values[i] += all[g_array_index (self->positions, guint, i)];
  return TRUE;
}

static gboolean
cs_selected_source_scan (CsThreadSource *source,
                         const CsScanRequest *request,
                         CsProgress *progress,
                         GError **error)
{
  const CsSelectedSource *self = CS_SELECTED_SOURCE (source);
  g_autoptr (GArray) threads =
    g_array_sized_new (FALSE, FALSE, sizeof (guint), request->threads->len);
  CsScanRequest of_whole = *request;

  for (guint i = 0; i < request->threads->len; i++)
    g_array_append_val (
      threads, g_array_index (self->positions, guint, g_array_index (request->threads, guint, i)));
  of_whole.threads = threads;
  return cs_thread_source_scan (self->whole, &of_whole, progress, error);
}

static void
cs_selected_source_summary_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_selected_source_read;
}

static void
cs_selected_source_threads_init (CsThreadSourceInterface *iface)
{
  iface->get_group = cs_selected_source_get_group;
  iface->get_threads = cs_selected_source_get_threads;
  iface->has_input = cs_selected_source_has_input;
  iface->is_quick_by_row = cs_selected_source_is_quick_by_row;
  iface->add_rows = cs_selected_source_add_rows;
  iface->scan = cs_selected_source_scan;
}

static void
cs_selected_source_finalize (GObject *object)
{
  CsSelectedSource *self = CS_SELECTED_SOURCE (object);

  g_clear_object (&self->selection);
  g_clear_object (&self->whole);
  g_clear_object (&self->threads);
  g_clear_object (&self->proxy);

  G_OBJECT_CLASS (cs_selected_source_parent_class)->finalize (object);
}

static void
cs_selected_source_class_init (CsSelectedSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_selected_source_finalize;
}

static void
cs_selected_source_init (CsSelectedSource *self)
{
}

static CsThreadSource *
find_source (const CsExperiment *experiment, const CsThreadSelection *selection)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);

  for (guint i = 0; i < sources->len; i++)
    if (cs_thread_source_get_group (sources->pdata[i]) == cs_thread_selection_get_group (selection)
        && cs_thread_source_get_threads (sources->pdata[i])
             == cs_thread_selection_get_threads (selection))
      return sources->pdata[i];
  g_assert_not_reached ();
}

static gpointer
make_selection (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) packed = NULL;
  g_autoptr (GArray) positions = NULL;
  g_autoptr (CsThreadSelection) selection = NULL;
  CsThreadSource *source;
  gboolean is_sound;
  guint group;

  g_variant_get (arguments, "(u*)", &group, &packed);
  source = cs_experiment_find_thread_source (experiment, group);
  if (source != NULL)
    positions = cs_unpack_indices (
      packed, cs_thread_list_get_length (cs_thread_source_get_threads (source)), NULL);

  is_sound = positions != NULL && positions->len > 0;
  for (guint i = 1; is_sound && i < positions->len; i++)
    is_sound = g_array_index (positions, guint, i - 1) < g_array_index (positions, guint, i);
  if (!is_sound)
    {
      cs_fail_as_malformed (error);
      return NULL;
    }

  selection = cs_thread_selection_new_in_source (source, positions);
  return cs_select_threads (experiment, selection);
}

const CsRemoteStep cs_selection_step = { "selection", cs_experiment_get_type, "(uay)",
                                         make_selection };

CsExperiment *
cs_select_threads (CsExperiment *experiment, CsThreadSelection *selection)
{
  g_autoptr (CsSelectedSource) self = g_object_new (CS_TYPE_SELECTED_SOURCE, NULL);
  CsTree *tree = cs_experiment_get_tree (experiment);
  const guint group = cs_thread_selection_get_group (selection);
  CsExperiment *selected;

  self->selection = g_object_ref (selection);
  self->whole = g_object_ref (find_source (experiment, selection));
  self->positions = cs_thread_selection_get_positions (selection);
  self->threads = cs_thread_list_pick (cs_thread_source_get_threads (self->whole), self->positions);
  self->n_rows = tree->n_rows;

  selected = cs_experiment_new_derived (experiment, tree, CS_SUMMARY_SOURCE (self));
  cs_experiment_add_thread_source (selected, CS_THREAD_SOURCE (self));

  if (cs_has_proxies (experiment))
    cs_derive_proxies (experiment, selected, &cs_selection_step,
                       g_variant_new ("(u*)", group, cs_pack_array (self->positions)));
  g_set_object (&self->proxy, cs_proxy_find (selected, group));
  return selected;
}
