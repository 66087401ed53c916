#pragma once

#include "measure/database/cs-database-plan.h"

G_BEGIN_DECLS

/* Gives each of @threads, an array of CsRecordedThread, the next profile, and says who it is. */
void cs_plan_add_threads (CsDatabasePlan *plan, const GPtrArray *threads);

G_END_DECLS
