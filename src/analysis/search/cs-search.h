#pragma once

#include "analysis/cs-view-order.h"

G_BEGIN_DECLS

typedef struct
{
  const char *text; /* as for a CsNameMatcher */
  CsRow top;        /* the subtree to search; in bottom-up, only this row and its children */
  CsOrder order;
  CsRow origin; /* where the user is, or CS_NO_ROW */
} CsSearch;

typedef enum
{
  CS_SEARCH_HERE, /* the origin if it matches, and otherwise the next */
  CS_SEARCH_NEXT,
  CS_SEARCH_PREVIOUS,
} CsSearchStep;

typedef enum
{
  CS_FOUND_HERE = 1 << 0,
  CS_FOUND_BELOW = 1 << 1,
} CsFound;

typedef struct
{
  GArray *found; /* a byte of CsFound for each row, up to the last that has any; it never changes */
  GArray *rows;  /* of CsRow, as they would be listed with every row expanded */
  guint n_before; /* how many matches come before the origin */
  gboolean is_at_match;
} CsMatches;

/* Searches the whole subtree, so call it in a worker thread. The root never matches. */
CsMatches *
cs_view_search (const CsView *view, const CsSearch *search, CsProgress *progress, GError **error);
void cs_matches_free (CsMatches *self);

/* Moves the origin to @row if that is a match. Otherwise n_before needs a new search. */
gboolean cs_matches_move_to (CsMatches *self, CsRow row);

/* Moves the origin to a match, wrapping around at the ends, and returns it. CS_NO_ROW if there is
 * none. */
CsRow cs_matches_step (CsMatches *self, CsSearchStep step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMatches, cs_matches_free)

G_END_DECLS
