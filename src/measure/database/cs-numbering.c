#include "measure/database/cs-numbering.h"

#include "formats/cs-reader.h"

typedef struct
{
  const CsStoredThread *stored;
  CsThreadOutcome outcome;
  const CsNode *contexts; /* the new id of each old one that it reaches */
} Thread;

struct _CsNumbering
{
  CsDraft *draft;
  GArray *threads;
  guint n_old_contexts;
  GHashTable *contexts; /* each thread's, by the program that it goes under, or by NULL */
  GVariant *metrics;    /* the new number of each old one */

  GVariant *parents;
  GVariant *kinds;
  GVariant *units;
};

/* The numbers that the contexts and metrics of a child's draft have in ours. */
typedef struct
{
  GArray *contexts;
  GArray *metrics;
} Branch;

static gboolean
is_dropped (const Thread *thread, guint metric)
{
  return metric < 32 && (thread->outcome.dropped_metrics >> metric & 1) != 0;
}

static gboolean
keeps_trace (const Thread *thread)
{
  return thread->outcome.dropped_metrics != CS_ALL_METRICS
         && cs_stored_thread_get_n_moments (thread->stored) > 0;
}

/* @copies has the contexts that were copied before. */
static void
copy_path (CsDraft *to, const CsDraft *from, CsNode last, const char *program, CsNode *copies)
{
  g_autoptr (GArray) pending = NULL;

  if (last == CS_DRAFT_ROOT || copies[last] != CS_DRAFT_ROOT)
    return;

  pending = g_array_new (FALSE, FALSE, sizeof (CsNode));
  for (CsNode id = last; id != CS_DRAFT_ROOT && copies[id] == CS_DRAFT_ROOT;
       id = cs_draft_get_context (from, id)->parent)
    g_array_append_val (pending, id);

  for (guint i = pending->len; i-- > 0;)
    {
      const CsNode id = g_array_index (pending, CsNode, i);
      const CsContext *context = cs_draft_get_context (from, id);

      copies[id] = cs_draft_add_step (to, copies[context->parent],
                                      cs_draft_get_step (from, context->procedure));
      if (context->kind == CS_KIND_ENTRY && program != NULL)
        {
          g_autofree char *name = g_strdup_printf ("<program: %s>", program);

          copies[id] = cs_draft_add_step (to, copies[id], &(CsDraftStep){ CS_KIND_FUNCTION, name });
        }
    }
}

static void
keep_thread (CsNumbering *self, const CsDraft *old, Thread thread)
{
  const char *program =
    thread.outcome.is_under_program ? cs_stored_thread_get_program (thread.stored) : NULL;
  g_autoptr (GArray) costs = cs_stored_thread_dup_costs (thread.stored);
  CsNode *copies = g_hash_table_lookup (self->contexts, program);

  if (copies == NULL)
    {
      copies = g_new0 (CsNode, self->n_old_contexts);
      g_hash_table_insert (self->contexts, (char *) program, copies);
    }

  for (guint i = 0; i < costs->len; i++)
    if (keeps_trace (&thread)
        || !is_dropped (&thread, g_array_index (costs, CsDraftCost, i).metric))
      copy_path (self->draft, old, g_array_index (costs, CsDraftCost, i).context, program, copies);
  thread.contexts = copies;
  g_array_append_val (self->threads, thread);
}

static GVariant *
count_up (guint32 count)
{
  g_autofree guint32 *numbers = g_new (guint32, count);

  for (guint32 i = 0; i < count; i++)
    numbers[i] = i;
  return g_variant_ref_sink (cs_records_pack (numbers, count, sizeof *numbers));
}

static void
translate (guint32 *numbers, guint count, GVariant *table)
{
  const guint32 *translations = cs_records_unpack (table, NULL);

  for (guint i = 0; i < count; i++)
    numbers[i] = translations[numbers[i]];
}

static void
send_translated (const CsTeam *team, guint child, GArray *numbers, GVariant *table)
{
  translate ((guint32 *) numbers->data, numbers->len, table);
  cs_team_send (team, child, cs_records_pack (numbers->data, numbers->len, sizeof (guint32)));
  g_array_unref (numbers);
}

/* Drafts are merged on the way up to the leader, and their final numbers come back down. */
static void
merge (CsNumbering *self, const CsTeam *team)
{
  g_autoptr (GArray) branches = g_array_new (FALSE, FALSE, sizeof (Branch));
  g_autoptr (GVariant) contexts = NULL;
  GHashTableIter iter;
  gpointer copies;

  for (guint i = 0, child; (child = cs_team_get_child (team, i)) != 0; i++)
    {
      g_autoptr (GVariant) packed = cs_team_receive (team, child);
      const Branch branch = { g_array_new (FALSE, FALSE, sizeof (CsNode)),
                              g_array_new (FALSE, FALSE, sizeof (guint32)) };

      cs_draft_merge (self->draft, packed, branch.contexts, branch.metrics);
      g_array_append_val (branches, branch);
    }

  if (cs_team_is_leader (team))
    {
      contexts = count_up (cs_draft_get_n_contexts (self->draft));
      self->metrics = count_up (cs_draft_get_n_metrics (self->draft));
    }
  else
    {
      cs_team_send (team, cs_team_get_parent (team), cs_draft_pack (self->draft));
      g_clear_pointer (&self->draft, cs_draft_free);
      contexts = cs_team_receive (team, cs_team_get_parent (team));
      self->metrics = cs_team_receive (team, cs_team_get_parent (team));
    }

  for (guint i = 0; i < branches->len; i++)
    {
      send_translated (team, cs_team_get_child (team, i),
                       g_array_index (branches, Branch, i).contexts, contexts);
      send_translated (team, cs_team_get_child (team, i),
                       g_array_index (branches, Branch, i).metrics, self->metrics);
    }
  g_hash_table_iter_init (&iter, self->contexts);
  while (g_hash_table_iter_next (&iter, NULL, &copies))
    translate (copies, self->n_old_contexts, contexts);
}

static void
share_shape (CsNumbering *self, const CsTeam *team)
{
  const guint n_contexts = self->draft != NULL ? cs_draft_get_n_contexts (self->draft) : 0;
  const guint n_metrics = self->draft != NULL ? cs_draft_get_n_metrics (self->draft) : 0;
  g_autofree CsRow *parents = g_new (CsRow, n_contexts);
  g_autofree guint8 *kinds = g_new (guint8, n_contexts);
  g_autofree double *units = g_new (double, n_metrics);

  for (CsNode id = 0; id < n_contexts; id++)
    {
      parents[id] =
        id != CS_DRAFT_ROOT ? cs_draft_get_context (self->draft, id)->parent : CS_NO_ROW;
      kinds[id] = cs_draft_get_context (self->draft, id)->kind;
    }
  for (guint i = 0; i < n_metrics; i++)
    units[i] = cs_draft_get_metric (self->draft, i)->amount_per_unit;

  self->parents = cs_team_broadcast_records (team, parents, n_contexts, sizeof *parents);
  self->kinds = cs_team_broadcast_records (team, kinds, n_contexts, sizeof *kinds);
  self->units = cs_team_broadcast_records (team, units, n_metrics, sizeof *units);
}

CsNumbering *
cs_numbering_new (const CsTeam *team,
                  const CsDraft *draft,
                  const CsThreadStore *store,
                  const CsThreadOutcome *outcomes)
{
  CsNumbering *self = g_new (CsNumbering, 1);

  *self = (CsNumbering){ cs_draft_new (TRUE), g_array_new (FALSE, FALSE, sizeof (Thread)),
                         cs_draft_get_n_contexts (draft),
                         g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  for (guint i = 0; i < cs_draft_get_n_metrics (draft); i++)
    cs_draft_add_metric (self->draft, cs_draft_get_metric (draft, i));
  for (guint i = 0; i < cs_thread_store_get_length (store); i++)
    if (outcomes[i].profile != 0)
      keep_thread (self, draft, (Thread){ cs_thread_store_get (store, i), outcomes[i] });

  merge (self, team);
  share_shape (self, team);
  return self;
}

void
cs_numbering_free (CsNumbering *self)
{
  g_clear_pointer (&self->draft, cs_draft_free);
  g_array_unref (self->threads);
  g_hash_table_unref (self->contexts);
  g_variant_unref (self->metrics);
  g_variant_unref (self->parents);
  g_variant_unref (self->kinds);
  g_variant_unref (self->units);
  g_free (self);
}

const CsDraft *
cs_numbering_get_draft (const CsNumbering *self)
{
  return self->draft;
}

static guint
count_records (GVariant *packed)
{
  gsize count;

  cs_records_unpack (packed, &count);
  return count;
}

guint
cs_numbering_get_n_contexts (const CsNumbering *self)
{
  return count_records (self->parents);
}

const CsRow *
cs_numbering_get_parents (const CsNumbering *self)
{
  return cs_records_unpack (self->parents, NULL);
}

const guint8 *
cs_numbering_get_kinds (const CsNumbering *self)
{
  return cs_records_unpack (self->kinds, NULL);
}

guint
cs_numbering_get_n_metrics (const CsNumbering *self)
{
  return count_records (self->units);
}

const double *
cs_numbering_get_amounts_per_unit (const CsNumbering *self)
{
  return cs_records_unpack (self->units, NULL);
}

guint
cs_numbering_get_n_threads (const CsNumbering *self)
{
  return self->threads->len;
}

static const Thread *
get_thread (const CsNumbering *self, guint position)
{
  return &g_array_index (self->threads, Thread, position);
}

guint32
cs_numbering_get_profile (const CsNumbering *self, guint thread)
{
  return get_thread (self, thread)->outcome.profile;
}

GArray *
cs_numbering_dup_costs (const CsNumbering *self, guint thread)
{
  const Thread *kept = get_thread (self, thread);
  const guint32 *metrics = cs_records_unpack (self->metrics, NULL);
  GArray *costs = cs_stored_thread_dup_costs (kept->stored);
  guint n_kept = 0;

  for (guint i = 0; i < costs->len; i++)
    {
      const CsDraftCost cost = g_array_index (costs, CsDraftCost, i);

      if (cost.amount != 0 && !is_dropped (kept, cost.metric))
        g_array_index (costs, CsDraftCost, n_kept++) =
          (CsDraftCost){ kept->contexts[cost.context], metrics[cost.metric], cost.amount };
    }
  return g_array_set_size (costs, n_kept);
}

gint64
cs_numbering_count_moments (const CsNumbering *self, guint thread)
{
  const Thread *kept = get_thread (self, thread);

  if (!cs_stored_thread_is_traced (kept->stored))
    return -1;
  return keeps_trace (kept) ? (gint64) cs_stored_thread_get_n_moments (kept->stored) : 0;
}

gboolean
cs_numbering_read_trace (const CsNumbering *self, guint thread, guint piece, GByteArray *moments)
{
  const Thread *kept = get_thread (self, thread);

  if (!keeps_trace (kept) || !cs_stored_thread_read_trace (kept->stored, piece, moments))
    return FALSE;

  for (guint at = sizeof (gint64); at < moments->len; at += CS_MOMENT_SIZE)
    {
      const CsNode context = GUINT32_TO_LE (kept->contexts[cs_load_le32 (moments->data + at)]);

      memcpy (moments->data + at, &context, sizeof context);
    }
  return TRUE;
}
