#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "analysis/trace/cs-trace-moment.h"
#include "analysis/trace/cs-trace-position.h"
#include "analysis/trace/cs-trace-raster.h"
#include "app/cs-page-state.h"
#include "report/charts/cs-chart-style.h"
#include "report/colors/cs-procedure-colors.h"
#include "report/timeline/cs-viewport.h"

G_BEGIN_DECLS

/* What the user has chosen in a timeline. Its panes change it and follow its signals.
 *
 *   "lines-changed"      the chosen lines; "moved" always follows
 *   "recalled"           a saved position was entered or left, with its choice of lines
 *   "moved"              the part in sight
 *   "settled"            that has stopped moving, so costly figures are worth working out
 *   "depth-changed"      the wanted depth; "cut-changed" follows in time
 *   "cut-changed"        what each context counts as
 *   "colors-changed"     the colours or the palette
 *   "cursor-changed"     the cursor, or its context
 *   "selection-changed"  the selected region
 *   "highlight-changed"  the highlighted contexts
 *   "read"               some of the trace was read, or failed to be, with that message or NULL
 */
#define CS_TYPE_TIMELINE_STATE (cs_timeline_state_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineState, cs_timeline_state, CS, TIMELINE_STATE, GObject)

/* The selection and the filters are those of @page, whose colours must be known. */
CsTimelineState *cs_timeline_state_new (CsPageState *page, CsTrace *trace, CsStackCut *cut);

CsPageState *cs_timeline_state_get_page (const CsTimelineState *self);
CsTrace *cs_timeline_state_get_trace (const CsTimelineState *self);
CsProcedureColors *cs_timeline_state_get_colors (const CsTimelineState *self);

/* For every job that reads the trace to call when it is done. @error is optional. */
void cs_timeline_state_note_read (CsTimelineState *self, const GError *error);

/* The chosen lines, never none, during the whole run. */
CsTraceRegion *cs_timeline_state_get_whole (const CsTimelineState *self);

/* @lines are those that @choice takes. Other lines than before start the history afresh. */
const CsLineChoice *cs_timeline_state_get_choice (const CsTimelineState *self);
void
cs_timeline_state_choose_lines (CsTimelineState *self, const CsLineChoice *choice, GArray *lines);

/* The part of the whole that is in sight, in two forms. */
CsViewport cs_timeline_state_get_viewport (const CsTimelineState *self);
CsTraceRegion *cs_timeline_state_get_visible (const CsTimelineState *self);

/* A jump is a step in the history. Moves in quick succession make one step together. */
void cs_timeline_state_jump (CsTimelineState *self, CsViewport viewport);
void cs_timeline_state_move (CsTimelineState *self, CsViewport viewport);

/* By factors, about the cursor if that is in sight. */
void cs_timeline_state_zoom (CsTimelineState *self, double time_factor, double line_factor);

/* @direction is -1 for back and 1 for forward. */
gboolean cs_timeline_state_can_go (const CsTimelineState *self, int direction);
void cs_timeline_state_go (CsTimelineState *self, int direction);

/* Recalling is a step in the history, and going across it takes along the choice of lines, the
 * depth and the cursor. @lines come from cs_trace_position_choose_lines(). */
CsTracePosition *cs_timeline_state_dup_position (const CsTimelineState *self);
void
cs_timeline_state_recall (CsTimelineState *self, const CsTracePosition *position, GArray *lines);

/* From 1, or CS_DEEPEST. */
guint cs_timeline_state_get_depth (const CsTimelineState *self);
void cs_timeline_state_set_depth (CsTimelineState *self, guint depth);
CsStackCut *cs_timeline_state_get_cut (const CsTimelineState *self);

/* The cursor goes to the middle of @slice, and then to a typical moment of it. Until that has been
 * read, it keeps the context that it had. */
const CsTraceMoment *cs_timeline_state_get_cursor (const CsTimelineState *self);
void cs_timeline_state_place_cursor (CsTimelineState *self, guint line, CsTimeRange slice);

/* The same for a click on @raster (optional): it goes to the procedure that the pixel shows. */
void cs_timeline_state_pick (CsTimelineState *self,
                             CsTraceRaster *raster,
                             guint line,
                             CsTimeRange slice);

/* Takes the cursor to the nearest place in sight. */
void cs_timeline_state_fetch_cursor (CsTimelineState *self);

/* Moves as little as brings the cursor into sight. */
void cs_timeline_state_reveal_cursor (CsTimelineState *self);

/* NULL for none. Its times are rounded, so that those on show give the same figures in a terminal.
 */
CsTraceRegion *cs_timeline_state_get_selection (const CsTimelineState *self);
void cs_timeline_state_select (CsTimelineState *self, const CsTraceRegion *region);

typedef struct
{
  char *name;
  CsLabel label;    /* CS_NO_LABEL for a row of a view */
  GArray *contexts; /* of CsRow, in the trace's tree */
} CsHighlight;

/* NULL for none. */
const CsHighlight *cs_timeline_state_get_highlight (const CsTimelineState *self);
void cs_timeline_state_highlight_row (CsTimelineState *self, CsView *view, CsRow row);
void cs_timeline_state_highlight_label (CsTimelineState *self, CsLabel label);
void cs_timeline_state_clear_highlight (CsTimelineState *self);

G_END_DECLS
