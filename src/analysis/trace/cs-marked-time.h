#pragma once

#include "analysis/trace/cs-trace-moment.h"
#include "analysis/trace/cs-trace-region.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* When, and for how long, tracks are in marked contexts; see cs-marks.h. */

/* Orders the tracks by their marked time within @range. */
CsTrackOrder *cs_order_tracks (CsTrace *trace,
                               CsTimeRange range,
                               const GByteArray *marks,
                               const char *name,
                               CsProgress *progress,
                               GError **error);

/* Moves *@moment, which is on a track of @region, to the next start of marked time: later on that
 * track, or else on the following tracks, wrapping around. A negative @direction goes backward. If
 * there is no such place, the context becomes CS_NO_ROW. */
gboolean cs_find_occurrence (const CsTraceRegion *region,
                             const GByteArray *marks,
                             int direction,
                             CsTraceMoment *moment,
                             CsProgress *progress,
                             GError **error);

extern const CsRemoteCall cs_track_order_call;
extern const CsRemoteCall cs_occurrence_call;

G_END_DECLS
