#include "model/cs-rollup.h"

struct _CsRollup
{
  const CsRow *parents;
  const guint8 *kinds;
  guint32 *positions; /* by row: that among the costs + 1, or 0 */
  GArray *costs;      /* of CsRolledCost */
  gboolean is_finished;
};

CsRollup *
cs_rollup_new (const CsRow *parents, const guint8 *kinds, guint32 n_rows)
{
  CsRollup *self = g_new (CsRollup, 1);

  *self = (CsRollup){ parents, kinds, g_new0 (guint32, n_rows),
                      g_array_new (FALSE, TRUE, sizeof (CsRolledCost)) };
  return self;
}

void
cs_rollup_free (CsRollup *self)
{
  g_free (self->positions);
  g_array_unref (self->costs);
  g_free (self);
}

static CsRolledCost *
get_cost (const CsRollup *self, CsRow row)
{
  return &g_array_index (self->costs, CsRolledCost, self->positions[row] - 1);
}

static void
begin_again (CsRollup *self)
{
  if (self->is_finished)
    g_array_set_size (self->costs, 0);
  self->is_finished = FALSE;
}

static void
add_path (CsRollup *self, CsRow deepest)
{
  guint n_new = 0;
  guint position;

  for (CsRow row = deepest; row != CS_NO_ROW && self->positions[row] == 0; row = self->parents[row])
    n_new++;

  position = g_array_set_size (self->costs, self->costs->len + n_new)->len;
  for (CsRow row = deepest; n_new-- > 0; row = self->parents[row])
    {
      self->positions[row] = position--;
      get_cost (self, row)->row = row;
    }
}

void
cs_rollup_add (CsRollup *self, CsRow row, double cost)
{
  if (cost == 0)
    return;

  begin_again (self);
  if (self->positions[row] == 0)
    add_path (self, row);
  get_cost (self, row)->own += cost;
}

/* In a profile without call paths, files and modules hold their procedures. */
static gboolean
is_lexical (CsKind kind, CsKind parent)
{
  return cs_kind_is_statement (kind) || kind == CS_KIND_INLINED_REGION || parent == CS_KIND_FILE
         || parent == CS_KIND_MODULE;
}

const GArray *
cs_rollup_finish (CsRollup *self)
{
  begin_again (self);
  for (guint i = self->costs->len; i-- > 0;)
    {
      CsRolledCost *cost = &g_array_index (self->costs, CsRolledCost, i);
      const CsKind kind = self->kinds[cost->row];
      const double outside_loops = cost->costs[CS_COST_EXCLUSIVE] + cost->own;
      CsRolledCost *above =
        cost->row != CS_ROOT_ROW ? get_cost (self, self->parents[cost->row]) : NULL;

      cost->lexical += cost->own;
      cost->costs[CS_COST_INCLUSIVE] += cost->own;
      cost->costs[CS_COST_EXCLUSIVE] = kind == CS_KIND_LOOP ? outside_loops : cost->lexical;
      self->positions[cost->row] = 0;
      if (above == NULL)
        {
          cost->costs[CS_COST_EXCLUSIVE] = cost->costs[CS_COST_INCLUSIVE];
          continue;
        }

      above->costs[CS_COST_INCLUSIVE] += cost->costs[CS_COST_INCLUSIVE];
      if (is_lexical (kind, self->kinds[above->row]))
        {
          above->lexical += cost->lexical;
          above->costs[CS_COST_EXCLUSIVE] += kind != CS_KIND_LOOP ? outside_loops : 0;
        }
    }
  self->is_finished = TRUE;
  return self->costs;
}

void
cs_rollup_finish_column (CsRollup *self, CsCost cost, double *values)
{
  const GArray *rolled = cs_rollup_finish (self);

  for (guint i = 0; i < rolled->len; i++)
    values[g_array_index (rolled, CsRolledCost, i).row] =
      g_array_index (rolled, CsRolledCost, i).costs[cost];
}
