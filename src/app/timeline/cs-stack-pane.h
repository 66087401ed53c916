#pragma once

#include "app/state/cs-timeline-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

/* The call stack at the cursor, with the frame at the timeline's depth selected. It emits
 * "frame-changed" when that frame may have changed, with TRUE if the user chose it here. */
#define CS_TYPE_STACK_PANE (cs_stack_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsStackPane, cs_stack_pane, CS, STACK_PANE, CsPane)

G_END_DECLS
