#include "measure/database/cs-draft-cells.h"

#include <math.h>
#include <stdlib.h>

#include "measure/database/cs-v4-writers.h"
#include "model/cs-compare.h"
#include "model/cs-rollup.h"

/* Only damaged samples reach it, and beyond it a double may not fit 64 bits. */
#define MAX_AMOUNT 0x1p63

typedef struct
{
  const CsDatabaseInfo *info;
  CsRollup *rollup;
  guint64
    *totals; /* by context and key; whole numbers, so that the order of threads is no matter */
  GArray *cells;
} Sums;

static void
add_cell (GArray *cells, const CsDatabaseInfo *info, CsDraftCell cell, guint metric)
{
  cell.value /= info->metrics[metric].amount_per_unit;
  g_array_append_vals (cells, &cell, cell.value != 0);
}

static guint64 *
get_totals (const Sums *self, CsNode context, guint metric)
{
  return &self->totals[((gsize) context * self->info->n_metrics + metric) * CS_N_SCOPES];
}

static void
add_metric (const Sums *self, const CsDraftThread *thread, guint32 profile, guint metric)
{
  const GArray *rolled;

  for (guint i = 0; i < thread->costs->len; i++)
    {
      const CsDraftCost *cost = &g_array_index (thread->costs, CsDraftCost, i);

      if (cost->metric == metric)
        cs_rollup_add (self->rollup, cost->context, (double) cost->amount);
    }

  rolled = cs_rollup_finish (self->rollup);
  for (guint i = 0; i < rolled->len; i++)
    {
      const CsRolledCost *cost = &g_array_index (rolled, CsRolledCost, i);
      const double amounts[CS_N_SCOPES] = {
        [CS_SCOPE_POINT] = cost->own,
        [CS_SCOPE_FUNCTION] = cost->lexical,
        [CS_SCOPE_LEX_AWARE] =
          cost->row != CS_DRAFT_ROOT ? cost->costs[CS_COST_EXCLUSIVE] : cost->lexical,
        [CS_SCOPE_EXECUTION] = cost->costs[CS_COST_INCLUSIVE],
      };

      for (CsWrittenScope scope = 0; scope < CS_N_SCOPES; scope++)
        {
          get_totals (self, cost->row, metric)[scope] +=
            (guint64) fmin (amounts[scope], MAX_AMOUNT);
          add_cell (
            self->cells, self->info,
            (CsDraftCell){ profile, cost->row, cs_v4_make_key (metric, scope), amounts[scope] },
            metric);
        }
    }
}

static int
compare_cells (const void *first, const void *second)
{
  const CsDraftCell *a = first;
  const CsDraftCell *b = second;

  return a->context != b->context ? CS_COMPARE (a->context, b->context)
                                  : CS_COMPARE (a->key, b->key);
}

static void
add_thread (const Sums *self, const CsDraftThread *thread, guint32 profile)
{
  const guint first = self->cells->len;

  for (guint metric = 0; metric < self->info->n_metrics; metric++)
    add_metric (self, thread, profile, metric);
  if (self->cells->len > first)
    qsort (&g_array_index (self->cells, CsDraftCell, first), self->cells->len - first,
           sizeof (CsDraftCell), compare_cells);
}

static void
prepend_summary (const Sums *self, guint n_contexts)
{
  g_autoptr (GArray) summary = g_array_new (FALSE, FALSE, sizeof (CsDraftCell));

  for (CsNode id = 0; id < n_contexts; id++)
    for (guint metric = 0; metric < self->info->n_metrics; metric++)
      for (CsWrittenScope scope = 0; scope < CS_N_SCOPES; scope++)
        add_cell (summary, self->info,
                  (CsDraftCell){ 0, id, cs_v4_make_key (metric, scope),
                                 (double) get_totals (self, id, metric)[scope] },
                  metric);
  g_array_prepend_vals (self->cells, summary->data, summary->len);
}

GArray *
cs_draft_dup_cells (const CsDraft *draft, const CsDatabaseInfo *info)
{
  const guint n_contexts = cs_tree_builder_get_n_nodes (draft->contexts);
  g_autofree CsRow *parents = g_new (CsRow, n_contexts);
  g_autofree guint8 *kinds = g_new (guint8, n_contexts);
  g_autofree guint64 *totals = g_new0 (guint64, (gsize) n_contexts * info->n_metrics * CS_N_SCOPES);
  g_autoptr (CsRollup) rollup = cs_rollup_new (parents, kinds, n_contexts);
  const Sums sums = { info, rollup, totals, g_array_new (FALSE, FALSE, sizeof (CsDraftCell)) };

  for (CsNode id = 0; id < n_contexts; id++)
    {
      parents[id] = id != CS_DRAFT_ROOT ? cs_draft_get_context (draft, id)->parent : CS_NO_ROW;
      kinds[id] = cs_draft_get_context (draft, id)->kind;
    }

  for (guint i = 0; i < draft->threads->len; i++)
    add_thread (&sums, draft->threads->pdata[i], i + 1);
  prepend_summary (&sums, n_contexts);
  return sums.cells;
}
