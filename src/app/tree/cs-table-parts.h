#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* All code that reaches into the private children of a GtkColumnView, or depends on GTK's version.
 *
 * GTK has no call that returns a column's title or a row's widget. Titles need a tooltip and an
 * alignment, which the fix for https://gitlab.gnome.org/GNOME/gtk/-/issues/3276 left out. Rows need
 * the focus, an accessible level, and a place for popovers. */

GtkWidget *cs_table_get_title (GtkColumnView *table, guint column);
GtkLabel *cs_table_get_title_label (GtkWidget *title);

/* Lets @label wrap to at most three lines, in whatever width it gets. */
void cs_label_wrap_as_title (GtkLabel *label, GtkJustification justification);

/* The row that holds a widget from a column's factory, or NULL. */
GtkWidget *cs_table_get_row (GtkWidget *cell);

/* The cell's widget, if @picked is that or the frame around it. Otherwise @picked, which may be
 * NULL. */
GtkWidget *cs_table_find_cell (GtkWidget *picked);

/* The height that all rows have, or 0 without rows. */
int cs_table_measure_row_height (GtkColumnView *table);

/* Scrolls as little as needed to show @position. */
void cs_table_scroll_to (GtkColumnView *table, guint position);

/* Makes a title sort the table, without comparing any rows. */
void cs_table_make_sortable (GtkColumnViewColumn *column);

/* The sortable column whose title was clicked last, or NULL. */
GtkColumnViewColumn *cs_table_get_sorted (GtkColumnView *table);

/* Restores the order of @titles, an array of the title widgets. GTK leaves a title last among its
 * siblings if it was dragged but did not move. */
void cs_table_arrange_titles (GtkColumnView *table, const GPtrArray *titles);

G_END_DECLS
