#pragma once

#include "measure/database/cs-database-writer.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 profile;
  CsNode context;
  guint16 key;
  double value;
} CsDraftCell;

/* Every value that is not zero, in every scope, by profile, context and key. Profile 0 is the sum
 * of the threads. */
GArray *cs_draft_dup_cells (const CsDraft *draft, const CsDatabaseInfo *info);

G_END_DECLS
