#pragma once

#include "report/charts/cs-chart-style.h"

G_BEGIN_DECLS

/* The scale of a differential flame graph, from blue for less cost through grey to orange for
 * more. Swapping the runs mirrors a step. */
#define CS_N_CHANGE_STEPS 7
#define CS_UNCHANGED_STEP 3

/* A new row is in the last step, and a vanished one in the first. */
guint cs_change_step_find (double ref, double dev);

/* The palette's text is legible on it. */
CsColor cs_change_step_get_color (guint step, const CsPalette *palette);

/* "from −20%", "about the same" or "+100% or beyond". */
char *cs_change_step_dup_title (guint step);

G_END_DECLS
