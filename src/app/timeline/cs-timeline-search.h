#pragma once

#include "app/state/cs-job.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* A bar that highlights the procedures with some name, at any depth. It emits "stopped" when it has
 * closed. */
#define CS_TYPE_TIMELINE_SEARCH (cs_timeline_search_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelineSearch, cs_timeline_search, CS, TIMELINE_SEARCH, CsPane)

/* Shows the bar and gives it the keyboard. */
void cs_timeline_search_begin (CsTimelineSearch *self);

/* Takes the cursor to the next occurrence of whatever is highlighted, or for -1 to the one before.
 */
void cs_timeline_search_step (CsTimelineSearch *self, int direction);

/* The one that takes steps. */
CsJob *cs_timeline_search_get_job (const CsTimelineSearch *self);

G_END_DECLS
