#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Reads the @text of a report of Intel VTune. With @delimiter 0, it is found from the header. */
CsExperiment *cs_vtune_read (const char *path,
                             const char *text,
                             char delimiter,
                             CsProgress *progress,
                             GError **error);

G_END_DECLS
