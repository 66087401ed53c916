#pragma once

#include "analysis/cs-context-set.h"

G_BEGIN_DECLS

/* A function consists of all procedures with the same name, file and module, inlined or not,
 * whatever their first line. But overloads, lambdas and methods may share all three. If a profile
 * shows that they do, the first line tells them apart. */

/* The function of @frame, as a scope whose line is 0 unless it is needed. This looks at all
 * procedures of the profile. */
CsScope cs_scope_get_function (const CsScope *frame);

gboolean cs_function_has_frame (const CsScope *function, const CsScope *frame);

/* For each CsProcedureId, the procedure that represents its function. That one is not inlined,
 * unless the function always is. */
CsProcedureId *cs_identify_functions (const CsTree *tree);

/* All rows of the function that @scope is a frame of. @scope may also be an entry or the root. */
CsContextSet *cs_tree_find_function (const CsTree *tree, const CsScope *scope);

/* The scope of a procedure, without a call site. */
CsScope cs_tree_describe_procedure (const CsTree *tree, CsProcedureId procedure);

G_END_DECLS
