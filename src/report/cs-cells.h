#pragma once

#include "analysis/views/cs-fold.h"

G_BEGIN_DECLS

/* A value for people: "48.9 s", "+1.20 s" or "4.46×". Undefined is empty. So is zero, except in a
 * formula or ratio. The column's @total decides between hours and seconds. */
char *cs_metric_dup_cell_text (const CsMetric *metric, double value, double total);
char *cs_view_dup_value_text (const CsView *view, const CsMetric *metric, double value);

/* The same for a row's value, which may also be a label such as "rank 4". */
char *cs_view_dup_cell_text (const CsView *view, CsRow row, const CsMetric *metric);

/* The title of the column after @previous (optional). The imbalance, and the first of several
 * figures of spread, say what they compare: "Imbalance by rank". */
char *
cs_view_dup_column_title (const CsView *view, const CsMetric *metric, const CsMetric *previous);

/* The same below a heading that names the quantity: "Total", "Self", "Imbalance by rank". */
char *
cs_view_dup_column_subtitle (const CsView *view, const CsMetric *metric, const CsMetric *previous);

/* Whether @metric's value in the root only repeats another of @columns. The root's self cost is
 * stored as the total, and need not be shown twice. */
gboolean cs_column_repeats_total (const GPtrArray *columns, const CsMetric *metric);

/* The name of a fold of @n_rows: "12 more rows". */
char *cs_fold_dup_name (guint n_rows);

/* The name of a chain's fold: "via 12 rows: a › … › z". */
char *cs_fold_dup_route (const CsFold *fold);

G_END_DECLS
