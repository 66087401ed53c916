#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The path that stands for standard input. */
#define CS_STANDARD_INPUT "-"

/* Opens a profile's folder or any of its main files, or an archive of these. The content decides
 * the format. An error is one line that names the file and the cause. It blocks, so call it in a
 * worker thread. */
CsExperiment *cs_open_experiment (const char *path, CsProgress *progress, GError **error);

/* The same, with the @delimiter of a VTune report; 0 detects it. */
CsExperiment *cs_open_experiment_with_delimiter (const char *path,
                                                 char delimiter,
                                                 CsProgress *progress,
                                                 GError **error);

/* The paths of the profiles in @folder, judged by their names, unless it is a profile itself. */
GPtrArray *cs_list_profiles (const char *folder);

G_END_DECLS
