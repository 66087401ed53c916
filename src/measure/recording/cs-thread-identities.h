#pragma once

#include "measure/database/cs-database-plan.h"

G_BEGIN_DECLS

/* Assigns the next profile to each of @threads, an array of CsRecordedThread, and records its
 * identity. */
void cs_plan_add_threads (CsDatabasePlan *plan, const GPtrArray *threads);

G_END_DECLS
