#include "measure/database/cs-database-folder.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "formats/v4/cs-v4-header.h"
#include "formats/v4/cs-v4-identities.h"
#include "model/cs-error.h"

static gboolean
refuse (const char *path, GError **error)
{
  return cs_fail_in_file (
    error, CS_ERROR_UNSUPPORTED, path,
    _ ("the database needs this name, but something that Callscope did not make already has it. "
       "Move that away, or name another folder with “analyze -o”."));
}

static gboolean
is_taken (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static gboolean
is_real_folder (const char *path)
{
  GStatBuf status;

  return g_lstat (path, &status) == 0 && S_ISDIR (status.st_mode);
}

static gboolean
begins_with (const char *path, const char *signature)
{
  g_autoptr (CsFile) file = cs_file_open (path, NULL);
  g_autofree char *start = g_malloc0 (strlen (signature) + 1);

  return file != NULL && !g_file_test (path, G_FILE_TEST_IS_SYMLINK)
         && cs_file_read (file, 0, start, strlen (signature), NULL)
         && g_str_equal (start, signature);
}

static CsReader *
open_meta (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, cs_v4_get_file_marks (CS_V4_META)->name, NULL);

  return cs_v4_open_file (path, CS_V4_META, NULL);
}

/* The columns come first, so they also vouch for what an interrupted writer has left. Earlier
 * versions began with the threads' identities, or with columns that have no signature. */
static gboolean
holds_own_database (const char *folder)
{
  g_autofree char *identities = g_build_filename (folder, CS_IDENTITIES_FILE, NULL);
  g_autofree char *columns = g_build_filename (folder, CS_COLUMNS_FILE, NULL);
  g_autoptr (CsReader) meta = open_meta (folder);

  return meta != NULL ? cs_v4_is_written_by_callscope (meta)
                      : begins_with (columns, CS_COLUMNS_SIGNATURE)
                          || begins_with (identities, CS_IDENTITIES_SIGNATURE)
                          || begins_with (columns, "version: 0\ninputs:\n  - &metric0-execution\n");
}

/* NULL @signature stands for a folder. */
static gboolean
check_name (const char *folder,
            const char *name,
            const char *signature,
            gboolean may_be_ours,
            GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return !is_taken (path)
         || (may_be_ours
             && (signature != NULL ? begins_with (path, signature) : is_real_folder (path)))
         || refuse (path, error);
}

gboolean
cs_database_folder_check (const char *folder, GError **error)
{
  const gboolean is_ours = holds_own_database (folder);

  for (CsV4FileType type = CS_V4_META; type <= CS_V4_TRACE; type++)
    if (!check_name (folder, cs_v4_get_file_marks (type)->name,
                     cs_v4_get_file_marks (type)->signature, is_ours, error))
      return FALSE;
  return check_name (folder, CS_IDENTITIES_FILE, CS_IDENTITIES_SIGNATURE, is_ours, error)
         && check_name (folder, "metrics", NULL, is_ours, error)
         && check_name (folder, "src", NULL, is_ours, error);
}

gboolean
cs_database_folder_add_file (const char *folder,
                             const char *name,
                             const char *text,
                             gsize size,
                             GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  for (const char *slash = strchr (path + strlen (path) - strlen (name), '/'); slash != NULL;
       slash = strchr (slash + 1, '/'))
    {
      g_autofree char *parent = g_strndup (path, slash - path);

      if (g_mkdir (parent, 0777) != 0 && errno != EEXIST)
        return cs_fail_with_errno (error, parent, errno);
      if (!is_real_folder (parent))
        return refuse (parent, error);
    }
  return is_taken (path)
         || g_file_set_contents_full (path, text, (gssize) size, G_FILE_SET_CONTENTS_CONSISTENT,
                                      0666, error);
}

char *
cs_database_folder_dup_description (const char *folder)
{
  g_autoptr (CsReader) meta = open_meta (folder);

  return meta != NULL
           ? cs_v4_dup_string (meta, cs_v4_find_section (meta, CS_V4_META_GENERAL) + 0x08)
           : NULL;
}

gboolean
cs_database_folder_set_columns (const char *folder, const char *text, GError **error)
{
  g_autofree char *path = g_build_filename (folder, CS_COLUMNS_FILE, NULL);

  if (begins_with (path, CS_COLUMNS_SIGNATURE) && !begins_with (path, text))
    return g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
  return cs_database_folder_add_file (folder, CS_COLUMNS_FILE, text, strlen (text), error);
}
