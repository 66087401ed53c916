#include "analysis/groups/cs-efficiency.h"

#include "analysis/cs-waiting.h"

/* The rows at which a wait begins, or at which work resumes inside one, as OpenMP's tasks do. */
static double *
read_edges (const CsMembers *members,
            const CsTree *tree,
            const guint8 *waiting,
            gboolean is_wait,
            CsProgress *progress,
            GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (CsRow row = 1; row < tree->n_rows; row++)
    if ((waiting[row] != CS_WAITING_NONE) == is_wait
        && (waiting[tree->parent[row]] != CS_WAITING_NONE) != is_wait)
      g_array_append_val (rows, row);
  return cs_members_read (members, g_array_index (members->plan->inputs, CsInput, 0), rows,
                          progress, error);
}

gboolean
cs_efficiency_measure (CsEfficiency *self,
                       const CsMembers *members,
                       const CsTree *tree,
                       const guint8 *waiting,
                       CsProgress *progress,
                       GError **error)
{
  g_autofree double *waits = read_edges (members, tree, waiting, TRUE, progress, error);
  g_autofree double *work =
    waits != NULL ? read_edges (members, tree, waiting, FALSE, progress, error) : NULL;

  if (work == NULL)
    return FALSE;

  for (guint i = 0; i < members->length; i++)
    work[i] = fmax (cs_value_add (work[i] + members->totals[i], -waits[i]), 0);

  self->grouping = cs_members_get_grouping (members);
  self->costs = cs_spread_compute (members->totals, members->length);
  self->work = cs_spread_compute (work, members->length);
  self->load_balance = self->work.mean / self->work.max;
  self->communication = self->work.max / self->costs.max;
  return TRUE;
}
