#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Opens a database's folder or any of its main files, a VTune report, a folder or file of PAPI's
 * output, or an archive of one of these. The content decides the format. An error is one line that
 * names the file and the cause. It blocks, so it belongs in a worker thread. */
CsExperiment *cs_open_experiment (const char *path, CsProgress *progress, GError **error);

/* The same, with the @delimiter of a VTune report given; 0 finds it. */
CsExperiment *cs_open_experiment_with_delimiter (const char *path,
                                                 char delimiter,
                                                 CsProgress *progress,
                                                 GError **error);

G_END_DECLS
