#pragma once

#include "formats/cs-file.h"
#include "formats/cs-temporary-folder.h"
#include "model/cs-progress.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

/* Whether @file is a tar or zip archive, or compressed. */
gboolean cs_is_archive (const CsFile *file);

/* Unpacks the regular files, without those that macOS adds. A symbolic link becomes a hard link to
 * its target in the archive, or else is reported in @warnings. */
CsTemporaryFolder *
cs_archive_unpack (const char *path, CsWarnings *warnings, CsProgress *progress, GError **error);

G_END_DECLS
