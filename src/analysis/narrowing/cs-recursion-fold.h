#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* A tree with recursion folded: each frame inside a frame of the same function is merged into that
 * outer frame. Its descendants merge with the equal rows there. It is immutable. */
typedef struct
{
  CsTree *old_tree;
  CsTree *tree;
  CsRow *new_rows;   /* by old row */
  CsRow *old_rows;   /* by new row: the old row that did not move, or else the first */
  guint8 *is_folded; /* by old row: whether it is a merged recursive frame */
  guint32 n_folded;
} CsRecursionFold;

/* NULL if @tree has no recursion. */
CsRecursionFold *cs_recursion_fold_new (CsTree *tree);
CsRecursionFold *cs_recursion_fold_ref (CsRecursionFold *self);
void cs_recursion_fold_unref (CsRecursionFold *self);

G_END_DECLS
