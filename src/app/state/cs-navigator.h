#pragma once

#include "analysis/trace/cs-trace-position.h"
#include "app/state/cs-cut-loader.h"
#include "app/state/cs-timeline-cursor.h"
#include "report/timeline/cs-viewport.h"

G_BEGIN_DECLS

/* Which part of a trace is in sight, with its history. The property "whole" is the chosen lines,
 * never none, during the whole run, and "visible" is a part of that.
 *
 *   "settled"   that part has stopped moving, so costly figures are worth working out
 *   "recalled"  the choice of lines is not the one that the user made last
 */
#define CS_TYPE_NAVIGATOR (cs_navigator_get_type ())
G_DECLARE_FINAL_TYPE (CsNavigator, cs_navigator, CS, NAVIGATOR, GObject)

CsNavigator *cs_navigator_new (CsTrace *trace, CsCutLoader *cuts, CsTimelineCursor *cursor);

CsTraceRegion *cs_navigator_get_whole (const CsNavigator *self);
CsTraceRegion *cs_navigator_get_visible (const CsNavigator *self);
CsViewport cs_navigator_get_viewport (const CsNavigator *self);

/* @lines are those that @choice takes. Other lines than before start the history afresh. It
 * refuses, with FALSE, a choice that would leave none. */
const CsLineChoice *cs_navigator_get_choice (const CsNavigator *self);
gboolean cs_navigator_choose_lines (CsNavigator *self, const CsLineChoice *choice, GArray *lines);

/* Shows no lines but those of @limit, or for NULL any. */
void cs_navigator_set_limit (CsNavigator *self, CsTraceRegion *limit);

/* A jump is a step in the history. Moves in quick succession make one step together. */
void cs_navigator_jump (CsNavigator *self, CsViewport viewport);
void cs_navigator_move (CsNavigator *self, CsViewport viewport);

/* By factors, about the cursor if that is in sight. */
void cs_navigator_zoom (CsNavigator *self, double time_factor, double line_factor);

/* @direction is -1 for back and 1 for forward. */
gboolean cs_navigator_can_go (const CsNavigator *self, int direction);
void cs_navigator_go (CsNavigator *self, int direction);

/* A position knows of no limit, and is recalled without one. That is a step in the history, and
 * going across it takes along the choice of lines, the depth and the cursor. @lines come from
 * cs_trace_position_choose_lines(). */
CsTracePosition *cs_navigator_dup_position (const CsNavigator *self);
void cs_navigator_recall (CsNavigator *self, const CsTracePosition *position, GArray *lines);

/* Takes the cursor to the nearest place in sight. */
void cs_navigator_fetch_cursor (CsNavigator *self);

/* Moves as little as brings the cursor into sight. */
void cs_navigator_reveal_cursor (CsNavigator *self);

G_END_DECLS
