#pragma once

#include "app/state/cs-timeline-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* A button whose popover saves the visible part under a name, and lists the saved positions. It
 * emits "recalled" when it has gone to one and closed. */
#define CS_TYPE_POSITION_BUTTON (cs_position_button_get_type ())
G_DECLARE_FINAL_TYPE (CsPositionButton, cs_position_button, CS, POSITION_BUTTON, CsPane)

/* @origin gets the focus back afterwards. */
void cs_position_button_popup (CsPositionButton *self, GtkWidget *origin);

G_END_DECLS
