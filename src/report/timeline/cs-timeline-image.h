#pragma once

#include "analysis/trace/cs-trace-raster.h"
#include "report/colors/cs-procedure-colors.h"
#include "report/timeline/cs-timeline-layout.h"

G_BEGIN_DECLS

/* A raster in colour, with a pixel for each cell. Where it has marks, the other cells fade. */
typedef struct
{
  CsTraceRaster *raster;
  CsProcedureColors *colors;
  cairo_surface_t *surface;
} CsTimelineImage;

/* It may be made in a worker thread. */
CsTimelineImage *
cs_timeline_image_new (CsTraceRaster *raster, CsProcedureColors *colors, const CsPalette *palette);
void cs_timeline_image_free (CsTimelineImage *self);

/* Paints its cells where they lie in @layout, which may be of another region of the trace: it is
 * then shifted and stretched, and covers only what the two share. */
void
cs_timeline_image_paint (const CsTimelineImage *self, const CsTimelineLayout *layout, cairo_t *cr);

/* The same, with separators and names where there is room. */
void cs_timeline_image_draw (const CsTimelineImage *self,
                             const CsTimelineLayout *layout,
                             cairo_t *cr,
                             const CsChartStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTimelineImage, cs_timeline_image_free)

G_END_DECLS
