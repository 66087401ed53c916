#pragma once

#include "analysis/trace/cs-trace-raster.h"
#include "report/colors/cs-procedure-colors.h"
#include "report/timeline/cs-timeline-layout.h"

G_BEGIN_DECLS

/* A raster in color, with a pixel for each cell. If it has marks, the unmarked cells are faded. */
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

/* Paints the cells at their places in @layout. If that is of another region of the trace, the image
 * is shifted and stretched, and covers only what the two share. */
void
cs_timeline_image_paint (const CsTimelineImage *self, const CsTimelineLayout *layout, cairo_t *cr);

/* The same, with separators and names where there is room. */
void cs_timeline_image_draw (const CsTimelineImage *self,
                             const CsTimelineLayout *layout,
                             cairo_t *cr,
                             const CsChartStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTimelineImage, cs_timeline_image_free)

G_END_DECLS
