#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-thread-source.h"

G_BEGIN_DECLS

/* Scans whole threads in profile.db, by the same rules as the tree's values. */
gboolean cs_v4_read_cells (const CsV4Database *database,
                           const CsScanRequest *request,
                           gboolean is_root_only,
                           CsProgress *progress,
                           GError **error);

G_END_DECLS
