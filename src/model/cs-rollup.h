#pragma once

#include "model/cs-metric.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow row;
  double own;     /* what was added to the row itself */
  double lexical; /* with all below it that no call leads to */

  /* By CsCost. The exclusive cost is the lexical one, but a loop's leaves out the loops inside it,
   * and the root's is the total. */
  double costs[2];
} CsRolledCost;

/* Turns the cost that lies right in some rows into the inclusive and exclusive cost of those and
 * of the rows above, at a price that follows their number. For use by one thread. */
typedef struct _CsRollup CsRollup;

/* It borrows the arrays, which are those of a CsTree or like them: a row comes after its parent. */
CsRollup *cs_rollup_new (const CsRow *parents, const guint8 *kinds, guint32 n_rows);
void cs_rollup_free (CsRollup *self);

void cs_rollup_add (CsRollup *self, CsRow row, double cost);

/* An array of CsRolledCost for all that was added since the last call, each row after its parent.
 * It lasts until more is added. */
const GArray *cs_rollup_finish (CsRollup *self);

/* Finishes, and puts one cost into @values, which has an entry for each row. */
void cs_rollup_finish_column (CsRollup *self, CsCost cost, double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRollup, cs_rollup_free)

G_END_DECLS
