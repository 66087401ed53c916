#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* Replaces each CsRow in @rows by the last real function on its path. Rows beyond the tree are
 * unchanged.
 *
 * hpcrun traces the real call sites of a stack's callers, but only the entry address of its
 * innermost function. hpcprof resolves that to the function's first line, and to whatever is
 * inlined there, which never had that time. */
void cs_hpcrun_trace_move_to_functions (const CsTree *tree, GArray *rows);

G_END_DECLS
