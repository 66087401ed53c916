#include "app/tree/cs-name-cell.h"
#include "app/tree/cs-tree-columns-private.h"
#include "app/tree/cs-value-cell.h"

static void
setup_name_cb (CsTreeColumns *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, cs_name_cell_new (self->rows, self->indentation));
}

static void
bind_name_cb (CsTreeColumns *self, GtkListItem *item)
{
  cs_name_cell_show (CS_NAME_CELL (gtk_list_item_get_child (item)), gtk_list_item_get_item (item));
}

static void
unbind_name_cb (CsTreeColumns *self, GtkListItem *item)
{
  cs_name_cell_clear (CS_NAME_CELL (gtk_list_item_get_child (item)));
}

GtkListItemFactory *
cs_tree_columns_new_name_factory (CsTreeColumns *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_object (factory, "setup", G_CALLBACK (setup_name_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_name_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_name_cb), self, G_CONNECT_SWAPPED);
  return factory;
}

static void
setup_value_cb (GtkListItemFactory *factory, GtkListItem *item, CsTreeColumns *self)
{
  CsMetric *metric = g_object_get_data (G_OBJECT (factory), "metric");
  const CsMetricFamily *family =
    cs_find_metric_family (cs_page_state_get_families (self->state), metric);

  gtk_list_item_set_child (item, cs_value_cell_new (self->rows, metric, family));
}

/* Where columns crowd the names, exclusive and compared ones give up their percentages. */
static void
setup_yielding_value_cb (CsTreeColumns *self, GtkListItem *item)
{
  CsValueCell *cell = CS_VALUE_CELL (gtk_list_item_get_child (item));

  cs_value_cell_set_compact (cell, self->is_crowded);
  g_signal_connect_object (self, "crowding-changed", G_CALLBACK (cs_value_cell_set_compact), cell,
                           G_CONNECT_SWAPPED);
}

static void
bind_value_cb (CsTreeColumns *self, GtkListItem *item)
{
  cs_value_cell_show (CS_VALUE_CELL (gtk_list_item_get_child (item)),
                      cs_row_item_get_row (gtk_list_item_get_item (item)));
}

static void
unbind_value_cb (CsTreeColumns *self, GtkListItem *item)
{
  cs_value_cell_show (CS_VALUE_CELL (gtk_list_item_get_child (item)), CS_NO_ROW);
}

GtkListItemFactory *
cs_tree_columns_new_value_factory (CsTreeColumns *self, CsMetric *metric)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_object_set_data_full (G_OBJECT (factory), "metric", g_object_ref (metric), g_object_unref);
  g_signal_connect_object (factory, "setup", G_CALLBACK (setup_value_cb), self, G_CONNECT_DEFAULT);
  if (cs_metric_get_info (metric)->cost == CS_COST_EXCLUSIVE
      || cs_page_state_get_comparison (self->state) != NULL)
    g_signal_connect_object (factory, "setup", G_CALLBACK (setup_yielding_value_cb), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_value_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_value_cb), self,
                           G_CONNECT_SWAPPED);
  return factory;
}
