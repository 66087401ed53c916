#pragma once

#include "analysis/compare/cs-comparison.h"

G_BEGIN_DECLS

/* The title of the metric that one run is compared by. */
char *cs_comparison_dup_side_title (const CsComparison *comparison, CsSide side, CsCost cost);

/* The title of both runs' metric: "CPU time", or "CPU time / Real time" if they differ. */
char *cs_comparison_dup_metric_title (const CsComparison *comparison, CsCost cost);

/* "CPU time: 61.8 s in Ref, 58.7 s in Dev: 3.07 s less (−5.0%)". */
char *cs_comparison_dup_verdict (const CsComparison *comparison);

/* "Strong scaling from 4 to 16 ranks: 12.7% of Dev is lost", or NULL without scaling. */
char *cs_comparison_dup_scaling_verdict (const CsComparison *comparison);

/* "new", "vanished" or nothing. */
const char *cs_presence_get_title (CsPresence presence);

/* The verdict for the slowest rank or thread, or for lost time if that is compared. NULL if there
 * is nothing to say. */
char *cs_comparison_dup_slowest_verdict (const CsComparison *comparison);

G_END_DECLS
