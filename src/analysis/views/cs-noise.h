#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* Rules for the rows that are folded by default. Both use all the view's inclusive sums, so a row
 * stays if it matters in any column. */

/* Whether @row has under 0.5% of the cost of @top. */
gboolean cs_view_is_row_small (const CsView *view, CsRow row, CsRow top);

/* A chain: top-down rows that only pass their parent's cost down to one call. */
typedef struct
{
  guint length; /* 0 if there are too few rows to be worth folding */
  CsRow first;
  CsRow last;
  CsRow end; /* the call, which has all but 0.5% of that cost */
} CsChain;

typedef gboolean (*CsRowPredicate) (CsRow row, gpointer user_data);

/* The chain below @head. It ends at a row for which @is_kept (optional) returns TRUE. */
CsChain
cs_view_find_chain (const CsView *view, CsRow head, CsRowPredicate is_kept, gpointer user_data);

G_END_DECLS
