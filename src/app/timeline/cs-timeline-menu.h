#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-timeline-state.h"

G_BEGIN_DECLS

/* Selects the procedure at the timeline's cursor in the page's, and gives the context menu for it.
 */
GMenuModel *cs_timeline_menu_prepare (CsTimelineState *state);

G_END_DECLS
