#pragma once

#include "analysis/trace/cs-trace-region.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* A few looks at a trace, which take the same time whatever its size. */

#define CS_MAX_SAMPLED_TRACKS 31 /* a prime, so that it is out of step with threads per rank */

/* Tracks that are spread evenly over those of @region, as an array of guint. */
GArray *cs_sample_tracks (const CsTraceRegion *region);

/* Up to @n_looks records, spread evenly over those of @track that hold during @range. */
typedef struct
{
  guint track;
  guint n_looks;
  CsTimeRange range;
} CsSample;

/* For each CsSample, its contexts as an array of CsRow. Records that cannot be read are left out:
 * whatever draws or adds them up will say so. */
GPtrArray *
cs_sample_contexts (CsTrace *trace, const GArray *samples, CsProgress *progress, GError **error);

extern const CsRemoteCall cs_samples_call;

G_END_DECLS
