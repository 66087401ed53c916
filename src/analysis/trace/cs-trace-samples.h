#pragma once

#include "analysis/trace/cs-trace-region.h"

G_BEGIN_DECLS

/* A few looks at a trace, which take the same time whatever its size. */

#define CS_MAX_SAMPLED_LINES 31 /* a prime, so that it is out of step with threads per rank */

/* Lines that are spread evenly over those of @region, as an array of guint. */
GArray *cs_sample_lines (const CsTraceRegion *region);

/* The contexts of up to @n_looks records, spread evenly over those of @line that hold during
 * @range, as an array of CsRow. */
GArray *cs_sample_contexts (const CsTrace *trace,
                            guint line,
                            CsTimeRange range,
                            guint n_looks,
                            GError **error);

G_END_DECLS
