#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* libdw asks the servers in DEBUGINFOD_URLS for debug files whenever that is set, and some systems
 * set it for everyone. This unsets it, so call it before any thread starts. */
void cs_forbid_downloads (void);

/* The "NAME=VALUE" that was unset, which a recorded program should still get; or NULL. */
const char *cs_get_download_variable (void);

G_END_DECLS
