#pragma once

#include "model/cs-scope.h"

G_BEGIN_DECLS

/* What code is known by across runs, in tables and in trees alike. Builds move, so files and
 * modules go by their base names.
 *
 * A function is its name, without a note on its module, and that module, whether it is inlined or
 * not. An entry or placeholder goes by its name alone. A line or loop is its file and line; a loop
 * without a line goes by its function. */
char *cs_scope_dup_identity (const CsScope *scope);

/* The same for the path of a module, without a copy; empty if it is unknown. */
const char *cs_module_get_identity (const char *module);

G_END_DECLS
