#pragma once

#include <gio/gio.h>

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* It blocks, so it belongs in a worker thread. */
CsExperiment *cs_profile_file_read (GFile *file, CsProgress *progress, GError **error);

/* Whether it is one of the files that every database has, and so says nothing of which. */
gboolean cs_profile_file_has_fixed_name (GFile *file);

/* What stands for a profile that was read from @asked, and opens it again. */
GFile *cs_profile_file_dup_main (GFile *asked, const CsExperiment *experiment);

G_END_DECLS
