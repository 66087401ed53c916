#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-listing.h"

G_BEGIN_DECLS

/* Reports and controls which rows of a table are visible. All rows have the same height. */
typedef struct
{
  GtkColumnView *table;
  double row_height; /* as of the last layout */

  CsRow pending_row;
  double pending_y; /* from the top of the visible area; NaN for the middle */
  guint n_passes_left;
} CsTreeScroller;

guint cs_tree_scroller_count_rows_per_page (const CsTreeScroller *self);
gboolean cs_tree_scroller_is_visible (const CsTreeScroller *self, guint position);

/* Requests @row to appear where @position is now, or centered if that is not visible. */
void cs_tree_scroller_hold (CsTreeScroller *self, CsRow row, guint position);
void cs_tree_scroller_center (CsTreeScroller *self, CsRow row);

/* Requests that the next layout keep the same positions visible. */
void cs_tree_scroller_stay (CsTreeScroller *self, const CsListing *listing);

/* Starts on the latest request with the sizes of the last layout. If those still hold, the next
 * layout has few rows left to move. */
void cs_tree_scroller_aim (CsTreeScroller *self, const CsListing *listing);

/* Scrolls as little as needed to show @row, which is at @position. */
void cs_tree_scroller_reveal (CsTreeScroller *self, CsRow row, guint position);

/* Call after each layout, when heights are known. It carries out the latest request above, and gets
 * the visible positions. Returns FALSE if the table has no size yet. */
gboolean cs_tree_scroller_after_layout (CsTreeScroller *self,
                                        const CsListing *listing,
                                        guint *first,
                                        guint *end);

G_END_DECLS
