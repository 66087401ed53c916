#pragma once

#include "model/cs-trace.h"
#include "report/colors/cs-swatches.h"

G_BEGIN_DECLS

/* Chooses swatches for the procedures that dominate @trace, so that those seen together differ.
 * Each keeps the swatch of its name if that is distinct, and no costlier procedure has it or a
 * similar one. The table maps copies of names to CsSwatch. It reads a few records, and skips
 * unreadable ones. */
GHashTable *cs_choose_swatches (const CsTrace *trace, CsProgress *progress);

G_END_DECLS
