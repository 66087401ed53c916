#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Makes the trees of @runs comparable. If they differ in the rows above main, or only some have
 * loops, each run is replaced by one that hides those rows. Otherwise nothing below them would
 * match. */
gboolean cs_align_trees (CsExperiment **runs, guint n_runs, CsProgress *progress, GError **error);

G_END_DECLS
