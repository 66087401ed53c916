#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

typedef struct
{
  const CsMetric *metric; /* NULL sorts by name */
  gboolean is_ascending;
} CsOrder;

/* An array of CsRow. Undefined values come last either way, and ties go by name, line and id. */
GArray *cs_view_list_sorted_children (const CsView *self, CsRow row, const CsOrder *order);

G_END_DECLS
