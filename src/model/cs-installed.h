#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The actual location of @path, which the build put under its prefix. An installation can be moved
 * as a whole, so this looks beside the running program first. */
char *cs_dup_installed_path (const char *path);

G_END_DECLS
