#include "formats/cs-open.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "formats/cs-archive.h"
#include "formats/cs-file.h"
#include "formats/reports/cs-papi-open.h"
#include "formats/reports/cs-text-file.h"
#include "formats/reports/cs-vtune-header.h"
#include "formats/reports/cs-vtune-open.h"
#include "formats/v4/cs-v4-open.h"
#include "formats/xml/cs-xml-open.h"
#include "model/cs-display-name.h"
#include "model/cs-error.h"

#define SNIFFED_BYTES 256
#define LEGIBLE_BYTES 16384
#define MAX_TEXT_SIZE ((guint64) 512 * 1024 * 1024)

static CsExperiment *
refuse_measurements (const char *folder, GError **error)
{
  g_autofree char *name = cs_path_dup_display_name (folder);
  g_autofree char *quoted = g_shell_quote (name);

  cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, folder,
                   _ ("these are hpcrun’s measurements, not yet a database; make one with: "
                      "hpcstruct %s && hpcprof %s"),
                   quoted, quoted);
  return NULL;
}

static CsExperiment *
refuse_samples (const char *folder, GError **error)
{
  g_autofree char *name = cs_path_dup_display_name (folder);
  g_autofree char *quoted = g_shell_quote (name);

  cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, folder,
                   _ ("these are samples, not yet a database; make one with: "
                      "callscope-cli analyze %s"),
                   quoted);
  return NULL;
}

static CsExperiment *
open_other_folder (const char *folder, CsProgress *progress, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const int code = errno;
  gboolean has_values = FALSE;
  const char *name;

  if (dir == NULL)
    {
      cs_fail_in_file (error, CS_ERROR_FORMAT, folder, "%s", g_strerror (code));
      return NULL;
    }

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      if (g_str_has_suffix (name, ".hpcrun"))
        return refuse_measurements (folder, error);
      if (cs_papi_is_output_name (name))
        return cs_papi_open (folder, progress, error);
      has_values |= g_str_equal (name, "profile.db") || g_str_equal (name, "cct.db");
    }

  if (has_values)
    cs_fail_in_file (error, CS_ERROR_DAMAGED, folder,
                     _ ("the database is incomplete: meta.db is missing"));
  else
    cs_fail_in_file (error, CS_ERROR_FORMAT, folder,
                     _ ("not a profile: the folder holds neither meta.db nor experiment.xml, nor "
                        "PAPI’s rank_* files"));
  return NULL;
}

/* A file that is there but cannot be read counts, so that opening it gives the reason. */
static gboolean
is_present (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) || errno == EACCES;
}

static CsExperiment *
open_folder (const char *folder, CsProgress *progress, GError **error)
{
  g_autofree char *meta = g_build_filename (folder, "meta.db", NULL);
  g_autofree char *xml = g_build_filename (folder, "experiment.xml", NULL);
  g_autofree char *run = g_build_filename (folder, "samples", "run.ini", NULL);

  if (is_present (meta))
    return cs_v4_open (meta, progress, error);
  if (is_present (xml))
    return cs_xml_open (xml, progress, error);
  if (g_file_test (run, G_FILE_TEST_IS_REGULAR))
    return refuse_samples (folder, error);
  return open_other_folder (folder, progress, error);
}

/* Merged files have no signature, so only their names give them away. */
static gboolean
is_part_of_database (const char *path, const char *start)
{
  return g_str_has_prefix (start, "HPCTOOLKIT") || g_str_has_prefix (start, "HPCPROF-")
         || g_str_has_prefix (start, "HPCRUN-") || g_str_has_suffix (path, ".mdb")
         || g_str_equal (cs_path_get_base (path), "experiment.mt");
}

static CsExperiment *
open_report (const char *path, char delimiter, CsProgress *progress, GError **error)
{
  g_autofree char *text = cs_text_file_read (path, MAX_TEXT_SIZE, error);

  if (text == NULL)
    return NULL;
  if (cs_papi_is_log (text))
    return cs_papi_open (path, progress, error);
  return cs_vtune_read (path, text, delimiter, progress, error);
}

static CsExperiment *
open_text (const CsFile *file, char delimiter, CsProgress *progress, GError **error)
{
  const char *path = cs_file_get_path (file);
  g_autoptr (GError) cause = NULL;
  g_autofree char *start =
    cs_text_file_read_start (file, MIN (SNIFFED_BYTES, cs_file_get_size (file)), &cause);

  if (g_error_matches (cause, CS_ERROR, CS_ERROR_FORMAT))
    cs_fail_in_file (error, CS_ERROR_FORMAT, path,
                     _ ("not a profile that Callscope can read; give it an HPCToolkit database, a "
                        "VTune report or PAPI’s output"));
  else if (start == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (*start == '\0')
    cs_fail_in_file (error, CS_ERROR_FORMAT, path, _ ("the file is empty"));
  else if (*g_strchug (start) == '<')
    return cs_xml_open (path, progress, error);
  else if (*start == '{')
    return cs_papi_open (path, progress, error);
  else
    return open_report (path, delimiter, progress, error);
  return NULL;
}

typedef CsExperiment *(*Opener) (const char *path,
                                 char delimiter,
                                 CsProgress *progress,
                                 GError **error);

/* @open_packed is for an archive, or NULL inside one. */
static CsExperiment *
open_path (const char *path,
           char delimiter,
           Opener open_packed,
           CsProgress *progress,
           GError **error)
{
  g_autoptr (CsFile) file = NULL;
  g_autofree char *folder = g_path_get_dirname (path);
  char start[SNIFFED_BYTES + 1] = { 0 };

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return open_folder (path, progress, error);

  file = cs_file_open (path, error);
  if (file == NULL
      || !cs_file_read (file, 0, start, MIN (SNIFFED_BYTES, cs_file_get_size (file)), error))
    return NULL;

  if (g_str_has_prefix (start, "HPCTOOLKITmeta"))
    return cs_v4_open (path, progress, error);
  if (is_part_of_database (path, start))
    return open_folder (folder, progress, error);
  if (open_packed != NULL && cs_file_get_size (file) > 0 && cs_is_archive (file))
    return open_packed (path, delimiter, progress, error);
  return open_text (file, delimiter, progress, error);
}

static gboolean
is_main_file (const char *name)
{
  return g_str_equal (name, "meta.db") || g_str_equal (name, "experiment.xml")
         || cs_papi_is_output_name (name);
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
      gboolean is_profile = FALSE;

      for (guint n = 0; n < names->len && !is_profile; n++)
        is_profile = is_main_file (g_ptr_array_index (names, n));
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

/* Of a file with zero bytes, as a crash leaves them, this gives the start. */
static char *
dup_legible_text (const char *path)
{
  g_autoptr (CsFile) file = cs_file_open (path, NULL);
  char *text = cs_text_file_read (path, MAX_TEXT_SIZE, NULL);
  char start[LEGIBLE_BYTES + 1] = { 0 };

  if (text != NULL)
    return text;
  if (file != NULL)
    cs_file_read (file, 0, start, MIN (LEGIBLE_BYTES, cs_file_get_size (file)), NULL);
  return g_utf8_make_valid (start, -1);
}

/* A malformed report may be refused with the same code as a file that is no report. */
static gboolean
is_refused_profile (const char *path, char delimiter, const GError *cause)
{
  g_autofree char *text = NULL;
  g_autoptr (CsGrid) grid = NULL;

  if (!g_error_matches (cause, CS_ERROR, CS_ERROR_FORMAT))
    return TRUE;

  text = dup_legible_text (path);
  grid = cs_grid_find (text, 1, delimiter, cs_vtune_rate_header);
  return grid != NULL || cs_papi_is_in_text (text);
}

/* Files that are no profile, such as notes or a job script, are passed over. */
static CsExperiment *
open_unpacked (const char *folder, char delimiter, CsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) paths = list_candidates (folder);
  g_autoptr (CsExperiment) found = NULL;
  g_autoptr (GError) refusal = NULL;
  const char *found_path = NULL;

  if (paths->len == 1)
    return open_path (paths->pdata[0], delimiter, NULL, progress, error);
  if (paths->len > 1 && g_file_test (paths->pdata[0], G_FILE_TEST_IS_DIR))
    return refuse_several (folder, paths->pdata[0], paths->pdata[1], error);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GError) cause = NULL;
      g_autoptr (CsExperiment) experiment =
        open_path (paths->pdata[i], delimiter, NULL, progress, &cause);

      if (!cs_progress_update (progress, i + 1, paths->len, error))
        return NULL;
      if (experiment == NULL && !is_refused_profile (paths->pdata[i], delimiter, cause))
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

static CsExperiment *
open_archive (const char *path, char delimiter, CsProgress *progress, GError **error)
{
  g_autoptr (CsWarnings) warnings = cs_warnings_new ();
  g_autoptr (CsTemporaryFolder) folder = cs_archive_unpack (path, warnings, progress, error);
  CsExperiment *experiment = folder != NULL ? open_unpacked (cs_temporary_folder_get_path (folder),
                                                             delimiter, progress, error)
                                            : NULL;

  if (experiment == NULL)
    return NULL;

  cs_experiment_set_archive (experiment, path, G_OBJECT (folder));
  cs_warnings_forward (warnings, cs_experiment_get_warnings (experiment), NULL);
  return experiment;
}

CsExperiment *
cs_open_experiment_with_delimiter (const char *path,
                                   char delimiter,
                                   CsProgress *progress,
                                   GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  return open_path (path, delimiter, open_archive, progress, error);
}

CsExperiment *
cs_open_experiment (const char *path, CsProgress *progress, GError **error)
{
  return cs_open_experiment_with_delimiter (path, 0, progress, error);
}
