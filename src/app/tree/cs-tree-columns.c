#include "app/tree/cs-tree-columns-private.h"

G_DEFINE_FINAL_TYPE (CsTreeColumns, cs_tree_columns, G_TYPE_OBJECT)

guint
cs_tree_columns_find (const CsTreeColumns *self, const CsMetric *metric)
{
  for (guint i = 1; i < self->columns->len; i++)
    if (cs_tree_columns_at (self, i)->metric == metric)
      return i;
  return 0;
}

/* GtkColumnViewColumn gives no access to its title, which needs a tooltip and an alignment. */
static GtkWidget *
get_header (const CsTreeColumns *self)
{
  return gtk_widget_get_first_child (GTK_WIDGET (self->table));
}

static void
append_column (CsTreeColumns *self, CsMetric *metric)
{
  GtkListItemFactory *factory = metric != NULL ? cs_tree_columns_new_value_factory (self, metric)
                                               : cs_tree_columns_new_name_factory (self);
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (NULL, factory);
  g_autoptr (GtkSorter) sorter = cs_tree_columns_new_sorter (metric);
  CsTreeColumn appended = { metric, column };

  gtk_column_view_column_set_sorter (column, sorter);
  gtk_column_view_append_column (self->table, column);
  appended.title = gtk_widget_get_last_child (get_header (self));
  g_array_append_val (self->columns, appended);
  cs_tree_columns_follow_resizing (self, column);
}

static void
remove_last_column (CsTreeColumns *self)
{
  const guint last = self->columns->len - 1;

  gtk_column_view_remove_column (self->table, cs_tree_columns_at (self, last)->column);
  g_array_remove_index (self->columns, last);
}

void
cs_tree_columns_remove_old (CsTreeColumns *self)
{
  const GPtrArray *wanted = cs_page_state_get_columns (self->state);
  guint n_kept = 0;

  while (n_kept < wanted->len && n_kept + 1 < self->columns->len
         && g_ptr_array_index (wanted, n_kept) == cs_tree_columns_at (self, n_kept + 1)->metric)
    n_kept++;

  self->revealed = wanted->len >= self->columns->len ? n_kept + 1 : CS_NO_COLUMN;
  self->is_updating = TRUE;
  gtk_column_view_sort_by_column (self->table, NULL, GTK_SORT_ASCENDING);
  while (self->columns->len > n_kept + 1)
    remove_last_column (self);
  self->is_updating = FALSE;
}

static void
apply_styles (CsTreeColumns *self)
{
  cs_tree_columns_update_titles (self);
  cs_tree_columns_update_widths (self);
}

void
cs_tree_columns_add_new (CsTreeColumns *self)
{
  const GPtrArray *wanted = cs_page_state_get_columns (self->state);

  self->is_updating = TRUE;
  for (guint i = self->columns->len - 1; i < wanted->len; i++)
    append_column (self, g_ptr_array_index (wanted, i));
  self->is_updating = FALSE;

  apply_styles (self);
  cs_tree_columns_show_order (self);
}

/* The state alone decides the order, so GTK's move is undone and asked for there. */
static gboolean
drop_cb (gpointer user_data)
{
  CsTreeColumns *self = user_data;
  g_autoptr (GtkColumnViewColumn) dropped =
    g_list_model_get_item (gtk_column_view_get_columns (self->table), self->dropped_position);

  for (guint i = 0; i < self->columns->len; i++)
    {
      const CsTreeColumn *column = cs_tree_columns_at (self, i);

      if (column->column != dropped)
        continue;
      gtk_column_view_insert_column (self->table, i, dropped);
      cs_page_state_move_column (self->state, column->metric, MAX (self->dropped_position, 1) - 1);
    }

  /* GTK leaves a title last among its siblings if it was dragged but did not move. */
  for (guint i = 0; i < self->columns->len; i++)
    gtk_widget_insert_before (cs_tree_columns_at (self, i)->title, get_header (self), NULL);
  self->drop_source = 0;
  return G_SOURCE_REMOVE;
}

/* GTK is still in the middle of moving the column. */
static void
columns_changed_cb (CsTreeColumns *self, guint position, guint n_removed, guint n_added)
{
  if (self->is_updating || self->drop_source != 0 || n_added == 0)
    return;

  self->dropped_position = position;
  self->drop_source = g_idle_add_full (G_PRIORITY_HIGH, drop_cb, self, NULL);
}

static void
cs_tree_columns_finalize (GObject *object)
{
  CsTreeColumns *self = CS_TREE_COLUMNS (object);

  g_clear_handle_id (&self->drop_source, g_source_remove);
  g_clear_pointer (&self->columns, g_array_unref);

  G_OBJECT_CLASS (cs_tree_columns_parent_class)->finalize (object);
}

static void
cs_tree_columns_class_init (CsTreeColumnsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_tree_columns_finalize;

  g_signal_new ("crowding-changed", CS_TYPE_TREE_COLUMNS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
cs_tree_columns_init (CsTreeColumns *self)
{
  self->columns = g_array_new (FALSE, FALSE, sizeof (CsTreeColumn));
  self->revealed = CS_NO_COLUMN;
}

CsTreeColumns *
cs_tree_columns_new (GtkColumnView *table,
                     CsPageState *state,
                     CsRowModel *rows,
                     CsIndentation *indentation)
{
  CsTreeColumns *self = g_object_new (CS_TYPE_TREE_COLUMNS, NULL);

  self->table = table;
  self->state = state;
  self->rows = rows;
  self->indentation = indentation;
  append_column (self, NULL);
  cs_tree_columns_add_new (self);

  cs_tree_columns_follow_sorting (self);
  g_signal_connect_object (gtk_column_view_get_columns (table), "items-changed",
                           G_CALLBACK (columns_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_page_state_get_column_styles (state), "changed",
                           G_CALLBACK (apply_styles), self, G_CONNECT_SWAPPED);
  return self;
}

GtkWidget *
cs_tree_columns_get_title (const CsTreeColumns *self, const CsMetric *metric)
{
  return cs_tree_columns_at (self, cs_tree_columns_find (self, metric))->title;
}

gboolean
cs_tree_columns_find_title (const CsTreeColumns *self, GtkWidget *widget, CsMetric **metric)
{
  for (guint i = 0; widget != NULL && i < self->columns->len; i++)
    {
      const CsTreeColumn *column = cs_tree_columns_at (self, i);

      if (widget != column->title && !gtk_widget_is_ancestor (widget, column->title))
        continue;
      *metric = column->metric;
      return TRUE;
    }
  return FALSE;
}
