#pragma once

#include "model/cs-trace.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* One track's contexts over time, as an array of CsRow with one for each of at most @width slices.
 * Each lies below every frame that holds over half of its slice; on a GPU track, of the slice's
 * work, or else of its <gpu sync>. It is the idle row for no activity, and CS_NO_ROW where the
 * track has no time. A range of one nanosecond gives the context at that moment. */
GArray *cs_list_track_history (CsTrace *trace,
                               guint track,
                               CsTimeRange range,
                               guint width,
                               CsProgress *progress,
                               GError **error);

extern const CsRemoteCall cs_history_call;

G_END_DECLS
