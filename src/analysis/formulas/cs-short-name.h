#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

/* A name that finds @metric among an array of CsMetric, with as little as possible that is
 * particular to this profile: "cycles (E)" for "cycles: Sum (E)". A unit stays, so that a formula
 * written for seconds does not read microseconds elsewhere. */
char *cs_metric_dup_short_name (const CsMetric *metric, const GPtrArray *metrics);

G_END_DECLS
