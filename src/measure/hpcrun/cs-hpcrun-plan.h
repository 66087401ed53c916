#pragma once

#include "measure/database/cs-database-plan.h"
#include "measure/hpcrun/cs-hpcrun-profile.h"

G_BEGIN_DECLS

/* A floating note of who the thread of @profile is, and of the paths of the @missing modules. */
GVariant *cs_hpcrun_note_thread (const CsHpcrunProfile *profile, const GPtrArray *missing);

/* Keeps each thread of the @notes, in their order. Adds to @warnings which modules are missing. */
CsDatabasePlan *
cs_hpcrun_make_plan (const GPtrArray *notes, const char *heading, GPtrArray *warnings);

G_END_DECLS
