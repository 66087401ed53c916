#pragma once

#include "analysis/narrowing/cs-filter.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Adds what @filter hides to @hidings, which has a CsHiding for each row of the tree. Gives the
 * number of rows that it matches; for CS_FILTER_OWN_CODE, that of the program's own frames. */
guint cs_filter_mark_rows (const CsFilter *filter, const CsExperiment *experiment, guint8 *hidings);

G_END_DECLS
