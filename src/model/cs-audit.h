#pragma once

#include <math.h>

#include "model/cs-metric.h"
#include "model/cs-tree.h"
#include "model/cs-warnings.h"

G_BEGIN_DECLS

/* The rules by which stored values must add up. They are applied to each column that is read, and
 * the "check" command applies them to all. */

/* How closely the stored sums of an undamaged profile agree. */
typedef struct
{
  double tolerance;       /* as a fraction of the larger sum */
  gboolean may_be_pruned; /* cheap rows may be missing, with their cost left in their ancestors */
  double lost_per_thread; /* old per-thread files round each value down to a whole number */

  /* Self costs are differences of measurements, so their rounding error is as large as the total's,
   * and they may be negative. */
  gboolean has_derived_self;
} CsPrecision;

/* The precision of doubles that were added up in different orders. */
#define CS_FULL_PRECISION ((CsPrecision){ .tolerance = 1e-9 })

/* @whole minus @part, or exactly 0 if they differ only by rounding. */
static inline double
cs_precision_subtract (const CsPrecision *self, double whole, double part)
{
  return fabs (whole - part) <= self->tolerance * fabs (whole) ? 0 : whole - part;
}

/* Whether @value is above @limit by more than rounding. FALSE for an undefined value. */
static inline gboolean
cs_precision_exceeds (const CsPrecision *self, double value, double limit)
{
  return value - limit > self->tolerance * MAX (fabs (value), fabs (limit));
}

/* Whether @row is one of the non-overlapping rows that add up to the root's value. These are frames
 * and entries in an exclusive column, and leaves in an inclusive one. */
static inline gboolean
cs_audit_is_part (const CsTree *tree, CsRow row, CsCost cost)
{
  if (cost == CS_COST_INCLUSIVE)
    return row != CS_ROOT_ROW && tree->end[row] == row + 1;
  return cs_kind_is_frame (tree->kind[row]) || tree->kind[row] == CS_KIND_ENTRY;
}

double cs_audit_add_up_parts (const CsTree *tree, const double *values, CsCost cost);

/* Warns if a column of sums has an undefined value. With @precision (optional), it also warns if
 * the rows do not add up. */
void cs_audit_column (const CsTree *tree,
                      const double *values,
                      CsCost cost,
                      const CsPrecision *precision,
                      CsWarnings *warnings);

/* Warns if a row costs much more than the root, which large negative costs elsewhere can cause. */
void cs_audit_shares (const CsTree *tree, const double *values, CsWarnings *warnings);

G_END_DECLS
