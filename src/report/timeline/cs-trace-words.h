#pragma once

#include "analysis/trace/cs-trace-region.h"

G_BEGIN_DECLS

/* "1.250 s to 1.375 s", with as many digits as give its length to three. */
char *cs_time_range_dup_description (CsTimeRange range);

/* "4 of 64 lines, 1.250 s to 1.375 s". */
char *cs_trace_region_dup_description (const CsTraceRegion *region);

G_END_DECLS
