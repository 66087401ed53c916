#pragma once

#include "analysis/narrowing/cs-filter.h"

G_BEGIN_DECLS

/* What the filter does, in a few words: "Without MPI_*". */
char *cs_filter_dup_title (const CsFilter *filter);

/* A warning that it matches nothing; NULL where that is no sign of a mistake. */
char *cs_filter_explain_no_match (const CsFilter *filter);

G_END_DECLS
