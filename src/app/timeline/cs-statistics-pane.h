#pragma once

#include <gtk/gtk.h>

#include "app/timeline/cs-timeline-state.h"

G_BEGIN_DECLS

/* The time of each procedure in the selection, or else in sight. It is also the legend. */
#define CS_TYPE_STATISTICS_PANE (cs_statistics_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsStatisticsPane, cs_statistics_pane, CS, STATISTICS_PANE, GtkBox)

/* With @is_blame, the time is that in which GPUs were idle. */
GtkWidget *cs_statistics_pane_new (CsTimelineState *state, gboolean is_blame);

G_END_DECLS
