#pragma once

#include <gio/gio.h>

#include "model/cs-progress.h"

G_BEGIN_DECLS

/* A remote profile is a GFile with an ssh:// URI, which only has a name. */

/* Keeps GIO from taking such a name for a relative path, and GVfs from mounting it. */
void cs_locations_init (void);

/* The path or address to open for @file, or NULL if it has neither. An sftp:// file has an
 * address. */
char *cs_file_dup_location (GFile *file);

/* The profiles that @file stands for, as an array of GFile; see cs_list_profiles(). It blocks. */
GPtrArray *cs_file_list_profiles (GFile *file, CsProgress *progress, GError **error);

G_END_DECLS
