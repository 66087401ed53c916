#pragma once

#include "analysis/trace/cs-trace-region.h"

G_BEGIN_DECLS

/* The visible part of a region, which is called the whole. Tracks are positions among the whole's
 * tracks. They may be fractional, so that small steps of a touchpad add up. */
typedef struct
{
  CsTimeRange range;
  double first_track;
  double n_tracks;
} CsViewport;

/* The smallest viewport around what @part and @whole share; all tracks if they share none. */
CsViewport cs_viewport_around (const CsTraceRegion *part, const CsTraceRegion *whole);

gboolean cs_viewport_equal (CsViewport self, CsViewport other);

/* The viewport shifted, and if necessary shrunk, to lie within @whole. */
CsViewport cs_viewport_clamp (CsViewport self, const CsTraceRegion *whole);

CsTraceRegion *cs_viewport_dup_region (CsViewport self, const CsTraceRegion *whole);

/* @x and @y are fractions of the viewport's width and height. Zooming keeps that place still. */
CsViewport
cs_viewport_zoom_time (CsViewport self, double x, double factor, const CsTraceRegion *whole);
CsViewport
cs_viewport_zoom_tracks (CsViewport self, double y, double factor, const CsTraceRegion *whole);
CsViewport cs_viewport_pan (CsViewport self, double x, double y, const CsTraceRegion *whole);

/* The viewport centered at these fractions of the whole. It may need clamping. */
CsViewport cs_viewport_center (CsViewport self, double x, double y, const CsTraceRegion *whole);

/* The viewport shifted as little as needed to include that track and time. */
CsViewport cs_viewport_reveal (CsViewport self, guint position, gint64 time);

G_END_DECLS
