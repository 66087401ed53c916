#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Unsets DEBUGINFOD_URLS, so call it before any thread starts. libdw asks those servers for debug
 * files whenever it is set, and some systems set it for everyone. */
void cs_forbid_downloads (void);

/* The "NAME=VALUE" that was unset, which a recorded program should still get; or NULL. */
const char *cs_get_download_variable (void);

G_END_DECLS
