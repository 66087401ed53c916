#pragma once

#include "analysis/trace/cs-trace-raster.h"

G_BEGIN_DECLS

/* "rank 3 thread 0 at 1.250 s", with as many digits as a picture of @shown resolves. */
char *cs_trace_region_dup_place (const CsTraceRegion *shown, guint track, gint64 time);

/* The same for a pixel of @raster (optional), which several tracks may share. A second line of text
 * names the procedure that colors it, if there is one. */
char *cs_trace_region_dup_pointed (const CsTraceRegion *shown,
                                   const CsTraceRaster *raster,
                                   guint track,
                                   gint64 time);

G_END_DECLS
