#pragma once

#include <gtk/gtk.h>

#include "app/timeline/cs-timeline-state.h"

G_BEGIN_DECLS

typedef enum
{
  CS_STRIP_SUMMARY, /* of the lines in sight */
  CS_STRIP_STACKS,  /* of the cursor's line */
} CsStripKind;

/* A picture below the timeline, on the same scale of time. "pointed" gives the text for what is
 * under the pointer, or NULL. */
#define CS_TYPE_TIME_STRIP (cs_time_strip_get_type ())
G_DECLARE_FINAL_TYPE (CsTimeStrip, cs_time_strip, CS, TIME_STRIP, GtkWidget)

GtkWidget *cs_time_strip_new (CsTimelineState *state);
void cs_time_strip_set_kind (CsTimeStrip *self, CsStripKind kind);

G_END_DECLS
