#include "app/state/cs-view-loader.h"

#include "analysis/cs-hot-path.h"

struct _CsViewLoader
{
  GObject parent_instance;

  CsJob *job;
  CsViewSource *requested_source;
  CsQuery *query;
  CsBookmark awaited_row;

  CsViewSource *source;
  CsView *view;
  CsView *latest[CS_N_VIEW_KINDS]; /* NULL until that kind has been shown */

  /* What the query had before a time was selected. */
  CsThreadSelection *profile_threads;
  guint profile_group;

  CsView *kept;

  CsMetric *hot_metric;          /* for the query that is being prepared, or NULL */
  const struct Arrival *arrival; /* while its view is announced */
};

typedef struct
{
  CsExperiment *experiment;
  CsQuery *query;
  CsView *previous;
  CsBookmark awaited_row;
  CsMetric *hot_metric; /* one of the query's, or NULL */
} Request;

typedef struct Arrival
{
  CsView *view;
  const CsMetric *hot_metric;
  GArray *hot_path; /* or NULL */
} Arrival;

G_DEFINE_FINAL_TYPE (CsViewLoader, cs_view_loader, G_TYPE_OBJECT)

CsViewKind
cs_view_get_kind (const CsView *view)
{
  const CsViewKind kind = cs_view_get_query (view)->kind;

  return kind == CS_VIEW_TOP_DOWN && cs_experiment_get_info (cs_view_get_experiment (view))->is_flat
           ? CS_VIEW_FLAT
           : kind;
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->experiment);
  cs_query_free (request->query);
  g_object_unref (request->previous);
  g_free (request);
}

static void
free_arrival (gpointer data)
{
  Arrival *arrival = data;

  g_object_unref (arrival->view);
  g_clear_pointer (&arrival->hot_path, g_array_unref);
  g_free (arrival);
}

static gpointer
load_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  CsView *view =
    cs_view_new_for_query (request->experiment, request->query, request->previous, progress, error);
  Arrival arrival = { view, request->hot_metric };

  if (view == NULL)
    return NULL;

  /* The levels above it take too long to build in the main thread. */
  cs_view_find_bookmark (view, request->awaited_row);
  if (request->hot_metric != NULL && !cs_view_has_same_narrowing (request->previous, view))
    arrival.hot_path =
      cs_view_find_hot_path (view, CS_ROOT_ROW, request->hot_metric, CS_HOT_PATH_THRESHOLD);
  return g_memdup2 (&arrival, sizeof arrival);
}

static void
forget_views (CsViewLoader *self)
{
  for (CsViewKind kind = 0; kind < CS_N_VIEW_KINDS; kind++)
    g_clear_object (&self->latest[kind]);
}

static void
show_view (CsViewLoader *self, CsView *view)
{
  const gboolean has_other_source = g_set_object (&self->source, self->requested_source);

  if (has_other_source)
    forget_views (self);
  self->awaited_row = (CsBookmark){ 0 };
  g_set_object (&self->view, view);
  g_set_object (&self->latest[cs_view_get_kind (view)], view);

  g_object_notify (G_OBJECT (self), "view");
  if (has_other_source)
    g_object_notify (G_OBJECT (self), "source");
}

static void
loaded_cb (gpointer owner, gpointer result, const GError *error)
{
  CsViewLoader *self = owner;

  if (result != NULL)
    {
      self->arrival = result;
      show_view (self, self->arrival->view);
      self->arrival = NULL;
      free_arrival (result);
      return;
    }
  cs_view_loader_revert (owner);
  cs_view_loader_report_failure (owner, error->message);
}

static void
cs_view_loader_finalize (GObject *object)
{
  CsViewLoader *self = CS_VIEW_LOADER (object);

  forget_views (self);
  g_clear_object (&self->job);
  g_clear_object (&self->requested_source);
  g_clear_pointer (&self->query, cs_query_free);
  g_clear_object (&self->source);
  g_clear_object (&self->view);
  g_clear_object (&self->profile_threads);
  g_clear_object (&self->kept);

  G_OBJECT_CLASS (cs_view_loader_parent_class)->finalize (object);
}

static void
cs_view_loader_class_init (CsViewLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_view_loader_finalize;

  cs_class_add_field (klass, "query", G_TYPE_POINTER, offsetof (CsViewLoader, query));
  cs_class_add_field (klass, "view", CS_TYPE_VIEW, offsetof (CsViewLoader, view));
  cs_class_add_field (klass, "source", CS_TYPE_VIEW_SOURCE, offsetof (CsViewLoader, source));
  cs_class_add_field (klass, "kept", CS_TYPE_VIEW, offsetof (CsViewLoader, kept));
  cs_class_add_signal (klass, "preparing", G_TYPE_POINTER);
  cs_class_add_signal (klass, "reverted", G_TYPE_NONE);
  cs_class_add_signal (klass, "failed", G_TYPE_STRING);
}

static void
cs_view_loader_init (CsViewLoader *self)
{
  static const CsJobFuncs funcs = { load_worker, loaded_cb, free_request, free_arrival };

  self->job = cs_job_new (&funcs, self);
}

CsViewLoader *
cs_view_loader_new (CsViewSource *source)
{
  CsViewLoader *self = g_object_new (CS_TYPE_VIEW_LOADER, NULL);

  self->requested_source = g_object_ref (source);
  show_view (self, cs_view_source_get_opening (source)->view);
  cs_view_loader_revert (self);
  return self;
}

CsView *
cs_view_loader_get_view (const CsViewLoader *self)
{
  return self->view;
}

CsViewSource *
cs_view_loader_get_source (const CsViewLoader *self)
{
  return self->source;
}

CsJob *
cs_view_loader_get_job (const CsViewLoader *self)
{
  return self->job;
}

CsExperiment *
cs_view_loader_get_profile (const CsViewLoader *self)
{
  return cs_view_source_get_experiment (self->source);
}

const CsQuery *
cs_view_loader_get_query (const CsViewLoader *self)
{
  return self->query;
}

CsViewSource *
cs_view_loader_get_requested_source (const CsViewLoader *self)
{
  return self->requested_source;
}

/* A kind of view gets its rows back, and so its expansion, from the view that was left. */
static CsView *
choose_previous (const CsViewLoader *self)
{
  CsView *latest = self->latest[self->query->kind];

  if (self->requested_source != self->source)
    return cs_view_source_get_opening (self->requested_source)->view;
  return latest != NULL && cs_query_has_same_filters (cs_view_get_query (latest), self->query)
           ? latest
           : self->view;
}

void
cs_view_loader_reload (CsViewLoader *self)
{
  Request *request = g_new (Request, 1);

  g_ptr_array_set_size (self->query->metrics, 0);
  cs_view_source_add_metrics (self->requested_source, self->query);
  g_signal_emit_by_name (self, "preparing", self->query);

  *request = (Request){ g_object_ref (cs_view_source_get_experiment (self->requested_source)),
                        cs_query_copy (self->query), g_object_ref (choose_previous (self)),
                        self->awaited_row, g_steal_pointer (&self->hot_metric) };
  cs_job_start (self->job, request);
  g_object_notify (G_OBJECT (self), "query");
}

void
cs_view_loader_request_hot_path (CsViewLoader *self, CsMetric *metric)
{
  if (g_ptr_array_find (self->query->metrics, metric, NULL))
    self->hot_metric = metric;
}

GArray *
cs_view_loader_get_hot_path (const CsViewLoader *self, const CsView *view, const CsMetric *metric)
{
  return self->arrival != NULL && self->arrival->view == view && self->arrival->hot_metric == metric
           ? self->arrival->hot_path
           : NULL;
}

void
cs_view_loader_revert (CsViewLoader *self)
{
  cs_job_cancel (self->job);
  g_set_object (&self->requested_source, self->source);
  g_clear_pointer (&self->query, cs_query_free);
  self->query = cs_query_copy (cs_view_get_query (self->view));
  self->query->kind = cs_view_get_kind (self->view);

  g_signal_emit_by_name (self, "reverted");
  g_object_notify (G_OBJECT (self), "query");
}

void
cs_view_loader_report_failure (CsViewLoader *self, const char *message)
{
  g_signal_emit_by_name (self, "failed", message);
}

void
cs_view_loader_keep_view (CsViewLoader *self)
{
  g_set_object (&self->kept, self->view);
  g_object_notify (G_OBJECT (self), "kept");
}

CsView *
cs_view_loader_get_kept_view (const CsViewLoader *self)
{
  return self->kept;
}

void
cs_view_loader_fill_snapshot (const CsViewLoader *self, CsSnapshot *place)
{
  place->query = cs_query_copy (self->query);
  g_ptr_array_set_size (place->query->metrics, 0);
  if (!self->query->has_range)
    return;

  g_set_object (&place->profile_threads, self->profile_threads);
  place->profile_group = self->profile_group;
}

gboolean
cs_view_loader_load_snapshot (CsViewLoader *self, const CsSnapshot *place)
{
  const gboolean has_other_threads = g_set_object (&self->profile_threads, place->profile_threads);

  self->profile_group = place->profile_group;
  if (!cs_job_is_busy (self->job) && cs_snapshot_compare_query (place, self->query) == 0
      && !(has_other_threads && self->query->has_range))
    return FALSE;

  cs_query_free (self->query);
  self->query = cs_query_copy (place->query);
  self->awaited_row = place->row;
  cs_view_loader_reload (self);
  return TRUE;
}

void
cs_view_loader_set_source (CsViewLoader *self, CsViewSource *source)
{
  if (g_set_object (&self->requested_source, source))
    cs_view_loader_reload (self);
}

void
cs_view_loader_set_kind (CsViewLoader *self, CsViewKind kind)
{
  const CsView *latest = self->latest[kind];

  if (kind == self->query->kind
      || (kind == CS_VIEW_HOTSPOTS && !cs_view_source_has (self->source, CS_FEATURE_HOTSPOTS))
      || (kind < CS_VIEW_FLAT
          && cs_experiment_get_info (cs_view_loader_get_profile (self))->is_flat))
    return;

  self->query->kind = kind;
  self->query->flattening = latest != NULL ? cs_view_get_query (latest)->flattening : 0;
  cs_view_loader_reload (self);
}

void
cs_view_loader_set_level (CsViewLoader *self, CsHotspotLevel level)
{
  if (level == self->query->level)
    return;
  self->query->level = level;
  cs_view_loader_reload (self);
}

void
cs_view_loader_set_flattening (CsViewLoader *self, guint flattening)
{
  self->query->flattening = flattening;
  cs_view_loader_reload (self);
}

void
cs_view_loader_set_spread (CsViewLoader *self, CsThreadOptions options)
{
  self->query->spread = options;
  cs_view_loader_reload (self);
}

void
cs_view_loader_choose_threads (CsViewLoader *self, CsThreadSelection *selection)
{
  /* A choice among the profile's threads is none among a trace's tracks, nor the other way round.
   */
  if (self->query->has_range == cs_view_get_query (self->view)->has_range
      && g_set_object (&self->query->selection, selection))
    cs_view_loader_reload (self);
}

CsThreadSelection *
cs_view_loader_get_profile_threads (const CsViewLoader *self)
{
  return self->query->has_range ? self->profile_threads : self->query->selection;
}

void
cs_view_loader_clear_profile_threads (CsViewLoader *self)
{
  if (g_set_object (self->query->has_range ? &self->profile_threads : &self->query->selection,
                    NULL))
    cs_view_loader_reload (self);
}

void
cs_view_loader_add_filter (CsViewLoader *self, CsFilter *filter)
{
  if (g_ptr_array_find_with_equal_func (self->query->filters, filter, cs_filter_equal, NULL))
    return;
  g_ptr_array_add (self->query->filters, g_object_ref (filter));
  cs_view_loader_reload (self);
}

void
cs_view_loader_remove_filter (CsViewLoader *self, CsFilter *filter)
{
  if (filter != NULL)
    g_ptr_array_remove (self->query->filters, filter);
  else
    g_ptr_array_set_size (self->query->filters, 0);
  cs_view_loader_reload (self);
}

void
cs_view_loader_select_time (CsViewLoader *self, const CsTraceRegion *region)
{
  CsQuery *query = self->query;
  CsThreadList *threads = region != NULL ? cs_trace_get_threads (region->trace) : NULL;

  if (!query->has_range && region == NULL)
    return;

  if (!query->has_range)
    {
      g_set_object (&self->profile_threads, query->selection);
      self->profile_group = query->spread.experiment_group;
    }

  query->has_range = region != NULL;
  query->spread.experiment_group = region != NULL ? 0 : self->profile_group;
  g_clear_object (&query->selection);
  if (region != NULL)
    query->range = region->range;
  else
    g_set_object (&query->selection, self->profile_threads);
  if (region != NULL && region->tracks->len < cs_thread_list_get_length (threads))
    query->selection = cs_thread_selection_new (threads, region->tracks);
  cs_view_loader_reload (self);
}
