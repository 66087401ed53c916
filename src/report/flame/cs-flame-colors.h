#pragma once

#include "report/charts/cs-chart-style.h"
#include "report/flame/cs-flame.h"

G_BEGIN_DECLS

/* The palette's text is legible on all of these colors, unless the user has chosen them. */

/* A module's color. It depends only on the base name, so a library looks the same in every run and
 * picture. Code without a module is gray. */
CsColor cs_color_for_module (const CsPalette *palette, const char *module);

/* Imbalance is colored in steps, of which the first begins at 1. NaN is gray. */
#define CS_N_IMBALANCE_STEPS 6
double cs_imbalance_step_get_start (guint step);
CsColor cs_color_for_imbalance (const CsPalette *palette, double imbalance);

CsColor
cs_flame_get_box_color (const CsFlame *self, const CsFlameBox *box, const CsPalette *palette);

G_END_DECLS
