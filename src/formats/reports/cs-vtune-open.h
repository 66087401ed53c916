#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Opens a report of Intel VTune. With @delimiter 0, it is found from the header. */
CsExperiment *
cs_vtune_open (const char *path, char delimiter, CsProgress *progress, GError **error);

G_END_DECLS
