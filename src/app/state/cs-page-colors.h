#pragma once

#include "model/cs-experiment.h"
#include "report/colors/cs-procedure-colors.h"

G_BEGIN_DECLS

/* The colours of a page's procedures, with the user's overrides. The property "colors" changes when
 * they are first known, and whenever the overrides change in any window. */
#define CS_TYPE_PAGE_COLORS (cs_page_colors_get_type ())
G_DECLARE_FINAL_TYPE (CsPageColors, cs_page_colors, CS, PAGE_COLORS, GObject)

CsPageColors *cs_page_colors_new (CsExperiment *profile);

/* NULL until they are known, for which the first call has the trace opened in the background. */
CsProcedureColors *cs_page_colors_get (CsPageColors *self);

G_END_DECLS
