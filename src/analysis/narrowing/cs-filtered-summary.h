#pragma once

#include "analysis/narrowing/cs-filtering.h"

G_BEGIN_DECLS

/* @unfiltered with the filtered tree, in which cost has moved alike on every thread. */
CsExperiment *cs_filtering_apply (CsFiltering *filtering, CsExperiment *unfiltered);

G_END_DECLS
