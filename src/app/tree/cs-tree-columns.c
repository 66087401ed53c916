#include "app/tree/cs-tree-columns.h"

#include <glib/gi18n.h>

#include "app/tree/cs-column-plan.h"
#include "app/tree/cs-name-cell.h"
#include "app/tree/cs-table-parts.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-metric-words.h"

/* Until the table has a size. */
#define USUAL_WIDTH 640

/* One of the table's widgets for a column. It keeps its cells when it gets another metric. */
typedef struct
{
  CsTreeColumns *owner;
  guint plan;       /* a position among the plans */
  CsMetric *metric; /* NULL for the names; the listing's view keeps it alive */
  CsValueFormat format;
  int width;
  GtkColumnViewColumn *column;
  GtkWidget *title;
  GHashTable *items; /* the bound GtkListItem */
} Column;

struct _CsTreeColumns
{
  GObject parent_instance;

  GtkColumnView *table;
  GtkBox *headings;
  GtkScrollbar *scrollbar;
  CsPageState *state;
  CsColumnStyles *styles;
  CsIndentation *indentation;

  CsListing *listing;
  gboolean has_new_listing; /* which the cells do not show yet */
  GArray *plans;
  int width; /* that they are for */
  int char_width;

  GPtrArray *columns; /* the names, and those that fit beside them */
  guint first;        /* the plan of the first of those */
  gboolean is_updating;

  guint dropped_position; /* where the user has just dragged a column */
  guint drop_source;
};

G_DEFINE_FINAL_TYPE (CsTreeColumns, cs_tree_columns, G_TYPE_OBJECT)

static Column *
get_column (const CsTreeColumns *self, guint index)
{
  return g_ptr_array_index (self->columns, index);
}

static const CsColumnPlan *
get_plan (const CsTreeColumns *self, guint index)
{
  return &g_array_index (self->plans, CsColumnPlan, index);
}

/* That of the names if @metric has none. */
static guint
find_plan (const CsTreeColumns *self, const CsMetric *metric)
{
  for (guint i = 1; self->plans != NULL && i < self->plans->len; i++)
    if (get_plan (self, i)->format.metric == metric)
      return i;
  return 0;
}

/* Until then the table has the metrics of another view. */
static gboolean
is_current (const CsTreeColumns *self)
{
  return self->listing != NULL
         && self->listing->outline.view == cs_cursor_get_view (self->state->cursor);
}

static void
fill_cell (const Column *column, GtkListItem *item)
{
  CsListing *listing = column->owner->listing;
  GtkWidget *cell = gtk_list_item_get_child (item);
  const guint position = gtk_list_item_get_position (item);

  if (column->owner->has_new_listing || position >= listing->entries->len)
    return;
  if (column->metric != NULL)
    cs_value_cell_show (CS_VALUE_CELL (cell), listing, position, &column->format);
  else
    cs_name_cell_show (CS_NAME_CELL (cell), listing, position);
}

static void
setup_cb (const Column *column, GtkListItem *item)
{
  gtk_list_item_set_child (item, column->metric != NULL
                                   ? g_object_new (CS_TYPE_VALUE_CELL, NULL)
                                   : cs_name_cell_new (column->owner->indentation));
}

static void
bind_cb (Column *column, GtkListItem *item)
{
  g_hash_table_add (column->items, item);
  fill_cell (column, item);
}

static void
unbind_cb (Column *column, GtkListItem *item)
{
  g_hash_table_remove (column->items, item);
}

static void
fill_column (Column *column)
{
  const CsTreeColumns *self = column->owner;
  GHashTableIter iter;
  gpointer item;

  column->format = get_plan (self, column->plan)->format;
  column->metric = (CsMetric *) column->format.metric;
  if (self->has_new_listing)
    return;

  if (column->metric != NULL && cs_metric_get_info (column->metric)->is_signed
      && column->format.traits.full_bar == 0)
    column->format.traits.full_bar = cs_listing_find_extent (self->listing, column->metric);

  g_hash_table_iter_init (&iter, column->items);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    fill_cell (column, item);
}

static char *
dup_tooltip (const CsTreeColumns *self, const Column *column)
{
  const CsQuery *query = cs_view_get_query (self->listing->outline.view);
  g_autofree char *tooltip = cs_metric_get_info (column->metric)->figure != CS_FIGURE_NONE
                               ? cs_figure_dup_tooltip (column->metric, query->spread.grouping)
                               : cs_metric_dup_tooltip (column->metric);

  return g_strjoin ("\n", tooltip,
                    column->format.traits.size != NULL
                      ? _ ("Sorts by the size of the change, then by increase, then by decrease")
                      : NULL,
                    NULL);
}

static void
show_title (const CsTreeColumns *self, const Column *column)
{
  const CsColumnPlan *plan = get_plan (self, column->plan);
  g_autofree char *tooltip = column->metric != NULL ? dup_tooltip (self, column) : NULL;
  g_autofree char *label = g_strjoin (": ", plan->heading, plan->title, NULL);

  gtk_column_view_column_set_title (column->column, plan->title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (column->title), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  plan->heading != NULL ? label : plan->title, -1);
  cs_widget_set_tooltip (column->title, tooltip);
}

/* The label after @previous, or the first. It is reused, and so keeps its measured text. */
static GtkWidget *
show_heading (const CsTreeColumns *self, GtkWidget *previous, const char *heading)
{
  GtkWidget *label = previous != NULL ? gtk_widget_get_next_sibling (previous)
                                      : gtk_widget_get_first_child (GTK_WIDGET (self->headings));

  if (label == NULL)
    {
      label = gtk_label_new (NULL);
      cs_label_wrap_as_title (GTK_LABEL (label), GTK_JUSTIFY_CENTER);
      gtk_box_append (self->headings, label);
    }
  gtk_label_set_label (GTK_LABEL (label), heading != NULL ? heading : "");
  cs_widget_set_tooltip (label, heading);
  return label;
}

/* One label spans the columns that have the same heading, or none. */
static void
show_headings (const CsTreeColumns *self)
{
  GtkWidget *label = NULL;
  gboolean has_any = FALSE;
  int width = 0;
  int height;

  for (guint i = 0; i < self->columns->len; i++)
    {
      const guint plan = get_column (self, i)->plan;
      const char *heading = get_plan (self, plan)->heading;

      width += get_column (self, i)->width;
      has_any |= heading != NULL;
      if (i > 0 && i + 1 < self->columns->len
          && g_strcmp0 (heading, get_plan (self, plan + 1)->heading) == 0)
        continue;

      label = show_heading (self, label, heading);
      gtk_widget_set_size_request (label, width, -1);
      width = 0;
    }
  while (gtk_widget_get_next_sibling (label) != NULL)
    gtk_box_remove (self->headings, gtk_widget_get_next_sibling (label));

  /* The scrolled window around them would ask as if none had to wrap. */
  gtk_widget_set_size_request (GTK_WIDGET (self->headings), -1, -1);
  gtk_widget_measure (GTK_WIDGET (self->headings), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL,
                      NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (self->headings), GTK_ORIENTATION_VERTICAL, width, &height, NULL,
                      NULL, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->headings), -1, height);
  gtk_widget_set_visible (
    gtk_widget_get_ancestor (GTK_WIDGET (self->headings), GTK_TYPE_SCROLLED_WINDOW), has_any);
}

/* The names get what the values leave. */
static void
show_widths (const CsTreeColumns *self)
{
  const CsColumnPlan *names = get_plan (self, 0);
  int rest = self->width;

  for (guint i = self->columns->len; i-- > 0;)
    {
      Column *column = get_column (self, i);

      column->width =
        i > 0 ? get_plan (self, column->plan)->width
              : MAX (names->expands ? rest : MIN (rest, names->width), names->least_width);
      rest -= column->width;
      gtk_column_view_column_set_fixed_width (column->column, column->width);
    }
  show_headings (self);
}

/* A column must not be dragged out of the table, and so lose the widget that the drag holds. */
static void
resized_cb (const Column *column)
{
  const CsTreeColumns *self = column->owner;
  const int width = gtk_column_view_column_get_fixed_width (column->column);
  int room = self->width;

  if (self->is_updating || width == column->width)
    return;

  for (guint i = 0; get_column (self, i) != column; i++)
    room -= get_plan (self, get_column (self, i)->plan)->width;
  cs_column_styles_set_width (self->styles, column->metric, MIN (width, MAX (room, 0)));
}

static void
append_column (CsTreeColumns *self, guint plan)
{
  Column *column = g_new (Column, 1);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  *column = (Column){ self, plan, .column = gtk_column_view_column_new (NULL, factory),
                      .items = g_hash_table_new (NULL, NULL) };
  fill_column (column);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cb), column);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cb), column);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cb), column);
  g_signal_connect_swapped (column->column, "notify::fixed-width", G_CALLBACK (resized_cb), column);

  cs_table_make_sortable (column->column);
  gtk_column_view_column_set_resizable (column->column, TRUE);
  gtk_column_view_append_column (self->table, column->column);
  column->title = cs_table_get_title (self->table, self->columns->len);
  cs_label_wrap_as_title (cs_table_get_title_label (column->title),
                          plan > 0 ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
  g_ptr_array_add (self->columns, column);
}

static void
free_column (gpointer data)
{
  Column *column = data;

  g_signal_handlers_disconnect_by_data (gtk_column_view_column_get_factory (column->column),
                                        column);
  g_signal_handlers_disconnect_by_data (column->column, column);
  g_object_unref (column->column);
  g_hash_table_unref (column->items);
  g_free (column);
}

CsMetric *
cs_tree_columns_get_sorted (const CsTreeColumns *self)
{
  const CsMetric *sorted = cs_cursor_get_order (self->state->cursor)->metric;

  return cs_column_set_find_sorted (self->state->columns, sorted);
}

static guint
find_sorted_plan (const CsTreeColumns *self)
{
  return find_plan (self, cs_tree_columns_get_sorted (self));
}

static void
show_scrollbar (const CsTreeColumns *self, guint last_first)
{
  const guint page = self->plans->len - last_first;

  gtk_adjustment_configure (gtk_scrollbar_get_adjustment (self->scrollbar), self->first, 1,
                            self->plans->len, 1, page, page);
  gtk_widget_set_visible (GTK_WIDGET (self->scrollbar), last_first > 1);
}

/* The first plan to show so that the one at @index is the last that fits. */
static guint
find_first_before (const CsTreeColumns *self, guint index)
{
  return index + 1 - cs_count_fitting_columns (self->plans, index, -1, self->width);
}

/* GtkColumnView cannot keep a column in place while others scroll. So it has only the columns that
 * fit, and scrolling gives them other metrics. The plan at @revealed is among them. */
static void
arrange (CsTreeColumns *self, guint revealed)
{
  const guint last_first = find_first_before (self, self->plans->len - 1);
  guint count;

  if (revealed > 0)
    self->first = CLAMP (self->first, find_first_before (self, revealed), revealed);
  self->first = CLAMP (self->first, 1, last_first);
  count = 1 + cs_count_fitting_columns (self->plans, self->first, 1, self->width);

  /* Without this, GTK 4.8 leaves the arrow on the column before as well. */
  self->is_updating = TRUE;
  gtk_column_view_sort_by_column (self->table, NULL, GTK_SORT_ASCENDING);
  while (self->columns->len > count)
    {
      gtk_column_view_remove_column (self->table,
                                     get_column (self, self->columns->len - 1)->column);
      g_ptr_array_remove_index (self->columns, self->columns->len - 1);
    }

  for (guint i = 0; i < count; i++)
    {
      const guint plan = i > 0 ? self->first + i - 1 : 0;

      if (i == self->columns->len)
        append_column (self, plan);
      else
        {
          get_column (self, i)->plan = plan;
          fill_column (get_column (self, i));
        }
      show_title (self, get_column (self, i));
      if (plan == find_sorted_plan (self))
        gtk_column_view_sort_by_column (
          self->table, get_column (self, i)->column,
          self->listing->outline.order.is_ascending ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
    }
  show_widths (self);
  show_scrollbar (self, last_first);
  self->is_updating = FALSE;
}

/* Gives the first plan that is new, if there are more than before, and otherwise 0. */
static guint
replan (CsTreeColumns *self)
{
  g_autoptr (GArray) before = self->plans;

  self->char_width = cs_table_measure_text (GTK_WIDGET (self->table)).char_width;
  self->plans = cs_plan_columns (self->state, GTK_WIDGET (self->table), self->width);
  for (guint i = 1; before != NULL && before->len < self->plans->len; i++)
    if (i == before->len
        || g_array_index (before, CsColumnPlan, i).format.metric
             != get_plan (self, i)->format.metric)
      return i;
  return 0;
}

static void
refresh (CsTreeColumns *self)
{
  if (is_current (self))
    arrange (self, replan (self));
}

static void
scrolled_cb (CsTreeColumns *self, GtkAdjustment *adjustment)
{
  const guint first = (guint) round (gtk_adjustment_get_value (adjustment));

  if (self->is_updating || first == self->first || !is_current (self))
    return;
  self->first = first;
  arrange (self, 0);
}

void
cs_tree_columns_set_listing (CsTreeColumns *self, CsListing *listing)
{
  g_autoptr (CsListing) before = self->listing;
  const gboolean has_other_view = before == NULL || before->outline.view != listing->outline.view;
  const gboolean has_other_order =
    before == NULL || before->outline.order.metric != listing->outline.order.metric
    || before->outline.order.is_ascending != listing->outline.order.is_ascending;
  guint added;

  self->listing = cs_listing_ref (listing);
  self->has_new_listing = TRUE;
  added = has_other_view ? replan (self) : 0;
  if (has_other_view || has_other_order)
    arrange (self, has_other_order ? find_sorted_plan (self) : added);
}

void
cs_tree_columns_fill (CsTreeColumns *self)
{
  self->has_new_listing = FALSE;
  for (guint i = 0; i < self->columns->len; i++)
    fill_column (get_column (self, i));
}

/* Names start from A, and values from the largest. */
static void
sort_anew (CsTreeColumns *self, guint plan)
{
  const CsValueFormat *format = &get_plan (self, plan)->format;

  cs_cursor_sort (self->state->cursor,
                  format->traits.size != NULL ? format->traits.size : (CsMetric *) format->metric,
                  format->metric == NULL);
}

void
cs_tree_columns_move_sort (CsTreeColumns *self, int distance)
{
  if (is_current (self))
    sort_anew (self, (find_sorted_plan (self) + self->plans->len + distance) % self->plans->len);
}

/* A difference goes round three orders: by its size, from the largest growth, and the reverse. */
void
cs_tree_columns_reverse_sort (CsTreeColumns *self)
{
  const CsOrder *order = cs_cursor_get_order (self->state->cursor);
  const CsValueFormat *format =
    is_current (self) ? &get_plan (self, find_sorted_plan (self))->format : NULL;

  if (format != NULL && order->is_ascending && format->traits.size != NULL)
    sort_anew (self, find_sorted_plan (self));
  else if (format != NULL)
    cs_cursor_sort (self->state->cursor, (CsMetric *) format->metric,
                    order->metric == format->metric && !order->is_ascending);
}

static void
title_clicked_cb (CsTreeColumns *self)
{
  const GtkColumnViewColumn *clicked =
    !self->is_updating && is_current (self) ? cs_table_get_sorted (self->table) : NULL;

  for (guint i = 0; i < self->columns->len; i++)
    if (get_column (self, i)->column == clicked
        && get_column (self, i)->plan == find_sorted_plan (self))
      cs_tree_columns_reverse_sort (self);
    else if (get_column (self, i)->column == clicked)
      sort_anew (self, get_column (self, i)->plan);
}

/* The state alone decides the order, so GTK's move is undone and asked for there. */
static gboolean
drop_cb (gpointer user_data)
{
  CsTreeColumns *self = user_data;
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();
  g_autoptr (GtkColumnViewColumn) dropped =
    g_list_model_get_item (gtk_column_view_get_columns (self->table), self->dropped_position);

  for (guint i = 0; i < self->columns->len; i++)
    {
      const Column *column = get_column (self, i);

      g_ptr_array_add (titles, column->title);
      if (column->column != dropped)
        continue;
      gtk_column_view_insert_column (self->table, i, dropped);
      cs_column_set_move (self->state->columns, column->metric,
                          self->first + MAX (self->dropped_position, 1) - 2);
    }

  cs_table_arrange_titles (self->table, titles);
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
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->plans, g_array_unref);
  g_clear_pointer (&self->listing, cs_listing_unref);

  G_OBJECT_CLASS (cs_tree_columns_parent_class)->finalize (object);
}

static void
cs_tree_columns_class_init (CsTreeColumnsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_tree_columns_finalize;
}

static void
cs_tree_columns_init (CsTreeColumns *self)
{
  self->columns = g_ptr_array_new_with_free_func (free_column);
  self->width = USUAL_WIDTH;
}

CsTreeColumns *
cs_tree_columns_new (GtkColumnView *table,
                     GtkBox *headings,
                     GtkScrollbar *scrollbar,
                     CsPageState *state,
                     CsIndentation *indentation)
{
  CsTreeColumns *self = g_object_new (CS_TYPE_TREE_COLUMNS, NULL);

  self->table = table;
  self->headings = headings;
  self->scrollbar = scrollbar;
  self->state = state;
  self->styles = cs_column_set_get_styles (state->columns);
  self->indentation = indentation;

  cs_follow (gtk_column_view_get_sorter (table), "changed", title_clicked_cb, self);
  cs_follow (gtk_column_view_get_columns (table), "items-changed", columns_changed_cb, self);
  cs_follow (gtk_scrollbar_get_adjustment (scrollbar), "value-changed", scrolled_cb, self);
  cs_follow (self->styles, "changed", refresh, self);
  return self;
}

void
cs_tree_columns_after_layout (CsTreeColumns *self)
{
  const int width = gtk_widget_get_width (GTK_WIDGET (self->table));

  if (width == 0 || !is_current (self)
      || (width == self->width
          && self->char_width == cs_table_measure_text (GTK_WIDGET (self->table)).char_width))
    return;
  self->width = width;
  refresh (self);
}

GtkWidget *
cs_tree_columns_get_row (const CsTreeColumns *self, guint position)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, get_column (self, 0)->items);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (gtk_list_item_get_position (item) == position)
      return cs_table_get_row (gtk_list_item_get_child (item));
  return NULL;
}

void
cs_tree_columns_fit_values (CsTreeColumns *self)
{
  for (guint i = 1; i < self->plans->len; i++)
    {
      const CsValueFormat format = get_plan (self, i)->format;
      int least;
      int natural;

      cs_value_format_measure (&format, GTK_WIDGET (self->table), &least, &natural);
      cs_column_styles_set_width (self->styles, format.metric, natural);
    }
}

GtkWidget *
cs_tree_columns_get_title (const CsTreeColumns *self, const CsMetric *metric)
{
  for (guint i = 1; i < self->columns->len; i++)
    if (get_column (self, i)->metric == metric)
      return get_column (self, i)->title;
  return get_column (self, 0)->title;
}

gboolean
cs_tree_columns_find_title (const CsTreeColumns *self, GtkWidget *widget, CsMetric **metric)
{
  for (guint i = 0; widget != NULL && i < self->columns->len; i++)
    {
      const Column *column = get_column (self, i);

      if (widget != column->title && !gtk_widget_is_ancestor (widget, column->title))
        continue;
      *metric = column->metric;
      return TRUE;
    }
  return FALSE;
}
