#pragma once

#include "app/state/cs-column-styles.h"
#include "app/tree/cs-table-cell.h"

G_BEGIN_DECLS

/* What all the cells of a column have in common. */
typedef struct
{
  const CsMetric *metric; /* one of the listing's view */
  CsColumnTraits traits;  /* with the full bar filled in */
  gboolean is_compact;    /* it requests no room for the share, but shows it if there is room */
  gboolean repeats_total; /* in the root, which is then blank */
  const CsColumnStyles *styles;
} CsValueFormat;

/* The least and the natural width of such a column in @table. The least has no room for the
 * share. */
void
cs_value_format_measure (const CsValueFormat *format, GtkWidget *table, int *least, int *natural);

/* A cell with a value and its share of the total, as a percentage and as a bar below both. */
#define CS_TYPE_VALUE_CELL (cs_value_cell_get_type ())
G_DECLARE_FINAL_TYPE (CsValueCell, cs_value_cell, CS, VALUE_CELL, CsTableCell)

void cs_value_cell_show (CsValueCell *self,
                         CsListing *listing,
                         guint position,
                         const CsValueFormat *format);

/* Whether its value is a fold's sum, still awaited, or too small to judge. */
gboolean cs_value_cell_is_dim (const CsValueCell *self);

G_END_DECLS
