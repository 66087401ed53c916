#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

/* Short and for people: "CPU time", "CPU time (self)", "CPU time (mean)". */
char *cs_metric_dup_title (const CsMetric *metric);

/* The same, but just "Self" if the column before it, @previous (optional), is its inclusive twin.
 */
char *cs_metric_dup_column_title (const CsMetric *metric, const CsMetric *previous);

G_END_DECLS
