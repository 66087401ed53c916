#pragma once

#include "analysis/cs-context-set.h"

G_BEGIN_DECLS

/* A function is all the procedures with one name, file and module: inlined or not, and whichever
 * line they claim to begin on. */

/* @a and @b are scopes of frames. */
gboolean cs_scope_is_same_function (const CsScope *a, const CsScope *b);

/* For each procedure, by CsProcedureId, the one that stands for its function. That is a real one,
 * unless the function is always inlined. */
CsProcedureId *cs_identify_functions (const CsTree *tree);

/* Every row of the function that @scope is a frame of, or of that entry, or the root. */
CsContextSet *cs_tree_find_function (const CsTree *tree, const CsScope *scope);

/* The scope of a procedure, without a call site. */
CsScope cs_tree_describe_procedure (const CsTree *tree, CsProcedureId procedure);

G_END_DECLS
