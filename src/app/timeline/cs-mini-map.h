#pragma once

#include "app/state/cs-job.h"
#include "app/state/cs-timeline-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* A small map of the whole timeline, with a draggable frame around the visible part. */
#define CS_TYPE_MINI_MAP (cs_mini_map_get_type ())
G_DECLARE_FINAL_TYPE (CsMiniMap, cs_mini_map, CS, MINI_MAP, CsPane)

/* Call this before the map is shown. @view_job draws the main picture, which has priority. */
void cs_mini_map_follow (CsMiniMap *self, CsJob *view_job);

G_END_DECLS
