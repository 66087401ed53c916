#pragma once

#include "app/state/cs-timeline-state.h"
#include "app/widgets/cs-pane.h"

G_BEGIN_DECLS

typedef enum
{
  CS_STRIP_SUMMARY, /* of the visible tracks */
  CS_STRIP_STACKS,  /* of the cursor's track */
} CsStripKind;

/* A picture below the timeline, on the same time scale. It emits "pointed" with the text for what
 * is under the pointer, or NULL. */
#define CS_TYPE_TIME_STRIP (cs_time_strip_get_type ())
G_DECLARE_FINAL_TYPE (CsTimeStrip, cs_time_strip, CS, TIME_STRIP, CsPane)

void cs_time_strip_set_kind (CsTimeStrip *self, CsStripKind kind);

G_END_DECLS
