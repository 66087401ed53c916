#pragma once

#include "analysis/views/cs-query.h"

G_BEGIN_DECLS

/* The first metric that is shown, can be added up and is not zero, or else the closest match. NULL
 * only if the profile has no metrics. */
CsMetric *cs_find_default_metric (const CsExperiment *experiment);

/* The metric for inclusive time in GPU kernels, or NULL if none ran. */
CsMetric *cs_find_kernel_metric (const CsExperiment *experiment);

/* The default array of CsMetric for machine formats: both costs of up to two quantities. Scripts
 * rely on this choice. cs-first-columns.h has the default for people. */
GPtrArray *cs_list_default_metrics (const CsExperiment *experiment);

/* The inclusive sum that measures subtrees in a table sorted by @sorted. */
CsMetric *cs_find_share_metric (const CsExperiment *experiment, CsMetric *sorted);

/* The metric that a hot path follows in such a table. Exclusive cost can be followed up through
 * callers, but not down a tree. */
CsMetric *
cs_find_hot_path_metric (const CsExperiment *experiment, CsMetric *sorted, CsViewKind kind);

G_END_DECLS
