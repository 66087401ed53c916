#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

/* A record of trace.db: a time of 8 bytes, then a context of 4, both little-endian. */
#define CS_MOMENT_SIZE 12

typedef struct
{
  CsNode context;
  guint32 metric;
  double amount;
} CsDraftCost;

/* The costs and traces that one worker has read. They wait in a scratch file until the contexts
 * have their final ids. */
typedef struct _CsThreadStore CsThreadStore;
typedef struct _CsStoredThread CsStoredThread;

CsThreadStore *cs_thread_store_new (const char *folder);
void cs_thread_store_free (CsThreadStore *self);

/* Whether all writes and reads have succeeded so far. An @error that is set already is kept. */
gboolean cs_thread_store_check (const CsThreadStore *self, GError **error);

/* Adds a thread, which gets a track in the trace only if @is_traced. */
CsStoredThread *cs_thread_store_add (CsThreadStore *self, const char *program, gboolean is_traced);
guint cs_thread_store_get_length (const CsThreadStore *self);
const CsStoredThread *cs_thread_store_get (const CsThreadStore *self, guint position);

void cs_stored_thread_add_cost (CsStoredThread *self, CsDraftCost cost);

/* Adds a trace record. Calls must be in order of @time, in nanoseconds since 1970. @context must
 * have a cost, which may be 0. */
void cs_stored_thread_add_moment (CsStoredThread *self, gint64 time, CsNode context);

/* Moves what was added to the scratch file. Only then can it be read. */
void cs_stored_thread_flush (CsStoredThread *self);

const char *cs_stored_thread_get_program (const CsStoredThread *self);
gboolean cs_stored_thread_is_traced (const CsStoredThread *self);
guint64 cs_stored_thread_get_n_moments (const CsStoredThread *self);

/* An array of CsDraftCost, in which a context and metric may come more than once. */
GArray *cs_stored_thread_dup_costs (const CsStoredThread *self);

/* Fills @moments with one piece of the trace. FALSE after the last. */
gboolean cs_stored_thread_read_trace (const CsStoredThread *self, guint piece, GByteArray *moments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsThreadStore, cs_thread_store_free)

G_END_DECLS
