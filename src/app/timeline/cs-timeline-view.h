#pragma once

#include "app/state/cs-job.h"
#include "app/state/cs-timeline-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The visible tracks over time, with the cursor and the selection. It emits "pointed" with the text
 * for what is under the pointer, or NULL. */
#define CS_TYPE_TIMELINE_VIEW (cs_timeline_view_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineView, cs_timeline_view, CS, TIMELINE_VIEW, CsPane)

/* The job that renders its images. */
CsJob *cs_timeline_view_get_job (const CsTimelineView *self);

G_END_DECLS
