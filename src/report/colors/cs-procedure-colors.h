#pragma once

#include "analysis/cs-glob.h"
#include "model/cs-trace.h"
#include "report/colors/cs-color.h"

G_BEGIN_DECLS

/* The user's color for the procedures that match a glob, in both palettes. */
typedef struct
{
  char *pattern;
  CsGlob *glob;
  CsColor color;
} CsColorOverride;

CsColorOverride *cs_color_override_new (const char *pattern, CsColor color);
void cs_color_override_free (CsColorOverride *self);

/* The colors of one profile's procedures. They depend only on the name, so they are the same in
 * every picture of the profile. It is immutable. */
typedef struct _CsProcedureColors CsProcedureColors;

/* The procedures that dominate @trace (optional) get distinct colors. This reads a few records. */
CsProcedureColors *cs_procedure_colors_new (const CsTrace *trace, CsProgress *progress);

/* A copy with other @overrides, an array of CsColorOverride that must no longer change. The first
 * match wins. */
CsProcedureColors *cs_procedure_colors_override (const CsProcedureColors *self,
                                                 GPtrArray *overrides);

CsProcedureColors *cs_procedure_colors_ref (CsProcedureColors *self);
void cs_procedure_colors_unref (CsProcedureColors *self);

/* A procedure's opaque color. For text on it, use cs_palette_get_text_on(). */
CsColor
cs_procedure_colors_get (const CsProcedureColors *self, const char *name, const CsPalette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsProcedureColors, cs_procedure_colors_unref)

G_END_DECLS
