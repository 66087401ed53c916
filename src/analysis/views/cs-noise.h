#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* Which rows say too little to be listed at first. Both rules go by all the inclusive sums that the
 * view has, so a row stays if it matters in any column. */

/* Whether @row has under 0.5% of the cost of @top. */
gboolean cs_view_is_row_small (const CsView *view, CsRow row, CsRow top);

/* Rows of the top-down view that only pass the cost of the row above them down to one call. */
typedef struct
{
  guint length; /* 0 where there are too few to be worth folding */
  CsRow first;
  CsRow last;
  CsRow end; /* the call, which has all but 0.5% of that cost */
} CsChain;

typedef gboolean (*CsRowPredicate) (CsRow row, gpointer user_data);

/* The chain below @head. A row for which @is_kept (optional) holds ends it. */
CsChain
cs_view_find_chain (const CsView *view, CsRow head, CsRowPredicate is_kept, gpointer user_data);

G_END_DECLS
