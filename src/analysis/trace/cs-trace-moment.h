#pragma once

#include "analysis/trace/cs-trace-region.h"
#include "model/cs-trace.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* What one track runs at one time. */
typedef struct
{
  guint track;
  gint64 time;
  CsRow context; /* the idle row for no activity, and CS_NO_ROW outside the track */
} CsTraceMoment;

/* Finds a moment on the first track of @region with the context that cs_list_track_history() gives
 * for its range. So a click on a pixel finds the kernel that colors it, however short that is. If
 * the context lacks @marks (optional), the first marked context on any track is used instead. */
gboolean cs_find_typical_moment (const CsTraceRegion *region,
                                 const GByteArray *marks,
                                 CsTraceMoment *moment,
                                 CsProgress *progress,
                                 GError **error);

#define CS_MOMENT_TYPE "(uxu)"

GVariant *cs_trace_moment_describe (const CsTraceMoment *self);
gboolean cs_trace_moment_parse (CsTraceMoment *self,
                                const CsTrace *trace,
                                GVariant *description,
                                GError **error);

extern const CsRemoteCall cs_moment_call;

G_END_DECLS
