#pragma once

#include "report/colors/cs-color.h"

G_BEGIN_DECLS

/* A color that procedures can have, in its light and its dark form. */
typedef guint CsSwatch;

#define CS_N_VIVID_SWATCHES 17 /* these come first, and are for work */
#define CS_N_MUTED_SWATCHES 7  /* for waiting */
#define CS_N_SWATCHES (CS_N_VIVID_SWATCHES + CS_N_MUTED_SWATCHES)

/* The default swatch, which depends only on @name. */
CsSwatch cs_swatch_for_name (const char *name);

/* The next swatch of the same kind, wrapping around. */
CsSwatch cs_swatch_get_next (CsSwatch self);

CsColor cs_swatch_get_color (CsSwatch self, const CsPalette *palette);

/* Distinct swatches are at least this far from each other and from the background, for any color
 * vision. */
#define CS_DISTINCT_DISTANCE 0.095
gboolean cs_swatch_is_distinct (CsSwatch self);

/* The least distance between two swatches, over both palettes and all kinds of color vision. */
double cs_swatch_get_distance (CsSwatch self, CsSwatch other);

G_END_DECLS
