#pragma once

#include "analysis/cs-glob.h"
#include "model/cs-trace.h"
#include "report/colors/cs-color.h"

G_BEGIN_DECLS

/* The user's colour for the procedures that match a glob, in both palettes. */
typedef struct
{
  char *pattern;
  CsGlob *glob;
  CsColor color;
} CsColorOverride;

CsColorOverride *cs_color_override_new (const char *pattern, CsColor color);
void cs_color_override_free (CsColorOverride *self);

/* The colours of one profile's procedures. They go by name alone, so they are the same in every
 * picture of it. It is immutable. */
typedef struct _CsProcedureColors CsProcedureColors;

/* Those that dominate @trace (optional) are kept apart, for which it reads a few records. */
CsProcedureColors *cs_procedure_colors_new (const CsTrace *trace, CsProgress *progress);

/* The same with other @overrides, an array of CsColorOverride that must no longer change. The first
 * that matches counts. */
CsProcedureColors *cs_procedure_colors_override (const CsProcedureColors *self,
                                                 GPtrArray *overrides);

CsProcedureColors *cs_procedure_colors_ref (CsProcedureColors *self);
void cs_procedure_colors_unref (CsProcedureColors *self);

/* It is opaque. Write on it with cs_palette_get_text_on(). */
CsColor
cs_procedure_colors_get (const CsProcedureColors *self, const char *name, const CsPalette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsProcedureColors, cs_procedure_colors_unref)

G_END_DECLS
