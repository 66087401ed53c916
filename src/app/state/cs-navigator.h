#pragma once

#include "analysis/trace/cs-trace-position.h"
#include "app/state/cs-cut-loader.h"
#include "app/state/cs-timeline-cursor.h"
#include "report/timeline/cs-viewport.h"

G_BEGIN_DECLS

/* Keeps which part of a trace is visible. The property "whole" is the chosen tracks, of which there
 * is at least one, over the whole run. "visible" is a part of that.
 *   "moved"           the visible area has changed; TRUE if that continues the previous move
 *   "stopped-moving"  the visible area is at rest, so costly figures are worth computing
 *   "recalled"        the choice of tracks is no longer the one that the user made last */
#define CS_TYPE_NAVIGATOR (cs_navigator_get_type ())
G_DECLARE_FINAL_TYPE (CsNavigator, cs_navigator, CS, NAVIGATOR, GObject)

CsNavigator *cs_navigator_new (CsTrace *trace, CsCutLoader *cuts, CsTimelineCursor *cursor);

CsTraceRegion *cs_navigator_get_whole (const CsNavigator *self);
CsTraceRegion *cs_navigator_get_visible (const CsNavigator *self);
CsViewport cs_navigator_get_viewport (const CsNavigator *self);

/* @tracks are those that @choice selects. A choice of no tracks is refused with FALSE. */
const CsTrackChoice *cs_navigator_get_choice (const CsNavigator *self);
gboolean
cs_navigator_choose_tracks (CsNavigator *self, const CsTrackChoice *choice, GArray *tracks);

/* Sorts the tracks by @order, or for NULL in the trace's order, and shows the first ones. */
void cs_navigator_sort (CsNavigator *self, CsTrackOrder *order);

/* Shows only the tracks of @limit, or for NULL any. While the choice selects none of them, the
 * choice is overruled, and all tracks of @limit are shown. */
void cs_navigator_set_limit (CsNavigator *self, CsTraceRegion *limit);
gboolean cs_navigator_is_overruled (const CsNavigator *self);

/* A jump is a step in the history. Moves in quick succession make one step together. */
void cs_navigator_jump (CsNavigator *self, CsViewport viewport);
void cs_navigator_move (CsNavigator *self, CsViewport viewport);

/* Zooms by these factors, around the cursor if that is visible. */
void cs_navigator_zoom (CsNavigator *self, double time_factor, double track_factor);

/* The tracks, their order and the viewport, for the page's history. The result is floating, and
 * valid only for this navigator. */
GVariant *cs_navigator_describe_visible_area (const CsNavigator *self);
void cs_navigator_restore_visible_area (CsNavigator *self, GVariant *visible_area);

/* A saved position has no limit or order, so recalling it clears both. Going back or forward across
 * a recall also restores the depth and the cursor. @tracks come from
 * cs_trace_position_choose_tracks(). */
CsTracePosition *cs_navigator_dup_position (const CsNavigator *self);
void cs_navigator_recall (CsNavigator *self, const CsTracePosition *position, GArray *tracks);

/* Moves the cursor to the nearest visible place. */
void cs_navigator_fetch_cursor (CsNavigator *self);

/* Pans as little as needed to make the cursor visible. */
void cs_navigator_reveal_cursor (CsNavigator *self);

G_END_DECLS
