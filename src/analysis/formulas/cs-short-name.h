#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

/* A short name that finds @metric among an array of CsMetric, and is as portable to other profiles
 * as possible: "cycles (E)" for "cycles: Sum (E)". The unit is kept, so that a formula written for
 * seconds does not read microseconds elsewhere. */
char *cs_metric_dup_short_name (const CsMetric *metric, const GPtrArray *metrics);

G_END_DECLS
