#pragma once

#include "report/colors/cs-color.h"

G_BEGIN_DECLS

/* A colour that procedures can have, in its light and its dark form. */
typedef guint CsSwatch;

#define CS_N_VIVID_SWATCHES 17 /* these come first, and are for work */
#define CS_N_MUTED_SWATCHES 7  /* for waiting */
#define CS_N_SWATCHES (CS_N_VIVID_SWATCHES + CS_N_MUTED_SWATCHES)

/* It depends on nothing but the name. */
CsSwatch cs_swatch_for_name (const char *name);

/* Goes round those of the same kind. */
CsSwatch cs_swatch_get_next (CsSwatch self);

CsColor cs_swatch_get_color (CsSwatch self, const CsPalette *palette);

/* The distinct ones are at least this far from each other and from the background, for any eyes. */
#define CS_DISTINCT_DISTANCE 0.095
gboolean cs_swatch_is_distinct (CsSwatch self);

/* In the palette, and for the eyes, where they are closest. */
double cs_swatch_get_distance (CsSwatch self, CsSwatch other);

G_END_DECLS
