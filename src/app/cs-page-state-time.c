#include "analysis/trace/cs-trace-time.h"
#include "app/cs-page-state-private.h"

CsExperiment *
cs_page_state_get_profile (const CsPageState *self)
{
  return cs_experiment_get_original (cs_view_get_experiment (self->opening_view));
}

CsMetric *
cs_page_state_get_first_metric (const CsPageState *self, const CsQuery *query)
{
  return query->has_range ? cs_trace_time_get_metric (CS_COST_INCLUSIVE) : self->opening_metric;
}

static CsMetric *
translate_column (const CsPageState *self, CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const gboolean is_of_time =
    cs_metric_is_trace_time (metric) || g_ptr_array_find (self->time_derived, metric, NULL);

  if (is_of_time == self->wanted->has_range)
    return metric;
  if (info->is_derived)
    return NULL;
  if (self->wanted->has_range)
    return cs_trace_time_get_metric (info->cost);
  return self->opening_metric != NULL ? cs_experiment_find_sum (cs_page_state_get_profile (self),
                                                                self->opening_metric, info->cost)
                                      : NULL;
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
leave_profile (CsPageState *self)
{
  g_clear_pointer (&self->profile_query, cs_query_free);
  self->profile_query = cs_query_copy (self->wanted);
  cs_page_state_set_aside_columns (self, self->wanted_columns);

  self->wanted->has_range = TRUE;
  self->wanted->spread.experiment_group = 0;
  cs_page_state_translate_wanted (self);
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    cs_page_state_add_column (self, cs_trace_time_get_metric (cost));
  for (guint i = 0; i < self->time_derived->len; i++)
    cs_page_state_add_column (self, g_ptr_array_index (self->time_derived, i));
}

/* Whoever selects a time has the trace open, so this reads nothing. */
static CsTrace *
ref_trace (const CsPageState *self)
{
  return cs_experiment_load_trace (cs_page_state_get_profile (self), NULL, NULL);
}

void
cs_page_state_select_time (CsPageState *self, CsTimeRange range, GArray *lines)
{
  g_autoptr (CsTrace) trace = lines != NULL && lines->len > 0 ? ref_trace (self) : NULL;

  if (!self->wanted->has_range)
    leave_profile (self);

  self->wanted->range = range;
  g_clear_object (&self->wanted->selection);
  if (trace != NULL && lines->len < cs_thread_list_get_length (cs_trace_get_threads (trace)))
    self->wanted->selection = cs_thread_selection_new (cs_trace_get_threads (trace), lines);
  cs_page_state_load (self);
}

void
cs_page_state_clear_time (CsPageState *self)
{
  const CsQuery *saved = self->profile_query;

  if (!self->wanted->has_range)
    return;

  self->wanted->has_range = FALSE;
  self->wanted->spread.experiment_group = saved->spread.experiment_group;
  g_set_object (&self->wanted->selection, saved->selection);
  cs_page_state_set_columns (self, saved->metrics);
}

CsTraceRegion *
cs_page_state_dup_time_selection (const CsPageState *self)
{
  const CsThreadSelection *selection = self->wanted->selection;
  g_autoptr (CsTrace) trace = self->wanted->has_range ? ref_trace (self) : NULL;

  if (trace == NULL)
    return NULL;
  return cs_trace_region_new (
    trace, selection != NULL ? (GArray *) cs_thread_selection_get_positions (selection) : NULL,
    self->wanted->range);
}
