#include "analysis/trace/cs-trace-time.h"
#include "app/cs-page-state-private.h"

typedef struct
{
  CsExperiment *profile;
  CsTimeRange range;
} Request;

static void
free_request (gpointer data)
{
  g_object_unref (((Request *) data)->profile);
  g_free (data);
}

static gpointer
time_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_trace_time_new (request->profile, request->range, progress, error);
}

CsExperiment *
cs_page_state_get_profile (const CsPageState *self)
{
  return cs_experiment_get_original (cs_view_get_experiment (self->opening_view));
}

static gboolean
wants_time (const CsPageState *self)
{
  return self->wanted_experiment != cs_page_state_get_profile (self);
}

CsMetric *
cs_page_state_get_first_metric (const CsPageState *self, CsExperiment *experiment)
{
  return cs_experiment_is_trace_time (experiment, NULL)
           ? g_ptr_array_index (cs_experiment_get_metrics (experiment), CS_COST_INCLUSIVE)
           : self->opening_metric;
}

static CsMetric *
translate_column (const CsPageState *self, CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const GPtrArray *own = cs_experiment_get_metrics (self->wanted_experiment);
  const gboolean is_of_time =
    cs_metric_is_trace_time (metric) || g_ptr_array_find (self->time_derived, metric, NULL);
  const CsMetric *first = cs_page_state_get_first_metric (self, self->wanted_experiment);

  if (is_of_time == wants_time (self)
      && (!cs_metric_is_trace_time (metric) || g_ptr_array_find ((GPtrArray *) own, metric, NULL)))
    return metric;
  if (info->is_derived || first == NULL)
    return NULL;
  return cs_experiment_find_sum (self->wanted_experiment, first, info->cost);
}

CsMetric *
cs_page_state_translate (CsPageState *self, const CsMetric *metric)
{
  const CsMetricInfo *info = metric != NULL ? cs_metric_get_info (metric) : NULL;
  CsMetric *column;

  if (info == NULL)
    return NULL;

  column = translate_column (self, info->spread_of != NULL ? info->spread_of : (CsMetric *) metric);
  return column != NULL && info->spread_of != NULL
           ? cs_page_state_get_figure (self, column, info->figure)
           : column;
}

/* A choice among a trace's lines holds for any part of it, but not for the profile's threads. */
static void
translate_selection (CsPageState *self)
{
  g_autoptr (CsThreadSelection) selection = g_steal_pointer (&self->wanted->selection);
  CsThreadSource *source = selection != NULL ? cs_thread_selection_get_source (selection) : NULL;
  GPtrArray *sources = (GPtrArray *) cs_experiment_get_thread_sources (self->wanted_experiment);

  if (selection == NULL || g_ptr_array_find (sources, source, NULL))
    self->wanted->selection = g_steal_pointer (&selection);
  else if (sources->len > 0
           && cs_thread_source_get_threads (source)
                == cs_thread_source_get_threads (g_ptr_array_index (sources, 0)))
    self->wanted->selection = cs_thread_selection_new (
      self->wanted_experiment, cs_thread_selection_get_positions (selection));
}

void
cs_page_state_translate_wanted (CsPageState *self)
{
  g_autoptr (GPtrArray) columns = self->wanted_columns;

  self->wanted_columns = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < columns->len; i++)
    {
      CsMetric *column = cs_page_state_translate (self, g_ptr_array_index (columns, i));

      if (column != NULL && !cs_page_state_wants_column (self, column))
        g_ptr_array_add (self->wanted_columns, g_object_ref (column));
    }
  self->destination.ranking = cs_page_state_translate (self, self->destination.ranking);
  translate_selection (self);
}

void
cs_page_state_set_aside_columns (CsPageState *self, const GPtrArray *columns)
{
  if (self->profile_query == NULL)
    return;

  g_ptr_array_set_size (self->profile_query->metrics, 0);
  for (guint i = 0; i < columns->len; i++)
    cs_query_add_metric (self->profile_query, g_ptr_array_index (columns, i));
}

static void
leave_profile (CsPageState *self, CsExperiment *timed)
{
  const GPtrArray *sums = cs_experiment_get_metrics (timed);

  g_clear_pointer (&self->profile_query, cs_query_free);
  self->profile_query = cs_query_copy (self->wanted);
  cs_page_state_set_aside_columns (self, self->wanted_columns);

  g_set_object (&self->wanted_experiment, timed);
  cs_page_state_translate_wanted (self);
  for (guint i = 0; i < sums->len; i++)
    cs_page_state_add_column (self, g_ptr_array_index (sums, i));
  for (guint i = 0; i < self->time_derived->len; i++)
    cs_page_state_add_column (self, g_ptr_array_index (self->time_derived, i));
  self->wanted->spread.experiment_group = 0;
}

static void
timed_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPageState *self = owner;
  g_autoptr (CsExperiment) timed = result;
  g_autoptr (GArray) lines = g_steal_pointer (&self->coming_lines);

  if (timed == NULL)
    {
      g_signal_emit_by_name (self, "failed", error->message);
      g_signal_emit_by_name (self, "wanted-changed");
      return;
    }

  if (wants_time (self))
    g_set_object (&self->wanted_experiment, timed);
  else
    leave_profile (self, timed);

  g_clear_object (&self->wanted->selection);
  if (lines != NULL && lines->len > 0 && lines->len < cs_experiment_get_info (timed)->n_threads)
    self->wanted->selection = cs_thread_selection_new (timed, lines);
  cs_page_state_load (self);
}

const CsJobFuncs cs_page_state_time_funcs = {
  .work = time_worker,
  .done = timed_cb,
  .free_request = free_request,
  .free_result = g_object_unref,
};

void
cs_page_state_select_time (CsPageState *self, CsTimeRange range, GArray *lines)
{
  Request *request = g_new (Request, 1);
  g_autoptr (GArray) before G_GNUC_UNUSED = self->coming_lines;

  *request = (Request){ g_object_ref (cs_page_state_get_profile (self)), range };
  self->coming_range = range;
  self->coming_lines = lines != NULL ? g_array_ref (lines) : NULL;
  cs_job_start (self->time_job, request);
  g_signal_emit_by_name (self, "wanted-changed");
}

void
cs_page_state_clear_time (CsPageState *self)
{
  const CsQuery *saved = self->profile_query;

  cs_job_cancel (self->time_job);
  if (!wants_time (self))
    {
      g_signal_emit_by_name (self, "wanted-changed");
      return;
    }

  g_set_object (&self->wanted_experiment, cs_page_state_get_profile (self));
  g_set_object (&self->wanted->selection, saved->selection);
  self->wanted->spread.experiment_group = saved->spread.experiment_group;
  self->destination.ranking = NULL;
  g_ptr_array_set_size (self->wanted_columns, 0);
  for (guint i = 0; i < saved->metrics->len; i++)
    g_ptr_array_add (self->wanted_columns, g_object_ref (g_ptr_array_index (saved->metrics, i)));
  cs_page_state_load (self);
}

CsTraceRegion *
cs_page_state_dup_time_selection (const CsPageState *self)
{
  const gboolean is_coming = cs_job_get_progress (self->time_job) != NULL;
  const CsThreadSelection *selection = self->wanted->selection;
  g_autoptr (CsTrace) trace = NULL;
  CsTimeRange range;

  if (!cs_experiment_is_trace_time (self->wanted_experiment, &range) && !is_coming)
    return NULL;

  /* Whoever selects a time has the trace open, so this reads nothing. */
  trace = cs_experiment_load_trace (cs_page_state_get_profile (self), NULL, NULL);
  if (trace == NULL)
    return NULL;
  if (is_coming)
    return cs_trace_region_new (trace, self->coming_lines, self->coming_range);
  return cs_trace_region_new (
    trace, selection != NULL ? (GArray *) cs_thread_selection_get_positions (selection) : NULL,
    range);
}
