#pragma once

#include "model/cs-experiment.h"
#include "report/colors/cs-procedure-colors.h"

G_BEGIN_DECLS

/* The colors of a page's procedures, with the user's overrides. The property "colors" changes when
 * they are first known, and whenever the overrides change in any window. */
#define CS_TYPE_PAGE_COLORS (cs_page_colors_get_type ())
G_DECLARE_FINAL_TYPE (CsPageColors, cs_page_colors, CS, PAGE_COLORS, GObject)

CsPageColors *cs_page_colors_new (CsExperiment *profile);

/* The colors, or NULL until they are known. The first call opens the trace in the background to
 * find them. */
CsProcedureColors *cs_page_colors_get (CsPageColors *self);

G_END_DECLS
