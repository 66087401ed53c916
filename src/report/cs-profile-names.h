#pragma once

#include <gio/gio.h>

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The file that identifies a profile that was read from @asked, and reopens it. */
GFile *cs_profile_file_dup_main (GFile *asked, const CsExperiment *experiment);

/* The name that people know a profile by. For one of a database's files, that is the folder's
 * name. */
char *cs_profile_dup_name (GFile *file);

/* The same with the folder that it lies in, "heat-16x4 — runs". */
char *cs_profile_dup_name_and_folder (GFile *file);

/* "heat · 16 ranks · 64 threads", as far as these are known. */
char *cs_experiment_dup_summary (const CsExperiment *experiment);

/* The folder that the profile lies in, or NULL. */
GFile *cs_profile_dup_folder (GFile *file);

G_END_DECLS
