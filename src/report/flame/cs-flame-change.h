#pragma once

#include "report/charts/cs-chart-style.h"

G_BEGIN_DECLS

/* The color scale of a differential flame graph, from blue for less cost through gray to orange for
 * more. Swapping the runs mirrors the scale. */
#define CS_N_CHANGE_STEPS 7
#define CS_UNCHANGED_STEP 3

/* The step for a change from @ref to @dev. A new row is in the last step, and a vanished one in the
 * first. */
guint cs_change_step_find (double ref, double dev);

/* The color of @step, on which the palette's text is legible. */
CsColor cs_change_step_get_color (guint step, const CsPalette *palette);

/* "from −20%", "about the same" or "+100% or beyond". */
char *cs_change_step_dup_title (guint step);

G_END_DECLS
