#pragma once

#include "app/timeline/cs-timeline-panes.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* Opens the profile's trace when it is first shown. Then it holds its panes, or says why not. */
#define CS_TYPE_TIMELINE_PAGE (cs_timeline_page_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelinePage, cs_timeline_page, CS, TIMELINE_PAGE, CsPane)

/* NULL until there is a trace. */
CsTimelinePanes *cs_timeline_page_get_panes (const CsTimelinePage *self);

/* FALSE if there is no trace to search. */
gboolean cs_timeline_page_begin_search (CsTimelinePage *self);

G_END_DECLS
