#include "analysis/cs-source-file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/cs-error.h"
#include "rpc/cs-packing.h"

#define PROXY_KEY "cs-source-proxy"
#define MAX_SOURCE_SIZE ((goffset) 32 * 1024 * 1024)

/* HPCToolkit spells a missing file "[libc.so]", "<unknown file>" or "~unknown-file~". */
gboolean
cs_source_is_known (const char *file)
{
  return *file != '\0' && strchr ("[<~", *file) == NULL;
}

/* Empty files are left out because those of /proc claim to be, and may never end. */
static char *
try_path (const char *folder, const char *file)
{
  g_autofree char *path = g_build_filename (folder, file, NULL);
  GStatBuf status;

  if (g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size > 0)
    return realpath (path, NULL);
  return NULL;
}

static CsProxy *
find_proxy (CsExperiment *experiment)
{
  CsExperiment *original = cs_experiment_get_original (experiment);
  CsProxy *shared = g_object_get_data (G_OBJECT (original), PROXY_KEY);

  return shared != NULL ? shared : cs_proxy_find (original, CS_ALL_VALUES);
}

void
cs_source_share (CsExperiment *run, CsExperiment *merged)
{
  if (find_proxy (run) != NULL)
    g_object_set_data_full (G_OBJECT (merged), PROXY_KEY, g_object_ref (find_proxy (run)),
                            g_object_unref);
}

/* A stored path can lead out of the database, by ".." or by a symbolic link. */
static gboolean
is_copy (const CsExperiment *experiment, const char *real_path)
{
  g_autofree char *folder = realpath (cs_experiment_get_folder (experiment), NULL);
  g_autofree char *copies = folder != NULL ? g_build_filename (folder, "src/", NULL) : NULL;

  return !cs_experiment_get_info (experiment)->is_single_file && copies != NULL
         && g_str_has_prefix (real_path, copies);
}

/* The copy of /a/b.c is named src/a/b.c. */
static char *
find_original (const char *file)
{
  if (g_str_has_prefix (file, "./"))
    file += strlen ("./");
  if (g_str_has_prefix (file, "src/"))
    file += strlen ("src");
  return g_path_is_absolute (file) ? try_path ("/", file) : NULL;
}

static char *
find_in_folders (const char *file, const char *const *folders)
{
  for (const char *tail = file; tail != NULL; tail = strchr (tail + 1, '/'))
    for (guint i = 0; folders != NULL && folders[i] != NULL; i++)
      {
        char *path = try_path (folders[i], tail);

        if (path != NULL)
          return path;
      }
  return NULL;
}

gboolean
cs_source_has_copies (const CsExperiment *experiment)
{
  CsProxy *proxy = cs_proxy_find (experiment, CS_ALL_VALUES);
  g_autofree char *folder = g_build_filename (cs_experiment_get_folder (experiment), "src", NULL);
  g_autoptr (GDir) dir = proxy == NULL ? g_dir_open (folder, 0, NULL) : NULL;
  g_autoptr (GVariant) answer =
    proxy != NULL ? cs_proxy_call (proxy, &cs_has_copies_call, NULL, NULL, NULL) : NULL;

  return answer != NULL ? g_variant_get_boolean (answer)
                        : dir != NULL && g_dir_read_name (dir) != NULL;
}

static GVariant *
serve_has_copies (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  return g_variant_new_boolean (cs_source_has_copies (experiment));
}

const CsRemoteCall cs_has_copies_call = { "has-copies", cs_experiment_get_type, "()", "b",
                                          serve_has_copies };

char *
cs_source_locate (const CsExperiment *experiment,
                  const char *file,
                  const char *const *folders,
                  CsSourceOrigin *origin)
{
  char *path;

  if (!cs_source_is_known (file))
    return NULL;

  *origin = CS_SOURCE_USER_FOLDER;
  if (find_proxy ((CsExperiment *) experiment) != NULL)
    return find_in_folders (file, folders);

  path = g_path_is_absolute (file) ? NULL : try_path (cs_experiment_get_folder (experiment), file);
  *origin = path != NULL && is_copy (experiment, path) ? CS_SOURCE_COPY : CS_SOURCE_ORIGINAL;
  if (path != NULL || (path = find_original (file)) != NULL)
    return path;

  *origin = CS_SOURCE_USER_FOLDER;
  return find_in_folders (file, folders);
}

char *
cs_source_locate_original (const CsExperiment *experiment,
                           const char *file,
                           const char *const *folders)
{
  CsSourceOrigin origin;
  g_autofree char *path = cs_source_locate (experiment, file, folders, &origin);

  if (path != NULL && is_copy (experiment, path))
    {
      g_free (path);
      path = find_original (file);
      if (path == NULL)
        path = find_in_folders (file, folders);
    }
  return path != NULL && !is_copy (experiment, path) ? g_steal_pointer (&path) : NULL;
}

char *
cs_source_load (const char *path, GError **error)
{
  g_autofree char *bytes = NULL;
  GStatBuf status;
  const gboolean exists = g_stat (path, &status) == 0;
  gsize length;

  /* It may have been replaced since it was located, and opening a pipe blocks. */
  if (exists && !S_ISREG (status.st_mode))
    {
      cs_fail_in_file (error, CS_ERROR_FORMAT, path, _ ("not a regular file"));
      return NULL;
    }

  if (exists && status.st_size > MAX_SOURCE_SIZE)
    {
      g_autofree char *limit = g_format_size_full (MAX_SOURCE_SIZE, G_FORMAT_SIZE_IEC_UNITS);

      cs_fail_in_file (error, CS_ERROR_LIMIT, path, _ ("source files above %s are not shown"),
                       limit);
      return NULL;
    }

  if (!g_file_get_contents (path, &bytes, &length, error))
    return NULL;
  return g_utf8_make_valid (bytes, (gssize) length);
}

static GVariant *
serve_source (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsSourceOrigin origin = CS_SOURCE_ORIGINAL;
  g_autofree char *path =
    cs_source_locate (experiment, g_variant_get_string (arguments, NULL), NULL, &origin);
  g_autofree char *text = path != NULL ? cs_source_load (path, error) : g_strdup ("");

  return text != NULL
           ? g_variant_new ("(^aybs)", path != NULL ? path : "", origin == CS_SOURCE_COPY, text)
           : NULL;
}

const CsRemoteCall cs_source_call = { "source", cs_experiment_get_type, "s", "(aybs)",
                                      serve_source };

gboolean
cs_source_read (CsExperiment *experiment,
                const char *file,
                const char *const *folders,
                CsSourceText *source,
                CsProgress *progress,
                GError **error)
{
  CsProxy *proxy = find_proxy (experiment);

  if (proxy != NULL && cs_source_is_known (file))
    {
      g_autoptr (GVariant) found =
        cs_proxy_call (proxy, &cs_source_call, cs_pack_text (file), progress, error);
      const char *path, *text;
      gboolean is_in_database;

      if (found == NULL)
        return FALSE;

      g_variant_get (found, "(^&ayb&s)", &path, &is_in_database, &text);
      if (*path == '/')
        {
          g_autofree char *origin =
            cs_address_dup_origin (cs_host_get_address (cs_proxy_get_host (proxy)));

          *source = (CsSourceText){ g_strconcat (origin, path, NULL), g_strdup (text),
                                    is_in_database ? CS_SOURCE_COPY : CS_SOURCE_ORIGINAL };
          return TRUE;
        }
    }

  source->path = cs_source_locate (experiment, file, folders, &source->origin);
  return source->path == NULL || (source->text = cs_source_load (source->path, error)) != NULL;
}
