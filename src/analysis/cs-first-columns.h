#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The array of CsMetric that a table for people starts with, of which the first is the one to sort
 * by. They show the point of the run, and no two have the same values. It may read columns, so it
 * belongs in a worker thread. */
GPtrArray *cs_choose_first_columns (CsExperiment *experiment, CsProgress *progress, GError **error);

G_END_DECLS
