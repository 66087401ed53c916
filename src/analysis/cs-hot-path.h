#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

#define CS_HOT_PATH_THRESHOLD 0.5

/* The hot path, as an array of CsRow. It begins with @start, and follows the largest child while
 * that has at least the fraction @threshold of its parent's cost. */
GArray *
cs_view_find_hot_path (const CsView *self, CsRow start, const CsMetric *metric, double threshold);

G_END_DECLS
