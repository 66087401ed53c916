#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* For each CsProcedureId, whether it is the program's own code, and not a library, the kernel or a
 * placeholder. */
gboolean *cs_classify_own_code (const CsExperiment *experiment);

/* Whether @name is that of a main function, in C, C++ or Fortran. */
gboolean cs_name_is_main (const char *name);

G_END_DECLS
