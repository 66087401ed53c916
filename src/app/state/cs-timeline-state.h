#pragma once

#include "app/state/cs-highlighter.h"
#include "app/state/cs-navigator.h"
#include "app/state/cs-page-state.h"
#include "app/state/cs-timeline-memory.h"

G_BEGIN_DECLS

/* The state objects of a timeline, which it keeps to the page's threads and time. The property
 * "selection" is that time, and "page" the page's state. "failed" gives a message. */
#define CS_TYPE_TIMELINE_STATE (cs_timeline_state_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineState, cs_timeline_state, CS, TIMELINE_STATE, GObject)

/* Those of the first group never change. */
struct _CsTimelineState
{
  GObject parent_instance;

  CsPageState *page;
  CsTrace *trace;
  CsCutLoader *cuts;
  CsTimelineCursor *cursor;
  CsNavigator *navigator;
  CsHighlighter *highlighter;

  CsTraceRegion *selection;  /* NULL for none */
  gboolean lacks_threads;    /* none of the page's has a track, so all are shown; also a property */
  gboolean is_selecting_row; /* so that it is no news to highlight */
  CsStackCut *known_cut;
};

/* Without @left, it shows the whole trace. */
CsTimelineState *cs_timeline_state_new (CsPageState *page,
                                        CsTrace *trace,
                                        CsStackCut *cut,
                                        const CsLeftTimeline *left);

/* Stores what is visible, for the next time that the profile is opened. */
void cs_timeline_state_store (const CsTimelineState *self);

/* Rounds the times of @region (optional), so that those on show give the same figures in a
 * terminal. */
void cs_timeline_state_select (CsTimelineState *self, const CsTraceRegion *region);

/* The frame at the depth in the cursor's stack, and the row of the page's view that shows a frame.
 * Either may be CS_NO_ROW. */
CsRow cs_timeline_state_find_frame (const CsTimelineState *self);
CsRow cs_timeline_state_find_row (const CsTimelineState *self, CsRow frame);

/* In the page's cursor. */
void cs_timeline_state_select_row (CsTimelineState *self, CsRow row);

/* For every job that reads the trace to call when it is done. @error is optional. */
void cs_timeline_state_note_read (CsTimelineState *self, const GError *error);

G_END_DECLS
