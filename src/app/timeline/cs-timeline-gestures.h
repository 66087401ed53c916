#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-timeline-state.h"
#include "report/timeline/cs-timeline-layout.h"

G_BEGIN_DECLS

/* Lets the pointer zoom, pan and select in a widget with a time axis. It emits "clicked" with the
 * place of a click in the plot, and "pointed" when the pointer or the drag has changed. */
#define CS_TYPE_TIMELINE_GESTURES (cs_timeline_gestures_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineGestures, cs_timeline_gestures, CS, TIMELINE_GESTURES, GObject)

/* @widget owns the result, and keeps *@layout up to date or NULL. Without @shows_tracks, vertical
 * positions are ignored, and a drag selects all visible tracks. */
CsTimelineGestures *cs_timeline_gestures_new (GtkWidget *widget,
                                              CsTimelineState *state,
                                              CsTimelineLayout *const *layout,
                                              gboolean shows_tracks);

/* Whether the pointer is in the plot, and where. */
gboolean cs_timeline_gestures_get_pointer (const CsTimelineGestures *self, double *x, double *y);

/* The region that is being dragged over, or NULL. */
const CsTraceRegion *cs_timeline_gestures_get_band (const CsTimelineGestures *self);

/* Cancels the drag, if there is one. */
gboolean cs_timeline_gestures_cancel (CsTimelineGestures *self);

G_END_DECLS
