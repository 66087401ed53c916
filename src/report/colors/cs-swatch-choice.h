#pragma once

#include "model/cs-trace.h"
#include "report/colors/cs-swatches.h"

G_BEGIN_DECLS

/* Swatches for the procedures that dominate @trace, such that those seen together differ. Each
 * keeps that of its name if that is distinct, and no costlier one has it or one like it. The table
 * has copies of names as keys, and CsSwatch as values. It reads a few records, and passes over what
 * it cannot read. */
GHashTable *cs_choose_swatches (const CsTrace *trace, CsProgress *progress);

G_END_DECLS
