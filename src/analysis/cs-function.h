#pragma once

#include "analysis/cs-context-set.h"

G_BEGIN_DECLS

/* A function is all the procedures with one name, file and module: inlined or not, and whichever
 * line they claim to begin on. But overloads, lambdas and methods may share all three. So where a
 * name may be shared, procedures of one kind that begin on different lines are different. */

/* The first line of the function of @frame, if other functions may share its name; otherwise 0. */
guint32 cs_scope_get_distinguishing_line (const CsScope *frame);

/* @a and @b are scopes of frames. */
gboolean cs_scope_is_same_function (const CsScope *a, const CsScope *b);

/* For each CsProcedureId, the procedure that represents its function. That one is not inlined,
 * unless the function always is. */
CsProcedureId *cs_identify_functions (const CsTree *tree);

/* All rows of the function that @scope is a frame of. @scope may also be an entry or the root. */
CsContextSet *cs_tree_find_function (const CsTree *tree, const CsScope *scope);

/* The scope of a procedure, without a call site. */
CsScope cs_tree_describe_procedure (const CsTree *tree, CsProcedureId procedure);

G_END_DECLS
