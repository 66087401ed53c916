#include "remote/cs-remote-folder.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "formats/cs-file.h"
#include "formats/cs-formats.h"
#include "formats/cs-open.h"
#include "model/cs-error.h"

/* Each costs a shared file system a few requests. */
#define MOST_ENTRIES 2000

char *
cs_served_path_resolve (const char *path)
{
  return g_str_has_prefix (path, "/~/") || g_str_equal (path, "/~")
           ? g_build_filename (g_get_home_dir (), path + strlen ("/~"), NULL)
           : g_build_filename ("/", path, NULL);
}

static GVariant *
call_host (const char *location,
           const CsRemoteCall *call,
           CsProxy **machine,
           CsProgress *progress,
           GError **error)
{
  g_autoptr (CsAddress) address = cs_address_parse (location, error);
  g_autoptr (CsHost) host = address != NULL ? cs_host_connect (address, progress, error) : NULL;

  if (host == NULL)
    return NULL;

  *machine = cs_proxy_new (host, NULL, NULL);
  return cs_proxy_call (*machine, call, g_variant_new_bytestring (address->path), progress, error);
}

static char *
dup_location (const CsProxy *machine, const char *path)
{
  return cs_address_dup_uri (cs_host_get_address (cs_proxy_get_host (machine)), path);
}

static GVariant *
serve_profiles (gpointer target, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autofree char *folder = cs_served_path_resolve (g_variant_get_bytestring (arguments));
  g_autoptr (GPtrArray) paths = cs_list_profiles (folder);

  return g_variant_new_bytestring_array (paths->len > 0 ? (gpointer) paths->pdata : "", paths->len);
}

const CsRemoteCall cs_profiles_call = { "profiles", NULL, "ay", "aay", serve_profiles };

GPtrArray *
cs_list_profiles_at (const char *location, CsProgress *progress, GError **error)
{
  g_autoptr (CsProxy) machine = NULL;
  g_autoptr (GVariant) result = NULL;
  g_autofree const char **paths = NULL;
  GPtrArray *locations;

  if (!cs_is_address (location))
    return cs_list_profiles (location);

  result = call_host (location, &cs_profiles_call, &machine, progress, error);
  if (result == NULL)
    return NULL;

  paths = g_variant_get_bytestring_array (result, NULL);
  locations = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; paths[i] != NULL; i++)
    if (*paths[i] == '/')
      g_ptr_array_add (locations, dup_location (machine, paths[i]));
  return locations;
}

static gboolean
holds_profile (const GPtrArray *names)
{
  for (guint i = 0; i < names->len; i++)
    if (cs_formats_claim_name (names->pdata[i], TRUE))
      return TRUE;
  return FALSE;
}

static void
add_entry (GVariantBuilder *entries, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  const gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autoptr (GPtrArray) inner = is_folder ? cs_list_folder (path) : NULL;

  g_variant_builder_add (entries, "(^aybb)", name, is_folder,
                         is_folder ? holds_profile (inner) : cs_formats_claim_name (name, FALSE));
}

static GVariant *
serve_folder (gpointer target, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autofree char *asked = cs_served_path_resolve (g_variant_get_bytestring (arguments));
  g_autofree char *folder = g_canonicalize_filename (asked, NULL);
  g_autoptr (GVariantBuilder) entries = g_variant_builder_new (G_VARIANT_TYPE ("a(aybb)"));
  g_autoptr (GPtrArray) names = cs_list_folder (folder);
  g_autoptr (GPtrArray) profiles = NULL;
  guint n_seen = 0;

  if (access (folder, R_OK) < 0)
    {
      cs_fail_with_errno (error, folder, errno);
      return NULL;
    }

  for (guint i = 0; i < names->len; i++)
    if (!cs_progress_update (progress, i, names->len, error))
      return NULL;
    else if (*(const char *) names->pdata[i] != '.' && ++n_seen <= MOST_ENTRIES)
      add_entry (entries, folder, names->pdata[i]);

  profiles = n_seen <= MOST_ENTRIES ? cs_list_profiles (folder) : g_ptr_array_new ();
  return g_variant_new ("(^aybuba(aybb))", folder,
                        !g_file_test (folder, G_FILE_TEST_IS_DIR)
                          || (profiles->len == 0 && holds_profile (names)),
                        profiles->len, n_seen > MOST_ENTRIES, entries);
}

const CsRemoteCall cs_folder_call = { "folder", NULL, "ay", "(aybuba(aybb))", serve_folder };

static void
clear_entry (gpointer entry)
{
  g_free (((CsFolderEntry *) entry)->name);
}

CsRemoteFolder *
cs_remote_folder_read (const char *location, CsProgress *progress, GError **error)
{
  g_autoptr (CsRemoteFolder) self = g_new0 (CsRemoteFolder, 1);
  g_autoptr (GVariant) result =
    call_host (location, &cs_folder_call, &self->machine, progress, error);
  g_autoptr (GVariantIter) entries = NULL;
  CsFolderEntry entry;

  if (result == NULL)
    return NULL;

  g_variant_get (result, "(^aybuba(aybb))", &self->path, &self->is_profile, &self->n_profiles,
                 &self->is_partial, &entries);
  self->entries = g_array_new (FALSE, FALSE, sizeof entry);
  g_array_set_clear_func (self->entries, clear_entry);
  while (
    self->entries->len < MOST_ENTRIES
    && g_variant_iter_next (entries, "(^aybb)", &entry.name, &entry.is_folder, &entry.is_profile))
    g_array_append_val (self->entries, entry);
  return *self->path == '/' || cs_fail_as_malformed (error) ? g_steal_pointer (&self) : NULL;
}

char *
cs_remote_folder_dup_location (const CsRemoteFolder *self, const char *name)
{
  g_autofree char *path = g_canonicalize_filename (name, self->path);

  return dup_location (self->machine, path);
}

void
cs_remote_folder_free (CsRemoteFolder *self)
{
  g_clear_object (&self->machine);
  g_clear_pointer (&self->entries, g_array_unref);
  g_free (self->path);
  g_free (self);
}
