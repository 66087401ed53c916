#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

typedef struct
{
  const CsMetric *metric; /* NULL sorts by name */
  gboolean is_ascending;
  const CsMetric *tie_metric; /* optional: among equal values, the largest of this comes first */
} CsOrder;

/* Sorts an array of CsRow. Undefined values come last in both directions. Among the first @n_needed
 * rows, ties are broken by name, line and id. */
void cs_view_sort_rows (const CsView *self, GArray *rows, guint n_needed, const CsOrder *order);

GArray *cs_view_list_sorted_children (const CsView *self, CsRow row, const CsOrder *order);

/* The first child in @order, found without sorting; CS_NO_ROW if there is none. */
CsRow cs_view_find_first_child (const CsView *self, CsRow row, const CsOrder *order);

G_END_DECLS
