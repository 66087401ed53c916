#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* How many top-down rows the filters hide, and how many the filter at @position matches. */
guint cs_view_count_hidden_rows (const CsView *self);
guint cs_view_count_filter_matches (const CsView *self, guint position);

/* How much of @metric's sum moved from hidden frames to other rows; NaN if it has no sum. It reads
 * values, so call it in a worker thread. */
gboolean cs_view_measure_moved_cost (const CsView *self,
                                     const CsMetric *metric,
                                     double *moved,
                                     CsProgress *progress,
                                     GError **error);

/* The row of this view that best corresponds to @row of @other, a view of the same profile. That is
 * the same row, or else the row that shows its costliest context, or the nearest remaining
 * ancestor. @metric (optional, one of @other's) measures the cost. */
CsRow cs_view_find_equivalent (const CsView *self,
                               const CsView *other,
                               CsRow row,
                               const CsMetric *metric);

/* Gets the scope of the frame that @row is, calls or lies in; FALSE if there is none. */
gboolean cs_view_find_function (const CsView *self, CsRow row, CsScope *function);

G_END_DECLS
