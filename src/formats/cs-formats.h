#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* Opens a file or a folder with the reader that claims it. For an archive it gives NULL, sets
 * @is_archive and no error. Without @is_archive, an archive is no profile. */
CsExperiment *cs_formats_open (const CsOpenRequest *request, gboolean *is_archive, GError **error);

/* Whether a file with that name makes its folder a profile, or @with_raw also measurements. */
gboolean cs_formats_claim_name (const char *name, gboolean with_raw);

/* Adds the one format whose reader lies above this folder. Call it before any thread starts. */
void cs_formats_add (const CsFormat *format);

G_END_DECLS
