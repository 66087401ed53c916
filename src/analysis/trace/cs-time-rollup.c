#include "analysis/trace/cs-time-rollup.h"

/* In nanoseconds, whose sums are exact. */
typedef struct
{
  CsRow row;
  double inclusive;
  double lexical; /* with all below that no call leads to */
  double exclusive;
} Sums;

struct _CsTimeRollup
{
  const CsTree *tree;
  guint32 *positions; /* by row: that among the sums + 1, or 0 */
  GArray *sums;       /* a row comes after its parent */
  GArray *result;
};

CsTimeRollup *
cs_time_rollup_new (const CsTree *tree)
{
  CsTimeRollup *self = g_new (CsTimeRollup, 1);

  self->tree = tree;
  self->positions = g_new0 (guint32, tree->n_rows);
  self->sums = g_array_new (FALSE, TRUE, sizeof (Sums));
  self->result = g_array_new (FALSE, FALSE, sizeof (CsRolledTime));
  return self;
}

void
cs_time_rollup_free (CsTimeRollup *self)
{
  g_free (self->positions);
  g_array_unref (self->sums);
  g_array_unref (self->result);
  g_free (self);
}

static Sums *
get_sums (const CsTimeRollup *self, CsRow row)
{
  return &g_array_index (self->sums, Sums, self->positions[row] - 1);
}

static void
add_path (CsTimeRollup *self, CsRow deepest)
{
  const CsRow *parent = self->tree->parent;
  guint n_new = 0;
  guint position;

  for (CsRow row = deepest; row != CS_NO_ROW && self->positions[row] == 0; row = parent[row])
    n_new++;

  position = g_array_set_size (self->sums, self->sums->len + n_new)->len;
  for (CsRow row = deepest; n_new-- > 0; row = parent[row])
    {
      self->positions[row] = position--;
      get_sums (self, row)->row = row;
    }
}

void
cs_time_rollup_add (CsTimeRollup *self, CsRow row, double nanoseconds)
{
  Sums *sums;

  if (row >= self->tree->n_rows || nanoseconds == 0)
    return;

  add_path (self, row);
  sums = get_sums (self, row);
  sums->inclusive += nanoseconds;
  sums->lexical += nanoseconds;
  sums->exclusive += nanoseconds;
}

/* Self cost stops at calls, and that of a loop also at the loops directly inside it. */
static void
pass_up (const CsTimeRollup *self, const Sums *sums)
{
  const CsKind kind = self->tree->kind[sums->row];
  Sums *above = get_sums (self, self->tree->parent[sums->row]);

  above->inclusive += sums->inclusive;
  if (!cs_kind_is_statement (kind) && kind != CS_KIND_INLINED_REGION)
    return;

  above->lexical += sums->lexical;
  if (kind != CS_KIND_LOOP || self->tree->kind[above->row] != CS_KIND_LOOP)
    above->exclusive += sums->lexical;
}

const GArray *
cs_time_rollup_finish (CsTimeRollup *self)
{
  g_array_set_size (self->result, self->sums->len);
  for (guint i = self->sums->len; i-- > 0;)
    {
      const Sums *sums = &g_array_index (self->sums, Sums, i);
      const double exclusive = sums->row == CS_ROOT_ROW ? sums->inclusive : sums->exclusive;

      if (sums->row != CS_ROOT_ROW)
        pass_up (self, sums);
      self->positions[sums->row] = 0;
      g_array_index (self->result, CsRolledTime, i) = (CsRolledTime){
        sums->row,
        { sums->inclusive / CS_NANOSECONDS_PER_SECOND, exclusive / CS_NANOSECONDS_PER_SECOND },
      };
    }
  g_array_set_size (self->sums, 0);
  return self->result;
}
