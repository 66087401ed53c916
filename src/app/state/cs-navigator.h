#pragma once

#include "analysis/trace/cs-trace-position.h"
#include "app/state/cs-cut-loader.h"
#include "app/state/cs-timeline-cursor.h"
#include "report/timeline/cs-viewport.h"

G_BEGIN_DECLS

/* Which part of a trace is visible. The property "whole" is the chosen tracks,
 * never none, during the whole run, and "visible" is a part of that.
 *
 *   "moved"     it has another sight, and says whether that carries on the move before
 *   "stopped-moving"   that part has stopped moving, so costly figures are worth working out
 *   "recalled"  the choice of tracks is not the one that the user made last
 */
#define CS_TYPE_NAVIGATOR (cs_navigator_get_type ())
G_DECLARE_FINAL_TYPE (CsNavigator, cs_navigator, CS, NAVIGATOR, GObject)

CsNavigator *cs_navigator_new (CsTrace *trace, CsCutLoader *cuts, CsTimelineCursor *cursor);

CsTraceRegion *cs_navigator_get_whole (const CsNavigator *self);
CsTraceRegion *cs_navigator_get_visible (const CsNavigator *self);
CsViewport cs_navigator_get_viewport (const CsNavigator *self);

/* @tracks are those that @choice takes. It refuses, with FALSE, a choice that would leave none. */
const CsTrackChoice *cs_navigator_get_choice (const CsNavigator *self);
gboolean
cs_navigator_choose_tracks (CsNavigator *self, const CsTrackChoice *choice, GArray *tracks);

/* Shows the first tracks in @order, or for NULL in the trace's. */
void cs_navigator_sort (CsNavigator *self, CsTrackOrder *order);

/* Shows no tracks but those of @limit, or for NULL any. While the choice takes none of them, it is
 * overruled and all of them show. */
void cs_navigator_set_limit (CsNavigator *self, CsTraceRegion *limit);
gboolean cs_navigator_is_overruled (const CsNavigator *self);

/* A jump is a step in the history. Moves in quick succession make one step together. */
void cs_navigator_jump (CsNavigator *self, CsViewport viewport);
void cs_navigator_move (CsNavigator *self, CsViewport viewport);

/* By factors, about the cursor if that is visible. */
void cs_navigator_zoom (CsNavigator *self, double time_factor, double track_factor);

/* The tracks, their order and the viewport, for the page's history. It is floating, and has meaning
 * for this navigator alone. */
GVariant *cs_navigator_describe_visible_area (const CsNavigator *self);
void cs_navigator_restore_visible_area (CsNavigator *self, GVariant *visible_area);

/* A position knows of no limit or order, and is recalled without them. Going back or forward
 * across that takes along the depth and the cursor. @tracks come from
 * cs_trace_position_choose_tracks(). */
CsTracePosition *cs_navigator_dup_position (const CsNavigator *self);
void cs_navigator_recall (CsNavigator *self, const CsTracePosition *position, GArray *tracks);

/* Takes the cursor to the nearest place visible. */
void cs_navigator_fetch_cursor (CsNavigator *self);

/* Moves as little as brings the cursor into view. */
void cs_navigator_reveal_cursor (CsNavigator *self);

G_END_DECLS
