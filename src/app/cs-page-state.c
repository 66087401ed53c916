#include "app/cs-page-state-private.h"

G_DEFINE_FINAL_TYPE (CsPageState, cs_page_state, G_TYPE_OBJECT)

static void
cs_page_state_finalize (GObject *object)
{
  CsPageState *self = CS_PAGE_STATE (object);

  g_clear_object (&self->job);
  g_clear_pointer (&self->profile_query, cs_query_free);
  g_clear_pointer (&self->time_derived, g_ptr_array_unref);
  g_clear_object (&self->comparison);
  g_clear_object (&self->column_styles);
  g_clear_object (&self->swapped);
  g_clear_object (&self->opening_view);
  g_clear_object (&self->place.view);
  for (gsize i = 0; i < G_N_ELEMENTS (self->left); i++)
    g_clear_object (&self->left[i].view);
  g_clear_pointer (&self->derived, g_ptr_array_unref);
  g_clear_pointer (&self->figures, g_ptr_array_unref);
  g_clear_pointer (&self->families, g_ptr_array_unref);
  g_clear_pointer (&self->outer_zooms, g_array_unref);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->wanted, cs_query_free);
  g_clear_pointer (&self->wanted_columns, g_ptr_array_unref);

  G_OBJECT_CLASS (cs_page_state_parent_class)->finalize (object);
}

static void
cs_page_state_class_init (CsPageStateClass *klass)
{
  static const struct
  {
    const char *name;
    GType parameter;
  } signals[] = {
    { "wanted-changed", G_TYPE_NONE }, { "failed", G_TYPE_STRING },
    { "view-changed", G_TYPE_NONE },   { "order-changed", G_TYPE_NONE },
    { "zoom-changed", G_TYPE_NONE },   { "selection-changed", G_TYPE_NONE },
    { "revealed", G_TYPE_NONE },       { "evidence-shown", G_TYPE_BOOLEAN },
  };

  G_OBJECT_CLASS (klass)->finalize = cs_page_state_finalize;

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i].name, CS_TYPE_PAGE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, signals[i].parameter != G_TYPE_NONE, signals[i].parameter);
}

static void
cs_page_state_init (CsPageState *self)
{
  self->derived = g_ptr_array_new_with_free_func (g_object_unref);
  self->time_derived = g_ptr_array_new_with_free_func (g_object_unref);
  self->figures = g_ptr_array_new_with_free_func (g_object_unref);
  self->columns = g_ptr_array_new_with_free_func (g_object_unref);
  self->column_styles = cs_column_styles_new ();
  self->outer_zooms = g_array_new (FALSE, FALSE, sizeof (CsRow));
  self->job = cs_job_new (&cs_page_state_load_funcs, self);
}

static CsPageState *
new_with_columns (const CsOpening *opening, const GPtrArray *metrics)
{
  CsPageState *self = g_object_new (CS_TYPE_PAGE_STATE, NULL);

  self->opening_view = g_object_ref (opening->view);
  self->opening_metric = opening->metric;
  self->families = cs_list_metric_families (cs_view_get_experiment (opening->view));
  self->place = (CsViewPlace){
    .view = g_object_ref (opening->view),
    .order = { opening->metric, .is_ascending = opening->metric == NULL },
    .zoom = CS_ROOT_ROW,
    .row = opening->row,
  };
  for (guint i = 0; i < metrics->len; i++)
    g_ptr_array_add (self->columns, g_object_ref (g_ptr_array_index (metrics, i)));
  cs_page_state_want_what_is_shown (self);

  /* The opening view lacks the parts that stacked bars need. */
  for (guint i = 0; i < metrics->len; i++)
    if (cs_find_metric_family (self->families, g_ptr_array_index (metrics, i)) != NULL)
      cs_page_state_load (self);
  return self;
}

CsPageState *
cs_page_state_new (const CsOpening *opening)
{
  return new_with_columns (opening, cs_view_get_metrics (opening->view));
}

CsPageState *
cs_page_state_new_compared (const CsOpening *opening, CsComparison *comparison)
{
  g_autoptr (GPtrArray) columns = cs_comparison_list_columns (comparison, CS_COST_INCLUSIVE);
  CsPageState *self;
  guint position;

  /* The scaling loss is the answer, and must be in sight in any window. */
  if (g_ptr_array_find (columns, cs_comparison_get_leading_metric (comparison, CS_COST_INCLUSIVE),
                        &position))
    g_ptr_array_insert (columns, 0, g_ptr_array_steal_index (columns, position));

  self = new_with_columns (opening, columns);
  self->comparison = g_object_ref (comparison);
  return self;
}

CsComparison *
cs_page_state_get_comparison (const CsPageState *self)
{
  return self->comparison;
}

CsView *
cs_page_state_get_view (const CsPageState *self)
{
  return self->place.view;
}

CsViewKind
cs_page_state_get_kind (const CsPageState *self)
{
  const CsViewKind kind = cs_view_get_query (self->place.view)->kind;

  return cs_experiment_get_info (cs_page_state_get_profile (self))->is_flat
             && kind == CS_VIEW_TOP_DOWN
           ? CS_VIEW_FLAT
           : kind;
}

const GPtrArray *
cs_page_state_get_columns (const CsPageState *self)
{
  return self->columns;
}

CsColumnStyles *
cs_page_state_get_column_styles (const CsPageState *self)
{
  return self->column_styles;
}

const CsOrder *
cs_page_state_get_order (const CsPageState *self)
{
  return &self->place.order;
}

void
cs_page_state_sort (CsPageState *self, CsMetric *metric, gboolean is_ascending)
{
  const CsMetric *before = cs_page_state_get_metric (self);

  if (metric == self->place.order.metric && is_ascending == self->place.order.is_ascending)
    return;

  self->place.order = (CsOrder){ metric, is_ascending };
  g_signal_emit_by_name (self, "order-changed");
  if (cs_page_state_get_metric (self) != before)
    g_signal_emit_by_name (self, "selection-changed");
}

CsMetric *
cs_page_state_get_metric (const CsPageState *self)
{
  CsMetric *sorted = (CsMetric *) self->place.order.metric;

  if (sorted == NULL)
    return cs_page_state_get_first_metric (self, cs_view_get_query (self->place.view));
  return cs_metric_get_info (sorted)->spread_of != NULL ? cs_metric_get_info (sorted)->spread_of
                                                        : sorted;
}

CsMetric *
cs_page_state_get_leading_metric (const CsPageState *self, CsViewKind kind)
{
  return cs_comparison_get_leading_metric (
    self->comparison, kind == CS_VIEW_BOTTOM_UP ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE);
}

const CsMetric *
cs_page_state_find_column (const CsPageState *self, const CsMetric *sorted)
{
  for (CsCost cost = CS_COST_INCLUSIVE; self->comparison != NULL && cost <= CS_COST_EXCLUSIVE;
       cost++)
    if (sorted == cs_comparison_get_metric (self->comparison, CS_COMPARED_CHANGE, cost))
      return cs_comparison_get_metric (self->comparison, CS_COMPARED_DIFF, cost);
  return sorted;
}

static gboolean
lies_above (const CsPageState *self, CsRow outer, CsRow inner)
{
  return outer != inner && cs_view_find_common_ancestor (self->place.view, outer, inner) == outer;
}

static CsRow
get_outer_zoom (const CsPageState *self)
{
  const GArray *zooms = self->outer_zooms;

  return zooms->len > 0 ? g_array_index (zooms, CsRow, zooms->len - 1) : CS_ROOT_ROW;
}

static void
remember_zoom (CsPageState *self, CsRow next)
{
  g_array_append_val (self->outer_zooms, self->place.zoom);
  while (self->outer_zooms->len > 0 && !lies_above (self, get_outer_zoom (self), next))
    g_array_set_size (self->outer_zooms, self->outer_zooms->len - 1);
}

static void
move (CsPageState *self, CsRow zoom, CsRow row)
{
  const CsViewPlace before = self->place;

  if (zoom != before.zoom)
    remember_zoom (self, zoom);
  self->place.zoom = zoom;
  self->place.row = row;
  self->place.is_row_chosen |= row != before.row || zoom != before.zoom;
  if (zoom != before.zoom)
    g_signal_emit_by_name (self, "zoom-changed");
  if (row != before.row)
    g_signal_emit_by_name (self, "selection-changed");
}

CsRow
cs_page_state_get_row (const CsPageState *self)
{
  return self->place.row;
}

void
cs_page_state_select_row (CsPageState *self, CsRow row)
{
  move (self, cs_view_find_common_ancestor (self->place.view, self->place.zoom, row), row);
}

void
cs_page_state_reveal_row (CsPageState *self, CsRow row)
{
  cs_page_state_select_row (self, row);
  g_signal_emit_by_name (self, "revealed");
}

CsRow
cs_page_state_get_zoom (const CsPageState *self)
{
  return self->place.zoom;
}

void
cs_page_state_zoom (CsPageState *self, CsRow row)
{
  move (self, row, lies_above (self, row, self->place.row) ? self->place.row : row);
}

void
cs_page_state_zoom_back (CsPageState *self)
{
  cs_page_state_zoom (self, get_outer_zoom (self));
}

const GPtrArray *
cs_page_state_get_families (const CsPageState *self)
{
  return self->families;
}
