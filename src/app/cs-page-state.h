#pragma once

#include "analysis/compare/cs-comparison.h"
#include "analysis/cs-opening.h"
#include "analysis/cs-view-order.h"
#include "analysis/trace/cs-trace-region.h"
#include "app/columns/cs-column-styles.h"
#include "report/cs-stacked-bar.h"

G_BEGIN_DECLS

/* What the user has chosen in one profile. The panes change it and follow its signals, and know
 * nothing of each other. All of it is up to date before the first signal of a change.
 *
 *   "wanted-changed"     the wanted query or columns, or whether they are still loading
 *   "failed"             something could not be loaded, for the reason in its message
 *   "view-changed"       the view, and perhaps its columns; "selection-changed" always follows
 *   "order-changed"      the order of siblings
 *   "zoom-changed"       the row at the top
 *   "selection-changed"  the selected row or the metric
 *   "revealed"           the selected row should be brought into sight
 *   "evidence-shown"     the table should come to the front; TRUE asks it for the hot path
 */
#define CS_TYPE_PAGE_STATE (cs_page_state_get_type ())
G_DECLARE_FINAL_TYPE (CsPageState, cs_page_state, CS, PAGE_STATE, GObject)

/* A place in the table that bears out a finding. */
typedef struct
{
  CsViewKind kind;
  CsRow context;    /* of the unfiltered top-down tree, or CS_NO_ROW for the top */
  CsMetric *metric; /* the column to add and sort by, or NULL */
  CsFigure figure;  /* CS_FIGURE_NONE, or sort by this figure of it */
  gboolean follows_hot_path;
} CsEvidence;

CsPageState *cs_page_state_new (const CsOpening *opening);

/* @opening is of the experiment of @comparison, with all its metrics. */
CsPageState *cs_page_state_new_compared (const CsOpening *opening, CsComparison *comparison);

/* NULL for a single profile. */
CsComparison *cs_page_state_get_comparison (const CsPageState *self);

/* As it was opened. While a time is selected, the view is of another; see cs-trace-time.h. */
CsExperiment *cs_page_state_get_profile (const CsPageState *self);

CsView *cs_page_state_get_view (const CsPageState *self);

/* That of the view, but flat in place of top-down for a profile without call paths. */
CsViewKind cs_page_state_get_kind (const CsPageState *self);

/* The array of CsMetric on show. The view may hold more. */
const GPtrArray *cs_page_state_get_columns (const CsPageState *self);

CsColumnStyles *cs_page_state_get_column_styles (const CsPageState *self);

const CsOrder *cs_page_state_get_order (const CsPageState *self);

/* @metric is one that a column stands for, or NULL to sort by name. */
void cs_page_state_sort (CsPageState *self, CsMetric *metric, gboolean is_ascending);

/* That of the sorted column, or the one it is a figure of, or else the one that the profile opened
 * on. NULL if the profile has none. */
CsMetric *cs_page_state_get_metric (const CsPageState *self);

/* Of a comparison: what that kind of view is first sorted by. Bottom-up compares self costs. */
CsMetric *cs_page_state_get_leading_metric (const CsPageState *self, CsViewKind kind);

/* The column that stands for an order's metric: itself, but the difference for its size. */
const CsMetric *cs_page_state_find_column (const CsPageState *self, const CsMetric *sorted);

/* The selected row always lies in the zoomed subtree: whichever is set, the other gives way. */
CsRow cs_page_state_get_row (const CsPageState *self);
void cs_page_state_select_row (CsPageState *self, CsRow row);
void cs_page_state_reveal_row (CsPageState *self, CsRow row);
CsRow cs_page_state_get_zoom (const CsPageState *self);
void cs_page_state_zoom (CsPageState *self, CsRow row);

/* Back to the zoom that this one was entered from. */
void cs_page_state_zoom_back (CsPageState *self);

/* The array of CsMetricFamily. The view holds the parts of each column that has some. */
const GPtrArray *cs_page_state_get_families (const CsPageState *self);

/* The rest asks for another view, which is loaded in the background. The latest request wins, and
 * after a failure what is wanted is again what is shown. */

gboolean cs_page_state_is_loading (const CsPageState *self);
CsQuery *cs_page_state_dup_query (const CsPageState *self);

/* The columns decide the metrics, whatever @query says. The selection moves to the equivalent row,
 * but each kind of view comes back as it was left. */
void cs_page_state_request (CsPageState *self, const CsQuery *query);

/* Requests what @before wants, which is an earlier comparison of the same runs. If the sides have
 * been swapped, its selection is kept too. */
void cs_page_state_take_over (CsPageState *self, CsPageState *before);

void cs_page_state_show_evidence (CsPageState *self, const CsEvidence *evidence);

/* Goes to the row of that kind of view that shows @context, which is of the shown view's tree. */
void cs_page_state_show_context (CsPageState *self, CsViewKind kind, CsRow context);

/* Puts the time in a part of the trace in the place of the profile's metrics. @lines is an
 * ascending array of guint, or NULL for all. Clearing brings back the columns and threads. */
void cs_page_state_select_time (CsPageState *self, CsTimeRange range, GArray *lines);
void cs_page_state_clear_time (CsPageState *self);

/* That which is wanted, or NULL. */
CsTraceRegion *cs_page_state_dup_time_selection (const CsPageState *self);

gboolean cs_page_state_wants_column (const CsPageState *self, const CsMetric *metric);
void cs_page_state_want_column (CsPageState *self, CsMetric *metric, gboolean is_wanted);

void cs_page_state_set_columns (CsPageState *self, const GPtrArray *columns);
void cs_page_state_move_column (CsPageState *self, const CsMetric *metric, guint position);

/* Back to the profile's usual columns, widths and titles. */
void cs_page_state_reset_columns (CsPageState *self);

/* Moves the columns of @metric's quantity beside the names. */
void cs_page_state_bring_forward (CsPageState *self, const CsMetric *metric);

/* Wants the column, and sorts by it once it is there. */
void cs_page_state_rank_by (CsPageState *self, CsMetric *metric);

/* The column for a figure of @metric's spread, which is the same object each time. */
CsMetric *cs_page_state_get_figure (CsPageState *self, CsMetric *metric, CsFigure figure);

/* The array of CsMetric that the user has defined, shown or not. Adding one ranks by it. Those of
 * trace time are kept apart from the profile's. */
const GPtrArray *cs_page_state_get_derived (const CsPageState *self);
void cs_page_state_add_derived (CsPageState *self, CsMetric *metric);
void cs_page_state_remove_derived (CsPageState *self, CsMetric *metric);

/* Replaces them all, without showing any. The caller then sets the columns. */
void cs_page_state_define (CsPageState *self, const GPtrArray *derived);

G_END_DECLS
