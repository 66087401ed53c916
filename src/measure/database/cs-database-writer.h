#pragma once

#include "measure/database/cs-numbering.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

/* A version 4 database is written in two steps, in a @staging folder inside the database's
 * folder. */

/* Writes the values and the trace. The whole team calls it, and it fails on all workers or on none.
 * Only the leader has a @plan. @error must not be NULL. */
gboolean cs_database_write_threads (const CsTeam *team,
                                    const CsNumbering *numbering,
                                    const CsDatabasePlan *plan,
                                    const char *staging,
                                    CsProgress *progress,
                                    GError **error);

/* On the leader: adds the rest, with copies of the sources that can be found, and moves everything
 * into @folder. Only an earlier database of ours is replaced. */
gboolean cs_database_complete (const CsDraft *draft,
                               const CsDatabasePlan *plan,
                               const char *staging,
                               const char *folder,
                               GError **error);

G_END_DECLS
