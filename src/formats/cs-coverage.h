#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

typedef struct
{
  const CsMetric *metric; /* NULL if there is nothing to compare */
  double share;
} CsCoverageCheck;

/* Adds up the root's per-thread values over an array of CsThreadSource, in the first sum that
 * @source has. If files are missing or from another run, the share of the total differs from 1. */
gboolean cs_check_coverage (const CsExperiment *experiment,
                            CsThreadSource *source,
                            const GPtrArray *sources,
                            CsCoverageCheck *check,
                            CsProgress *progress,
                            GError **error);

/* Adds a warning to @trace if it lacks the track of a thread that is known to have run. */
gboolean cs_warn_of_untraced_threads (const CsExperiment *experiment,
                                      const CsTrace *trace,
                                      CsProgress *progress,
                                      GError **error);

G_END_DECLS
