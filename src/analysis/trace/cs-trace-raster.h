#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "analysis/trace/cs-trace-region.h"
#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

typedef struct
{
  guint width;
  guint height;             /* the most bands; there are never more than tracks */
  const GByteArray *marked; /* see cs-marks.h; NULL for none */
  gboolean is_coarse;       /* read only a few records, in the same time for any size of trace */
} CsRasterOptions;

/* A region as a grid, with a column for each slice of time and a band for one or more tracks. A
 * cell has the procedure that takes over half of it, or else any procedure in it. Marked time and
 * then GPU work take priority, however short. It is immutable. */
typedef struct
{
  CsTraceRegion *region;
  CsStackCut *cut;
  guint width; /* less than requested if it is coarse, or the region has fewer nanoseconds */
  guint height;
  CsLabel *labels; /* band by band; CS_NO_LABEL before a track's first record and after its last */
  guint8 *marks;   /* the marked share of each cell, of 255 and rounded up; NULL without marks */
} CsTraceRaster;

CsTraceRaster *cs_trace_raster_new (CsTraceRegion *region,
                                    CsStackCut *cut,
                                    const CsRasterOptions *options,
                                    CsProgress *progress,
                                    GError **error);
CsTraceRaster *cs_trace_raster_ref (CsTraceRaster *self);
void cs_trace_raster_unref (CsTraceRaster *self);

/* The position among the region's tracks at which a band begins. */
static inline guint
cs_trace_raster_get_band_start (const CsTraceRaster *self, guint band)
{
  return (guint64) self->region->tracks->len * band / self->height;
}

extern const CsRemoteCall cs_raster_call;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTraceRaster, cs_trace_raster_unref)

G_END_DECLS
