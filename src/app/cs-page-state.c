#include "app/cs-page-state-private.h"

G_DEFINE_FINAL_TYPE (CsPageState, cs_page_state, G_TYPE_OBJECT)

static void
cs_page_state_finalize (GObject *object)
{
  CsPageState *self = CS_PAGE_STATE (object);

  g_clear_object (&self->job);
  g_clear_object (&self->opening_view);
  g_clear_object (&self->place.view);
  for (gsize i = 0; i < G_N_ELEMENTS (self->left); i++)
    g_clear_object (&self->left[i].view);
  g_clear_pointer (&self->derived, g_ptr_array_unref);
  g_clear_pointer (&self->figures, g_ptr_array_unref);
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
  self->figures = g_ptr_array_new_with_free_func (g_object_unref);
  self->columns = g_ptr_array_new_with_free_func (g_object_unref);
  self->job = cs_job_new (&cs_page_state_load_funcs, self);
}

CsPageState *
cs_page_state_new (const CsOpening *opening)
{
  CsPageState *self = g_object_new (CS_TYPE_PAGE_STATE, NULL);
  const GPtrArray *metrics = cs_view_get_metrics (opening->view);

  self->opening_view = g_object_ref (opening->view);
  self->opening_metric = opening->metric;
  self->place = (CsViewPlace){
    .view = g_object_ref (opening->view),
    .order = { opening->metric, .is_ascending = opening->metric == NULL },
    .zoom = CS_ROOT_ROW,
    .row = opening->row,
  };
  for (guint i = 0; i < metrics->len; i++)
    g_ptr_array_add (self->columns, g_object_ref (g_ptr_array_index (metrics, i)));
  cs_page_state_want_what_is_shown (self);
  return self;
}

CsView *
cs_page_state_get_view (const CsPageState *self)
{
  return self->place.view;
}

CsViewKind
cs_page_state_get_kind (const CsPageState *self)
{
  return cs_experiment_get_info (cs_view_get_experiment (self->place.view))->is_flat
           ? CS_VIEW_FLAT
           : cs_view_get_query (self->place.view)->kind;
}

const GPtrArray *
cs_page_state_get_columns (const CsPageState *self)
{
  return self->columns;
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
    return self->opening_metric;
  return cs_metric_get_info (sorted)->spread_of != NULL ? cs_metric_get_info (sorted)->spread_of
                                                        : sorted;
}

static void
move (CsPageState *self, CsRow zoom, CsRow row)
{
  const CsViewPlace before = self->place;

  self->place.zoom = zoom;
  self->place.row = row;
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
  const gboolean holds_selection =
    cs_view_find_common_ancestor (self->place.view, row, self->place.row) == row;

  move (self, row, holds_selection ? self->place.row : row);
}
