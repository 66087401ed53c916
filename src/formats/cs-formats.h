#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* Opens a file or a folder with the reader that claims it. For an archive, it returns NULL without
 * an error, and sets @is_archive. If that is NULL, an archive is refused. */
CsExperiment *cs_formats_open (const CsOpenRequest *request, gboolean *is_archive, GError **error);

/* Whether a file called @name makes its folder a profile. With @with_raw, measurements count
 * too. */
gboolean cs_formats_claim_name (const char *name, gboolean with_raw);

/* Adds the one format whose reader is in a higher layer. Call it before any thread starts. */
void cs_formats_add (const CsFormat *format);

G_END_DECLS
