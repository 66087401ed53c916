#include "analysis/trace/cs-trace-time.h"
#include "analysis/views/cs-view-private.h"
#include "model/cs-bulk.h"

G_DEFINE_FINAL_TYPE (CsView, cs_view, G_TYPE_OBJECT)

static void
cs_view_finalize (GObject *object)
{
  CsView *self = CS_VIEW (object);

  g_clear_pointer (&self->memo->sums, g_ptr_array_unref);
  g_clear_pointer (&self->memo->spreads, g_hash_table_unref);
  g_mutex_clear (&self->memo->lock);
  g_clear_pointer (&self->memo, g_free);
  g_clear_pointer (&self->query, cs_query_free);
  g_clear_object (&self->selected);
  g_clear_pointer (&self->filtering, cs_filtering_unref);
  g_clear_object (&self->experiment);
  g_clear_pointer (&self->merged, cs_merged_rows_unref);
  g_clear_pointer (&self->top_rows, g_array_unref);
  g_clear_pointer (&self->depths, g_free);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->values, g_free);
  g_clear_pointer (&self->other_values, g_free);

  G_OBJECT_CLASS (cs_view_parent_class)->finalize (object);
}

static void
cs_view_class_init (CsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_view_finalize;
}

static void
cs_view_init (CsView *self)
{
  self->memo = g_new0 (CsViewMemo, 1);
  g_mutex_init (&self->memo->lock);
}

/* Rows and values do not depend on each other, and so are found side by side. */
typedef struct
{
  CsView *view;
  const CsView *previous;
  CsProgress *progress;
} Filling;

static gboolean
fill_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const Filling *self = user_data;

  return part == 0 ? _cs_view_arrange (self->view, self->previous, error)
                   : _cs_view_load_values (self->view, self->progress, error);
}

/* In top-down, cost outside all procedures shows as the entries' own. */
static CsRow
choose_other_row (const CsView *self)
{
  if (self->query->kind != CS_VIEW_HOTSPOTS && cs_experiment_get_info (self->experiment)->is_flat)
    return self->tree->n_rows;
  return self->query->kind != CS_VIEW_TOP_DOWN ? CS_MERGED_OTHER_ROW : CS_NO_ROW;
}

/* For a view that has its experiment. */
static gboolean
fill (CsView *self, const CsView *previous, CsProgress *progress, GError **error)
{
  self->tree = cs_experiment_get_tree (self->experiment);
  self->other_row = choose_other_row (self);
  if (!cs_bulk_run (2, fill_part, &(Filling){ self, previous, progress }, error))
    return FALSE;

  _cs_view_add_up_top_rows (self);
  return _cs_view_begin_spread (self, previous, progress, error);
}

CsView *
cs_view_new_for_query (CsExperiment *experiment,
                       const CsQuery *query,
                       const CsView *previous,
                       CsProgress *progress,
                       GError **error)
{
  g_autoptr (CsView) self = g_object_new (CS_TYPE_VIEW, NULL);
  g_autoptr (CsExperiment) original = NULL;

  g_return_val_if_fail (previous == NULL
                          || cs_experiment_get_tree (previous->selected)
                               == cs_experiment_get_tree (cs_experiment_get_original (experiment)),
                        NULL);

  self->query = cs_query_copy (query);
  if (query->has_range && previous != NULL && previous->query->has_range)
    experiment = previous->experiment;
  original = query->has_range ? cs_trace_time_new (experiment, query->range, progress, error)
                              : g_object_ref (cs_experiment_get_original (experiment));
  return original != NULL && _cs_view_narrow (self, original, previous, progress, error)
             && fill (self, previous, progress, error)
           ? g_steal_pointer (&self)
           : NULL;
}

CsView *
cs_view_new_for_narrowed (CsExperiment *experiment,
                          const CsQuery *query,
                          CsProgress *progress,
                          GError **error)
{
  g_autoptr (CsView) self = g_object_new (CS_TYPE_VIEW, NULL);

  self->query = cs_query_copy (query);
  self->selected = g_object_ref (experiment);
  self->experiment = g_object_ref (experiment);
  return fill (self, NULL, progress, error) ? g_steal_pointer (&self) : NULL;
}

CsView *
cs_view_new (CsExperiment *experiment,
             const GPtrArray *metrics,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (CsQuery) query = cs_query_new ();

  for (guint i = 0; i < metrics->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (metrics, i));
  return cs_view_new_for_query (experiment, query, NULL, progress, error);
}

const CsQuery *
cs_view_get_query (const CsView *self)
{
  return self->query;
}

const GPtrArray *
cs_view_get_metrics (const CsView *self)
{
  return self->query->metrics;
}

CsExperiment *
cs_view_get_experiment (const CsView *self)
{
  return self->experiment;
}

CsView *
cs_view_new_of_contexts (const CsView *view,
                         const CsMetric *metric,
                         CsProgress *progress,
                         GError **error)
{
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (view));

  query->kind = CS_VIEW_TOP_DOWN;
  query->flattening = 0;
  g_ptr_array_set_size (query->metrics, 0);
  cs_query_add_metric (query, metric);
  return cs_view_new_for_query (cs_view_get_experiment (view), query, view, progress, error);
}
