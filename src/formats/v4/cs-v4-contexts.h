#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

/* Builds the database's tree. A function that a line calls becomes that line's sibling, and a line
 * that is then without cost in every metric is left out. */
gboolean cs_v4_read_contexts (CsV4Database *database,
                              CsReader *meta,
                              guint *n_contexts,
                              CsProgress *progress,
                              GError **error);

G_END_DECLS
