#include "app/tree/cs-tree-scroller.h"

#include "app/tree/cs-name-cell.h"

/* The list turns a value into an anchor row by its rows' heights, which are wrong from the moment
 * it makes new widgets until its next layout. So the value is checked once more after that. */
#define N_PASSES 2

struct _CsTreeScroller
{
  GtkWidget *list; /* the table's inner GtkListView */
  GtkAdjustment *adjustment;
  CsRowModel *rows;
  double row_height; /* as of the last layout */

  CsRow pending_row;
  double pending_y; /* from the top of what is in sight; NaN for the middle */
  guint n_passes_left;
};

CsTreeScroller *
cs_tree_scroller_new (GtkColumnView *table, CsRowModel *rows)
{
  CsTreeScroller *self = g_new (CsTreeScroller, 1);

  *self = (CsTreeScroller){
    .list = gtk_widget_get_last_child (GTK_WIDGET (table)),
    .adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (table)),
    .rows = rows,
    .pending_row = CS_NO_ROW,
  };
  return self;
}

void
cs_tree_scroller_free (CsTreeScroller *self)
{
  g_free (self);
}

void
cs_tree_scroller_center (CsTreeScroller *self, CsRow row)
{
  self->pending_row = row;
  self->pending_y = NAN;
  self->n_passes_left = N_PASSES;
  gtk_widget_queue_allocate (self->list);
}

static double
find_y (const CsTreeScroller *self, CsRow row)
{
  return cs_row_model_find (self->rows, row) * self->row_height
         - gtk_adjustment_get_value (self->adjustment);
}

gboolean
cs_tree_scroller_is_in_sight (const CsTreeScroller *self, CsRow row)
{
  const double y = find_y (self, row);

  return y > -self->row_height && y < gtk_adjustment_get_page_size (self->adjustment);
}

void
cs_tree_scroller_hold (CsTreeScroller *self, CsRow row)
{
  if (row == self->pending_row)
    return;

  cs_tree_scroller_center (self, row);
  if (cs_tree_scroller_is_in_sight (self, row))
    self->pending_y = find_y (self, row);
}

static double
choose_y (const CsTreeScroller *self, guint position, double page_size)
{
  /* The total stays in sight if there is room for it, the row and one more. */
  if ((position + 2.0) * self->row_height <= page_size)
    return position * self->row_height;

  /* A whole number of rows above it, so that the first is not cut. */
  return floor (page_size / 2 / self->row_height) * self->row_height;
}

static void
scroll_to_pending_row (CsTreeScroller *self, double page_size)
{
  const guint position = cs_row_model_find (self->rows, self->pending_row);
  const double y = isnan (self->pending_y) ? choose_y (self, position, page_size) : self->pending_y;
  const double before = gtk_adjustment_get_value (self->adjustment);

  if (position != GTK_INVALID_LIST_POSITION)
    gtk_adjustment_set_value (self->adjustment, position * self->row_height - y);
  if (--self->n_passes_left == 0)
    self->pending_row = CS_NO_ROW;

  /* Even if the value stays, the list must choose afresh which rows get widgets: those that it
   * chose before it knew their heights may not fill the view. A second signal after a real change
   * would meet the wrong heights. */
  if (gtk_adjustment_get_value (self->adjustment) == before)
    g_signal_emit_by_name (self->adjustment, "value-changed");
}

gboolean
cs_tree_scroller_settle (CsTreeScroller *self, guint *first, guint *end)
{
  const guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
  const double page_size = gtk_adjustment_get_page_size (self->adjustment);
  GtkWidget *any_row = gtk_widget_get_first_child (self->list);
  int height = 0;
  double top;

  if (any_row != NULL)
    gtk_widget_measure (any_row, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  if (height == 0 || page_size == 0)
    return FALSE;

  self->row_height = height;
  if (self->pending_row != CS_NO_ROW)
    scroll_to_pending_row (self, page_size);

  top = gtk_adjustment_get_value (self->adjustment);
  *first = (guint) (top / height);
  *end = MIN (n_rows, (guint) ceil ((top + page_size) / height));
  return TRUE;
}

static CsRow
get_row_of (GtkWidget *row_widget)
{
  GtkWidget *cell = gtk_widget_get_first_child (row_widget);
  GtkWidget *name = cell != NULL ? gtk_widget_get_first_child (cell) : NULL;

  return CS_IS_NAME_CELL (name) ? cs_name_cell_get_row (CS_NAME_CELL (name)) : CS_NO_ROW;
}

GtkWidget *
cs_tree_scroller_reveal (CsTreeScroller *self, guint position)
{
  const CsRow row = cs_row_model_get_row (self->rows, position);
  GtkWidget *child;

  if (row != self->pending_row)
    self->pending_row = CS_NO_ROW;
  gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", position);

  child = gtk_widget_get_first_child (self->list);
  while (child != NULL && get_row_of (child) != row)
    child = gtk_widget_get_next_sibling (child);
  return child;
}

CsRow
cs_tree_scroller_find_row (const CsTreeScroller *self, GtkWidget *widget)
{
  while (widget != NULL && gtk_widget_get_parent (widget) != self->list)
    widget = gtk_widget_get_parent (widget);
  return widget != NULL ? get_row_of (widget) : CS_NO_ROW;
}
