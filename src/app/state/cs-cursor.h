#pragma once

#include "analysis/cs-view-order.h"
#include "app/state/cs-column-set.h"

G_BEGIN_DECLS

/* The user's place in the table: the order, the zoom and the selected row. In a new view, the
 * selection moves to the equivalent row, but each kind of view comes back as it was left.
 *
 * The properties are "view", "order", "zoom", "row" and "metric". All are up to date before the
 * first is notified. "row" is always notified after "view", since its number may now mean another
 * row.
 *   "revealed"  the selected row should be scrolled into view
 *   "jumped"    the cursor has arrived at this CsJump */
#define CS_TYPE_CURSOR (cs_cursor_get_type ())
G_DECLARE_FINAL_TYPE (CsCursor, cs_cursor, CS, CURSOR, GObject)

/* A place in the table to go to, such as the evidence for a finding. */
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

/* The sort order. Rows that tie, or are blank, are sorted by inclusive cost. */
const CsOrder *cs_cursor_get_order (const CsCursor *self);

/* @metric is one that a column sorts by, or NULL to sort by name. */
void cs_cursor_sort (CsCursor *self, CsMetric *metric, gboolean is_ascending);

/* Requests the column, and sorts by it once it is there. */
void cs_cursor_rank_by (CsCursor *self, CsMetric *metric);

/* The sorted column's metric, or the metric that it is a figure of, or else the one that the
 * profile opened on. NULL if the profile has none. */
CsMetric *cs_cursor_get_metric (const CsCursor *self);

/* The selected row always lies in the zoomed subtree. Setting either one adjusts the other. */
CsRow cs_cursor_get_row (const CsCursor *self);
void cs_cursor_select (CsCursor *self, CsRow row);
void cs_cursor_reveal (CsCursor *self, CsRow row);
CsRow cs_cursor_get_zoom (const CsCursor *self);
void cs_cursor_zoom (CsCursor *self, CsRow row);

/* Returns to the previous zoom. */
void cs_cursor_zoom_back (CsCursor *self);

void cs_cursor_jump (CsCursor *self, const CsJump *jump);

/* Jumps to the row that shows @context in a view of @kind. @context is in the visible view's tree.
 * The cost that the user is looking at stays the same. */
void cs_cursor_show_context (CsCursor *self, CsViewKind kind, CsRow context);

/* Fills in the cursor's parts of @place: the order, the zoom and the selected row. */
void cs_cursor_fill_snapshot (const CsCursor *self, CsSnapshot *place);

/* Goes to @place, loading its view if necessary. A missing order or row is replaced by the
 * default. */
void cs_cursor_go_to (CsCursor *self, const CsSnapshot *place);

/* The metric called @name by which a visible column sorts, or NULL. */
CsMetric *cs_cursor_find_sortable (const CsCursor *self, const char *name);

/* The deepest common ancestor of @a and @b, which may be one of them. */
CsRow cs_view_find_common_ancestor (const CsView *view, CsRow a, CsRow b);

G_END_DECLS
