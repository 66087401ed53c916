#pragma once

#include "analysis/trace/cs-trace-raster.h"

G_BEGIN_DECLS

/* "rank 3 thread 0 at 1.250 s", with the digits that a picture of @shown tells apart. */
char *cs_trace_region_dup_place (const CsTraceRegion *shown, guint line, gint64 time);

/* The procedure that colours that place, or NULL if there is none. */
char *cs_trace_raster_dup_name (const CsTraceRaster *raster, guint line, gint64 time);

G_END_DECLS
