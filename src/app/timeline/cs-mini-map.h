#pragma once

#include <gtk/gtk.h>

#include "app/cs-job.h"
#include "app/timeline/cs-timeline-state.h"

G_BEGIN_DECLS

/* The whole timeline in small, with a frame around the part in sight that can be dragged. */
#define CS_TYPE_MINI_MAP (cs_mini_map_get_type ())
G_DECLARE_FINAL_TYPE (CsMiniMap, cs_mini_map, CS, MINI_MAP, GtkWidget)

/* @view_job draws the main picture, which goes first. */
GtkWidget *cs_mini_map_new (CsTimelineState *state, CsJob *view_job);

G_END_DECLS
