#pragma once

#include "model/cs-metric.h"
#include "model/cs-thread-list.h"

G_BEGIN_DECLS

/* Plain text: the stored name, the description, and what the cost takes in. */
char *cs_metric_dup_tooltip (const CsMetric *metric);

const char *cs_figure_get_description (CsFigure figure);
char *cs_figure_dup_tooltip (const CsMetric *figure, CsGrouping grouping);

G_END_DECLS
