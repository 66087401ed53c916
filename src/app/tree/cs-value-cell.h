#pragma once

#include "app/state/cs-column-styles.h"
#include "app/tree/cs-table-cell.h"

G_BEGIN_DECLS

/* What all the cells of a column have in common. */
typedef struct
{
  const CsMetric *metric; /* one of the listing's view */
  CsColumnTraits traits;  /* with the full bar filled in */
  gboolean is_compact;    /* it asks for no room for the share, but shows it if it gets that room */
  gboolean repeats_total; /* in the root, which is then blank */
  const CsColumnStyles *styles;
} CsValueFormat;

/* The width of such a column in @table: without the share, and as it should be. */
void
cs_value_format_measure (const CsValueFormat *format, GtkWidget *table, int *least, int *natural);

/* One value with its share of the total, as a percentage and as a bar below both. */
#define CS_TYPE_VALUE_CELL (cs_value_cell_get_type ())
G_DECLARE_FINAL_TYPE (CsValueCell, cs_value_cell, CS, VALUE_CELL, CsTableCell)

void cs_value_cell_show (CsValueCell *self,
                         CsListing *listing,
                         guint position,
                         const CsValueFormat *format);

G_END_DECLS
