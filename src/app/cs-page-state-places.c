#include "analysis/cs-default-metrics.h"
#include "analysis/cs-hot-path.h"
#include "analysis/views/cs-view-filters.h"
#include "app/cs-page-state-private.h"

CsRow
cs_view_find_common_ancestor (const CsView *view, CsRow a, CsRow b)
{
  guint depth_a;
  guint depth_b;

  if (a == CS_ROOT_ROW || b == CS_ROOT_ROW)
    return CS_ROOT_ROW;

  depth_a = cs_view_get_depth (view, a);
  depth_b = cs_view_get_depth (view, b);
  for (; depth_a > depth_b; depth_a--)
    a = cs_view_get_parent (view, a);
  for (; depth_b > depth_a; depth_b--)
    b = cs_view_get_parent (view, b);
  while (a != b)
    {
      a = cs_view_get_parent (view, a);
      b = cs_view_get_parent (view, b);
    }
  return a;
}

static gboolean
is_shown (const CsPageState *self, const CsMetric *metric)
{
  return g_ptr_array_find (self->columns, cs_page_state_find_column (self, metric), NULL);
}

/* These views are there to find the code that costs the most itself. */
static gboolean
ranks_self_cost (const CsView *view)
{
  return cs_view_get_query (view)->kind == CS_VIEW_BOTTOM_UP
         || cs_view_get_query (view)->kind == CS_VIEW_HOTSPOTS;
}

static CsOrder
choose_first_order (CsPageState *self, const CsView *view)
{
  const CsMetric *metric = cs_page_state_translate (self, cs_page_state_get_metric (self));
  const CsCost cost = ranks_self_cost (view) ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE;
  const CsMetric *sum =
    metric != NULL ? cs_experiment_find_sum (cs_view_get_experiment (view), metric, cost) : NULL;

  if (self->comparison != NULL)
    sum = cs_page_state_get_leading_metric (self, cs_view_get_query (view)->kind);
  return is_shown (self, sum) ? (CsOrder){ sum, FALSE } : self->place.order;
}

static CsOrder
choose_order (CsPageState *self, const CsView *view, const CsViewPlace *known)
{
  const CsOrder before = known != NULL ? known->order : choose_first_order (self, view);
  const CsOrder order = { cs_page_state_translate (self, before.metric), before.is_ascending };

  if (self->destination.ranking != NULL)
    return (CsOrder){ self->destination.ranking, FALSE };
  if (before.metric == NULL || is_shown (self, order.metric))
    return order;
  if (order.metric != NULL && is_shown (self, cs_metric_get_info (order.metric)->spread_of))
    return (CsOrder){ cs_metric_get_info (order.metric)->spread_of, FALSE };
  if (self->columns->len == 0)
    return (CsOrder){ NULL, TRUE };
  return (CsOrder){ g_ptr_array_index (self->columns, 0), FALSE };
}

static CsRow
find_top_row (const CsViewPlace *place)
{
  g_autoptr (GArray) rows = cs_view_list_sorted_children (place->view, CS_ROOT_ROW, &place->order);

  return rows->len > 0 ? g_array_index (rows, CsRow, 0) : CS_ROOT_ROW;
}

static CsRow
find_equivalent (const CsPageState *self, const CsView *view, const CsView *other, CsRow row)
{
  return cs_view_find_equivalent (view, other, row,
                                  cs_page_state_get_first_metric (self, cs_view_get_query (other)));
}

static CsRow
choose_row (const CsPageState *self, const CsViewPlace *place, const CsViewPlace *known)
{
  const CsDestination *destination = &self->destination;
  const CsViewPlace *origin = known != NULL ? known : &self->place;
  const CsQuery *query = cs_view_get_query (place->view);
  const gboolean is_new =
    known == NULL
    || (query->kind == CS_VIEW_HOTSPOTS && query->level != cs_view_get_query (known->view)->level);

  if (destination->target == CS_TARGET_CONTEXT)
    return cs_view_find_context (place->view, destination->context);
  if (destination->target == CS_TARGET_UNFILTERED_CONTEXT && destination->context != CS_NO_ROW)
    return cs_view_find_equivalent (place->view, self->opening_view, destination->context, NULL);
  if (destination->target == CS_TARGET_UNFILTERED_CONTEXT)
    return destination->follows_hot_path ? CS_ROOT_ROW : find_top_row (place);
  if (self->swapped != NULL)
    return cs_comparison_find_swapped_row (self->comparison, place->view, self->swapped->comparison,
                                           self->swapped->place.view, self->swapped->place.row);
  if (ranks_self_cost (place->view) && (is_new || destination->ranking != NULL))
    return find_top_row (place);
  return find_equivalent (self, place->view, origin->view, origin->row);
}

/* The row that a profile opened on is no answer for a part of the run in which it has no cost. */
static CsRow
choose_row_afresh (const CsPageState *self, const CsViewPlace *place)
{
  CsExperiment *experiment = cs_view_get_experiment (place->view);
  const CsMetric *metric =
    place->order.metric != NULL
      ? cs_find_hot_path_metric (experiment, (CsMetric *) place->order.metric, CS_VIEW_TOP_DOWN)
      : cs_page_state_get_first_metric (self, cs_view_get_query (place->view));
  g_autoptr (GArray) path = NULL;

  if (metric == NULL || cs_view_get_value (place->view, place->row, metric) > 0)
    return place->row;

  path = cs_view_find_hot_path (place->view, CS_ROOT_ROW, metric, CS_HOT_PATH_THRESHOLD);
  return path->len > 1 ? cs_choose_opening_row (place->view, metric, path) : place->row;
}

CsViewPlace
cs_page_state_find_place (CsPageState *self, CsView *view)
{
  const CsViewKind kind = cs_view_get_query (view)->kind;
  const CsViewPlace *known =
    kind == cs_page_state_get_kind (self) ? &self->place : &self->left[kind];
  CsViewPlace place = { .view = view, .zoom = CS_ROOT_ROW };

  if (known->view == NULL)
    known = NULL;

  place.order = choose_order (self, view, known);
  place.row = choose_row (self, &place, known);
  place.is_row_chosen =
    self->destination.target != CS_TARGET_NONE || (known != NULL && known->is_row_chosen);
  if (kind == CS_VIEW_TOP_DOWN && self->comparison == NULL && known != NULL && !place.is_row_chosen
      && !cs_view_has_same_narrowing (view, known->view))
    place.row = choose_row_afresh (self, &place);
  if (known != NULL && known->zoom != CS_ROOT_ROW)
    place.zoom = cs_view_find_common_ancestor (
      view, find_equivalent (self, view, known->view, known->zoom), place.row);
  return place;
}
