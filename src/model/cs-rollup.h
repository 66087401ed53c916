#pragma once

#include "model/cs-metric.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

typedef struct
{
  CsRow row;
  double own;     /* the cost that was added to the row itself */
  double lexical; /* the same plus the rows below it, not counting calls */

  /* Indexed by CsCost. The exclusive cost is the lexical one, except that a loop's leaves out inner
   * loops, and the root's is the total. */
  double costs[2];
} CsRolledCost;

/* Turns costs that belong directly to some rows into the inclusive and exclusive costs of those
 * rows and their ancestors. Its run time follows the number of these rows. For use by one
 * thread. */
typedef struct _CsRollup CsRollup;

/* Borrows the arrays, which are laid out as in a CsTree: each row comes after its parent. */
CsRollup *cs_rollup_new (const CsRow *parents, const guint8 *kinds, guint32 n_rows);
void cs_rollup_free (CsRollup *self);

void cs_rollup_add (CsRollup *self, CsRow row, double cost);

/* An array of CsRolledCost for everything added since the last call, with each row after its
 * parent. It is valid until more is added. */
const GArray *cs_rollup_finish (CsRollup *self);

/* Finishes, and writes @cost into @values, which has an entry for each row. */
void cs_rollup_finish_column (CsRollup *self, CsCost cost, double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRollup, cs_rollup_free)

G_END_DECLS
