#pragma once

#include "app/tree/cs-row-model.h"

G_BEGIN_DECLS

/* Tells and decides which rows of a table are in sight. All its rows have the same height. */
typedef struct _CsTreeScroller CsTreeScroller;

/* The caller keeps the arguments alive for as long as the result. */
CsTreeScroller *cs_tree_scroller_new (GtkColumnView *table, CsRowModel *rows);
void cs_tree_scroller_free (CsTreeScroller *self);

gboolean cs_tree_scroller_is_in_sight (const CsTreeScroller *self, CsRow row);

/* Call before the rows change: @row will stay where it is, or be centered if out of sight. */
void cs_tree_scroller_hold (CsTreeScroller *self, CsRow row);

void cs_tree_scroller_center (CsTreeScroller *self, CsRow row);

/* Call after each layout, when heights are known. It carries out the last request above, and gives
 * the positions in sight. FALSE if the table has no size yet. */
gboolean cs_tree_scroller_settle (CsTreeScroller *self, guint *first, guint *end);

/* Scrolls as little as it takes to show the row at @position, and gives the row's widget. */
GtkWidget *cs_tree_scroller_reveal (CsTreeScroller *self, guint position);

/* The row that @widget is or lies in, or CS_NO_ROW. */
CsRow cs_tree_scroller_find_row (const CsTreeScroller *self, GtkWidget *widget);

G_END_DECLS
