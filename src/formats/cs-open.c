#include "formats/cs-open.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "formats/cs-archive.h"
#include "formats/cs-formats.h"
#include "formats/reports/cs-vtune-open.h"
#include "model/cs-error.h"

#define DESCRIPTOR_PREFIX "/dev/fd/"

static guint
count_claimed (const GPtrArray *names, gboolean with_raw)
{
  guint count = 0;

  for (guint i = 0; i < names->len; i++)
    count += cs_formats_claim_name (names->pdata[i], with_raw);
  return count;
}

/* Leaves out the measurement folders among @paths, unless there is nothing else. */
static void
drop_raw (GPtrArray *paths)
{
  g_autoptr (GPtrArray) raw = g_ptr_array_new_with_free_func (g_free);

  for (guint i = paths->len; i-- > 0;)
    {
      g_autoptr (GPtrArray) names = cs_list_folder (paths->pdata[i]);

      if (count_claimed (names, FALSE) == 0 && count_claimed (names, TRUE) > 0)
        g_ptr_array_insert (raw, 0, g_ptr_array_steal_index (paths, i));
    }
  if (paths->len == 0)
    g_ptr_array_extend_and_steal (paths, g_steal_pointer (&raw));
}

/* A link such as "latest.csv" is no second profile. */
static gboolean
is_new_file (GHashTable *inodes, const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) != 0 || g_hash_table_add (inodes, GSIZE_TO_POINTER (status.st_ino));
}

/* The folders from @top down that are profiles. Without any, the files, which may be. */
static GPtrArray *
list_candidates (const char *top)
{
  g_autoptr (GPtrArray) profiles = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) inodes = g_hash_table_new (NULL, NULL);

  g_ptr_array_add (folders, g_strdup (top));
  for (guint i = 0; i < folders->len; i++)
    {
      const char *folder = g_ptr_array_index (folders, i);
      g_autoptr (GPtrArray) names = cs_list_folder (folder);
      const gboolean is_profile = count_claimed (names, TRUE) > 0;

      if (is_profile)
        g_ptr_array_add (profiles, g_strdup (folder));

      for (guint n = 0; n < names->len && !is_profile; n++)
        {
          g_autofree char *path = g_build_filename (folder, g_ptr_array_index (names, n), NULL);
          GPtrArray *list = g_file_test (path, G_FILE_TEST_IS_DIR) ? folders : files;

          if (is_new_file (inodes, path))
            g_ptr_array_add (list, g_steal_pointer (&path));
        }
    }
  drop_raw (profiles);
  return g_ptr_array_ref (profiles->len > 0 ? profiles : files);
}

static CsExperiment *
refuse_several (const char *folder, const char *first, const char *second, GError **error)
{
  cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, folder,
                   _ ("the archive holds several profiles, such as “.%s” and “.%s”; unpack it, and "
                      "open one of them"),
                   first + strlen (folder), second + strlen (folder));
  return NULL;
}

/* A note such as "Run 2" passes for folded stacks without calls. */
static gboolean
is_bare_list (const CsExperiment *experiment)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  gboolean has_calls = FALSE;

  for (CsRow row = 1; row < tree->n_rows && !has_calls; row++)
    has_calls = tree->parent[row] != CS_ROOT_ROW;
  return cs_experiment_get_info (experiment)->lacks_units && !has_calls;
}

/* Files that are no profile, such as notes or a job script, are passed over. */
static CsExperiment *
open_unpacked (const char *folder, CsOpenRequest request, GError **error)
{
  g_autoptr (GPtrArray) paths = list_candidates (folder);
  g_autoptr (CsExperiment) found = NULL;
  g_autoptr (GError) refusal = NULL;
  const char *found_path = NULL;

  if (paths->len == 1)
    {
      request.path = paths->pdata[0];
      return cs_formats_open (&request, NULL, error);
    }
  if (paths->len > 1 && g_file_test (paths->pdata[0], G_FILE_TEST_IS_DIR))
    return refuse_several (folder, paths->pdata[0], paths->pdata[1], error);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GError) cause = NULL;
      g_autoptr (CsExperiment) experiment = NULL;

      request.path = paths->pdata[i];
      experiment = cs_formats_open (&request, NULL, &cause);
      if (!cs_progress_update (request.progress, i + 1, paths->len, error))
        return NULL;

      /* A malformed report may be refused with the same code as a file that is no report. */
      if (experiment != NULL ? is_bare_list (experiment)
                             : g_error_matches (cause, CS_ERROR, CS_ERROR_FORMAT)
                                 && !cs_file_holds_report (&request))
        continue;
      if (found_path != NULL && (experiment != NULL || found != NULL))
        return refuse_several (folder, found_path, paths->pdata[i], error);

      if (found_path == NULL)
        {
          found = g_steal_pointer (&experiment);
          refusal = g_steal_pointer (&cause);
          found_path = paths->pdata[i];
        }
    }

  if (refusal != NULL)
    g_propagate_error (error, g_steal_pointer (&refusal));
  else if (found == NULL)
    cs_fail_in_file (error, CS_ERROR_FORMAT, folder, _ ("the archive holds no profile"));
  return g_steal_pointer (&found);
}

/* An archive is unpacked into *@folder. */
static CsExperiment *
open_maybe_packed (const CsOpenRequest *request, CsTemporaryFolder **folder, GError **error)
{
  g_autoptr (CsWarnings) warnings = cs_warnings_new ();
  gboolean is_archive = FALSE;
  CsExperiment *experiment = cs_formats_open (request, &is_archive, error);

  if (!is_archive)
    return experiment;

  *folder = cs_archive_unpack (request->path, warnings, request->progress, error);
  if (*folder != NULL)
    experiment = open_unpacked (cs_temporary_folder_get_path (*folder), *request, error);
  if (experiment != NULL)
    cs_warnings_forward (warnings, cs_experiment_get_warnings (experiment), NULL);
  return experiment;
}

static gboolean
copy_descriptor (int descriptor, const char *name, const char *path, GError **error)
{
  g_autoptr (GInputStream) input = g_unix_input_stream_new (descriptor, FALSE);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileOutputStream) copy = g_file_create (file, G_FILE_CREATE_PRIVATE, NULL, error);

  if (copy != NULL
      && g_output_stream_splice (G_OUTPUT_STREAM (copy), input, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                                 NULL, error)
           >= 0)
    return TRUE;

  g_prefix_error (error, _ ("cannot copy %s to %s: "), name, g_get_tmp_dir ());
  return FALSE;
}

/* Readers go back in a file, so they get a copy of a pipe. */
static CsExperiment *
open_descriptor (int descriptor, const char *name, CsOpenRequest request, GError **error)
{
  g_autofree char *above = g_path_get_dirname (name);
  g_autofree char *base = g_path_get_basename (name);
  g_autoptr (CsTemporaryFolder) folder = cs_temporary_folder_new (above, error);
  g_autoptr (CsTemporaryFolder) unpacked = NULL;
  g_autofree char *path = NULL;
  CsExperiment *experiment;

  if (folder == NULL)
    return NULL;

  request.path = path = g_build_filename (cs_temporary_folder_get_path (folder), base, NULL);
  experiment = copy_descriptor (descriptor, name, path, error)
                 ? open_maybe_packed (&request, &unpacked, error)
                 : NULL;
  if (experiment != NULL)
    cs_experiment_set_archive (experiment, name, G_OBJECT (unpacked != NULL ? unpacked : folder));
  return experiment;
}

/* A shell's "<(command)" is such a path. */
static gboolean
is_inherited_pipe (const char *path, guint64 *descriptor)
{
  GStatBuf status;

  return g_str_has_prefix (path, DESCRIPTOR_PREFIX)
         && g_ascii_string_to_unsigned (path + strlen (DESCRIPTOR_PREFIX), 10, 0, G_MAXINT,
                                        descriptor, NULL)
         && g_stat (path, &status) == 0 && S_ISFIFO (status.st_mode);
}

CsExperiment *
cs_open_experiment_with_delimiter (const char *path,
                                   char delimiter,
                                   CsProgress *progress,
                                   GError **error)
{
  const CsOpenRequest request = { path, delimiter, progress };
  g_autoptr (CsTemporaryFolder) unpacked = NULL;
  CsExperiment *experiment;
  guint64 descriptor;

  g_return_val_if_fail (path != NULL, NULL);

  if (g_str_equal (path, CS_STANDARD_INPUT))
    return open_descriptor (STDIN_FILENO, "/dev/stdin", request, error);
  if (is_inherited_pipe (path, &descriptor))
    return open_descriptor ((int) descriptor, path, request, error);

  experiment = open_maybe_packed (&request, &unpacked, error);
  if (experiment != NULL && unpacked != NULL)
    cs_experiment_set_archive (experiment, path, G_OBJECT (unpacked));
  return experiment;
}

CsExperiment *
cs_open_experiment (const char *path, CsProgress *progress, GError **error)
{
  return cs_open_experiment_with_delimiter (path, 0, progress, error);
}

static int
compare_names (gconstpointer first, gconstpointer second)
{
  return strverscmp (*(const char *const *) first, *(const char *const *) second);
}

/* A Cube file is a whole run, so several of them are a series unless one has the usual name. */
GPtrArray *
cs_list_profiles (const char *folder)
{
  g_autoptr (GPtrArray) names = cs_list_folder (folder);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  guint n_files = 0;

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
      g_autoptr (GPtrArray) inner = cs_list_folder (path);
      const gboolean is_file =
        g_str_has_suffix (path, ".cubex")
        && !g_strv_contains ((const char *const[]){ "profile.cubex", "scout.cubex", "summary.cubex",
                                                    "trace.cubex", NULL },
                             names->pdata[i]);

      n_files += is_file;
      if (is_file || count_claimed (inner, TRUE) > 0)
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  if (count_claimed (names, TRUE) > (n_files > 1 ? n_files : 0))
    g_ptr_array_set_size (paths, 0);
  drop_raw (paths);
  g_ptr_array_sort (paths, compare_names);
  return paths;
}
