#include "measure/database/cs-draft-cells.h"

#include "measure/database/cs-v4-writers.h"
#include "model/cs-compare.h"

/* The sums of one profile. Only the contexts that it reaches are visited, and cleared again. */
typedef struct
{
  const CsDraft *draft;
  const CsDatabaseInfo *info;
  guint64 *amounts; /* by context and key */
  guint8 *is_reached;
  GArray *reached;
  GArray *cells;
} Sums;

static guint64 *
get_amounts (const Sums *self, CsDraftId context, guint metric)
{
  return &self->amounts[((gsize) context * self->info->n_metrics + metric) * CS_N_SCOPES];
}

static void
add_thread (Sums *self, const CsDraftThread *thread)
{
  for (guint i = 0; i < thread->costs->len; i++)
    {
      const CsDraftCost *cost = &g_array_index (thread->costs, CsDraftCost, i);
      guint64 *amounts = get_amounts (self, cost->context, cost->metric);

      for (CsWrittenScope scope = 0; scope < CS_N_SCOPES; scope++)
        amounts[scope] += cost->amount;
      for (CsDraftId id = cost->context; !self->is_reached[id];
           id = cs_draft_get_context (self->draft, id)->parent)
        {
          self->is_reached[id] = TRUE;
          g_array_append_val (self->reached, id);
        }
    }
}

static void
pass_to_parent (const Sums *self, CsDraftId id)
{
  const CsDraftContext *context = cs_draft_get_context (self->draft, id);

  for (guint metric = 0; metric < self->info->n_metrics; metric++)
    {
      const guint64 *own = get_amounts (self, id, metric);
      guint64 *parent = get_amounts (self, context->parent, metric);

      parent[CS_SCOPE_EXECUTION] += own[CS_SCOPE_EXECUTION];
      if (context->kind == CS_KIND_LINE)
        {
          parent[CS_SCOPE_FUNCTION] += own[CS_SCOPE_FUNCTION];
          parent[CS_SCOPE_LEX_AWARE] += own[CS_SCOPE_LEX_AWARE];
        }
    }
}

static void
move_to_cells (const Sums *self, guint32 profile, CsDraftId id)
{
  for (guint metric = 0; metric < self->info->n_metrics; metric++)
    for (CsWrittenScope scope = 0; scope < CS_N_SCOPES; scope++)
      {
        guint64 *amount = &get_amounts (self, id, metric)[scope];
        const CsDraftCell cell = { profile, id, cs_v4_make_key (metric, scope),
                                   (double) *amount / self->info->metrics[metric].amount_per_unit };

        if (*amount != 0)
          g_array_append_val (self->cells, cell);
        *amount = 0;
      }
  self->is_reached[id] = FALSE;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  const CsDraftId first = *(const CsDraftId *) a;
  const CsDraftId second = *(const CsDraftId *) b;

  return CS_COMPARE (first, second);
}

static void
end_profile (Sums *self, guint32 profile)
{
  g_array_sort (self->reached, compare_ids);
  for (guint i = self->reached->len; i > 1; i--)
    pass_to_parent (self, g_array_index (self->reached, CsDraftId, i - 1));
  for (guint i = 0; i < self->reached->len; i++)
    move_to_cells (self, profile, g_array_index (self->reached, CsDraftId, i));
  g_array_set_size (self->reached, 0);
}

GArray *
cs_draft_dup_cells (const CsDraft *draft, const CsDatabaseInfo *info)
{
  const gsize n_contexts = draft->contexts->len;
  g_autofree guint64 *amounts = g_new0 (guint64, n_contexts * info->n_metrics * CS_N_SCOPES);
  g_autofree guint8 *is_reached = g_new0 (guint8, n_contexts);
  g_autoptr (GArray) reached = g_array_new (FALSE, FALSE, sizeof (CsDraftId));
  Sums sums = { draft,   info,
                amounts, is_reached,
                reached, g_array_sized_new (FALSE, FALSE, sizeof (CsDraftCell), n_contexts) };

  for (guint i = 0; i < draft->threads->len; i++)
    add_thread (&sums, draft->threads->pdata[i]);
  end_profile (&sums, 0);

  for (guint i = 0; i < draft->threads->len; i++)
    {
      add_thread (&sums, draft->threads->pdata[i]);
      end_profile (&sums, i + 1);
    }
  return sums.cells;
}
