#pragma once

#include "measure/database/cs-database-plan.h"
#include "measure/database/cs-thread-store.h"
#include "measure/team/cs-team.h"

G_BEGIN_DECLS

/* One worker's threads, in terms of the tree that all workers' threads share. That tree holds only
 * what the kept threads reach, in the order in which they reach it. So its ids do not depend on how
 * the files were shared out. */
typedef struct _CsNumbering CsNumbering;

/* The whole team calls it. @store has the contexts and metrics of @draft, and must outlive the
 * result. There is one of the @outcomes for each of its threads. */
CsNumbering *cs_numbering_new (const CsTeam *team,
                               const CsDraft *draft,
                               const CsThreadStore *store,
                               const CsThreadOutcome *outcomes);
void cs_numbering_free (CsNumbering *self);

/* The whole tree on the leader, and NULL elsewhere. */
const CsDraft *cs_numbering_get_draft (const CsNumbering *self);

/* These are of the whole tree, as cs_rollup_new() takes them. */
guint cs_numbering_get_n_contexts (const CsNumbering *self);
const CsRow *cs_numbering_get_parents (const CsNumbering *self);
const guint8 *cs_numbering_get_kinds (const CsNumbering *self);

guint cs_numbering_get_n_metrics (const CsNumbering *self);
const double *cs_numbering_get_amounts_per_unit (const CsNumbering *self);

/* This worker's threads that are kept. */
guint cs_numbering_get_n_threads (const CsNumbering *self);
guint32 cs_numbering_get_profile (const CsNumbering *self, guint thread);

/* An array of CsDraftCost. */
GArray *cs_numbering_dup_costs (const CsNumbering *self, guint thread);

/* Negative if it has no line in the trace. */
gint64 cs_numbering_count_moments (const CsNumbering *self, guint thread);

/* As cs_stored_thread_read_trace(). */
gboolean
cs_numbering_read_trace (const CsNumbering *self, guint thread, guint piece, GByteArray *moments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsNumbering, cs_numbering_free)

G_END_DECLS
