#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The name of @path to show to users, in UTF-8. An unpacked file is named as if its archive were a
 * folder: "run.tar.gz/db/meta.db". */
char *cs_path_dup_display_name (const char *path);

/* Makes all threads display @folder under the name @archive. NULL undoes that. */
void cs_folder_set_display_name (const char *folder, const char *archive);

G_END_DECLS
