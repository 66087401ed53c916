#include "app/tree/cs-tree-columns.h"

#include <glib/gi18n.h>

#include "app/tree/cs-name-cell.h"
#include "app/tree/cs-table-parts.h"
#include "app/tree/cs-value-cell.h"
#include "report/cs-metric-words.h"

#define NO_COLUMN G_MAXUINT
#define NARROWEST_NAME_WIDTH 100
#define LEAST_NAME_WIDTH 270 /* unless the user chooses one */
#define ROOMY_NAME_WIDTH 340
#define FULL_VALUE_WIDTH 140
#define NAMED_RUN_WIDTH 115

typedef struct
{
  CsTreeColumns *owner;
  CsMetric *metric; /* NULL for the names; the listing's view keeps it alive */
  CsValueFormat format;
  GtkColumnViewColumn *column;
  GtkWidget *title;
  GHashTable *items; /* the bound GtkListItem */
} Column;

struct _CsTreeColumns
{
  GObject parent_instance;

  GtkColumnView *table;
  CsPageState *state;
  CsColumnStyles *styles;
  CsIndentation *indentation;

  CsListing *listing;
  GPtrArray *columns; /* the names first */
  guint revealed;     /* the column to scroll to after the next layout, or NO_COLUMN */
  gboolean is_updating;
  gboolean is_crowded;
  gboolean has_short_titles;

  guint dropped_position; /* where the user has just dragged a column */
  guint drop_source;
};

G_DEFINE_FINAL_TYPE (CsTreeColumns, cs_tree_columns, G_TYPE_OBJECT)

static Column *
get_column (const CsTreeColumns *self, guint index)
{
  return g_ptr_array_index (self->columns, index);
}

/* That of the names if @metric has no column. */
static guint
find_column (const CsTreeColumns *self, const CsMetric *metric)
{
  for (guint i = 1; i < self->columns->len; i++)
    if (get_column (self, i)->metric == metric)
      return i;
  return 0;
}

static void
fill_cell (const Column *column, GtkListItem *item)
{
  CsListing *listing = column->owner->listing;
  GtkWidget *cell = gtk_list_item_get_child (item);
  const guint position = gtk_list_item_get_position (item);

  if (position >= listing->entries->len)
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
  CsValueFormat *format = &column->format;
  GHashTableIter iter;
  gpointer item;

  format->styles = self->styles;

  if (column->metric != NULL)
    {
      const CsMetricInfo *info = cs_metric_get_info (column->metric);

      format->metric = column->metric;
      format->traits =
        cs_view_source_describe_column (self->listing->outline.source, column->metric);
      format->is_compact =
        self->is_crowded && (info->cost == CS_COST_EXCLUSIVE || format->traits.is_paired);
      if (info->is_signed && format->traits.full_bar == 0)
        format->traits.full_bar = cs_listing_find_extent (self->listing, column->metric);
    }

  g_hash_table_iter_init (&iter, column->items);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    fill_cell (column, item);
}

static gboolean
pairs_only_self_costs (const CsTreeColumns *self)
{
  for (guint i = 1; i < self->columns->len; i++)
    if (!get_column (self, i)->format.traits.is_paired
        || cs_metric_get_info (get_column (self, i)->metric)->cost != CS_COST_EXCLUSIVE)
      return FALSE;
  return self->columns->len > 1;
}

/* Where all columns would say "self", the title of the names says it for them. */
static char *
dup_usual_title (const CsTreeColumns *self, guint index)
{
  const Column *column = get_column (self, index);
  const gboolean is_all_self = pairs_only_self_costs (self);
  const CsMetricInfo *info = index > 0 ? cs_metric_get_info (column->metric) : NULL;

  if (info == NULL)
    return g_strdup (is_all_self ? _ ("Scope (self costs)") : _ ("Scope"));
  if (self->has_short_titles && column->format.traits.short_title != NULL
      && (is_all_self || info->cost == CS_COST_INCLUSIVE))
    return g_strdup (column->format.traits.short_title);
  if (is_all_self && info->alias != NULL)
    return g_strdup (info->alias);
  return cs_column_styles_dup_usual_title (self->styles, self->listing->outline.view,
                                           column->metric, get_column (self, index - 1)->metric);
}

static char *
dup_tooltip (const CsTreeColumns *self, const Column *column)
{
  const CsQuery *query = cs_view_get_query (self->listing->outline.view);
  g_autofree char *tooltip = cs_metric_get_info (column->metric)->figure != CS_FIGURE_NONE
                               ? cs_figure_dup_tooltip (column->metric, query->spread.grouping)
                               : cs_metric_dup_tooltip (column->metric);

  return g_strjoin (
    "\n", tooltip,
    column->format.traits.size != NULL ? _ ("Sorts by size, then by growth, then by saving") : NULL,
    NULL);
}

static void
update_titles (CsTreeColumns *self)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      const Column *column = get_column (self, i);
      const char *given = cs_column_styles_get_title (self->styles, column->metric);
      g_autofree char *usual = dup_usual_title (self, i);
      g_autofree char *tooltip = i > 0 ? dup_tooltip (self, column) : NULL;

      gtk_column_view_column_set_title (column->column, *given != '\0' ? given : usual);
      if (g_strcmp0 (tooltip, gtk_widget_get_tooltip_text (column->title)) != 0)
        gtk_widget_set_tooltip_text (column->title, tooltip);
    }
}

/* All the cells of a column ask for the same width, so any will do. */
static void
measure_cells (const CsTreeColumns *self, guint index, int *least, int *natural)
{
  GtkWidget *cell = cs_table_get_any_cell (self->table, index);

  *least = *natural = 0;
  if (cell != NULL)
    gtk_widget_measure (cell, GTK_ORIENTATION_HORIZONTAL, -1, least, natural, NULL, NULL);
}

/* GTK would cut the end off a number, and leave "1.2" of "1.2 G". */
static int
choose_width (const CsTreeColumns *self, guint index)
{
  const int given = cs_column_styles_get_width (self->styles, get_column (self, index)->metric);
  int least;
  int natural;

  if (index == 0)
    return given == CS_AUTOMATIC_WIDTH ? LEAST_NAME_WIDTH : MAX (given, NARROWEST_NAME_WIDTH);
  if (given == CS_AUTOMATIC_WIDTH)
    return given;

  measure_cells (self, index, &least, &natural);
  return MAX (given, least);
}

static void
update_widths (CsTreeColumns *self)
{
  self->is_updating = TRUE;
  for (guint i = 0; i < self->columns->len; i++)
    {
      const Column *column = get_column (self, i);
      const gboolean is_automatic =
        cs_column_styles_get_width (self->styles, column->metric) == CS_AUTOMATIC_WIDTH;

      gtk_column_view_column_set_fixed_width (column->column, choose_width (self, i));
      gtk_column_view_column_set_expand (column->column, i == 0 && is_automatic);
      cs_table_style_title (column->title, i > 0 ? GTK_ALIGN_END : GTK_ALIGN_FILL,
                            is_automatic ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE);
    }
  self->is_updating = FALSE;
}

static void
apply_styles (CsTreeColumns *self)
{
  if (self->listing == NULL)
    return;
  update_titles (self);
  update_widths (self);
}

static void
resized_cb (const Column *column)
{
  CsTreeColumns *self = column->owner;
  const int width = gtk_column_view_column_get_fixed_width (column->column);

  /* Our own correction of the user's width is announced only after we have made it. */
  if (!self->is_updating && width != choose_width (self, find_column (self, column->metric)))
    cs_column_styles_set_width (self->styles, column->metric, width);
}

static void
append_column (CsTreeColumns *self, CsMetric *metric)
{
  Column *column = g_new (Column, 1);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  *column = (Column){ self, metric, .column = gtk_column_view_column_new (NULL, factory),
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
find_sorted_column (const CsTreeColumns *self)
{
  return find_column (self, cs_tree_columns_get_sorted (self));
}

/* Without the first call, GTK 4.8 leaves the arrow on the column before as well. */
static void
show_order (CsTreeColumns *self)
{
  self->is_updating = TRUE;
  gtk_column_view_sort_by_column (self->table, NULL, GTK_SORT_ASCENDING);
  gtk_column_view_sort_by_column (self->table, get_column (self, find_sorted_column (self))->column,
                                  self->listing->outline.order.is_ascending ? GTK_SORT_ASCENDING
                                                                            : GTK_SORT_DESCENDING);
  self->is_updating = FALSE;
}

static void
assign_metrics (CsTreeColumns *self)
{
  const GPtrArray *metrics = cs_column_set_get_columns (self->state->columns);
  const gboolean grows = metrics->len >= self->columns->len && self->columns->len > 0;

  self->is_updating = TRUE;
  gtk_column_view_sort_by_column (self->table, NULL, GTK_SORT_ASCENDING);
  while (self->columns->len > metrics->len + 1)
    {
      gtk_column_view_remove_column (self->table,
                                     get_column (self, self->columns->len - 1)->column);
      g_ptr_array_remove_index (self->columns, self->columns->len - 1);
    }

  for (guint i = 0; i <= metrics->len; i++)
    {
      CsMetric *metric = i > 0 ? g_ptr_array_index (metrics, i - 1) : NULL;

      if (grows && (i == self->columns->len || metric != get_column (self, i)->metric))
        self->revealed = MIN (self->revealed, i);
      if (i == self->columns->len)
        append_column (self, metric);
      get_column (self, i)->metric = metric;
    }
  self->is_updating = FALSE;
}

void
cs_tree_columns_show (CsTreeColumns *self, CsListing *listing)
{
  g_autoptr (CsListing) before = self->listing;
  const gboolean has_other_view = before == NULL || before->outline.view != listing->outline.view;
  const gboolean has_other_order =
    before != NULL
    && (before->outline.order.metric != listing->outline.order.metric
        || before->outline.order.is_ascending != listing->outline.order.is_ascending);

  self->listing = cs_listing_ref (listing);
  if (has_other_view)
    assign_metrics (self);
  for (guint i = 0; i < self->columns->len; i++)
    fill_column (get_column (self, i));

  if (has_other_view)
    apply_styles (self);
  if (has_other_view || has_other_order)
    show_order (self);
  if (has_other_order)
    self->revealed = find_sorted_column (self);
}

/* Until then the table has the metrics of another view. */
static gboolean
is_current (const CsTreeColumns *self)
{
  return self->listing != NULL
         && self->listing->outline.view == cs_cursor_get_view (self->state->cursor);
}

/* Names start from A, and values from the largest. */
static void
sort_afresh (CsTreeColumns *self, const Column *column)
{
  CsMetric *size = column->format.traits.size;

  cs_cursor_sort (self->state->cursor, size != NULL ? size : column->metric,
                  column->metric == NULL);
}

void
cs_tree_columns_move_sort (CsTreeColumns *self, int distance)
{
  const guint count = self->columns->len;

  if (is_current (self))
    sort_afresh (self, get_column (self, (find_sorted_column (self) + count + distance) % count));
}

/* A difference goes round three orders: by its size, from the largest growth, and the reverse. */
void
cs_tree_columns_reverse_sort (CsTreeColumns *self)
{
  const CsOrder *order = cs_cursor_get_order (self->state->cursor);
  const Column *column = is_current (self) ? get_column (self, find_sorted_column (self)) : NULL;

  if (column != NULL && order->is_ascending && column->format.traits.size != NULL)
    sort_afresh (self, column);
  else if (column != NULL)
    cs_cursor_sort (self->state->cursor, column->metric,
                    order->metric == column->metric && !order->is_ascending);
}

static void
title_clicked_cb (CsTreeColumns *self)
{
  const GtkColumnViewColumn *clicked =
    !self->is_updating && is_current (self) ? cs_table_get_sorted (self->table) : NULL;

  for (guint i = 0; i < self->columns->len; i++)
    if (get_column (self, i)->column == clicked && i == find_sorted_column (self))
      cs_tree_columns_reverse_sort (self);
    else if (get_column (self, i)->column == clicked)
      sort_afresh (self, get_column (self, i));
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
                          MAX (self->dropped_position, 1) - 1);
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
  self->revealed = NO_COLUMN;
}

CsTreeColumns *
cs_tree_columns_new (GtkColumnView *table, CsPageState *state, CsIndentation *indentation)
{
  CsTreeColumns *self = g_object_new (CS_TYPE_TREE_COLUMNS, NULL);

  self->table = table;
  self->state = state;
  self->styles = cs_column_set_get_styles (state->columns);
  self->indentation = indentation;

  cs_follow (gtk_column_view_get_sorter (table), "changed", title_clicked_cb, self);
  cs_follow (gtk_column_view_get_columns (table), "items-changed", columns_changed_cb, self);
  cs_follow (self->styles, "changed", apply_styles, self);
  return self;
}

static void
reveal_column (CsTreeColumns *self)
{
  GtkWidget *title =
    self->revealed < self->columns->len ? get_column (self, self->revealed)->title : NULL;
  graphene_rect_t bounds;

  self->revealed = NO_COLUMN;
  if (title != NULL && gtk_widget_compute_bounds (title, gtk_widget_get_parent (title), &bounds))
    gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->table)),
                               bounds.origin.x, bounds.origin.x + bounds.size.width);
}

/* Where columns crowd the names, exclusive and paired ones give up their percentages. */
void
cs_tree_columns_after_layout (CsTreeColumns *self)
{
  const int width = gtk_widget_get_width (GTK_WIDGET (self->table));
  const int n_values = (int) self->columns->len - 1;
  const gboolean was_crowded = self->is_crowded;
  const gboolean had_short_titles = self->has_short_titles;

  update_widths (self);
  self->is_crowded = width < ROOMY_NAME_WIDTH + n_values * FULL_VALUE_WIDTH;
  self->has_short_titles = width < LEAST_NAME_WIDTH + n_values * NAMED_RUN_WIDTH;
  for (guint i = 1; self->is_crowded != was_crowded && i < self->columns->len; i++)
    fill_column (get_column (self, i));
  if (self->has_short_titles != had_short_titles)
    update_titles (self);
  reveal_column (self);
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
  for (guint i = 1; i < self->columns->len; i++)
    {
      int least;
      int natural;

      measure_cells (self, i, &least, &natural);
      cs_column_styles_set_width (self->styles, get_column (self, i)->metric, natural);
    }
}

GtkWidget *
cs_tree_columns_get_title (const CsTreeColumns *self, const CsMetric *metric)
{
  return get_column (self, find_column (self, metric))->title;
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
