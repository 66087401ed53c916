#include "model/cs-display-name.h"

#include <string.h>

static GHashTable *archives_by_folder;
G_LOCK_DEFINE_STATIC (archives_by_folder);

static char *
dup_path_in_archive (const char *path)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED =
    g_mutex_locker_new (&G_LOCK_NAME (archives_by_folder));
  GHashTableIter iter;
  gpointer folder;
  gpointer archive;

  if (archives_by_folder == NULL)
    return NULL;

  g_hash_table_iter_init (&iter, archives_by_folder);
  while (g_hash_table_iter_next (&iter, &folder, &archive))
    if (g_str_has_prefix (path, folder) && strchr ("/", path[strlen (folder)]) != NULL)
      return g_strconcat (archive, path + strlen (folder), NULL);
  return NULL;
}

char *
cs_path_dup_display_name (const char *path)
{
  g_autofree char *in_archive = dup_path_in_archive (path);

  return g_filename_display_name (in_archive != NULL ? in_archive : path);
}

void
cs_folder_set_display_name (const char *folder, const char *archive)
{
  G_LOCK (archives_by_folder);
  if (archives_by_folder == NULL)
    archives_by_folder = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  if (archive != NULL)
    g_hash_table_insert (archives_by_folder, g_strdup (folder), g_strdup (archive));
  else
    g_hash_table_remove (archives_by_folder, folder);
  G_UNLOCK (archives_by_folder);
}
