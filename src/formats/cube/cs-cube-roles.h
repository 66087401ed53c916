#pragma once

#include "model/cs-symbols.h"

G_BEGIN_DECLS

/* A region's role, from Score-P's attributes. An attribute that the file lacks is empty. */
CsRole
cs_cube_find_role (const char *paradigm, const char *role, const char *name, const char *module);

G_END_DECLS
