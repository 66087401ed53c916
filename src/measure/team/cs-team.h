#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* One of several workers, which are threads or MPI processes that run the same code on different
 * data. They form a tree, numbered in pre-order, and worker 0 is the leader. Every worker must call
 * the same functions of this file in the same order. Messages may be floating. */
typedef struct _CsTeam CsTeam;

struct _CsTeam
{
  guint worker;
  guint size;

  /* Only a parent and its child talk to each other. */
  void (*send) (const CsTeam *self, guint to, GVariant *message);
  GVariant *(*receive) (const CsTeam *self, guint from);
};

static inline gboolean
cs_team_is_leader (const CsTeam *self)
{
  return self->worker == 0;
}

/* The number of the child at @position, or 0 after the last. */
guint cs_team_get_child (const CsTeam *self, guint position);
guint cs_team_get_parent (const CsTeam *self);

void cs_team_send (const CsTeam *self, guint to, GVariant *message);
GVariant *cs_team_receive (const CsTeam *self, guint from);

/* Returns the leader's @message on all workers. The others pass NULL. */
GVariant *cs_team_broadcast (const CsTeam *self, GVariant *message);

/* The same for plain records, as cs_records_pack() takes them. Only the leader's records are
 * used. */
GVariant *cs_team_broadcast_records (const CsTeam *self,
                                     gconstpointer records,
                                     gsize count,
                                     gsize record_size);

/* Returns every worker's @message on the leader, in order, and none on the others. */
GPtrArray *cs_team_gather (const CsTeam *self, GVariant *message);

/* Moves the other workers' @variants to the end of the leader's, in their order. */
void cs_team_gather_variants (const CsTeam *self, GPtrArray *variants);

/* Appends the other workers' @items to the leader's, in their order. */
void cs_team_gather_items (const CsTeam *self, GArray *items);

/* Replaces each of the @counts by its sum over all workers. */
void cs_team_add_up (const CsTeam *self, guint64 *counts, gsize n_counts);

/* The sum of @amount over the workers before this one. @total gets the sum over all workers. */
guint64 cs_team_add_up_before (const CsTeam *self, guint64 amount, guint64 *total);

/* Fails on all workers, with the same error, if any has set @error, which must not be NULL. */
gboolean cs_team_agree (const CsTeam *self, GError **error);

/* A floating message with a copy of plain records. All workers have one architecture. */
GVariant *cs_records_pack (gconstpointer records, gsize count, gsize record_size);

/* The records, valid as long as @packed is. @count is optional. */
gconstpointer cs_records_unpack (GVariant *packed, gsize *count);

G_END_DECLS
