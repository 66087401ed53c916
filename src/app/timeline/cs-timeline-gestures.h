#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-timeline-state.h"
#include "report/timeline/cs-timeline-layout.h"

G_BEGIN_DECLS

/* Lets the pointer zoom, pan and select in a widget that draws against time. "clicked" gives the
 * place of a click in the plot. "pointed" says that the pointer or the drag has changed. */
#define CS_TYPE_TIMELINE_GESTURES (cs_timeline_gestures_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineGestures, cs_timeline_gestures, CS, TIMELINE_GESTURES, GObject)

/* @widget owns the result, and keeps *@layout up to date or NULL. Unless it @shows_tracks, its
 * height means nothing here, and a drag selects all the visible tracks. */
CsTimelineGestures *cs_timeline_gestures_new (GtkWidget *widget,
                                              CsTimelineState *state,
                                              CsTimelineLayout *const *layout,
                                              gboolean shows_tracks);

/* Whether the pointer is in the plot, and where. */
gboolean cs_timeline_gestures_get_pointer (const CsTimelineGestures *self, double *x, double *y);

/* What is being dragged over, or NULL. */
const CsTraceRegion *cs_timeline_gestures_get_band (const CsTimelineGestures *self);

/* Gives up the drag, if there is one. */
gboolean cs_timeline_gestures_cancel (CsTimelineGestures *self);

G_END_DECLS
