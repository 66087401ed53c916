#include "app/tree/cs-tree-scroller.h"

#include "app/tree/cs-table-parts.h"

/* The list turns a value into an anchor row by its rows' heights, which are wrong from the moment
 * it makes new widgets until its next layout. So the value is checked once more after that. */
#define N_PASSES 2

/* In rows, until the table has a size. */
#define USUAL_PAGE 32

static GtkAdjustment *
get_adjustment (const CsTreeScroller *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->table));
}

void
cs_tree_scroller_center (CsTreeScroller *self, CsRow row)
{
  self->pending_row = row;
  self->pending_y = NAN;
  self->n_passes_left = N_PASSES;
  gtk_widget_queue_allocate (GTK_WIDGET (self->table));
}

static double
find_y (const CsTreeScroller *self, guint position)
{
  return position * self->row_height - gtk_adjustment_get_value (get_adjustment (self));
}

gboolean
cs_tree_scroller_is_visible (const CsTreeScroller *self, guint position)
{
  const double y = find_y (self, position);

  return y > -self->row_height && y < gtk_adjustment_get_page_size (get_adjustment (self));
}

void
cs_tree_scroller_hold (CsTreeScroller *self, CsRow row, guint position)
{
  if (self->n_passes_left > 0 && row == self->pending_row)
    return;

  cs_tree_scroller_center (self, row);
  if (cs_tree_scroller_is_visible (self, position))
    self->pending_y = find_y (self, position);
}

void
cs_tree_scroller_stay (CsTreeScroller *self, const CsListing *listing)
{
  cs_tree_scroller_center (self, listing->outline.top);
  self->pending_y = find_y (self, 0);
}

void
cs_tree_scroller_reveal (CsTreeScroller *self, CsRow row, guint position)
{
  if (row != self->pending_row)
    self->n_passes_left = 0;
  cs_table_scroll_to (self->table, position);
}

static double
choose_y (const CsTreeScroller *self, guint position, double page_size)
{
  /* The total stays visible if there is room for it, the row and one more. */
  if ((position + 2.0) * self->row_height <= page_size)
    return position * self->row_height;

  /* A whole number of rows above it, so that the first is not cut. */
  return floor (page_size / 2 / self->row_height) * self->row_height;
}

void
cs_tree_scroller_aim (CsTreeScroller *self, const CsListing *listing)
{
  GtkAdjustment *adjustment = get_adjustment (self);
  const guint position = cs_listing_find (listing, self->pending_row);
  double y = self->pending_y;

  if (self->n_passes_left == 0 || self->row_height == 0 || position == CS_NO_POSITION)
    return;

  if (isnan (y))
    y = choose_y (self, position, gtk_adjustment_get_page_size (adjustment));
  gtk_adjustment_set_value (adjustment, position * self->row_height - y);
}

static void
scroll_to_pending_row (CsTreeScroller *self, const CsListing *listing)
{
  GtkAdjustment *adjustment = get_adjustment (self);
  const double before = gtk_adjustment_get_value (adjustment);

  cs_tree_scroller_aim (self, listing);
  self->n_passes_left--;

  /* Even if the value stays, the list must choose anew which rows get widgets: those that it
   * chose before it knew their heights may not fill the view. A second signal after a real change
   * would meet the wrong heights. */
  if (gtk_adjustment_get_value (adjustment) == before)
    g_signal_emit_by_name (adjustment, "value-changed");
}

gboolean
cs_tree_scroller_after_layout (CsTreeScroller *self,
                               const CsListing *listing,
                               guint *first,
                               guint *end)
{
  const double page_size = gtk_adjustment_get_page_size (get_adjustment (self));
  const int height = cs_table_measure_row_height (self->table);
  double top;

  if (height == 0 || page_size == 0)
    return FALSE;

  self->row_height = height;
  if (self->n_passes_left > 0)
    scroll_to_pending_row (self, listing);

  top = gtk_adjustment_get_value (get_adjustment (self));
  *first = (guint) (top / height);
  *end = MIN (listing->entries->len, (guint) ceil ((top + page_size) / height));
  return TRUE;
}

guint
cs_tree_scroller_count_rows_per_page (const CsTreeScroller *self)
{
  const double page_size = gtk_adjustment_get_page_size (get_adjustment (self));

  return self->row_height > 0 ? (guint) ceil (page_size / self->row_height) + 1 : USUAL_PAGE;
}
