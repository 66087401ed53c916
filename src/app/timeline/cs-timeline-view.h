#pragma once

#include <gtk/gtk.h>

#include "app/cs-job.h"
#include "app/timeline/cs-timeline-state.h"

G_BEGIN_DECLS

/* The lines in sight against time, with the cursor and the selection. "pointed" gives the text for
 * what is under the pointer, or NULL. */
#define CS_TYPE_TIMELINE_VIEW (cs_timeline_view_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineView, cs_timeline_view, CS, TIMELINE_VIEW, GtkWidget)

GtkWidget *cs_timeline_view_new (CsTimelineState *state);

/* That which makes its images. */
CsJob *cs_timeline_view_get_job (const CsTimelineView *self);

G_END_DECLS
