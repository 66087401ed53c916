#include "app/state/cs-locations.h"

#include "remote/cs-remote-folder.h"

/* One place has one name, however it was typed. A wrong address stays, to be refused on opening. */
static char *
dup_canonical (const char *uri)
{
  g_autoptr (CsAddress) address = cs_address_parse (uri, NULL);
  g_autofree char *path = address != NULL ? g_canonicalize_filename (address->path, NULL) : NULL;

  return address != NULL ? cs_address_dup_uri (address, path) : g_strdup (uri);
}

static GFile *
new_remote_file (GVfs *vfs, const char *uri, gpointer local)
{
  /* GIO offers every parse name, whatever its scheme. */
  g_autofree char *canonical = g_str_has_prefix (uri, "ssh://") ? dup_canonical (uri) : NULL;

  /* The public function would come back here. */
  return canonical != NULL ? G_VFS_GET_CLASS (local)->get_file_for_uri (local, canonical) : NULL;
}

void
cs_locations_init (void)
{
  /* Making it takes a lock that is held during those calls. */
  GVfs *local = g_vfs_get_local ();

  g_vfs_register_uri_scheme (g_vfs_get_default (), "ssh", new_remote_file, local, NULL,
                             new_remote_file, local, NULL);
}

char *
cs_file_dup_location (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);

  return cs_is_address (uri) ? dup_canonical (uri) : g_file_get_path (file);
}

GPtrArray *
cs_file_list_profiles (GFile *file, CsProgress *progress, GError **error)
{
  g_autofree char *location = cs_file_dup_location (file);
  g_autoptr (GPtrArray) inner =
    location != NULL ? cs_list_profiles_at (location, progress, error) : g_ptr_array_new ();
  GPtrArray *files = inner != NULL ? g_ptr_array_new_with_free_func (g_object_unref) : NULL;

  for (guint i = 0; inner != NULL && i < inner->len; i++)
    g_ptr_array_add (files, g_file_new_for_commandline_arg (inner->pdata[i]));
  return files;
}
