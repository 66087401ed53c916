#include "app/state/cs-column-set.h"

#include "analysis/cs-default-metrics.h"
#include "analysis/spread/cs-view-spread.h"
#include "analysis/trace/cs-trace-time.h"

struct _CsColumnSet
{
  GObject parent_instance;

  CsViewLoader *loader;
  CsColumnStyles *styles;
  GPtrArray *columns;

  /* The requested columns, and what they suit. */
  GPtrArray *requested;
  CsViewSource *source;
  CsViewKind kind;
  gboolean has_range;

  GPtrArray *profile_columns; /* those to come back when the selected time is cleared */
  GPtrArray *profile_formulas;
  GPtrArray *time_formulas;
  GPtrArray *figures;
};

G_DEFINE_FINAL_TYPE (CsColumnSet, cs_column_set, G_TYPE_OBJECT)

static void
assign (GPtrArray **metrics, const GPtrArray *others)
{
  g_autoptr (GPtrArray) before G_GNUC_UNUSED = *metrics;

  *metrics = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; others != NULL && i < others->len; i++)
    g_ptr_array_add (*metrics, g_object_ref (others->pdata[i]));
}

CsMetric *
cs_query_get_first_metric (const CsQuery *query, CsViewSource *source)
{
  return query->has_range ? cs_trace_time_get_metric (CS_COST_INCLUSIVE)
                          : cs_view_source_get_opening (source)->metric;
}

/* Figures follow the column that they describe, and so can do with short titles. */
static gboolean
comes_before (const CsMetricInfo *a, const CsMetricInfo *b)
{
  if (a->statistic != b->statistic)
    return a->statistic < b->statistic;
  return a->cost != b->cost ? a->cost < b->cost : a->figure < b->figure;
}

/* Among the columns of its quantity; without any, at the end. But a formula goes beside the names,
 * which it would otherwise push out of view. */
static guint
choose_position (const GPtrArray *columns, const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  guint position = info->is_derived ? 0 : columns->len;

  for (guint i = 0; i < columns->len; i++)
    {
      const CsMetricInfo *other = cs_metric_get_info (g_ptr_array_index (columns, i));

      if (!g_str_equal (other->quantity, info->quantity))
        continue;
      if (comes_before (info, other))
        return i;
      position = i + 1;
    }
  return position;
}

static void
add_column (CsColumnSet *self, CsMetric *metric)
{
  if (!cs_column_set_is_requested (self, metric))
    g_ptr_array_insert (self->requested, (int) choose_position (self->requested, metric),
                        g_object_ref (metric));
}

static CsMetric *
translate_plain (const CsColumnSet *self, CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  CsMetric *first = cs_view_source_get_opening (self->source)->metric;
  const gboolean is_of_time =
    cs_metric_is_trace_time (metric) || g_ptr_array_find (self->time_formulas, metric, NULL);

  if (is_of_time == self->has_range)
    return metric;
  if (info->is_derived)
    return NULL;
  if (self->has_range)
    return cs_trace_time_get_metric (info->cost);
  return first != NULL ? cs_experiment_find_sum (cs_view_source_get_experiment (self->source),
                                                 first, info->cost)
                       : NULL;
}

CsMetric *
cs_column_set_translate (CsColumnSet *self, const CsMetric *metric)
{
  const CsMetricInfo *info = metric != NULL ? cs_metric_get_info (metric) : NULL;
  CsMetric *column;

  if (info == NULL)
    return NULL;

  column = translate_plain (self, info->spread_of != NULL ? info->spread_of : (CsMetric *) metric);
  return column != NULL && info->spread_of != NULL
           ? cs_column_set_get_figure (self, column, info->figure)
           : column;
}

/* Panes ask in terms of the visible view, while a time may have been selected or cleared. */
static void
adapt_columns (CsColumnSet *self, CsViewKind kind)
{
  g_autoptr (GPtrArray) columns = g_steal_pointer (&self->requested);

  assign (&self->requested, NULL);
  for (guint i = 0; i < columns->len; i++)
    {
      CsMetric *column = cs_column_set_translate (
        self, cs_view_source_adapt_column (self->source, columns->pdata[i], self->kind, kind));

      if (column != NULL && !cs_column_set_is_requested (self, column))
        g_ptr_array_add (self->requested, g_object_ref (column));
    }
  self->kind = kind;
}

static void
request_usual_columns (CsColumnSet *self)
{
  g_autoptr (GPtrArray) usual = cs_view_source_list_columns (self->source);

  assign (&self->requested, usual);
  assign (&self->profile_columns, usual);
  self->kind = CS_VIEW_TOP_DOWN;
}

/* Any column may come to be sorted by, and then the panes and the hot path need its sums. */
static void
add_metrics (const CsColumnSet *self, CsQuery *query)
{
  const CsExperiment *profile = cs_view_source_get_experiment (self->source);

  cs_query_add_metric (query, cs_query_get_first_metric (query, self->source));
  for (guint i = 0; i < self->requested->len; i++)
    {
      CsMetric *column = g_ptr_array_index (self->requested, i);
      const CsMetricFamily *family = cs_view_source_describe_column (self->source, column).family;

      cs_query_add_metric (query, column);
      cs_query_add_metric (query, cs_metric_get_info (column)->spread_of);
      if (!query->has_range)
        cs_query_add_metric (query, cs_find_share_metric (profile, column));
      for (guint j = 0; family != NULL && j < family->parts->len; j++)
        cs_query_add_metric (query, g_ptr_array_index (family->parts, j));
    }
}

static void
preparing_cb (CsColumnSet *self, CsQuery *query)
{
  const gboolean enters_time = query->has_range && !self->has_range;

  /* The metrics of one source mean nothing in another. */
  g_set_object (&self->source, cs_view_loader_get_requested_source (self->loader));
  if (self->source != cs_view_loader_get_source (self->loader))
    request_usual_columns (self);

  if (enters_time)
    assign (&self->profile_columns, self->requested);
  else if (self->has_range && !query->has_range)
    assign (&self->requested, self->profile_columns);
  self->has_range = query->has_range;
  adapt_columns (self, query->kind);

  for (CsCost cost = CS_COST_INCLUSIVE; enters_time && cost <= CS_COST_EXCLUSIVE; cost++)
    add_column (self, cs_trace_time_get_metric (cost));
  for (guint i = 0; enters_time && i < self->time_formulas->len; i++)
    add_column (self, g_ptr_array_index (self->time_formulas, i));

  add_metrics (self, query);
}

static void
reverted_cb (CsColumnSet *self)
{
  const CsQuery *query = cs_view_loader_get_query (self->loader);

  assign (&self->requested, self->columns);
  g_set_object (&self->source, cs_view_loader_get_source (self->loader));
  self->kind = query->kind;
  self->has_range = query->has_range;
}

static void
view_changed_cb (CsColumnSet *self)
{
  assign (&self->columns, self->requested);
  g_object_notify (G_OBJECT (self), "columns");
}

static void
source_changed_cb (CsColumnSet *self)
{
  assign (&self->profile_formulas, NULL);
  cs_column_styles_clear (self->styles);
}

static void
cs_column_set_finalize (GObject *object)
{
  CsColumnSet *self = CS_COLUMN_SET (object);

  g_clear_object (&self->loader);
  g_clear_object (&self->styles);
  g_clear_object (&self->source);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->requested, g_ptr_array_unref);
  g_clear_pointer (&self->profile_columns, g_ptr_array_unref);
  g_clear_pointer (&self->profile_formulas, g_ptr_array_unref);
  g_clear_pointer (&self->time_formulas, g_ptr_array_unref);
  g_clear_pointer (&self->figures, g_ptr_array_unref);

  G_OBJECT_CLASS (cs_column_set_parent_class)->finalize (object);
}

static void
cs_column_set_class_init (CsColumnSetClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_column_set_finalize;

  cs_class_add_field (klass, "columns", G_TYPE_POINTER, offsetof (CsColumnSet, columns));
}

static void
cs_column_set_init (CsColumnSet *self)
{
  self->styles = cs_column_styles_new ();
  assign (&self->profile_formulas, NULL);
  assign (&self->time_formulas, NULL);
  assign (&self->figures, NULL);
}

CsColumnSet *
cs_column_set_new (CsViewLoader *loader)
{
  CsColumnSet *self = g_object_new (CS_TYPE_COLUMN_SET, NULL);

  self->loader = g_object_ref (loader);
  self->source = g_object_ref (cs_view_loader_get_source (loader));
  request_usual_columns (self);
  assign (&self->columns, self->requested);

  cs_follow (loader, "preparing", preparing_cb, self);
  cs_follow (loader, "reverted", reverted_cb, self);
  cs_follow (loader, "notify::view", view_changed_cb, self);
  cs_follow (loader, "notify::source", source_changed_cb, self);

  /* The opening view lacks the parts that stacked bars need. */
  for (guint i = 0; i < self->columns->len; i++)
    if (cs_view_source_describe_column (self->source, self->columns->pdata[i]).family != NULL)
      cs_view_loader_reload (loader);
  return self;
}

const GPtrArray *
cs_column_set_get_columns (const CsColumnSet *self)
{
  return self->columns;
}

CsColumnStyles *
cs_column_set_get_styles (const CsColumnSet *self)
{
  return self->styles;
}

CsMetric *
cs_column_set_find_sorted (const CsColumnSet *self, const CsMetric *sorted)
{
  CsViewSource *source = cs_view_loader_get_source (self->loader);

  for (guint i = 0; sorted != NULL && i < self->columns->len; i++)
    {
      CsMetric *column = g_ptr_array_index (self->columns, i);

      if (sorted == column || sorted == cs_view_source_describe_column (source, column).size)
        return column;
    }
  return NULL;
}

CsMetric *
cs_column_set_get_figure (CsColumnSet *self, CsMetric *metric, CsFigure figure)
{
  CsMetric *column;

  for (guint i = 0; i < self->figures->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (self->figures, i));

      if (info->spread_of == metric && info->figure == figure)
        return g_ptr_array_index (self->figures, i);
    }

  column = cs_metric_new_figure (metric, figure);
  g_ptr_array_add (self->figures, column);
  return column;
}

gboolean
cs_column_set_is_requested (const CsColumnSet *self, const CsMetric *metric)
{
  return g_ptr_array_find (self->requested, metric, NULL);
}

void
cs_column_set_request (CsColumnSet *self, CsMetric *metric, gboolean is_requested)
{
  if (is_requested == cs_column_set_is_requested (self, metric))
    return;

  if (is_requested)
    add_column (self, metric);
  else
    g_ptr_array_remove (self->requested, metric);
  cs_view_loader_reload (self->loader);
}

void
cs_column_set_replace (CsColumnSet *self, const GPtrArray *columns)
{
  assign (&self->requested, columns);
  cs_view_loader_reload (self->loader);
}

void
cs_column_set_move (CsColumnSet *self, const CsMetric *metric, guint position)
{
  CsMetric *column;
  guint index;

  if (!g_ptr_array_find (self->requested, metric, &index))
    return;

  column = g_ptr_array_steal_index (self->requested, index);
  g_ptr_array_insert (self->requested, (int) MIN (position, self->requested->len), column);
  cs_view_loader_reload (self->loader);
}

void
cs_column_set_bring_forward (CsColumnSet *self, const CsMetric *metric)
{
  GPtrArray *columns = self->requested;
  const char *quantity = cs_metric_get_info (metric)->quantity;
  int n_moved = 0;

  for (guint i = 0; i < columns->len; i++)
    if (g_str_equal (cs_metric_get_info (columns->pdata[i])->quantity, quantity))
      g_ptr_array_insert (columns, n_moved++, g_ptr_array_steal_index (columns, i));
  cs_view_loader_reload (self->loader);
}

void
cs_column_set_reset (CsColumnSet *self)
{
  cs_column_styles_clear (self->styles);
  request_usual_columns (self);
  cs_view_loader_reload (self->loader);
}

static GPtrArray *
get_formulas (const CsColumnSet *self)
{
  return cs_view_get_query (cs_view_loader_get_view (self->loader))->has_range
           ? self->time_formulas
           : self->profile_formulas;
}

const GPtrArray *
cs_column_set_get_formulas (const CsColumnSet *self)
{
  return get_formulas (self);
}

void
cs_column_set_add_formula (CsColumnSet *self, CsMetric *metric)
{
  g_ptr_array_add (get_formulas (self), g_object_ref (metric));
  cs_column_set_request (self, metric, TRUE);
}

void
cs_column_set_remove_formula (CsColumnSet *self, CsMetric *metric)
{
  for (guint i = 0; i < self->figures->len; i++)
    if (cs_metric_get_info (g_ptr_array_index (self->figures, i))->spread_of == metric)
      g_ptr_array_remove (self->requested, g_ptr_array_index (self->figures, i));

  g_ptr_array_remove (self->requested, metric);
  g_ptr_array_remove (get_formulas (self), metric);
  cs_view_loader_reload (self->loader);
}

void
cs_column_set_define (CsColumnSet *self, const GPtrArray *formulas)
{
  assign (&self->profile_formulas, formulas);
}
