#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

/* Plain text: the stored name, the description, and what the cost takes in. */
char *cs_metric_dup_tooltip (const CsMetric *metric);

G_END_DECLS
