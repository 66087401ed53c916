#include "formats/cs-open.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#include "formats/cs-file.h"
#include "formats/reports/cs-papi-open.h"
#include "formats/reports/cs-vtune-open.h"
#include "formats/v4/cs-v4-open.h"
#include "formats/xml/cs-xml-open.h"
#include "model/cs-error.h"

#define SNIFFED_BYTES 256

static CsExperiment *
refuse_measurements (const char *folder, GError **error)
{
  g_autofree char *name = g_filename_display_name (folder);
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
  g_autofree char *name = g_filename_display_name (folder);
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

static char
get_first_character (const char *start)
{
  if (g_str_has_prefix (start, "\xef\xbb\xbf"))
    start += 3;
  return start[strspn (start, " \t\r\n")];
}

static gboolean
looks_like_xml (const char *start)
{
  return g_str_has_prefix (start, "\xff\xfe<") || memcmp (start, "\xfe\xff\0<", 4) == 0
         || get_first_character (start) == '<';
}

/* Text in another encoding is text all the same, and gets a message about that. */
static gboolean
looks_like_text (const char *start, gsize size)
{
  return strlen (start) == size || g_str_has_prefix (start, "\xff\xfe")
         || g_str_has_prefix (start, "\xfe\xff");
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
open_file (const char *path, char delimiter, CsProgress *progress, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autofree char *folder = g_path_get_dirname (path);
  char start[SNIFFED_BYTES + 1] = { 0 };

  if (file == NULL
      || !cs_file_read (file, 0, start, MIN (SNIFFED_BYTES, cs_file_get_size (file)), error))
    return NULL;

  if (g_str_has_prefix (start, "HPCTOOLKITmeta"))
    return cs_v4_open (path, progress, error);
  if (looks_like_xml (start))
    return cs_xml_open (path, progress, error);
  if (is_part_of_database (path, start))
    return open_folder (folder, progress, error);

  if (get_first_character (start) == '{')
    return cs_papi_open (path, progress, error);
  if (*start != '\0' && looks_like_text (start, MIN (SNIFFED_BYTES, cs_file_get_size (file))))
    return cs_vtune_open (path, delimiter, progress, error);

  if (cs_file_get_size (file) == 0)
    cs_fail_in_file (error, CS_ERROR_FORMAT, path, _ ("the file is empty"));
  else
    cs_fail_in_file (error, CS_ERROR_FORMAT, path,
                     _ ("not a profile that Callscope can read; give it an HPCToolkit database, a "
                        "VTune report or PAPI’s output"));
  return NULL;
}

CsExperiment *
cs_open_experiment_with_delimiter (const char *path,
                                   char delimiter,
                                   CsProgress *progress,
                                   GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return open_folder (path, progress, error);
  return open_file (path, delimiter, progress, error);
}

CsExperiment *
cs_open_experiment (const char *path, CsProgress *progress, GError **error)
{
  return cs_open_experiment_with_delimiter (path, 0, progress, error);
}
