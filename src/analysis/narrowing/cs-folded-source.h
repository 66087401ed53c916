#pragma once

#include "analysis/narrowing/cs-recursion-fold.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* @unfolded with the folded tree. Cost moves in the same way on every thread. */
CsExperiment *cs_recursion_fold_apply (CsRecursionFold *fold, CsExperiment *unfolded);

G_END_DECLS
