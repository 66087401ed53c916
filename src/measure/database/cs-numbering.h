#pragma once

#include "measure/database/cs-database-plan.h"
#include "measure/database/cs-thread-store.h"
#include "measure/team/cs-team.h"

G_BEGIN_DECLS

/* One worker's threads, renumbered for the tree that all workers share. That tree holds only the
 * contexts that the kept threads reach, in the order in which they reach them. So its ids do not
 * depend on how the files were divided among workers. */
typedef struct _CsNumbering CsNumbering;

/* The whole team calls this. @store has the contexts and metrics of @draft, and must outlive the
 * result. @outcomes has an entry for each of its threads. */
CsNumbering *cs_numbering_new (const CsTeam *team,
                               const CsDraft *draft,
                               const CsThreadStore *store,
                               const CsThreadOutcome *outcomes);
void cs_numbering_free (CsNumbering *self);

/* The whole tree on the leader, and NULL elsewhere. */
const CsDraft *cs_numbering_get_draft (const CsNumbering *self);

/* These describe the whole tree, in the form that cs_rollup_new() takes. */
guint cs_numbering_get_n_contexts (const CsNumbering *self);
const CsRow *cs_numbering_get_parents (const CsNumbering *self);
const guint8 *cs_numbering_get_kinds (const CsNumbering *self);

guint cs_numbering_get_n_metrics (const CsNumbering *self);
const double *cs_numbering_get_amounts_per_unit (const CsNumbering *self);

/* The number of this worker's threads that are kept. */
guint cs_numbering_get_n_threads (const CsNumbering *self);
guint32 cs_numbering_get_profile (const CsNumbering *self, guint thread);

/* A thread's costs, as an array of CsDraftCost. */
GArray *cs_numbering_dup_costs (const CsNumbering *self, guint thread);

/* The number of a thread's trace records; negative if it has no track. */
gint64 cs_numbering_count_moments (const CsNumbering *self, guint thread);

/* As cs_stored_thread_read_trace(). */
gboolean
cs_numbering_read_trace (const CsNumbering *self, guint thread, guint piece, GByteArray *moments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsNumbering, cs_numbering_free)

G_END_DECLS
