#pragma once

#include "analysis/formulas/cs-derivations.h"

G_BEGIN_DECLS

/* An array of CsDerivation: the usual ratios of hardware counters, inclusive and self, for which
 * the profile has inputs that are not zero. */
GPtrArray *cs_list_ready_formulas (const CsExperiment *experiment);

/* The same for floating-point waste and efficiency, on a core that can do @peak operations in each
 * cycle. */
GPtrArray *cs_list_peak_formulas (const CsExperiment *experiment, double peak);

G_END_DECLS
