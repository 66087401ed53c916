#pragma once

#include "app/state/cs-timeline-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The timeline with its toolbar and the panes around it. It has the actions "timeline.*". */
#define CS_TYPE_TIMELINE_PANES (cs_timeline_panes_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelinePanes, cs_timeline_panes, CS, TIMELINE_PANES, CsPane)

/* The second half of building it, before "state" is set. */
void cs_timeline_panes_add_toolbar (CsTimelinePanes *self);

/* The panes that the keyboard steps through: the timeline, the call stack and the pane below
 * that. */
void cs_timeline_panes_list (const CsTimelinePanes *self, GtkWidget *panes[3]);

G_END_DECLS
