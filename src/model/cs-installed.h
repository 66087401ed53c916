#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Where @path, which the build put under its prefix, is now. An installation can be moved as a
 * whole, so it is looked for beside the running program first. */
char *cs_dup_installed_path (const char *path);

G_END_DECLS
