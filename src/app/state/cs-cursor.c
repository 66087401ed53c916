#include "app/state/cs-cursor.h"

#include "analysis/cs-default-metrics.h"
#include "analysis/cs-hot-path.h"
#include "analysis/views/cs-view-filters.h"

/* Where the user is in one view. */
typedef struct
{
  CsView *view; /* owned, and it keeps the order's metrics alive */
  CsOrder order;
  CsRow zoom;
  CsRow row;
  gboolean is_row_chosen; /* by the user, rather than for them */
} Place;

struct _CsCursor
{
  GObject parent_instance;

  CsViewLoader *loader;
  CsColumnSet *columns;

  CsViewSource *source;
  Place place;
  const CsOrder *order; /* that of the place */
  CsMetric *metric;
  GArray *outer_zooms;         /* of CsRow: those that were zoomed in from, in that order */
  Place left[CS_N_VIEW_KINDS]; /* by kind; without a view until that kind has been left */

  /* Where to go once the requested view is there. */
  CsMetric *ranking;
  gboolean has_jump;
  CsJump jump;
  CsSnapshot *destination;
};

G_DEFINE_FINAL_TYPE (CsCursor, cs_cursor, G_TYPE_OBJECT)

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

static CsMetric *
find_metric (const CsCursor *self, const CsView *view, const CsMetric *sorted)
{
  if (sorted == NULL)
    return cs_query_get_first_metric (cs_view_get_query (view), self->source);
  return cs_metric_get_info (sorted)->spread_of != NULL ? cs_metric_get_info (sorted)->spread_of
                                                        : (CsMetric *) sorted;
}

static CsOrder
make_order (const CsCursor *self, const CsView *view, const CsMetric *sorted, gboolean is_ascending)
{
  CsMetric *inclusive = sorted != NULL ? cs_find_share_metric (cs_view_get_experiment (view),
                                                               find_metric (self, view, sorted))
                                       : NULL;
  const gboolean is_loaded =
    g_ptr_array_find ((GPtrArray *) cs_view_get_metrics (view), inclusive, NULL);

  return (CsOrder){ sorted, is_ascending, is_loaded && inclusive != sorted ? inclusive : NULL };
}

static gboolean
is_visible (const CsCursor *self, const CsMetric *metric)
{
  return cs_column_set_find_sorted (self->columns, metric) != NULL;
}

/* These views are there to find the code that costs the most itself. */
static gboolean
ranks_self_cost (const CsView *view)
{
  return cs_view_get_kind (view) == CS_VIEW_BOTTOM_UP
         || cs_view_get_kind (view) == CS_VIEW_HOTSPOTS;
}

static CsOrder
choose_first_order (CsCursor *self, const CsView *view)
{
  const CsMetric *metric = cs_column_set_translate (self->columns, self->metric);
  const CsMetric *first =
    cs_view_source_describe_kind (self->source, cs_view_get_kind (view)).leading;

  if (first == NULL && metric != NULL)
    first = cs_experiment_find_sum (cs_view_get_experiment (view), metric,
                                    ranks_self_cost (view) ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE);
  return is_visible (self, first) ? (CsOrder){ first, FALSE } : self->place.order;
}

static CsOrder
choose_order (CsCursor *self, const CsView *view, const Place *known)
{
  const GPtrArray *columns = cs_column_set_get_columns (self->columns);
  const CsMetric *ranking = cs_column_set_translate (self->columns, self->ranking);
  const CsOrder before = known != NULL ? known->order : choose_first_order (self, view);
  const CsMetric *sorted = cs_column_set_translate (self->columns, before.metric);

  if (is_visible (self, ranking))
    return make_order (self, view, ranking, FALSE);
  if (before.metric == NULL || is_visible (self, sorted))
    return make_order (self, view, sorted, before.is_ascending);
  if (sorted != NULL && is_visible (self, cs_metric_get_info (sorted)->spread_of))
    return make_order (self, view, cs_metric_get_info (sorted)->spread_of, FALSE);
  return make_order (self, view, columns->len > 0 ? columns->pdata[0] : NULL, columns->len == 0);
}

static CsRow
find_top_row (const Place *place)
{
  const CsRow row = cs_view_find_first_child (place->view, CS_ROOT_ROW, &place->order);

  return row != CS_NO_ROW ? row : CS_ROOT_ROW;
}

static CsRow
find_equivalent (const CsCursor *self, const CsView *view, const CsView *other, CsRow row)
{
  return cs_view_find_equivalent (view, other, row, find_metric (self, other, NULL));
}

/* The row that a profile opened on is no answer for a part of the run in which it has no cost. */
static CsRow
choose_new_row (const CsCursor *self, const Place *place, CsRow row)
{
  const CsMetric *metric =
    place->order.metric != NULL ? cs_find_hot_path_metric (
      cs_view_get_experiment (place->view), (CsMetric *) place->order.metric, CS_VIEW_TOP_DOWN)
                                : find_metric (self, place->view, NULL);
  g_autoptr (GArray) path = NULL;

  if (metric == NULL || cs_view_get_value (place->view, row, metric) > 0)
    return row;

  path = cs_view_find_hot_path (place->view, CS_ROOT_ROW, metric, CS_HOT_PATH_THRESHOLD);
  return path->len > 1 ? cs_choose_opening_row (place->view, metric, path) : row;
}

static CsRow
choose_row (const CsCursor *self, const Place *place, const Place *known)
{
  const Place *origin = known != NULL ? known : &self->place;
  const CsQuery *query = cs_view_get_query (place->view);
  const gboolean is_new =
    known == NULL
    || (query->kind == CS_VIEW_HOTSPOTS && query->level != cs_view_get_query (known->view)->level);
  CsRow row;

  if (self->has_jump && self->jump.context != CS_NO_ROW)
    return cs_view_find_equivalent (place->view, cs_view_source_get_opening (self->source)->view,
                                    self->jump.context, NULL);
  if (self->has_jump)
    return self->jump.follows_hot_path ? CS_ROOT_ROW : find_top_row (place);
  if (ranks_self_cost (place->view) && (is_new || self->ranking != NULL))
    return find_top_row (place);

  row = find_equivalent (self, place->view, origin->view, origin->row);
  if (query->kind == CS_VIEW_TOP_DOWN && cs_view_source_has (self->source, CS_FEATURE_THREADS)
      && known != NULL && !known->is_row_chosen
      && !cs_view_has_same_narrowing (place->view, known->view))
    return choose_new_row (self, place, row);
  return row;
}

static CsMetric *
find_sortable (const CsCursor *self, const CsView *view, const char *name)
{
  const GPtrArray *metrics = cs_view_get_metrics (view);

  for (guint i = 0; i < metrics->len; i++)
    if (g_str_equal (cs_metric_get_info (metrics->pdata[i])->name, name)
        && is_visible (self, metrics->pdata[i]))
      return metrics->pdata[i];
  return NULL;
}

/* Changes @place to as much of @destination as its view has. */
static void
take_destination (const CsCursor *self, Place *place, const CsSnapshot *destination)
{
  const CsMetric *sorted =
    destination->sorted != NULL ? find_sortable (self, place->view, destination->sorted) : NULL;
  const CsRow row = cs_view_find_bookmark (place->view, destination->row);
  const CsRow zoom = cs_view_find_bookmark (place->view, destination->zoom);

  if (sorted != NULL || destination->sorted == NULL)
    place->order = make_order (self, place->view, sorted, destination->is_ascending);
  if (row == CS_NO_ROW || zoom == CS_NO_ROW)
    return;

  place->row = row;
  place->zoom = cs_view_find_common_ancestor (place->view, zoom, row);
  place->is_row_chosen = destination->is_row_chosen;
}

/* The place in @view that follows from the present one. */
static Place
find_place (CsCursor *self, CsView *view)
{
  const CsViewKind kind = cs_view_get_kind (view);
  const Place *known =
    kind == cs_view_get_kind (self->place.view) ? &self->place : &self->left[kind];
  Place place = { .view = view, .zoom = CS_ROOT_ROW };

  if (known->view == NULL)
    known = NULL;

  place.order = choose_order (self, view, known);
  place.row = choose_row (self, &place, known);
  place.is_row_chosen = self->has_jump || (known != NULL && known->is_row_chosen);
  if (known != NULL && known->zoom != CS_ROOT_ROW)
    place.zoom = cs_view_find_common_ancestor (
      view, find_equivalent (self, view, known->view, known->zoom), place.row);

  /* The user may have asked for something else since. */
  if (self->destination != NULL
      && cs_snapshot_compare_query (self->destination, cs_view_loader_get_query (self->loader))
           == 0)
    take_destination (self, &place, self->destination);
  return place;
}

static void
forget_places (CsCursor *self)
{
  g_clear_object (&self->place.view);
  for (CsViewKind kind = 0; kind < CS_N_VIEW_KINDS; kind++)
    g_clear_object (&self->left[kind].view);
}

static void
go_to_opening (CsCursor *self)
{
  const CsOpening *opening;

  g_set_object (&self->source, cs_view_loader_get_source (self->loader));
  opening = cs_view_source_get_opening (self->source);

  forget_places (self);
  self->place = (Place){
    g_object_ref (opening->view),
    make_order (self, opening->view, opening->metric, opening->metric == NULL),
    CS_ROOT_ROW,
    opening->row,
  };
  self->metric = opening->metric;
}

static void
forget_destination (CsCursor *self)
{
  g_clear_object (&self->ranking);
  g_clear_pointer (&self->destination, cs_snapshot_free);
  self->has_jump = FALSE;
}

static void
notify_if (CsCursor *self, gboolean has_changed, const char *property)
{
  if (has_changed)
    g_object_notify (G_OBJECT (self), property);
}

static void
enter_view (CsCursor *self, CsView *view)
{
  const Place before = self->place;
  Place *left = &self->left[cs_view_get_kind (before.view)];

  self->place = find_place (self, g_object_ref (view));
  self->metric = find_metric (self, view, self->place.order.metric);
  g_clear_object (&left->view);
  *left = before;

  if (!cs_view_has_same_rows (view, before.view) || self->place.zoom != before.zoom
      || cs_view_get_query (view)->flattening != cs_view_get_query (before.view)->flattening)
    g_array_set_size (self->outer_zooms, 0);
}

/* The selection stays if the source can tell where it has gone. */
static void
enter_source (CsCursor *self, CsView *view)
{
  const CsRow row = cs_view_source_find_row (cs_view_loader_get_source (self->loader), view,
                                             self->source, self->place.view, self->place.row);

  forget_destination (self);
  go_to_opening (self);
  enter_view (self, view);
  g_array_set_size (self->outer_zooms, 0);
  if (row != CS_NO_ROW)
    self->place.row = row;
}

static void
view_changed_cb (CsCursor *self)
{
  CsView *view = cs_view_loader_get_view (self->loader);
  const Place before = self->place;
  const CsMetric *metric_before = self->metric;
  const CsJump jump = self->jump;
  const gboolean has_returned = self->destination != NULL;
  gboolean has_jumped;

  /* The user may have asked for another kind of view since. */
  self->has_jump = self->has_jump && jump.kind == cs_view_get_kind (view);
  if (self->source != cs_view_loader_get_source (self->loader))
    enter_source (self, view);
  else
    enter_view (self, view);
  has_jumped = self->has_jump;
  forget_destination (self);

  g_object_notify (G_OBJECT (self), "view");
  notify_if (self,
             self->order->metric != before.order.metric
               || self->order->is_ascending != before.order.is_ascending,
             "order");
  notify_if (self, self->place.zoom != before.zoom, "zoom");
  g_object_notify (G_OBJECT (self), "row");
  notify_if (self, self->metric != metric_before, "metric");
  if (has_jumped)
    g_signal_emit_by_name (self, "jumped", &jump);
  else if (has_returned && self->place.is_row_chosen)
    g_signal_emit_by_name (self, "revealed");
}

static void
cs_cursor_finalize (GObject *object)
{
  CsCursor *self = CS_CURSOR (object);

  forget_places (self);
  forget_destination (self);
  g_clear_object (&self->loader);
  g_clear_object (&self->columns);
  g_clear_object (&self->source);
  g_clear_pointer (&self->outer_zooms, g_array_unref);

  G_OBJECT_CLASS (cs_cursor_parent_class)->finalize (object);
}

static void
cs_cursor_class_init (CsCursorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_cursor_finalize;

  cs_class_add_field (klass, "view", CS_TYPE_VIEW, offsetof (CsCursor, place.view));
  cs_class_add_field (klass, "order", G_TYPE_POINTER, offsetof (CsCursor, order));
  cs_class_add_field (klass, "zoom", G_TYPE_UINT, offsetof (CsCursor, place.zoom));
  cs_class_add_field (klass, "row", G_TYPE_UINT, offsetof (CsCursor, place.row));
  cs_class_add_field (klass, "metric", CS_TYPE_METRIC, offsetof (CsCursor, metric));
  cs_class_add_signal (klass, "revealed", G_TYPE_NONE);
  cs_class_add_signal (klass, "jumped", G_TYPE_POINTER);
}

static void
cs_cursor_init (CsCursor *self)
{
  self->order = &self->place.order;
  self->outer_zooms = g_array_new (FALSE, FALSE, sizeof (CsRow));
}

CsCursor *
cs_cursor_new (CsViewLoader *loader, CsColumnSet *columns)
{
  CsCursor *self = g_object_new (CS_TYPE_CURSOR, NULL);

  self->loader = g_object_ref (loader);
  self->columns = g_object_ref (columns);
  go_to_opening (self);

  cs_follow (columns, "notify::columns", view_changed_cb, self);
  cs_follow (loader, "reverted", forget_destination, self);
  return self;
}

CsView *
cs_cursor_get_view (const CsCursor *self)
{
  return self->place.view;
}

CsViewSource *
cs_cursor_get_source (const CsCursor *self)
{
  return self->source;
}

const CsOrder *
cs_cursor_get_order (const CsCursor *self)
{
  return self->order;
}

void
cs_cursor_sort (CsCursor *self, CsMetric *metric, gboolean is_ascending)
{
  const CsMetric *before = self->metric;

  if (metric == self->order->metric && is_ascending == self->order->is_ascending)
    return;

  self->place.order = make_order (self, self->place.view, metric, is_ascending);
  self->metric = find_metric (self, self->place.view, metric);
  g_object_notify (G_OBJECT (self), "order");
  notify_if (self, self->metric != before, "metric");
}

void
cs_cursor_rank_by (CsCursor *self, CsMetric *metric)
{
  g_set_object (&self->ranking, metric);
  if (cs_column_set_is_requested (self->columns, metric))
    cs_view_loader_reload (self->loader);
  else
    cs_column_set_request (self->columns, metric, TRUE);
}

CsMetric *
cs_cursor_get_metric (const CsCursor *self)
{
  return self->metric;
}

static gboolean
lies_above (const CsCursor *self, CsRow outer, CsRow inner)
{
  return outer != inner && cs_view_find_common_ancestor (self->place.view, outer, inner) == outer;
}

static CsRow
get_outer_zoom (const CsCursor *self)
{
  const GArray *zooms = self->outer_zooms;

  return zooms->len > 0 ? g_array_index (zooms, CsRow, zooms->len - 1) : CS_ROOT_ROW;
}

static void
move (CsCursor *self, CsRow zoom, CsRow row)
{
  const Place before = self->place;

  if (zoom != before.zoom)
    {
      g_array_append_val (self->outer_zooms, before.zoom);
      while (self->outer_zooms->len > 0 && !lies_above (self, get_outer_zoom (self), zoom))
        g_array_set_size (self->outer_zooms, self->outer_zooms->len - 1);
    }

  self->place.zoom = zoom;
  self->place.row = row;
  self->place.is_row_chosen |= row != before.row || zoom != before.zoom;
  notify_if (self, zoom != before.zoom, "zoom");
  notify_if (self, row != before.row, "row");
}

CsRow
cs_cursor_get_row (const CsCursor *self)
{
  return self->place.row;
}

void
cs_cursor_select (CsCursor *self, CsRow row)
{
  move (self, cs_view_find_common_ancestor (self->place.view, self->place.zoom, row), row);
}

void
cs_cursor_reveal (CsCursor *self, CsRow row)
{
  cs_cursor_select (self, row);
  g_signal_emit_by_name (self, "revealed");
}

CsRow
cs_cursor_get_zoom (const CsCursor *self)
{
  return self->place.zoom;
}

void
cs_cursor_zoom (CsCursor *self, CsRow row)
{
  move (self, row, lies_above (self, row, self->place.row) ? self->place.row : row);
}

void
cs_cursor_zoom_back (CsCursor *self)
{
  cs_cursor_zoom (self, get_outer_zoom (self));
}

void
cs_cursor_jump (CsCursor *self, const CsJump *jump)
{
  g_clear_pointer (&self->destination, cs_snapshot_free);
  cs_view_loader_set_kind (self->loader, jump->kind);
  self->has_jump = TRUE;
  self->jump = *jump;
  self->jump.kind = cs_view_loader_get_query (self->loader)->kind;
  g_set_object (&self->ranking, jump->metric);

  if (jump->metric != NULL)
    cs_column_set_request (self->columns, jump->metric, TRUE);
  if (jump->figure != CS_FIGURE_NONE)
    cs_cursor_rank_by (self, cs_column_set_get_figure (self->columns, jump->metric, jump->figure));
  else
    cs_view_loader_reload (self->loader);
}

void
cs_cursor_show_context (CsCursor *self, CsViewKind kind, CsRow context)
{
  const CsFiltering *filtering = cs_view_get_filtering (self->place.view);
  CsMetric *sorted = self->order->metric != NULL ? (CsMetric *) self->order->metric : self->metric;

  cs_cursor_jump (self,
                  &(CsJump){ kind, filtering != NULL ? filtering->old_rows[context] : context });
  if (kind == CS_VIEW_BOTTOM_UP)
    g_set_object (&self->ranking, sorted);
}

void
cs_cursor_fill_snapshot (const CsCursor *self, CsSnapshot *place)
{
  const CsMetric *sorted = self->order->metric;

  place->sorted = sorted != NULL ? g_strdup (cs_metric_get_info (sorted)->name) : NULL;
  place->is_ascending = self->order->is_ascending;
  place->zoom = cs_view_get_bookmark (self->place.view, self->place.zoom);
  place->row = cs_view_get_bookmark (self->place.view, self->place.row);
  place->is_row_chosen = self->place.is_row_chosen;
}

void
cs_cursor_go_to (CsCursor *self, const CsSnapshot *place)
{
  Place there = self->place;

  forget_destination (self);
  if (cs_view_loader_load_snapshot (self->loader, place))
    {
      self->destination = cs_snapshot_copy (place);
      return;
    }

  take_destination (self, &there, place);
  cs_cursor_sort (self, (CsMetric *) there.order.metric, there.order.is_ascending);
  move (self, there.zoom, there.row);
  self->place.is_row_chosen = there.is_row_chosen;
  if (there.is_row_chosen)
    g_signal_emit_by_name (self, "revealed");
}

CsMetric *
cs_cursor_find_sortable (const CsCursor *self, const char *name)
{
  return find_sortable (self, self->place.view, name);
}
