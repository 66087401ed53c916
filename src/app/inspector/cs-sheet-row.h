#pragma once

#include <gtk/gtk.h>

#include "report/cs-metric-sheet.h"

G_BEGIN_DECLS

/* A row that shows one item of a CsMetricSheet, or the column titles. It draws its own cells, since
 * every step of the cursor changes every row. */
#define CS_TYPE_SHEET_ROW (cs_sheet_row_get_type ())
G_DECLARE_FINAL_TYPE (CsSheetRow, cs_sheet_row, CS, SHEET_ROW, GtkWidget)

/* The cells beside the label, from left to right. */
typedef enum
{
  CS_SHEET_BREAKDOWN,
  CS_SHEET_TOTAL,
  CS_SHEET_SELF,
  CS_SHEET_SHARE,
  CS_SHEET_IMBALANCE,
  CS_N_SHEET_CELLS,
} CsSheetCell;

/* @cells has a bit for each cell that the sheet uses. Some are hidden if there is no room. */
void cs_sheet_row_show_titles (CsSheetRow *self, guint cells);

/* @spread may be NULL, and @is_column says by CsCost whether the table has that metric. */
void cs_sheet_row_show (CsSheetRow *self,
                        guint cells,
                        const CsSheetItem *item,
                        const CsSpread *spread,
                        const gboolean is_column[2]);

/* The cell at @x, or CS_N_SHEET_CELLS for the label. */
CsSheetCell cs_sheet_row_find_cell (CsSheetRow *self, double x);

/* The text for a screen reader. */
char *cs_sheet_row_dup_text (const CsSheetRow *self);

G_END_DECLS
