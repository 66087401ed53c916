#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The array of CsMetric that a table for people starts with. The first is the one to sort by. They
 * are the run's most informative columns, and no two have the same values. It may read columns, so
 * call it in a worker thread. */
GPtrArray *cs_choose_first_columns (CsExperiment *experiment, CsProgress *progress, GError **error);

G_END_DECLS
