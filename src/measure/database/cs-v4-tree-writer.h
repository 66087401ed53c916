#pragma once

#include "measure/database/cs-draft.h"
#include "measure/database/cs-v4-output.h"

G_BEGIN_DECLS

/* Writes the sections of meta.db that hold the contexts and what they refer to. The strings begin
 * with @mark. */
void cs_v4_put_tree (CsV4Output *out, const CsDraft *draft, const char *mark, GHashTable *copies);

G_END_DECLS
