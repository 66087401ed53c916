#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

/* A metric's short, printable title for people: "CPU time", "CPU time (self)", "CPU time
 * (mean)". */
char *cs_metric_dup_title (const CsMetric *metric);

/* The title without the cost, to stand above or beside both costs. */
char *cs_metric_dup_title_without_cost (const CsMetric *metric);

/* "Imbalance", "Lost time" and so on, for a figure in @unit. */
const char *cs_figure_get_title (CsFigure figure, CsUnit unit);

/* A metric's title, or just "Self" or "Imbalance" if the column before it, @previous (optional),
 * names the quantity. */
char *cs_metric_dup_column_title (const CsMetric *metric, const CsMetric *previous);

/* The two parts of a title: "CPU time", and "Total", "Self (mean)" or "Imbalance". */
char *cs_metric_dup_quantity_title (const CsMetric *metric);
char *cs_metric_dup_subtitle (const CsMetric *metric);

G_END_DECLS
