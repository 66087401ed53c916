#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

/* The highest context id that we accept from this file. */
guint32 cs_v4_get_max_id (CsReader *meta);

/* Fills in the database's tree, still unfinished, with a row for every context. A function that a
 * line calls becomes that line's sibling. */
gboolean
cs_v4_read_contexts (CsV4Database *database, CsReader *meta, CsProgress *progress, GError **error);

G_END_DECLS
