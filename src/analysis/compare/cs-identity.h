#pragma once

#include "model/cs-scope.h"

G_BEGIN_DECLS

/* The key that matches code across runs, in both tables and trees. Builds move, so files and
 * modules are identified by their base names. A function, inlined or not, is identified by its
 * module and its name, without any note on the module. An entry or placeholder is identified by its
 * name alone, a line or loop by its file and line, and a loop without a line by its function. */
char *cs_scope_dup_identity (const CsScope *scope);

/* The key for a module's path, without a copy; empty if the module is unknown. */
const char *cs_module_get_identity (const char *module);

G_END_DECLS
