#include "app/tree/cs-tree-columns-private.h"

CsMetric *
cs_tree_columns_get_sorted (const CsTreeColumns *self)
{
  const CsMetric *sorted =
    cs_page_state_find_column (self->state, cs_page_state_get_order (self->state)->metric);

  return cs_tree_columns_at (self, cs_tree_columns_find (self, sorted))->metric;
}

static guint
find_sorted_column (const CsTreeColumns *self)
{
  return cs_tree_columns_find (self, cs_tree_columns_get_sorted (self));
}

CsMetric *
cs_tree_columns_find_size_metric (const CsTreeColumns *self, const CsMetric *column)
{
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);
  CsMetric *size =
    comparison != NULL && column != NULL
      ? cs_comparison_get_metric (comparison, CS_COMPARED_CHANGE, cs_metric_get_info (column)->cost)
      : NULL;

  return cs_page_state_find_column (self->state, size) == column ? size : NULL;
}

void
cs_tree_columns_show_order (CsTreeColumns *self)
{
  GtkColumnViewColumn *column = cs_tree_columns_at (self, find_sorted_column (self))->column;
  const gboolean is_ascending = cs_page_state_get_order (self->state)->is_ascending;

  self->is_updating = TRUE;
  /* Without this, GTK 4.8 leaves the arrow on the column before as well. */
  gtk_column_view_sort_by_column (self->table, NULL, GTK_SORT_ASCENDING);
  gtk_column_view_sort_by_column (self->table, column,
                                  is_ascending ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
  self->is_updating = FALSE;
}

static void
order_changed_cb (CsTreeColumns *self)
{
  cs_tree_columns_show_order (self);
  self->revealed = find_sorted_column (self);
}

/* Names start from A, and values from the largest. */
static void
sort_afresh (CsTreeColumns *self, CsMetric *metric)
{
  CsMetric *size = cs_tree_columns_find_size_metric (self, metric);

  cs_page_state_sort (self->state, size != NULL ? size : metric, metric == NULL);
}

static int
note_column_cb (gconstpointer self, gconstpointer other, gpointer metric)
{
  CS_TREE_COLUMNS ((gpointer) self)->clicked = metric;
  return GTK_ORDERING_SMALLER;
}

GtkSorter *
cs_tree_columns_new_sorter (CsMetric *metric)
{
  return GTK_SORTER (gtk_custom_sorter_new (note_column_cb, metric, NULL));
}

/* Before GTK 4.10 the table's sorter cannot be asked for its column, but it passes a comparison on
 * to that column's sorter, which does nothing but make itself known. */
static void
title_clicked_cb (CsTreeColumns *self, GtkSorterChange change, GtkSorter *sorter)
{
  if (self->is_updating || gtk_sorter_compare (sorter, self, self->table) == GTK_ORDERING_EQUAL)
    return;

  if (self->clicked == cs_tree_columns_get_sorted (self))
    cs_tree_columns_reverse_sort (self);
  else
    sort_afresh (self, self->clicked);
}

void
cs_tree_columns_follow_sorting (CsTreeColumns *self)
{
  g_signal_connect_object (gtk_column_view_get_sorter (self->table), "changed",
                           G_CALLBACK (title_clicked_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "order-changed", G_CALLBACK (order_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

void
cs_tree_columns_move_sort (CsTreeColumns *self, int distance)
{
  const guint index =
    (find_sorted_column (self) + self->columns->len + distance) % self->columns->len;

  sort_afresh (self, cs_tree_columns_at (self, index)->metric);
}

/* A difference goes round three orders: by its size, from the largest growth, and the reverse. */
void
cs_tree_columns_reverse_sort (CsTreeColumns *self)
{
  const CsOrder *order = cs_page_state_get_order (self->state);
  CsMetric *column = cs_tree_columns_get_sorted (self);

  if (order->is_ascending && cs_tree_columns_find_size_metric (self, column) != NULL)
    sort_afresh (self, column);
  else
    cs_page_state_sort (self->state, column, order->metric == column && !order->is_ascending);
}
