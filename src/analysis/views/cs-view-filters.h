#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* How many top-down rows the filters hide, and how many the one at @position matches. */
guint cs_view_count_hidden_rows (const CsView *self);
guint cs_view_count_filter_matches (const CsView *self, guint position);

/* How much of @metric's sum went from hidden frames to other rows; NaN if it has no sum. It reads
 * values, so it belongs in a worker thread. */
gboolean cs_view_measure_moved_cost (const CsView *self,
                                     const CsMetric *metric,
                                     double *moved,
                                     CsProgress *progress,
                                     GError **error);

/* The row of this view that is most like @row of @other, a view of the same profile: the same row,
 * or else the one that shows its costliest context by @metric (optional, and one of @other's), or
 * what is left above that. */
CsRow cs_view_find_equivalent (const CsView *self,
                               const CsView *other,
                               CsRow row,
                               const CsMetric *metric);

/* Gives the scope of the frame that @row is, calls or lies in; FALSE if there is none. */
gboolean cs_view_find_function (const CsView *self, CsRow row, CsScope *function);

G_END_DECLS
