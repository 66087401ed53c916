#pragma once

#include "analysis/trace/cs-trace-region.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Sampling a few records of a trace, which takes the same time for any size of trace. */

#define CS_MAX_SAMPLED_TRACKS 31 /* a prime, so that it is out of step with threads per rank */

/* Some tracks of @region, evenly spaced, as an array of guint. */
GArray *cs_sample_tracks (const CsTraceRegion *region);

/* A request for up to @n_looks records, evenly spaced among those of @track during @range. */
typedef struct
{
  guint track;
  guint n_looks;
  CsTimeRange range;
} CsSample;

/* For each CsSample, its contexts as an array of CsRow. Unreadable records are skipped, since
 * drawing or adding them up reports the error. */
GPtrArray *
cs_sample_contexts (CsTrace *trace, const GArray *samples, CsProgress *progress, GError **error);

extern const CsRemoteCall cs_samples_call;

G_END_DECLS
