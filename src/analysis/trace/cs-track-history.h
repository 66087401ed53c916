#pragma once

#include "model/cs-trace.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* One track's contexts over time, as an array of CsRow with one for each of at most @width slices.
 * Each row lies below every frame that takes over half of its slice. On a GPU track, only the
 * slice's work counts, or else its <gpu sync>. The row is the idle row for no activity, and
 * CS_NO_ROW outside the track. A range of one nanosecond gives the context at that moment. */
GArray *cs_list_track_history (CsTrace *trace,
                               guint track,
                               CsTimeRange range,
                               guint width,
                               CsProgress *progress,
                               GError **error);

extern const CsRemoteCall cs_history_call;

G_END_DECLS
