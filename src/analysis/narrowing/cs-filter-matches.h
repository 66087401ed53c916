#pragma once

#include "analysis/narrowing/cs-filter.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Marks what @filter hides in @hidings, which has a CsHiding for each row of the tree. Returns the
 * number of matching rows; for CS_FILTER_OWN_CODE, the number of the program's own frames. */
guint cs_filter_mark_rows (const CsFilter *filter, const CsExperiment *experiment, guint8 *hidings);

G_END_DECLS
