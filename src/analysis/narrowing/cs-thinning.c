#include "analysis/narrowing/cs-thinning.h"

#define ROWS_PER_UPDATE 65536

/* What has become of a row, as far as its children need to know. */
typedef struct
{
  CsRow successor;    /* the nearest remaining row, itself included, in the old tree */
  CsRow hidden_frame; /* the frame that it is or lies in, if that is hidden; otherwise the root */
  guint8 hides_below;
  guint8 is_released; /* its cost is part of a hidden frame's inclusive cost */
} Outcome;

static gboolean
bounds_cost (CsKind kind)
{
  return cs_kind_is_frame (kind) || kind == CS_KIND_ENTRY || kind == CS_KIND_ROOT;
}

static void
transfer (CsThinning *self, CsTransfer in_old_tree)
{
  if (in_old_tree.to != CS_ROOT_ROW && in_old_tree.to != in_old_tree.from)
    g_array_append_val (self->transfers, in_old_tree);
}

/* A hidden frame's cost becomes self cost of the remaining frame around it, and on the way there of
 * the nearest line, the nearest loop and any inlined region. */
static void
release_frame (CsThinning *self, const Outcome *outcomes, CsRow row, CsCost cost)
{
  const CsTree *tree = cs_experiment_get_tree (self->original);
  guint passed_kinds = 0;

  g_array_append_vals (self->released, &(CsTransfer){ row, cost, CS_NO_ROW }, 1);
  for (CsRow to = outcomes[row].successor;; to = outcomes[tree->parent[to]].successor)
    {
      if (!cs_kind_is_statement (tree->kind[to]) || !(passed_kinds & 1U << tree->kind[to]))
        transfer (self, (CsTransfer){ row, cost, to });
      if (bounds_cost (tree->kind[to]))
        break;
      passed_kinds |= 1U << tree->kind[to];
    }
}

/* The nearest remaining row of that kind from @row up, within the remaining frame; else the root.
 */
static CsRow
find_owner (const CsTree *tree, const Outcome *outcomes, CsRow row, CsKind kind)
{
  for (row = outcomes[row].successor; !bounds_cost (tree->kind[row]);
       row = outcomes[tree->parent[row]].successor)
    if (tree->kind[row] == kind)
      return row;
  return CS_ROOT_ROW;
}

/* The self cost of a loop or line belongs to one remaining row of its kind. So it is taken back
 * from the one that got it as part of a hidden frame's. */
static void
assign_statement (CsThinning *self, const Outcome *outcomes, CsRow row)
{
  const CsTree *tree = cs_experiment_get_tree (self->original);
  const CsRow owner = find_owner (tree, outcomes, row, tree->kind[row]);
  const CsRow recipient = find_owner (tree, outcomes, outcomes[row].hidden_frame, tree->kind[row]);

  if (owner == recipient)
    return;

  transfer (self, (CsTransfer){ row, CS_COST_EXCLUSIVE, owner });
  transfer (self, (CsTransfer){ row, CS_COST_EXCLUSIVE, recipient, .is_subtracted = TRUE });
}

static void
decide (CsThinning *self, Outcome *outcomes, CsRow row, CsHiding hiding)
{
  const CsTree *tree = cs_experiment_get_tree (self->original);
  const Outcome above = outcomes[tree->parent[row]];
  const gboolean is_frame = bounds_cost (tree->kind[row]);
  const gboolean is_hidden = above.hides_below || (hiding & CS_HIDE_SELF);
  Outcome *outcome = &outcomes[row];

  *outcome = above;
  outcome->hides_below |= (hiding & CS_HIDE_BELOW) != 0;
  if (is_frame)
    outcome->hidden_frame = is_hidden ? row : CS_ROOT_ROW;
  if (is_hidden)
    self->new_rows[row] = CS_NO_ROW;
  else
    outcome->successor = row;

  if (above.is_released)
    return;

  if (is_frame && is_hidden)
    {
      outcome->is_released = outcome->hides_below;
      release_frame (self, outcomes, row,
                     outcome->hides_below ? CS_COST_INCLUSIVE : CS_COST_EXCLUSIVE);
    }
  else if (cs_kind_is_statement (tree->kind[row]))
    assign_statement (self, outcomes, row);
}

static void
build_tree (CsThinning *self, const Outcome *outcomes)
{
  const CsTree *old = cs_experiment_get_tree (self->original);
  guint n_kept = 0;

  self->tree = cs_tree_copy (old);
  cs_tree_remove_rows (self->tree, self->new_rows);
  cs_tree_finish (self->tree);

  self->old_rows = g_new (CsRow, self->tree->n_rows);
  self->is_collapsed = g_new (guint8, self->tree->n_rows);
  for (CsRow row = 0; row < old->n_rows; row++)
    if (self->new_rows[row] != CS_NO_ROW)
      {
        self->old_rows[self->new_rows[row]] = row;
        self->is_collapsed[self->new_rows[row]] =
          outcomes[row].hides_below && old->end[row] > row + 1;
      }

  for (guint i = 0; i < self->transfers->len; i++)
    {
      CsTransfer kept = g_array_index (self->transfers, CsTransfer, i);

      kept.to = self->new_rows[kept.to];
      if (!self->is_collapsed[kept.to])
        g_array_index (self->transfers, CsTransfer, n_kept++) = kept;
    }
  g_array_set_size (self->transfers, n_kept);
}

CsThinning *
cs_thinning_new (CsExperiment *experiment,
                 const guint8 *hidings,
                 CsProgress *progress,
                 GError **error)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autoptr (CsThinning) self = g_atomic_rc_box_new0 (CsThinning);
  g_autofree Outcome *outcomes = g_new0 (Outcome, tree->n_rows);

  self->original = g_object_ref (experiment);
  self->new_rows = g_new0 (CsRow, tree->n_rows);
  self->transfers = g_array_new (FALSE, FALSE, sizeof (CsTransfer));
  self->released = g_array_new (FALSE, FALSE, sizeof (CsTransfer));

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      if (row % ROWS_PER_UPDATE == 0 && !cs_progress_update (progress, row, tree->n_rows, error))
        return NULL;
      decide (self, outcomes, row, hidings[row]);
    }

  build_tree (self, outcomes);
  return g_steal_pointer (&self);
}

CsThinning *
cs_thinning_ref (CsThinning *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_thinning (gpointer data)
{
  CsThinning *self = data;

  g_object_unref (self->original);
  g_clear_pointer (&self->tree, cs_tree_unref);
  g_free (self->new_rows);
  g_free (self->old_rows);
  g_free (self->is_collapsed);
  g_array_unref (self->transfers);
  g_array_unref (self->released);
}

void
cs_thinning_unref (CsThinning *self)
{
  g_atomic_rc_box_release_full (self, clear_thinning);
}

int *
cs_thinning_add_partners (const CsThinning *self, GArray *inputs)
{
  const guint n_inputs = inputs->len;
  int *partners = g_new (int, n_inputs + 1);

  for (guint i = 0; i < n_inputs; i++)
    {
      const CsInput input = g_array_index (inputs, CsInput, i);
      const gboolean is_exclusive =
        cs_experiment_get_input (self->original, input)->cost == CS_COST_EXCLUSIVE;
      const CsInput partner =
        is_exclusive ? cs_experiment_find_sum_input (self->original, input, CS_COST_INCLUSIVE)
                     : CS_NO_INPUT;
      guint position = 0;

      while (position < inputs->len && g_array_index (inputs, CsInput, position) != partner)
        position++;
      if (partner != CS_NO_INPUT && position == inputs->len)
        g_array_append_vals (inputs, &partner, 1);
      partners[i] = partner != CS_NO_INPUT ? (int) position : -1;
    }
  return partners;
}

gboolean
cs_thinning_measure (const CsThinning *self,
                     CsExperiment *whole,
                     const CsMetric *metric,
                     double *moved,
                     CsProgress *progress,
                     GError **error)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = NULL;

  *moved = NAN;
  for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
    {
      const CsMetric *sum = cs_experiment_find_sum (whole, metric, cost);

      if (sum == NULL)
        return TRUE;
      cs_formula_collect_inputs (cs_metric_get_info (sum)->formula, inputs);
    }

  columns = cs_experiment_load_columns (whole, inputs, progress, error);
  if (columns == NULL)
    return FALSE;

  *moved = 0;
  for (guint i = 0; i < self->released->len; i++)
    {
      const CsTransfer *released = &g_array_index (self->released, CsTransfer, i);

      *moved += cs_column_get_values (g_ptr_array_index (columns, released->cost))[released->from];
    }
  return TRUE;
}
