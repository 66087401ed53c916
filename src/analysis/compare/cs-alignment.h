#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Unless all runs have the same rows above main, and all have loops, it replaces each with one in
 * which those are hidden, or nothing below them would match. */
gboolean cs_align_trees (CsExperiment **runs, guint n_runs, CsProgress *progress, GError **error);

G_END_DECLS
