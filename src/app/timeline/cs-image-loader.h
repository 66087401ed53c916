#pragma once

#include "app/state/cs-job.h"
#include "app/state/cs-timeline-state.h"
#include "report/timeline/cs-timeline-image.h"

G_BEGIN_DECLS

/* Renders a region in the background, coarsely first if it is large, and keeps the last images to
 * show meanwhile. It emits "changed" for each new image. */
#define CS_TYPE_IMAGE_LOADER (cs_image_loader_get_type ())
G_DECLARE_FINAL_TYPE (CsImageLoader, cs_image_loader, CS, IMAGE_LOADER, GObject)

/* With a @leader (optional) it makes a thumbnail, which is refined only while that job is idle. */
CsImageLoader *cs_image_loader_new (CsTimelineState *state, CsJob *leader);

CsJob *cs_image_loader_get_job (const CsImageLoader *self);

/* Requests an image of @layout with the state's depth, colors and highlight, unless it has
 * already. */
void cs_image_loader_load (CsImageLoader *self, const CsTimelineLayout *layout);

/* The best image so far, which may be for an earlier request; NULL before the first. */
const CsTimelineImage *cs_image_loader_get_image (const CsImageLoader *self);

void cs_image_loader_draw (const CsImageLoader *self,
                           const CsTimelineLayout *layout,
                           cairo_t *cr,
                           const CsChartStyle *style);

G_END_DECLS
