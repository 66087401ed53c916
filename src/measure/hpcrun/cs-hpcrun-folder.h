#pragma once

#include "measure/analysis/cs-measurements.h"

G_BEGIN_DECLS

#define CS_HPCRUN_SUFFIX ".hpcrun"

/* A measurement folder of HPCToolkit's hpcrun. */
#define CS_TYPE_HPCRUN_FOLDER (cs_hpcrun_folder_get_type ())
G_DECLARE_FINAL_TYPE (CsHpcrunFolder, cs_hpcrun_folder, CS, HPCRUN_FOLDER, GObject)

gboolean cs_is_hpcrun_folder (const char *path);

CsMeasurements *cs_hpcrun_folder_new (const CsAnalysisRequest *request, GError **error);

G_END_DECLS
