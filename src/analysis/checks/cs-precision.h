#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* How closely the stored sums of a sound profile agree. */
typedef struct
{
  double tolerance;       /* as a fraction of the larger sum */
  gboolean may_be_pruned; /* cheap rows may be missing, while their cost stays in those above */
  double lost_per_thread; /* old per-thread files round each value down to a whole number */
} CsPrecision;

CsPrecision cs_experiment_get_precision (const CsExperiment *experiment);

G_END_DECLS
