#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Opens an HPCToolkit database of version 4, given its meta.db. */
CsExperiment *cs_v4_open (const char *path, CsProgress *progress, GError **error);

G_END_DECLS
