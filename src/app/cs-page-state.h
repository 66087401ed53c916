#pragma once

#include "analysis/cs-opening.h"
#include "analysis/cs-view-order.h"

G_BEGIN_DECLS

/* What the user has chosen in one profile. The panes change it and follow its signals, and know
 * nothing of each other:
 *
 *   "columns-changed"    the columns, and with them the view
 *   "order-changed"      the order of siblings
 *   "selection-changed"  the selected row or the metric
 */
#define CS_TYPE_PAGE_STATE (cs_page_state_get_type ())
G_DECLARE_FINAL_TYPE (CsPageState, cs_page_state, CS, PAGE_STATE, GObject)

CsPageState *cs_page_state_new (const CsOpening *opening);

CsView *cs_page_state_get_view (const CsPageState *self);

/* The array of CsMetric on show. The view may hold more. */
const GPtrArray *cs_page_state_get_columns (const CsPageState *self);

/* The array of CsMetric that a view must hold to go with @columns. */
GPtrArray *cs_page_state_list_needed_metrics (const CsPageState *self, const GPtrArray *columns);

/* @view has the same rows as the one before. */
void cs_page_state_set_columns (CsPageState *self, CsView *view, const GPtrArray *columns);

const CsOrder *cs_page_state_get_order (const CsPageState *self);

/* @metric is one of the columns, or NULL to sort by name. */
void cs_page_state_sort (CsPageState *self, CsMetric *metric, gboolean is_ascending);

CsRow cs_page_state_get_row (const CsPageState *self);
void cs_page_state_select_row (CsPageState *self, CsRow row);

/* That of the sorted column, or else the one that the profile opened on. NULL if it has none. */
CsMetric *cs_page_state_get_metric (const CsPageState *self);

/* The inclusive sum of that metric where there is one, since only it leads down a tree. */
CsMetric *cs_page_state_get_hot_path_metric (const CsPageState *self);

G_END_DECLS
