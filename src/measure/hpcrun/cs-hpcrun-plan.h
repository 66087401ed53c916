#pragma once

#include "measure/database/cs-database-plan.h"
#include "measure/hpcrun/cs-hpcrun-profile.h"

G_BEGIN_DECLS

/* A floating note with the identity of the thread of @profile, and the paths of the @missing
 * modules. */
GVariant *cs_hpcrun_note_thread (const CsHpcrunProfile *profile, const GPtrArray *missing);

/* A plan that keeps each thread of the @notes, in their order. Adds the missing modules to
 * @warnings. */
CsDatabasePlan *
cs_hpcrun_make_plan (const GPtrArray *notes, const char *heading, GPtrArray *warnings);

G_END_DECLS
