#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The rules for writing into a folder that becomes a database. Files that are not ours are never
 * replaced, and nothing is written through a link. */

#define CS_COLUMNS_FILE "metrics/default.yaml"
#define CS_COLUMNS_SIGNATURE                                                                       \
  "# Written by Callscope. Delete this line to keep changes of your own.\n"

/* Fails if one of a database's file names is taken by something other than a database of ours. */
gboolean cs_database_folder_check (const char *folder, GError **error);

/* Makes the file at the relative path @name and its folders, unless it is there already. */
gboolean cs_database_folder_add_file (const char *folder,
                                      const char *name,
                                      const char *text,
                                      gsize size,
                                      GError **error);

/* The description of the database in @folder, or NULL if there is no finished database. */
char *cs_database_folder_dup_description (const char *folder);

/* Writes CS_COLUMNS_FILE, unless that exists without the signature. */
gboolean cs_database_folder_set_columns (const char *folder, const char *text, GError **error);

G_END_DECLS
