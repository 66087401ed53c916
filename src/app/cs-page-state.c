#include "app/cs-page-state.h"

struct _CsPageState
{
  GObject parent_instance;

  /* The view keeps all the metrics alive. */
  CsView *view;
  GPtrArray *columns;
  CsMetric *opening_metric;
  CsMetric *metric;
  CsOrder order;
  CsRow row;
};

enum
{
  COLUMNS_CHANGED,
  ORDER_CHANGED,
  SELECTION_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (CsPageState, cs_page_state, G_TYPE_OBJECT)

static void
cs_page_state_finalize (GObject *object)
{
  CsPageState *self = CS_PAGE_STATE (object);

  g_clear_object (&self->view);
  g_clear_pointer (&self->columns, g_ptr_array_unref);

  G_OBJECT_CLASS (cs_page_state_parent_class)->finalize (object);
}

static void
cs_page_state_class_init (CsPageStateClass *klass)
{
  static const char *const names[N_SIGNALS] = {
    [COLUMNS_CHANGED] = "columns-changed",
    [ORDER_CHANGED] = "order-changed",
    [SELECTION_CHANGED] = "selection-changed",
  };

  G_OBJECT_CLASS (klass)->finalize = cs_page_state_finalize;

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], CS_TYPE_PAGE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
cs_page_state_init (CsPageState *self)
{
  self->columns = g_ptr_array_new ();
}

static void
copy_columns (CsPageState *self, const GPtrArray *columns)
{
  g_ptr_array_set_size (self->columns, 0);
  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add (self->columns, g_ptr_array_index (columns, i));
}

CsPageState *
cs_page_state_new (const CsOpening *opening)
{
  CsPageState *self = g_object_new (CS_TYPE_PAGE_STATE, NULL);

  self->view = g_object_ref (opening->view);
  self->opening_metric = opening->metric;
  self->metric = opening->metric;
  self->order = (CsOrder){ opening->metric, .is_ascending = opening->metric == NULL };
  self->row = opening->row;
  copy_columns (self, cs_view_get_metrics (opening->view));
  return self;
}

CsView *
cs_page_state_get_view (const CsPageState *self)
{
  return self->view;
}

const GPtrArray *
cs_page_state_get_columns (const CsPageState *self)
{
  return self->columns;
}

static CsMetric *
find_inclusive_sum (const CsPageState *self, const CsMetric *metric)
{
  return cs_experiment_find_sum (cs_view_get_experiment (self->view), metric, CS_COST_INCLUSIVE);
}

static void
add_once (GPtrArray *metrics, CsMetric *metric)
{
  if (metric != NULL && !g_ptr_array_find (metrics, metric, NULL))
    g_ptr_array_add (metrics, g_object_ref (metric));
}

GPtrArray *
cs_page_state_list_needed_metrics (const CsPageState *self, const GPtrArray *columns)
{
  GPtrArray *metrics = g_ptr_array_new_with_free_func (g_object_unref);

  add_once (metrics, self->opening_metric);
  for (guint i = 0; i < columns->len; i++)
    {
      add_once (metrics, g_ptr_array_index (columns, i));
      add_once (metrics, find_inclusive_sum (self, g_ptr_array_index (columns, i)));
    }
  return metrics;
}

void
cs_page_state_set_columns (CsPageState *self, CsView *view, const GPtrArray *columns)
{
  g_set_object (&self->view, view);
  copy_columns (self, columns);
  g_signal_emit (self, signals[COLUMNS_CHANGED], 0);

  if (self->order.metric == NULL || g_ptr_array_find (self->columns, self->order.metric, NULL))
    return;
  if (columns->len > 0)
    cs_page_state_sort (self, g_ptr_array_index (columns, 0), FALSE);
  else
    cs_page_state_sort (self, NULL, TRUE);
}

const CsOrder *
cs_page_state_get_order (const CsPageState *self)
{
  return &self->order;
}

void
cs_page_state_sort (CsPageState *self, CsMetric *metric, gboolean is_ascending)
{
  const CsMetric *before = self->metric;

  if (metric == self->order.metric && is_ascending == self->order.is_ascending)
    return;

  self->order = (CsOrder){ metric, is_ascending };
  self->metric = metric != NULL ? metric : self->opening_metric;
  g_signal_emit (self, signals[ORDER_CHANGED], 0);
  if (self->metric != before)
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

CsRow
cs_page_state_get_row (const CsPageState *self)
{
  return self->row;
}

void
cs_page_state_select_row (CsPageState *self, CsRow row)
{
  if (row == self->row)
    return;

  self->row = row;
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

CsMetric *
cs_page_state_get_metric (const CsPageState *self)
{
  return self->metric;
}

CsMetric *
cs_page_state_get_hot_path_metric (const CsPageState *self)
{
  const GPtrArray *loaded = cs_view_get_metrics (self->view);
  CsMetric *sum = self->metric != NULL ? find_inclusive_sum (self, self->metric) : NULL;

  for (guint i = 0; i < loaded->len; i++)
    if (g_ptr_array_index (loaded, i) == sum)
      return sum;
  return self->metric;
}
