#pragma once

#include "app/state/cs-job.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* A bar that highlights the procedures with some name, at any depth. It emits "stopped" when it has
 * closed. */
#define CS_TYPE_TIMELINE_SEARCH (cs_timeline_search_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineSearch, cs_timeline_search, CS, TIMELINE_SEARCH, CsPane)

/* Shows the bar and focuses it. */
void cs_timeline_search_begin (CsTimelineSearch *self);

/* Moves the cursor to the next occurrence of the highlight, or for -1 to the previous one. */
void cs_timeline_search_step (CsTimelineSearch *self, int direction);

/* The job that finds occurrences. */
CsJob *cs_timeline_search_get_job (const CsTimelineSearch *self);

G_END_DECLS
