#include "formats/cs-formats.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "formats/cs-archive.h"
#include "formats/cs-refusals.h"
#include "formats/cs-text-file.h"
#include "formats/cube/cs-cube-open.h"
#include "formats/folded/cs-folded-open.h"
#include "formats/perf/cs-perf-data.h"
#include "formats/perf/cs-perf-script.h"
#include "formats/reports/cs-papi-open.h"
#include "formats/reports/cs-vtune-open.h"
#include "formats/tau/cs-tau-open.h"
#include "formats/v4/cs-v4-open.h"
#include "formats/xml/cs-xml-open.h"
#include "model/cs-error.h"

#define START_SIZE 65536

/* Zero bytes in so many show that a file is no text. Later ones are damage. */
#define LEAST_TEXT_SIZE 256

/* It holds the place of the format that a program adds. */
static const CsFormat no_format;

/* The first to claim a file or a folder reads it. Folded stacks look like many reports, and may
 * begin as XML and JSON do. */
static const CsFormat *formats[] = {
  &cs_v4_format,          //
  &cs_cube_format,        //
  &cs_tau_format,         //
  &no_format,             //
  &cs_perf_data_format,   //
  &cs_perf_script_format, //
  &cs_report_format,      //
  &cs_folded_format,      //
  &cs_xml_format,         //
  &cs_papi_format,        //
  &cs_log_format,
};

static CsExperiment *
open_at (const CsFormat *format, const char *path, const CsOpenRequest *request, GError **error)
{
  return format->open (&(CsOpenRequest){ path, request->delimiter, request->progress }, error);
}

/* A file that is there but cannot be read counts, so that opening it gives the reason. */
static gboolean
is_present (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) || errno == EACCES;
}

static gboolean
has_member (const CsFormat *format, const GPtrArray *names)
{
  for (guint i = 0; format->is_member != NULL && i < names->len; i++)
    if (format->is_member (names->pdata[i]))
      return TRUE;
  return FALSE;
}

static CsExperiment *
open_folder (const char *folder, const CsOpenRequest *request, GError **error)
{
  g_autoptr (GPtrArray) names = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *path = g_build_filename (folder, formats[i]->main_name, NULL);

      if (formats[i]->main_name != NULL && is_present (path))
        return open_at (formats[i], path, request, error);
    }

  names = cs_list_folder (folder);
  if (cs_refuse_raw_samples (folder, error))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (has_member (formats[i], names))
      return open_at (formats[i], folder, request, error);

  cs_refuse_folder (folder, names, error);
  return NULL;
}

static CsExperiment *
open_text (const CsFile *file, CsFileStart *start, GError **error)
{
  const char *path = start->request->path;
  g_autofree char *text = cs_text_file_read_start (file, start->size, NULL);
  g_autoptr (GError) cause = NULL;
  gsize i = 0;

  start->is_whole = text != NULL && start->size == cs_file_get_size (file);
  if (text == NULL)
    text = cs_text_file_read_start (file, MIN (LEAST_TEXT_SIZE, start->size), &cause);
  start->text = text;

  if (g_error_matches (cause, CS_ERROR, CS_ERROR_FORMAT))
    cs_fail_in_file (error, CS_ERROR_FORMAT, path,
                     _ ("not a profile that Callscope can read; give it the output of HPCToolkit, "
                        "Score-P, TAU, perf, VTune or PAPI, or folded stacks"));
  else if (text == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (*text == '\0')
    cs_fail_in_file (error, CS_ERROR_FORMAT, path, _ ("the file is empty"));
  if (text == NULL || *text == '\0' || cs_refuse_foreign_text (start, error))
    return NULL;

  while (formats[i]->is_text == NULL || !formats[i]->is_text (start))
    i++;
  if (formats[i] == &cs_log_format && cs_refuse_near_miss (start, error))
    return NULL;
  return formats[i]->open (start->request, error);
}

static CsExperiment *
open_file (const CsFile *file, CsFileStart *start, gboolean *is_archive, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (start->request->path);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->is_binary != NULL && formats[i]->is_binary (start))
      return formats[i]->open (start->request, error);
    else if (formats[i]->is_part != NULL && formats[i]->is_part (start))
      return open_folder (folder, start->request, error);

  if (is_archive != NULL && start->size > 0 && cs_is_archive (file))
    *is_archive = TRUE;
  else if (!cs_refuse_foreign_binary (start, error))
    return open_text (file, start, error);
  return NULL;
}

CsExperiment *
cs_formats_open (const CsOpenRequest *request, gboolean *is_archive, GError **error)
{
  g_autoptr (CsFile) file = NULL;
  g_autofree char *bytes = g_malloc0 (START_SIZE + 1);
  CsFileStart start = { request, bytes };

  if (g_file_test (request->path, G_FILE_TEST_IS_DIR))
    return open_folder (request->path, request, error);

  file = cs_file_open (request->path, error);
  if (file == NULL)
    return NULL;

  start.size = MIN (START_SIZE, cs_file_get_size (file));
  return cs_file_read (file, 0, bytes, start.size, error)
           ? open_file (file, &start, is_archive, error)
           : NULL;
}

gboolean
cs_formats_claim_name (const char *name, gboolean with_raw)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if ((with_raw || !formats[i]->is_raw)
        && (g_strcmp0 (name, formats[i]->main_name) == 0
            || (formats[i]->is_member != NULL && formats[i]->is_member (name))))
      return TRUE;
  return FALSE;
}

void
cs_formats_add (const CsFormat *format)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i] == &no_format)
      formats[i] = format;
}
