#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-listing.h"

G_BEGIN_DECLS

/* One cell of the table. GTK keeps the cells of 200 rows, so each is a single widget that draws
 * everything itself, and lays out its text only when it is visible. */
#define CS_TYPE_TABLE_CELL (cs_table_cell_get_type ())
G_DECLARE_DERIVABLE_TYPE (CsTableCell, cs_table_cell, CS, TABLE_CELL, GtkWidget)

struct _CsTableCellClass
{
  GtkWidgetClass parent_class;
};

/* Sizes in the table's font, in Pango's units. */
typedef struct
{
  int char_width;
  int line_height;
} CsTextSize;

CsTextSize cs_table_measure_text (GtkWidget *table);
CsTextSize cs_table_cell_get_text_size (CsTableCell *self);

/* A subclass calls this when it is given an entry. */
void cs_table_cell_set_entry (CsTableCell *self, CsListing *listing, guint position);
const CsListing *cs_table_cell_get_listing (CsTableCell *self);

/* The cell's entry, whose row is CS_NO_ROW until it has shown one. */
CsEntry cs_table_cell_get_entry (CsTableCell *self);

/* The text for a screen reader. The pieces are separated by tabs. */
void cs_table_cell_set_label (CsTableCell *self, const char *text, const char *second_text);
const char *cs_table_cell_get_label (CsTableCell *self);

/* Lays out @text at @scale times the cell's font. It is cut off with "…" beyond @width, unless that
 * is -1. */
PangoLayout *cs_table_cell_lay_out (CsTableCell *self, const char *text, double scale, int width);

/* Draws @text at @x, centered vertically. */
void cs_table_cell_draw_text (CsTableCell *self,
                              GtkSnapshot *snapshot,
                              PangoLayout *text,
                              int x,
                              float opacity);

void cs_draw_rounded (GtkSnapshot *snapshot, graphene_rect_t bounds, float radius, GdkRGBA color);

G_END_DECLS
