#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* For each procedure, by CsProcedureId, whether the program's authors wrote it, as against a
 * library, the kernel or a placeholder. */
gboolean *cs_classify_own_code (const CsExperiment *experiment);

G_END_DECLS
