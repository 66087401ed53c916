#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Opens a database's folder or any of its main files. The content decides the format. An error
 * is one line that names the file and the cause. It blocks, so it belongs in a worker thread. */
CsExperiment *cs_open_experiment (const char *path, CsProgress *progress, GError **error);

G_END_DECLS
