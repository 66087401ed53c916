#pragma once

#include "analysis/series/cs-series-run.h"

G_BEGIN_DECLS

/* The values of one run in the tree of a series. The run in position n has the inputs 2n,
 * inclusive, and 2n + 1, and its threads are the experiment group n + 1. */
#define CS_TYPE_SERIES_VALUES (cs_series_values_get_type ())
G_DECLARE_FINAL_TYPE (CsSeriesValues, cs_series_values, CS, SERIES_VALUES, GObject)

/* It takes @rows, which has the row in that tree for each of @experiment's. @previous is that of
 * the run before, or NULL. As a summary source, each answers for those before it too. */
CsSeriesValues *cs_series_values_new (CsSeriesValues *previous,
                                      CsExperiment *experiment,
                                      const CsSeriesRun *run,
                                      CsRow *rows);

gboolean cs_series_values_has_threads (const CsSeriesValues *self);

G_END_DECLS
