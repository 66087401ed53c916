#pragma once

#include "model/cs-metric.h"
#include "model/cs-thread-list.h"

G_BEGIN_DECLS

/* A plain-text tooltip: the stored name, the description, and what the cost includes. */
char *cs_metric_dup_tooltip (const CsMetric *metric);

const char *cs_figure_get_description (CsFigure figure);
char *cs_figure_dup_tooltip (const CsMetric *figure, CsGrouping grouping);

G_END_DECLS
