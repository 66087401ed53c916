#include "app/tree/cs-tree-columns.h"

#include <glib/gi18n.h>

#include "app/columns/cs-metric-labels.h"
#include "app/tree/cs-name-cell.h"
#include "app/tree/cs-value-cell.h"
#include "report/cs-titles.h"

#define LEAST_NAME_WIDTH 270
#define ROOMY_NAME_WIDTH 340
#define FULL_VALUE_WIDTH 140
#define NAMED_RUN_WIDTH 115
#define NO_COLUMN G_MAXUINT

struct _CsTreeColumns
{
  GObject parent_instance;

  GtkColumnView *table;
  CsPageState *state;
  CsRowModel *rows;
  CsIndentation *indentation;

  GPtrArray *metrics; /* that of each column, which is NULL for the first */
  CsMetric *clicked;
  guint revealed; /* the column to scroll to after the next layout, or NO_COLUMN */
  gboolean is_updating;
  gboolean is_crowded;
  gboolean has_short_titles; /* "Ref" and "Dev", for want of room */
};

static guint crowding_changed_signal;

G_DEFINE_FINAL_TYPE (CsTreeColumns, cs_tree_columns, G_TYPE_OBJECT)

static GtkColumnViewColumn *
dup_column (const CsTreeColumns *self, guint index)
{
  return g_list_model_get_item (gtk_column_view_get_columns (self->table), index);
}

/* GtkColumnViewColumn gives no access to its title, which needs a tooltip and an alignment. */
static GtkWidget *
get_first_title (const CsTreeColumns *self)
{
  return gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (self->table)));
}

static const CsMetric *
get_sorted_metric (const CsTreeColumns *self)
{
  return cs_page_state_find_column (self->state, cs_page_state_get_order (self->state)->metric);
}

/* NULL unless @column is the difference in a comparison. */
static CsMetric *
find_size_metric (const CsTreeColumns *self, const CsMetric *column)
{
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);
  CsMetric *size =
    comparison != NULL && column != NULL
      ? cs_comparison_get_metric (comparison, CS_COMPARED_CHANGE, cs_metric_get_info (column)->cost)
      : NULL;

  return cs_page_state_find_column (self->state, size) == column ? size : NULL;
}

static guint
find_sorted_column (const CsTreeColumns *self)
{
  guint index = 0;

  g_ptr_array_find (self->metrics, get_sorted_metric (self), &index);
  return index;
}

static void
show_order (CsTreeColumns *self)
{
  g_autoptr (GtkColumnViewColumn) column = dup_column (self, find_sorted_column (self));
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
  show_order (self);
  self->revealed = find_sorted_column (self);
}

/* Names start from A, and values from the largest. */
static void
sort_afresh (CsTreeColumns *self, CsMetric *metric)
{
  CsMetric *size = find_size_metric (self, metric);

  cs_page_state_sort (self->state, size != NULL ? size : metric, metric == NULL);
}

static int
note_column_cb (gconstpointer self, gconstpointer other, gpointer metric)
{
  CS_TREE_COLUMNS ((gpointer) self)->clicked = metric;
  return GTK_ORDERING_SMALLER;
}

/* Before GTK 4.10 the table's sorter cannot be asked for its column, but it passes a comparison on
 * to that column's sorter, which does nothing but make itself known. */
static void
title_clicked_cb (CsTreeColumns *self, GtkSorterChange change, GtkSorter *sorter)
{
  if (self->is_updating || gtk_sorter_compare (sorter, self, self->table) == GTK_ORDERING_EQUAL)
    return;

  if (self->clicked == get_sorted_metric (self))
    cs_tree_columns_reverse_sort (self);
  else
    sort_afresh (self, self->clicked);
}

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

/* Takes @factory. */
static void
append_column (CsTreeColumns *self, CsMetric *metric, GtkListItemFactory *factory)
{
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (NULL, factory);
  g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (note_column_cb, metric, NULL));

  gtk_column_view_column_set_sorter (column, sorter);
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_append_column (self->table, column);
  g_ptr_array_add (self->metrics, metric);
}

static void
name_resized_cb (GtkColumnViewColumn *column)
{
  gtk_column_view_column_set_expand (column, FALSE);
}

static void
add_name_column (CsTreeColumns *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = NULL;

  g_signal_connect_object (factory, "setup", G_CALLBACK (setup_name_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_name_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_name_cb), self, G_CONNECT_SWAPPED);
  append_column (self, NULL, factory);

  column = dup_column (self, 0);
  gtk_column_view_column_set_fixed_width (column, LEAST_NAME_WIDTH);
  gtk_column_view_column_set_expand (column, TRUE);
  g_signal_connect (column, "notify::fixed-width", G_CALLBACK (name_resized_cb), NULL);
}

static void
add_value_column (CsTreeColumns *self, CsMetric *metric)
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
  append_column (self, metric, factory);
}

static void
remove_column (CsTreeColumns *self, guint index)
{
  g_autoptr (GtkColumnViewColumn) column = dup_column (self, index);

  gtk_column_view_remove_column (self->table, column);
  g_ptr_array_remove_index (self->metrics, index);
}

static gboolean
compares_only_self_costs (const CsTreeColumns *self)
{
  for (guint i = 1; i < self->metrics->len; i++)
    if (cs_metric_get_info (g_ptr_array_index (self->metrics, i))->cost != CS_COST_EXCLUSIVE)
      return FALSE;
  return cs_page_state_get_comparison (self->state) != NULL;
}

/* Where all columns would say "self", the title of the names says it for them. */
static char *
dup_title (const CsTreeColumns *self, guint index)
{
  const CsMetric *metric = g_ptr_array_index (self->metrics, index);
  const gboolean is_all_self = compares_only_self_costs (self);
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);
  const CsCost cost = is_all_self ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE;

  if (metric == NULL)
    return g_strdup (is_all_self ? _ ("Scope (self costs)") : _ ("Scope"));
  if (self->has_short_titles
      && metric == cs_comparison_get_metric (comparison, CS_COMPARED_REF, cost))
    return g_strdup (_ ("Ref"));
  if (self->has_short_titles
      && metric == cs_comparison_get_metric (comparison, CS_COMPARED_DEV, cost))
    return g_strdup (_ ("Dev"));
  if (is_all_self && cs_metric_get_info (metric)->alias != NULL)
    return g_strdup (cs_metric_get_info (metric)->alias);
  return cs_metric_dup_column_title (metric, g_ptr_array_index (self->metrics, index - 1));
}

static char *
dup_tooltip (const CsTreeColumns *self, const CsMetric *metric)
{
  const CsQuery *query = cs_view_get_query (cs_page_state_get_view (self->state));
  g_autofree char *tooltip = cs_metric_get_info (metric)->figure != CS_FIGURE_NONE
                               ? cs_figure_dup_tooltip (metric, query->spread.grouping)
                               : cs_metric_dup_tooltip (metric);

  return g_strjoin ("\n", tooltip,
                    find_size_metric (self, metric) != NULL
                      ? _ ("Sorts by size, then by growth, then by saving")
                      : NULL,
                    NULL);
}

static void
update_titles (CsTreeColumns *self)
{
  GtkWidget *title = get_first_title (self);

  for (guint i = 0; i < self->metrics->len; i++, title = gtk_widget_get_next_sibling (title))
    {
      const CsMetric *metric = g_ptr_array_index (self->metrics, i);
      g_autoptr (GtkColumnViewColumn) column = dup_column (self, i);
      g_autofree char *text = dup_title (self, i);
      g_autofree char *tooltip = metric != NULL ? dup_tooltip (self, metric) : NULL;

      gtk_column_view_column_set_title (column, text);
      gtk_widget_set_tooltip_text (title, tooltip);
      if (metric != NULL)
        gtk_widget_set_halign (gtk_widget_get_first_child (title), GTK_ALIGN_END);
    }
}

/* Columns before the first change are left alone, and so keep their widths. */
void
cs_tree_columns_remove_old (CsTreeColumns *self)
{
  const GPtrArray *wanted = cs_page_state_get_columns (self->state);
  guint n_kept = 0;

  while (n_kept < wanted->len && n_kept + 1 < self->metrics->len
         && g_ptr_array_index (wanted, n_kept) == g_ptr_array_index (self->metrics, n_kept + 1))
    n_kept++;

  self->revealed = wanted->len >= self->metrics->len ? n_kept + 1 : NO_COLUMN;
  self->is_updating = TRUE;
  gtk_column_view_sort_by_column (self->table, NULL, GTK_SORT_ASCENDING);
  while (self->metrics->len > n_kept + 1)
    remove_column (self, self->metrics->len - 1);
  self->is_updating = FALSE;
}

void
cs_tree_columns_add_new (CsTreeColumns *self)
{
  const GPtrArray *wanted = cs_page_state_get_columns (self->state);

  self->is_updating = TRUE;
  for (guint i = self->metrics->len - 1; i < wanted->len; i++)
    add_value_column (self, g_ptr_array_index (wanted, i));
  self->is_updating = FALSE;

  update_titles (self);
  show_order (self);
}

static void
cs_tree_columns_finalize (GObject *object)
{
  g_clear_pointer (&CS_TREE_COLUMNS (object)->metrics, g_ptr_array_unref);

  G_OBJECT_CLASS (cs_tree_columns_parent_class)->finalize (object);
}

static void
cs_tree_columns_class_init (CsTreeColumnsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_tree_columns_finalize;

  crowding_changed_signal =
    g_signal_new ("crowding-changed", CS_TYPE_TREE_COLUMNS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
cs_tree_columns_init (CsTreeColumns *self)
{
  self->metrics = g_ptr_array_new ();
  self->revealed = NO_COLUMN;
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
  add_name_column (self);
  cs_tree_columns_add_new (self);

  g_signal_connect_object (gtk_column_view_get_sorter (table), "changed",
                           G_CALLBACK (title_clicked_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "order-changed", G_CALLBACK (order_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
update_crowding (CsTreeColumns *self)
{
  const int values_width = ((int) self->metrics->len - 1) * FULL_VALUE_WIDTH;
  const gboolean is_crowded =
    gtk_widget_get_width (GTK_WIDGET (self->table)) - values_width < ROOMY_NAME_WIDTH;

  if (is_crowded == self->is_crowded)
    return;

  self->is_crowded = is_crowded;
  g_signal_emit (self, crowding_changed_signal, 0, is_crowded);
}

static void
fit_titles (CsTreeColumns *self)
{
  const int needed = LEAST_NAME_WIDTH + ((int) self->metrics->len - 1) * NAMED_RUN_WIDTH;
  const gboolean has_short_titles = cs_page_state_get_comparison (self->state) != NULL
                                    && gtk_widget_get_width (GTK_WIDGET (self->table)) < needed;

  if (has_short_titles == self->has_short_titles)
    return;

  self->has_short_titles = has_short_titles;
  update_titles (self);
}

static void
reveal_column (CsTreeColumns *self)
{
  GtkWidget *title = get_first_title (self);
  graphene_rect_t bounds;

  if (self->revealed == NO_COLUMN)
    return;

  for (guint i = self->revealed; i > 0; i--)
    title = gtk_widget_get_next_sibling (title);
  if (gtk_widget_compute_bounds (title, gtk_widget_get_parent (title), &bounds))
    gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->table)),
                               bounds.origin.x, bounds.origin.x + bounds.size.width);
  self->revealed = NO_COLUMN;
}

void
cs_tree_columns_settle (CsTreeColumns *self)
{
  update_crowding (self);
  fit_titles (self);
  reveal_column (self);
}

int
cs_tree_columns_get_name_width (const CsTreeColumns *self)
{
  return gtk_widget_get_width (get_first_title (self));
}

void
cs_tree_columns_move_sort (CsTreeColumns *self, int distance)
{
  const guint index =
    (find_sorted_column (self) + self->metrics->len + distance) % self->metrics->len;

  sort_afresh (self, g_ptr_array_index (self->metrics, index));
}

/* A difference goes round three orders: by its size, from the largest growth, and the reverse. */
void
cs_tree_columns_reverse_sort (CsTreeColumns *self)
{
  const CsOrder *order = cs_page_state_get_order (self->state);
  CsMetric *column = g_ptr_array_index (self->metrics, find_sorted_column (self));

  if (order->is_ascending && find_size_metric (self, column) != NULL)
    sort_afresh (self, column);
  else
    cs_page_state_sort (self->state, column, order->metric == column && !order->is_ascending);
}
