#pragma once

#include "measure/database/cs-draft.h"
#include "measure/database/cs-v4-output.h"

G_BEGIN_DECLS

/* The sections of meta.db that hold the contexts and what they refer to. Contexts that no thread
 * reaches are left out. */
void cs_v4_put_tree (CsV4Output *out, const CsDraft *draft, GHashTable *copies);

G_END_DECLS
