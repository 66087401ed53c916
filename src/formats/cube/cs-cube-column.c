#include "formats/cube/cs-cube-column.h"

#include <string.h>

#include "model/cs-bulk.h"
#include "model/cs-column.h"

/* Sums are kept if they take less than this part of the values that they save reading. */
#define KEPT_FRACTION 8

#define N_LANES 8

/* How many values are worth reading for a total that may never be asked for. */
#define MOST_VALUES_FOR_TOTAL (1U << 20)

struct _CsCubeColumn
{
  CsTree *tree;
  guint n_threads;
  CsCubeRows *rows;
  CsCubeCombination combination;
  CsCubeColumn *per_visit;

  GMutex lock;
  CsColumn *kept;
};

typedef struct
{
  const CsCubeColumn *column;
  gboolean is_outermost_only;
  double *stored;
  CsProgress *progress;
} Pass;

CsCubeColumn *
cs_cube_column_new (CsTree *tree,
                    guint n_threads,
                    CsCubeRows *rows,
                    CsCubeCombination combination,
                    CsCubeColumn *per_visit)
{
  CsCubeColumn *self = g_new (CsCubeColumn, 1);

  *self = (CsCubeColumn){ cs_tree_ref (tree), n_threads, rows, combination, per_visit };
  g_mutex_init (&self->lock);
  return self;
}

void
cs_cube_column_free (CsCubeColumn *self)
{
  cs_tree_unref (self->tree);
  cs_cube_rows_free (self->rows);
  g_mutex_clear (&self->lock);
  g_clear_object (&self->kept);
  g_free (self);
}

const CsCubeRows *
cs_cube_column_get_rows (const CsCubeColumn *self)
{
  return self->rows;
}

gboolean
cs_cube_column_is_additive (const CsCubeColumn *self)
{
  return self->combination == CS_CUBE_SUM && self->per_visit == NULL;
}

/* Several sums side by side, so that no addition waits for the one before. */
static double
add_up (const double *values, guint count)
{
  double lanes[N_LANES] = { 0 };
  double sum = 0;
  guint i = 0;

  for (; i + N_LANES <= count; i += N_LANES)
#pragma GCC unroll 8
    for (guint lane = 0; lane < N_LANES; lane++)
      lanes[lane] += values[(gsize) i + lane];
  for (; i < count; i++)
    sum += values[i];
  for (guint lane = 0; lane < N_LANES; lane++)
    sum += lanes[lane];
  return sum;
}

/* A thread that never came has 0 as its minimum and its maximum. */
static double
combine (CsCubeCombination combination, const double *values, guint count)
{
  double extreme = 0;

  if (combination == CS_CUBE_SUM)
    return add_up (values, count);

  for (guint i = 0; i < count; i++)
    if (values[i] != 0
        && (extreme == 0
            || (combination == CS_CUBE_MINIMUM ? values[i] < extreme : values[i] > extreme)))
      extreme = values[i];
  return extreme;
}

static gboolean
combine_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const Pass *pass = user_data;
  const CsCubeColumn *self = pass->column;
  const guint64 length = cs_cube_rows_get_length (self->rows);
  const guint first = length * part / n_parts;
  const guint end = length * (part + 1) / n_parts;
  g_autofree double *values = g_new (double, self->n_threads);

  for (guint i = first; i < end; i++)
    {
      const CsRow row = cs_cube_rows_get_context (self->rows, i);

      if (pass->is_outermost_only && self->tree->parent[row] != CS_ROOT_ROW)
        continue;
      if ((i % 64 == 0 && !cs_progress_update (pass->progress, i - first, end - first, error))
          || !cs_cube_rows_read (self->rows, i, 0, self->n_threads, values, error))
        return FALSE;
      pass->stored[row] =
        cs_value_from_stored (combine (self->combination, values, self->n_threads));
    }
  return TRUE;
}

static guint64
count_values (const CsCubeColumn *self)
{
  return (guint64) cs_cube_rows_get_length (self->rows) * self->n_threads;
}

/* What each context stores, over all threads. */
static CsColumn *
load_stored (CsCubeColumn *self, gboolean is_outermost_only, CsProgress *progress, GError **error)
{
  const guint64 n_values = count_values (self);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  g_autoptr (CsColumn) stored = NULL;

  if (self->kept != NULL)
    return g_object_ref (self->kept);

  stored = cs_column_new (self->tree->n_rows);
  if (!cs_bulk_run (is_outermost_only ? 1 : cs_bulk_count_parts (n_values), combine_part,
                    &(Pass){ self, is_outermost_only, cs_column_get_values (stored), progress },
                    error)
      || !cs_cube_rows_check (self->rows, error))
    return NULL;

  if (!is_outermost_only && n_values / KEPT_FRACTION >= self->tree->n_rows)
    self->kept = g_object_ref (stored);
  return g_steal_pointer (&stored);
}

gboolean
cs_cube_column_read_total (CsCubeColumn *self, double *total, CsProgress *progress, GError **error)
{
  g_autoptr (CsColumn) stored = NULL;
  g_autofree double *costs = NULL;

  *total = cs_cube_rows_get_length (self->rows) > 0 ? NAN : 0;
  if (*total == 0 || !cs_cube_column_is_additive (self))
    return TRUE;

  *total = CS_TOTAL_DEFERRED;
  if (!cs_cube_rows_are_inclusive (self->rows) && count_values (self) > MOST_VALUES_FOR_TOTAL)
    return TRUE;

  stored = load_stored (self, cs_cube_rows_are_inclusive (self->rows), progress, error);
  if (stored == NULL)
    return FALSE;

  costs = g_new (double, self->tree->n_rows);
  cs_cube_derive_costs (self->tree, self->rows, cs_column_get_values (stored), CS_COST_INCLUSIVE,
                        costs);
  *total = cs_value_from_stored (costs[CS_ROOT_ROW]);
  return TRUE;
}

static gboolean
read_sums (CsCubeColumn *self, CsCost cost, double *values, CsProgress *progress, GError **error)
{
  g_autoptr (CsColumn) stored = load_stored (self, FALSE, progress, error);

  if (stored != NULL)
    cs_cube_derive_costs (self->tree, self->rows, cs_column_get_values (stored), cost, values);
  return stored != NULL;
}

static gboolean
read_means (CsCubeColumn *self, double *values, CsProgress *progress, GError **error)
{
  g_autofree double *visits = g_new (double, self->tree->n_rows);

  if (!read_sums (self, CS_COST_EXCLUSIVE, values, progress, error)
      || !read_sums (self->per_visit, CS_COST_EXCLUSIVE, visits, progress, error))
    return FALSE;

  for (CsRow row = 0; row < self->tree->n_rows; row++)
    values[row] = row != CS_ROOT_ROW && visits[row] > 0 ? values[row] / visits[row] : NAN;
  return TRUE;
}

gboolean
cs_cube_column_read (CsCubeColumn *self,
                     CsCost cost,
                     double *values,
                     CsProgress *progress,
                     GError **error)
{
  g_autoptr (CsColumn) stored = NULL;

  if (self->per_visit != NULL)
    return read_means (self, values, progress, error);
  if (self->combination == CS_CUBE_SUM)
    return read_sums (self, cost, values, progress, error);

  stored = load_stored (self, FALSE, progress, error);
  if (stored == NULL)
    return FALSE;

  memcpy (values, cs_column_get_values (stored), self->tree->n_rows * sizeof *values);
  values[CS_ROOT_ROW] = NAN;
  return TRUE;
}
