#pragma once

#include "analysis/narrowing/cs-filter.h"

G_BEGIN_DECLS

/* What the filter does, in a few words: "Without MPI_*". */
char *cs_filter_dup_title (const CsFilter *filter);

/* A warning that @filter matches nothing; NULL if that does not suggest a mistake. */
char *cs_filter_explain_no_match (const CsFilter *filter);

G_END_DECLS
