#pragma once

#include "model/cs-symbols.h"

G_BEGIN_DECLS

/* What a region is for, from what Score-P says of it. A part that the file lacks is empty. */
CsRole
cs_cube_find_role (const char *paradigm, const char *role, const char *name, const char *module);

G_END_DECLS
