#pragma once

#include "app/state/cs-cursor.h"
#include "app/state/cs-listing.h"

G_BEGIN_DECLS

/* Keeps which rows are expanded and on the hot path in each kind of view. The property "listing"
 * follows from that and the cursor. A long listing is made in the background, and "lagging" is set
 * meanwhile. */
#define CS_TYPE_ROW_LIST (cs_row_list_get_type ())
G_DECLARE_FINAL_TYPE (CsRowList, cs_row_list, CS, ROW_LIST, GObject)

/* It starts with the opening's hot path expanded. */
CsRowList *cs_row_list_new (CsViewLoader *loader, CsCursor *cursor);

/* The listing, or NULL until the first one is ready. */
CsListing *cs_row_list_get_listing (const CsRowList *self);
gboolean cs_row_list_is_lagging (const CsRowList *self);

/* Expands or collapses a row of the cursor's view, or replaces a fold by its rows. The rows below
 * remember whether they were expanded. If the selection gets hidden, it moves to @row. */
void cs_row_list_toggle (CsRowList *self, CsRow row);

/* Expands and marks the hot path from the selected row, and selects its end. */
void cs_row_list_follow_hot_path (CsRowList *self);

/* Expands all rows. Small rows stay collapsed while they are folded, and always in bottom-up. */
void cs_row_list_expand_all (CsRowList *self);
void cs_row_list_collapse_all (CsRowList *self);

/* By default, both are folded. */
void cs_row_list_set_folding (CsRowList *self, gboolean folds_small_rows, gboolean folds_chains);

/* Lists only @matches, and the ancestors of those and of the selection. The matches must be for the
 * cursor's view and zoom. NULL lists all rows again, and so does a change of rows or zoom. */
void cs_row_list_set_matches (CsRowList *self, const CsMatches *matches);

G_END_DECLS
