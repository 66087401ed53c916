#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The names after "Host" in the file "config" of @folder and in the files that it includes, without
 * duplicates or patterns. */
GStrv cs_ssh_config_list_hosts (const char *folder);

G_END_DECLS
