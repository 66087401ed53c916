#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* @path as users know it, in UTF-8. A file that was unpacked is named as if its archive were a
 * folder: "run.tar.gz/db/meta.db". */
char *cs_path_dup_display_name (const char *path);

/* From now on, and in every thread, @folder goes by the name @archive. NULL ends that. */
void cs_folder_set_display_name (const char *folder, const char *archive);

G_END_DECLS
