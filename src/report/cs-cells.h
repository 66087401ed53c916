#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* A value for people: "48.9 s", "+1.20 s" or "4.46×". Undefined is empty. So is zero, except that
 * of a formula or ratio. */
char *cs_metric_dup_cell_text (const CsMetric *metric, double value);

/* The same for a row's value, which may also be a label such as "rank 4". */
char *cs_view_dup_cell_text (const CsView *view, CsRow row, const CsMetric *metric);

/* The title of the column right of @previous (optional). The imbalance, and the first of several
 * figures of spread, say what they compare: "Imbalance by rank". */
char *
cs_view_dup_column_title (const CsView *view, const CsMetric *metric, const CsMetric *previous);

/* What to call the row for so many folded ones: "12 more rows". */
char *cs_fold_dup_name (guint n_rows);

G_END_DECLS
