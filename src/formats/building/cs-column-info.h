#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* A quantity as a reader describes it. The one in position n has the inputs and metrics 2n
 * (inclusive) and 2n + 1 (exclusive). */
typedef struct
{
  const char *name;
  const char *description;
  CsUnit unit;
  gboolean is_additive;
  gboolean is_hidden;
  gboolean is_mean; /* average a node's readings; otherwise a node with several has no value */
  gboolean lacks_callees; /* so that only the self cost is known */
  gboolean has_cost[2];   /* by CsCost: which of the two columns to offer */
  const char *alias;      /* these two are as in CsMetricInfo */
  const char *part_of;
  guint order; /* lower ones are listed first */

  /* With a factor, the column is a ratio of the sums in two other positions. */
  double factor;
  guint numerator;
  guint denominator;
  gboolean is_per_call; /* both costs are divided by the row's own count */
} CsColumnInfo;

static inline CsInput
cs_column_get_input (guint position, CsCost cost)
{
  return 2 * position + cost;
}

static inline guint
cs_input_get_column (CsInput input)
{
  return input / 2;
}

static inline CsCost
cs_input_get_cost (CsInput input)
{
  return input % 2;
}

/* Adds the inputs and the metrics of an array of CsColumnInfo. @totals has an entry for each. */
void cs_experiment_add_columns (CsExperiment *self, const GArray *columns, const double *totals);

G_END_DECLS
