#pragma once

#include "measure/database/cs-draft.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

/* Fails if the database in @folder has names or lines of some binary that the @replacement lacks.
 * Once that binary has changed, they cannot be recovered. */
gboolean cs_check_no_names_lost (const char *folder,
                                 const CsDraft *replacement,
                                 CsProgress *progress,
                                 GError **error);

G_END_DECLS
