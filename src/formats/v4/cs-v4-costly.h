#pragma once

#include "formats/v4/cs-v4-database.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

typedef enum
{
  CS_V4_HAS_OWN_COST = 1 << 0,
  CS_V4_HAS_ANY_COST = 1 << 1,
} CsV4Costs;

/* A CsV4Costs byte for each context id, over all metrics. Ids past the array's end have no cost. */
GArray *
cs_v4_find_costly_contexts (const CsV4Database *database, CsProgress *progress, GError **error);

G_END_DECLS
