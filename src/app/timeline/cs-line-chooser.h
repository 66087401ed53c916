#pragma once

#include <adwaita.h>

#include "app/timeline/cs-timeline-state.h"

G_BEGIN_DECLS

/* A button whose popover chooses the timeline's lines by pattern, kind and number of samples. */
#define CS_TYPE_LINE_CHOOSER (cs_line_chooser_get_type ())
G_DECLARE_FINAL_TYPE (CsLineChooser, cs_line_chooser, CS, LINE_CHOOSER, AdwBin)

GtkWidget *cs_line_chooser_new (CsTimelineState *state);

G_END_DECLS
