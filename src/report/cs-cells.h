#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* In the metric's unit, and with a sign if it is a change. */
char *cs_metric_format_value (const CsMetric *metric, double value);

/* A row's value for people: "48.9 s", "4.46×" or "rank 4". Zero and undefined are empty. */
char *cs_view_dup_cell_text (const CsView *view, CsRow row, const CsMetric *metric);

G_END_DECLS
