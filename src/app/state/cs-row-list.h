#pragma once

#include "app/state/cs-cursor.h"
#include "app/state/cs-listing.h"

G_BEGIN_DECLS

/* Which rows are expanded and hot in each kind of view, and the property "listing" that follows
 * from that and the cursor. A long listing is made in the background, and "lagging" is set
 * meanwhile. */
#define CS_TYPE_ROW_LIST (cs_row_list_get_type ())
G_DECLARE_FINAL_TYPE (CsRowList, cs_row_list, CS, ROW_LIST, GObject)

/* It starts with the opening's hot path expanded. */
CsRowList *cs_row_list_new (CsViewLoader *loader, CsCursor *cursor);

/* NULL until the first is there. */
CsListing *cs_row_list_get_listing (const CsRowList *self);
gboolean cs_row_list_is_lagging (const CsRowList *self);

/* Expands or collapses a row of the cursor's view, or lists a fold's rows in its place. The rows
 * below remember whether they were expanded, and a hidden selection moves to @row. */
void cs_row_list_toggle (CsRowList *self, CsRow row);

/* Expands and marks the hot path from the selected row, and selects its end. */
void cs_row_list_follow_hot_path (CsRowList *self);

/* Small rows stay collapsed while they are folded, and always in bottom-up. */
void cs_row_list_expand_all (CsRowList *self);
void cs_row_list_collapse_all (CsRowList *self);

/* Both are folded at first. */
void cs_row_list_set_folding (CsRowList *self, gboolean folds_small_rows, gboolean folds_chains);

/* Lists only @matches, which are of the cursor's view and zoom, and the rows that lead to them or
 * to the selection. NULL lists all again, and so do other rows or another zoom. */
void cs_row_list_set_matches (CsRowList *self, const CsMatches *matches);

G_END_DECLS
