#pragma once

#include "app/timeline/cs-timeline-panes.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The Timeline page. It opens the trace when it is first shown, and then holds the panes or says
 * why it cannot. */
#define CS_TYPE_TIMELINE_PAGE (cs_timeline_page_get_type ())
G_DECLARE_FINAL_TYPE (CsTimelinePage, cs_timeline_page, CS, TIMELINE_PAGE, CsPane)

/* NULL until there is a trace. */
CsTimelinePanes *cs_timeline_page_get_panes (const CsTimelinePage *self);

/* Opens the search bar. Returns FALSE if there is no trace to search. */
gboolean cs_timeline_page_begin_search (CsTimelinePage *self);

G_END_DECLS
