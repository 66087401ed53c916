#pragma once

#include "measure/database/cs-thread-store.h"
#include "measure/hpcrun/cs-hpcrun-contexts.h"

G_BEGIN_DECLS

/* Adds the metrics of @profile to @draft, and its values to @thread. */
void cs_hpcrun_store_costs (const CsHpcrunProfile *profile,
                            CsHpcrunContexts *contexts,
                            CsDraft *draft,
                            CsStoredThread *thread);

G_END_DECLS
