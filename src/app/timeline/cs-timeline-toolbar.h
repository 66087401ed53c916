#pragma once

#include "app/state/cs-job.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The toolbar above the timeline. It emits "recalled" after a move to a saved position. */
#define CS_TYPE_TIMELINE_TOOLBAR (cs_timeline_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineToolbar, cs_timeline_toolbar, CS, TIMELINE_TOOLBAR, CsPane)

/* The mini map waits for @job, which makes the timeline's picture. */
void cs_timeline_toolbar_follow_picture (CsTimelineToolbar *self, CsJob *job);

/* A spinner shows while @job takes long. */
void cs_timeline_toolbar_watch (CsTimelineToolbar *self, CsJob *job);

void cs_timeline_toolbar_pop_up_positions (CsTimelineToolbar *self, GtkWidget *origin);
void cs_timeline_toolbar_step_depth (CsTimelineToolbar *self, GtkSpinType direction);

G_END_DECLS
