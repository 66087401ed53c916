#pragma once

#include "app/state/cs-page-state.h"
#include "app/tree/cs-indentation.h"

G_BEGIN_DECLS

/* Fills a table's columns from a listing, and keeps their titles, widths and the sort arrow in step
 * with a page's state. The names stay in place while the other columns scroll. */
#define CS_TYPE_TREE_COLUMNS (cs_tree_columns_get_type ())
G_DECLARE_FINAL_TYPE (CsTreeColumns, cs_tree_columns, CS, TREE_COLUMNS, GObject)

/* @headings lies above the table, in a scrolled window that clips it. The arguments must outlive
 * the result. */
CsTreeColumns *cs_tree_columns_new (GtkColumnView *table,
                                    GtkBox *headings,
                                    GtkScrollbar *scrollbar,
                                    CsPageState *state,
                                    CsIndentation *indentation);

/* @listing must be of the cursor's view. The table's model may be longer or shorter for a while. */
void cs_tree_columns_set_listing (CsTreeColumns *self, CsListing *listing);

/* The cells show a new listing only after this, since selecting and scrolling in it each make GTK
 * bind every row again. */
void cs_tree_columns_fill (CsTreeColumns *self);

/* Call after each layout. It fits the columns to the table. */
void cs_tree_columns_after_layout (CsTreeColumns *self);

/* The widget of the row at @position, or NULL if GTK keeps none for it. */
GtkWidget *cs_tree_columns_get_row (const CsTreeColumns *self, guint position);

/* Narrows or widens each column of values to what its cells need, whatever its title. */
void cs_tree_columns_fit_values (CsTreeColumns *self);

/* A NULL metric, here and below, is the column of names. */
CsMetric *cs_tree_columns_get_sorted (const CsTreeColumns *self);
GtkWidget *cs_tree_columns_get_title (const CsTreeColumns *self, const CsMetric *metric);

/* Whether @widget is a title or inside one, and if so of which column. */
gboolean
cs_tree_columns_find_title (const CsTreeColumns *self, GtkWidget *widget, CsMetric **metric);

/* Sorts by the column @distance after the sorted one, wrapping around at the ends. */
void cs_tree_columns_move_sort (CsTreeColumns *self, int distance);
void cs_tree_columns_reverse_sort (CsTreeColumns *self);

G_END_DECLS
