#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-timeline-state.h"

G_BEGIN_DECLS

/* Selects the procedure at the timeline's cursor in the page's cursor, and returns its context
 * menu. */
GMenuModel *cs_timeline_menu_prepare (CsTimelineState *state);

G_END_DECLS
