#pragma once

#include "app/state/cs-highlighter.h"
#include "app/state/cs-navigator.h"
#include "app/state/cs-page-state.h"
#include "app/state/cs-timeline-memory.h"

G_BEGIN_DECLS

/* The state objects of a timeline, kept in step with the page's threads and time range. The
 * property "selection" is that range, and "page" is the page's state. It emits "failed" with a
 * message. */
#define CS_TYPE_TIMELINE_STATE (cs_timeline_state_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineState, cs_timeline_state, CS, TIMELINE_STATE, GObject)

/* The first group of fields never changes. */
struct _CsTimelineState
{
  GObject parent_instance;

  CsPageState *page;
  CsTrace *trace;
  CsCutLoader *cuts;
  CsTimelineCursor *cursor;
  CsNavigator *navigator;
  CsHighlighter *highlighter;

  CsTraceRegion *selection; /* NULL for none */
  gboolean lacks_threads; /* no thread of the page has a track, so all are shown; also a property */
  gboolean is_selecting_row; /* so that this selection is not highlighted */
  CsStackCut *known_cut;
};

/* Without @left, the whole trace is visible. */
CsTimelineState *cs_timeline_state_new (CsPageState *page,
                                        CsTrace *trace,
                                        CsStackCut *cut,
                                        const CsLeftTimeline *left);

/* Stores what is visible, for the next time that the profile is opened. */
void cs_timeline_state_store (const CsTimelineState *self);

/* Selects @region (optional). Its times are rounded, so that the displayed ones give the same
 * figures in a terminal. */
void cs_timeline_state_select (CsTimelineState *self, const CsTraceRegion *region);

/* The frame of the cursor's stack at the current depth, and the row of the page's view that shows a
 * frame. Either may be CS_NO_ROW. */
CsRow cs_timeline_state_find_frame (const CsTimelineState *self);
CsRow cs_timeline_state_find_row (const CsTimelineState *self, CsRow frame);

/* Selects @row in the page's cursor. */
void cs_timeline_state_select_row (CsTimelineState *self, CsRow row);

/* Every job that reads the trace calls this when it is done. @error is optional. */
void cs_timeline_state_note_read (CsTimelineState *self, const GError *error);

G_END_DECLS
