#pragma once

#include "analysis/cs-view-order.h"
#include "app/state/cs-column-set.h"

G_BEGIN_DECLS

/* Where the user is: the order, the zoom and the selected row. In a new view the selection moves to
 * the equivalent row, but each kind of view comes back as it was left.
 *
 * The properties are "view", "order", "zoom", "row" and "metric". All are up to date before the
 * first is notified. "row" always follows "view", since its number may mean another row.
 *
 *   "revealed"  the selected row should be brought into view
 *   "jumped"    it has arrived at a CsJump, which it gives
 */
#define CS_TYPE_CURSOR (cs_cursor_get_type ())
G_DECLARE_FINAL_TYPE (CsCursor, cs_cursor, CS, CURSOR, GObject)

/* A place in the table, such as one that bears out a finding. */
typedef struct
{
  CsViewKind kind;
  CsRow context;    /* of the unfiltered top-down tree, or CS_NO_ROW for the top */
  CsMetric *metric; /* the column to add and sort by, or NULL */
  CsFigure figure;  /* CS_FIGURE_NONE, or sort by this figure of it */
  gboolean follows_hot_path;
} CsJump;

CsCursor *cs_cursor_new (CsViewLoader *loader, CsColumnSet *columns);

CsView *cs_cursor_get_view (const CsCursor *self);
CsViewSource *cs_cursor_get_source (const CsCursor *self);

/* Rows that tie, or are blank, go by inclusive cost. */
const CsOrder *cs_cursor_get_order (const CsCursor *self);

/* @metric is one that a column stands for, or NULL to sort by name. */
void cs_cursor_sort (CsCursor *self, CsMetric *metric, gboolean is_ascending);

/* Requests the column, and sorts by it once it is there. */
void cs_cursor_rank_by (CsCursor *self, CsMetric *metric);

/* That of the sorted column, or the one it is a figure of, or else the one that the profile opened
 * on. NULL if the profile has none. */
CsMetric *cs_cursor_get_metric (const CsCursor *self);

/* The selected row always lies in the zoomed subtree: whichever is set, the other gives way. */
CsRow cs_cursor_get_row (const CsCursor *self);
void cs_cursor_select (CsCursor *self, CsRow row);
void cs_cursor_reveal (CsCursor *self, CsRow row);
CsRow cs_cursor_get_zoom (const CsCursor *self);
void cs_cursor_zoom (CsCursor *self, CsRow row);

/* Back to the zoom that this one was entered from. */
void cs_cursor_zoom_back (CsCursor *self);

void cs_cursor_jump (CsCursor *self, const CsJump *jump);

/* Jumps to the row of that kind of view that shows @context, which is of the visible view's tree.
 * It stays with the cost that the user is looking at. */
void cs_cursor_show_context (CsCursor *self, CsViewKind kind, CsRow context);

/* Its own parts of a place: the order, the zoom and the selected row. */
void cs_cursor_fill_snapshot (const CsCursor *self, CsSnapshot *place);

/* Loads the view of @place if need be. An order or a row that is not there gives way to the usual.
 */
void cs_cursor_go_to (CsCursor *self, const CsSnapshot *place);

/* The metric of that name by which a visible column sorts, or NULL. */
CsMetric *cs_cursor_find_sortable (const CsCursor *self, const char *name);

/* The deepest row that is or lies above both. */
CsRow cs_view_find_common_ancestor (const CsView *view, CsRow a, CsRow b);

G_END_DECLS
