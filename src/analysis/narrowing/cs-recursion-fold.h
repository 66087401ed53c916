#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* A tree in which each frame that lay in a frame of the same function has merged into that. What
 * lay below it merges with the rows that are alike there. It is immutable. */
typedef struct
{
  CsTree *old_tree;
  CsTree *tree;
  CsRow *new_rows;   /* by old row */
  CsRow *old_rows;   /* one of each new row's: the one that did not move, or else the first */
  guint8 *is_folded; /* by old row: it is such a frame */
  guint32 n_folded;
} CsRecursionFold;

/* NULL if @tree has no recursion. */
CsRecursionFold *cs_recursion_fold_new (CsTree *tree);
CsRecursionFold *cs_recursion_fold_ref (CsRecursionFold *self);
void cs_recursion_fold_unref (CsRecursionFold *self);

G_END_DECLS
