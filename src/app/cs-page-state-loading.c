#include "analysis/cs-default-metrics.h"
#include "app/cs-page-state-private.h"

typedef struct
{
  CsExperiment *experiment;
  CsQuery *query;
  CsView *previous;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->experiment);
  cs_query_free (request->query);
  g_object_unref (request->previous);
  g_free (request);
}

static gpointer
load_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_view_new_for_query (request->experiment, request->query, request->previous, progress,
                                error);
}

static gpointer
ref_cb (gconstpointer object, gpointer user_data)
{
  return g_object_ref ((gpointer) object);
}

void
cs_page_state_want_what_is_shown (CsPageState *self)
{
  g_clear_pointer (&self->wanted, cs_query_free);
  g_clear_pointer (&self->wanted_columns, g_ptr_array_unref);
  self->wanted = cs_query_copy (cs_view_get_query (self->place.view));
  self->wanted->kind = cs_page_state_get_kind (self);
  self->wanted_columns = g_ptr_array_copy (self->columns, ref_cb, NULL);
  self->destination = (CsDestination){ 0 };
  g_clear_object (&self->swapped);
}

static void
show_view (CsPageState *self, CsView *view)
{
  const CsDestination destination = self->destination;
  const CsViewPlace before = self->place;
  CsViewPlace *left = &self->left[cs_page_state_get_kind (self)];

  g_ptr_array_unref (self->columns);
  self->columns = g_ptr_array_copy (self->wanted_columns, ref_cb, NULL);
  self->place = cs_page_state_find_place (self, g_object_ref (view));
  self->destination = (CsDestination){ 0 };
  g_clear_object (&self->swapped);
  g_clear_object (&left->view);
  *left = before;
  if (!cs_view_has_same_rows (view, before.view) || self->place.zoom != before.zoom
      || cs_view_get_query (view)->flattening != cs_view_get_query (before.view)->flattening)
    g_array_set_size (self->outer_zooms, 0);

  g_signal_emit_by_name (self, "view-changed");
  if (self->place.order.metric != before.order.metric
      || self->place.order.is_ascending != before.order.is_ascending)
    g_signal_emit_by_name (self, "order-changed");
  if (self->place.zoom != before.zoom)
    g_signal_emit_by_name (self, "zoom-changed");
  g_signal_emit_by_name (self, "selection-changed");
  if (destination.target != CS_TARGET_NONE)
    g_signal_emit_by_name (self, "evidence-shown", destination.follows_hot_path);
}

static void
loaded_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPageState *self = owner;
  g_autoptr (CsView) view = result;

  if (view != NULL)
    show_view (self, view);
  else
    {
      cs_page_state_want_what_is_shown (self);
      g_signal_emit_by_name (self, "failed", error->message);
    }
  g_signal_emit_by_name (self, "wanted-changed");
}

const CsJobFuncs cs_page_state_load_funcs = {
  .work = load_worker,
  .done = loaded_cb,
  .free_request = free_request,
  .free_result = g_object_unref,
};

static void
want_metric_cb (gpointer metric, gpointer query)
{
  cs_query_add_metric (query, metric);
}

/* Any column may come to be sorted by, and then the panes and the hot path need its sums. */
static void
list_needed_metrics (CsPageState *self)
{
  CsExperiment *profile = cs_page_state_get_profile (self);

  g_ptr_array_set_size (self->wanted->metrics, 0);
  cs_query_add_metric (self->wanted, cs_page_state_get_first_metric (self, self->wanted));
  if (self->comparison != NULL)
    g_ptr_array_foreach ((GPtrArray *) cs_view_get_metrics (self->opening_view), want_metric_cb,
                         self->wanted);
  for (guint i = 0; i < self->wanted_columns->len; i++)
    {
      CsMetric *column = g_ptr_array_index (self->wanted_columns, i);
      const CsMetricFamily *family = cs_find_metric_family (self->families, column);

      cs_query_add_metric (self->wanted, column);
      cs_query_add_metric (self->wanted, cs_metric_get_info (column)->spread_of);
      if (!self->wanted->has_range)
        cs_query_add_metric (self->wanted, cs_find_share_metric (profile, column));
      for (guint j = 0; family != NULL && j < family->parts->len; j++)
        cs_query_add_metric (self->wanted, g_ptr_array_index (family->parts, j));
    }
}

/* A kind of view gets its rows back, and so its expansion, from the view that was left. */
static CsView *
choose_previous (const CsPageState *self)
{
  CsView *left = self->left[self->wanted->kind].view;

  return self->wanted->kind != cs_page_state_get_kind (self) && left != NULL
             && cs_query_has_same_filters (cs_view_get_query (left), self->wanted)
           ? left
           : self->place.view;
}

void
cs_page_state_load (CsPageState *self)
{
  Request *request = g_new (Request, 1);

  cs_page_state_translate_wanted (self);
  list_needed_metrics (self);
  *request = (Request){ g_object_ref (cs_page_state_get_profile (self)),
                        cs_query_copy (self->wanted), g_object_ref (choose_previous (self)) };
  cs_job_start (self->job, request);
  g_signal_emit_by_name (self, "wanted-changed");
}

gboolean
cs_page_state_is_loading (const CsPageState *self)
{
  return cs_job_get_progress (self->job) != NULL;
}

CsQuery *
cs_page_state_dup_query (const CsPageState *self)
{
  return cs_query_copy (self->wanted);
}

/* Any metric that is not a comparison's own stays as it is. */
static CsMetric *
find_other_cost (const CsComparison *comparison, CsMetric *metric)
{
  for (CsCompared column = 0; metric != NULL && column < CS_N_COMPARED; column++)
    for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
      if (metric == cs_comparison_get_metric (comparison, column, cost))
        return cs_comparison_get_metric (comparison, column, !cost);
  return metric;
}

static void
want_other_costs (CsPageState *self)
{
  for (guint i = 0; i < self->wanted_columns->len; i++)
    {
      CsMetric **column = (CsMetric **) &self->wanted_columns->pdata[i];

      g_set_object (column, find_other_cost (self->comparison, *column));
    }
  self->destination.ranking = find_other_cost (self->comparison, self->destination.ranking);
}

static void
want_kind (CsPageState *self, CsViewKind kind)
{
  const CsView *known =
    kind == cs_page_state_get_kind (self) ? self->place.view : self->left[kind].view;

  if (kind == self->wanted->kind || (kind == CS_VIEW_HOTSPOTS && self->comparison != NULL)
      || (kind < CS_VIEW_FLAT
          && cs_experiment_get_info (cs_page_state_get_profile (self))->is_flat))
    return;

  if (self->comparison != NULL
      && (kind == CS_VIEW_BOTTOM_UP || self->wanted->kind == CS_VIEW_BOTTOM_UP))
    want_other_costs (self);
  self->wanted->kind = kind;
  self->wanted->flattening = known != NULL ? cs_view_get_query (known)->flattening : 0;
}

void
cs_page_state_request (CsPageState *self, const CsQuery *query)
{
  g_autoptr (CsQuery) before = self->wanted;

  self->wanted = cs_query_copy (query);
  self->wanted->kind = before->kind;

  /* A choice among the threads on show is none among a trace's lines, nor the other way round. */
  if (before->has_range != cs_view_get_query (self->place.view)->has_range)
    g_set_object (&self->wanted->selection, before->selection);
  want_kind (self, query->kind);
  self->destination = (CsDestination){ .ranking = self->destination.ranking };
  cs_page_state_load (self);
}

static const CsExperiment *
get_run (const CsPageState *self, CsSide side)
{
  return cs_experiment_get_original (
    cs_comparison_get_pairing (self->comparison)->experiments[side]);
}

void
cs_page_state_take_over (CsPageState *self, CsPageState *before)
{
  if (get_run (self, CS_SIDE_REF) != get_run (before, CS_SIDE_REF))
    {
      /* It has no further use for a view that is on its way. */
      cs_job_cancel (before->job);
      g_set_object (&self->swapped, before);
    }
  cs_page_state_request (self, before->wanted);
}

void
cs_page_state_show_evidence (CsPageState *self, const CsEvidence *evidence)
{
  want_kind (self, evidence->kind);
  self->destination = (CsDestination){
    .target = CS_TARGET_UNFILTERED_CONTEXT,
    .context = evidence->context,
    .follows_hot_path = evidence->follows_hot_path,
  };
  if (evidence->metric == NULL)
    {
      cs_page_state_load (self);
      return;
    }

  cs_page_state_rank_by (self, evidence->metric);
  if (evidence->figure != CS_FIGURE_NONE)
    cs_page_state_rank_by (self,
                           cs_page_state_get_figure (self, evidence->metric, evidence->figure));
}

void
cs_page_state_show_context (CsPageState *self, CsViewKind kind, CsRow context)
{
  /* Other filters, if any are on their way, would number the contexts differently. */
  cs_page_state_want_what_is_shown (self);
  want_kind (self, kind);
  self->destination = (CsDestination){ .target = CS_TARGET_CONTEXT, .context = context };
  cs_page_state_load (self);
}
