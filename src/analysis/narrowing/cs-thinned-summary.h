#pragma once

#include "analysis/narrowing/cs-thinning.h"

G_BEGIN_DECLS

/* @whole with the thinned tree. Cost moves in the same way on every thread. */
CsExperiment *cs_thinning_apply (CsThinning *thinning, CsExperiment *whole);

G_END_DECLS
