#pragma once

#include "analysis/trace/cs-trace-moment.h"
#include "analysis/trace/cs-trace-raster.h"

G_BEGIN_DECLS

/* What a pixel of a timeline stands for. */
typedef struct
{
  guint first; /* the first and last track in the pixel, as positions in the raster */
  guint last;
  CsLabel label; /* may be CS_NO_LABEL */
} CsRasterCell;

/* FALSE if the raster lacks that track or time. */
gboolean cs_trace_raster_find_cell (const CsTraceRaster *raster,
                                    guint track,
                                    gint64 time,
                                    CsRasterCell *cell);

/* A moment in @slice in the procedure that @raster shows there on @track. It may be on another
 * track of the same pixel. If there is none, or @raster is NULL, it is a typical moment of
 * @track. */
gboolean cs_find_shown_moment (CsTrace *trace,
                               const CsTraceRaster *raster,
                               guint track,
                               CsTimeRange slice,
                               CsTraceMoment *moment,
                               CsProgress *progress,
                               GError **error);

G_END_DECLS
