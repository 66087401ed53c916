#pragma once

#include <adwaita.h>

#include "app/state/cs-timeline-state.h"
#include "report/timeline/cs-timeline-layout.h"

G_BEGIN_DECLS

/* Helpers for the widgets that draw along a time axis. */

/* The layout of the visible part. Widgets with the same width and font get the same time scale. */
CsTimelineLayout *cs_canvas_lay_out (GtkWidget *widget, const CsTimelineState *state);

/* Frames @selection (optional), and dims the rest of the plot. */
void cs_canvas_snapshot_selection (GtkSnapshot *snapshot,
                                   const CsTimelineLayout *layout,
                                   const CsTraceRegion *selection,
                                   const CsPalette *palette);

/* Draws a vertical line at the cursor's time, and with @marks_track a box on its track. */
void cs_canvas_snapshot_cursor (GtkSnapshot *snapshot,
                                const CsTimelineLayout *layout,
                                const CsTraceMoment *cursor,
                                gboolean marks_track,
                                const CsPalette *palette);

/* As cs_follow(), for the procedures' colors and the palette. */
void cs_canvas_follow_colors (const CsTimelineState *state, GCallback callback, gpointer self);

G_END_DECLS
