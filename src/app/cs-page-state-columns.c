#include "analysis/cs-default-metrics.h"
#include "analysis/spread/cs-view-spread.h"
#include "app/cs-page-state-private.h"

gboolean
cs_page_state_wants_column (const CsPageState *self, const CsMetric *metric)
{
  return g_ptr_array_find (self->wanted_columns, metric, NULL);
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
 * which it would otherwise push out of sight. */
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

void
cs_page_state_add_column (CsPageState *self, CsMetric *metric)
{
  if (!cs_page_state_wants_column (self, metric))
    g_ptr_array_insert (self->wanted_columns, (int) choose_position (self->wanted_columns, metric),
                        g_object_ref (metric));
}

static void
remove_column (CsPageState *self, CsMetric *metric)
{
  if (metric == self->destination.ranking)
    self->destination.ranking = NULL;
  g_ptr_array_remove (self->wanted_columns, metric);
}

void
cs_page_state_want_column (CsPageState *self, CsMetric *metric, gboolean is_wanted)
{
  if (is_wanted == cs_page_state_wants_column (self, metric))
    return;

  if (is_wanted)
    cs_page_state_add_column (self, metric);
  else
    remove_column (self, metric);
  cs_page_state_load (self);
}

void
cs_page_state_rank_by (CsPageState *self, CsMetric *metric)
{
  cs_page_state_add_column (self, metric);
  self->destination.ranking = metric;
  cs_page_state_load (self);
}

CsMetric *
cs_page_state_get_figure (CsPageState *self, CsMetric *metric, CsFigure figure)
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

static GPtrArray *
get_derived (const CsPageState *self)
{
  return cs_view_get_query (self->place.view)->has_range ? self->time_derived : self->derived;
}

void
cs_page_state_set_columns (CsPageState *self, const GPtrArray *columns)
{
  self->destination.ranking = NULL;
  g_ptr_array_set_size (self->wanted_columns, 0);
  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add (self->wanted_columns, g_object_ref (columns->pdata[i]));
  cs_page_state_load (self);
}

void
cs_page_state_move_column (CsPageState *self, const CsMetric *metric, guint position)
{
  GPtrArray *columns = self->wanted_columns;
  CsMetric *column;
  guint index;

  if (!g_ptr_array_find (columns, metric, &index))
    return;

  column = g_ptr_array_steal_index (columns, index);
  g_ptr_array_insert (columns, (int) MIN (position, columns->len), column);
  cs_page_state_load (self);
}

void
cs_page_state_bring_forward (CsPageState *self, const CsMetric *metric)
{
  GPtrArray *columns = self->wanted_columns;
  const char *quantity = cs_metric_get_info (metric)->quantity;
  int n_moved = 0;

  for (guint i = 0; i < columns->len; i++)
    if (g_str_equal (cs_metric_get_info (columns->pdata[i])->quantity, quantity))
      g_ptr_array_insert (columns, n_moved++, g_ptr_array_steal_index (columns, i));
  cs_page_state_load (self);
}

void
cs_page_state_reset_columns (CsPageState *self)
{
  g_autoptr (GPtrArray) defaults = cs_list_default_metrics (cs_page_state_get_profile (self));

  cs_column_styles_clear (self->column_styles);
  cs_page_state_set_aside_columns (self, defaults);
  cs_page_state_set_columns (self, defaults);
}

void
cs_page_state_define (CsPageState *self, const GPtrArray *derived)
{
  g_ptr_array_set_size (get_derived (self), 0);
  for (guint i = 0; i < derived->len; i++)
    g_ptr_array_add (get_derived (self), g_object_ref (derived->pdata[i]));
}

const GPtrArray *
cs_page_state_get_derived (const CsPageState *self)
{
  return get_derived (self);
}

void
cs_page_state_add_derived (CsPageState *self, CsMetric *metric)
{
  g_ptr_array_add (get_derived (self), g_object_ref (metric));
  cs_page_state_rank_by (self, metric);
}

void
cs_page_state_remove_derived (CsPageState *self, CsMetric *metric)
{
  for (guint i = 0; i < self->figures->len; i++)
    if (cs_metric_get_info (g_ptr_array_index (self->figures, i))->spread_of == metric)
      remove_column (self, g_ptr_array_index (self->figures, i));
  remove_column (self, metric);
  g_ptr_array_remove (get_derived (self), metric);
  cs_page_state_load (self);
}
