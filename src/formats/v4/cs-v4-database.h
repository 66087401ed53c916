#pragma once

#include "formats/v4/cs-v4-metrics.h"
#include "formats/v4/cs-v4-profiles.h"
#include "model/cs-metric.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

typedef enum
{
  CS_V4_ROW_SPLIT = 1 << 0,   /* a line whose calls have moved up beside it */
  CS_V4_ROW_LEXICAL = 1 << 1, /* not called: its "function" value is also in its parent's */
  CS_V4_ROW_BELOW_SPLIT = 1 << 2,
} CsV4RowFlags;

/* A statistic over threads of one stored metric. */
typedef struct
{
  guint metric;
  CsCost cost;
  CsV4Combiner combiner;
  CsFormula *per_thread; /* applied to each thread's value first; NULL for none */
} CsV4Input;

/* A line without cost has no row. Its entry in rows_by_id is the enclosing row with this bit
 * set. */
#define CS_V4_LEFT_OUT ((CsRow) 1 << 31)

/* What the readers of one database share. It no longer changes once the database is open. */
typedef struct
{
  GArray *metrics; /* of CsV4Metric */
  GArray *inputs;  /* of CsV4Input, by CsInput */
  CsV4Profiles *profiles;

  CsTree *tree;
  guint8 *row_flags;
  GArray *rows_by_id; /* of CsRow; 0 for an unlisted id */
  guint32 max_id;     /* the largest id that we accept */
} CsV4Database;

/* Takes ownership of both arguments. The first inputs are the two sums of each metric. */
CsV4Database *cs_v4_database_new (GArray *metrics, CsV4Profiles *profiles);
CsV4Database *cs_v4_database_ref (CsV4Database *self);
void cs_v4_database_unref (CsV4Database *self);

static inline CsInput
cs_v4_get_sum_input (guint metric, CsCost cost)
{
  return 2 * metric + cost;
}

static inline gboolean
cs_v4_input_is_sum (const CsV4Input *input)
{
  return input->combiner == CS_V4_SUM && input->per_thread == NULL;
}

static inline const CsV4Input *
cs_v4_database_get_input (const CsV4Database *self, CsInput input)
{
  return &g_array_index (self->inputs, CsV4Input, input);
}

static inline const CsV4Metric *
cs_v4_database_get_metric (const CsV4Database *self, guint metric)
{
  return &g_array_index (self->metrics, CsV4Metric, metric);
}

/* The row for @id, or CS_NO_ROW for the many ids that have values but are not in the tree. */
static inline CsRow
cs_v4_database_find_row (const CsV4Database *self, guint32 id)
{
  const CsRow row = id < self->rows_by_id->len ? g_array_index (self->rows_by_id, CsRow, id) : 0;

  return (row != 0 || id == 0) && !(row & CS_V4_LEFT_OUT) ? row : CS_NO_ROW;
}

/* How often the @scope value of @row counts in the inclusive cost of @target, which is the row
 * itself or a split line above it. A split line is built up from its own cost and the children
 * that stay, because subtracting its calls would leave rounding errors where there is no cost. */
static inline int
cs_v4_database_weigh (const CsV4Database *self, CsRow row, CsV4Scope scope, CsRow target)
{
  const int is_split = (self->row_flags[row] & CS_V4_ROW_SPLIT) != 0;

  if (scope == CS_V4_EXECUTION)
    return !is_split;
  return is_split - (row != target && (self->row_flags[row] & CS_V4_ROW_LEXICAL));
}

/* The next row above @row whose inclusive cost is built up from it, or CS_NO_ROW. */
static inline CsRow
cs_v4_database_get_split_parent (const CsV4Database *self, CsRow row)
{
  return self->row_flags[row] & CS_V4_ROW_BELOW_SPLIT ? self->tree->parent[row] : CS_NO_ROW;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsV4Database, cs_v4_database_unref)

G_END_DECLS
