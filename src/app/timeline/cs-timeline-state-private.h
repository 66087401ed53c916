#pragma once

#include "app/cs-job.h"
#include "app/timeline/cs-timeline-state.h"

G_BEGIN_DECLS

struct _CsTimelineState
{
  GObject parent_instance;

  CsPageState *page;
  CsTraceRegion *whole;
  CsTraceRegion *visible;
  CsTraceRegion *selection;

  GArray *history;
  guint step; /* the position in it of the one in sight */
  gint64 last_move_time;
  guint settle_source;

  guint depth;
  CsFiltering *filtering; /* that of the wanted cut */
  CsStackCut *cut;
  CsJob *cut_job;

  CsTraceMoment cursor;
  CsJob *cursor_job;

  CsHighlight *highlight;
  CsJob *highlight_job;
};

extern const CsJobFuncs cs_timeline_state_cursor_funcs;
extern const CsJobFuncs cs_timeline_state_highlight_funcs;

/* Forgets the history, and shows all the lines of @whole, which @choice takes, during @range. */
void cs_timeline_state_start_history (CsTimelineState *self,
                                      const CsLineChoice *choice,
                                      CsTraceRegion *whole,
                                      CsTimeRange range);

/* Puts it halfway along the first line that holds any time. */
void cs_timeline_state_start_cursor (CsTimelineState *self);

void cs_highlight_free (CsHighlight *self);

G_END_DECLS
