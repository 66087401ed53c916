#include "formats/perf/cs-perf-data.h"

#include <glib/gi18n.h>

#include "formats/cs-temporary-folder.h"
#include "formats/cs-text-file.h"
#include "formats/perf/cs-perf-script.h"
#include "model/cs-error.h"

#define LONGEST_COMPLAINT 400

static gboolean
is_recording (const CsFileStart *start)
{
  return g_str_has_prefix (start->bytes, "PERFILE2") || g_str_has_prefix (start->bytes, "2ELIFREP");
}

static gboolean
is_usual_name (const char *name)
{
  return g_str_equal (name, "perf.data");
}

/* @path is absolute, so that it is no option. */
static GSubprocess *
start_perf (const char *path, const char *log, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GError) cause = NULL;
  GSubprocess *perf;

  /* Otherwise it may tell a server which binaries were run. */
  g_subprocess_launcher_unsetenv (launcher, "DEBUGINFOD_URLS");
  g_subprocess_launcher_set_stderr_file_path (launcher, log);

  /* With "+pid" alone, tracepoints lose their stacks. perf's own demangling merges overloads. */
  perf =
    g_subprocess_launcher_spawn (launcher, &cause, "perf", "script", "-F",
                                 "+pid,+period,+ip,+sym,+dso", "-i", path, "--no-demangle", NULL);

  if (g_error_matches (cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    cs_fail_in_file (
      error, CS_ERROR_UNSUPPORTED, path,
      _ ("reading it needs perf; install the package linux-perf, linux-tools or perf, "
         "or open what “perf script -F +pid” prints where it was recorded"));
  else if (perf == NULL)
    cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, path, "%s", cause->message);
  return perf;
}

/* The start of it, as one line. */
static char *
dup_complaint (const char *log)
{
  g_autoptr (CsFile) file = cs_file_open (log, NULL);
  char *text =
    file != NULL
      ? cs_text_file_read_start (file, MIN (LONGEST_COMPLAINT, cs_file_get_size (file)), NULL)
      : NULL;

  return text != NULL ? g_strstrip (g_strdelimit (text, "\n\t", ' ')) : g_strdup ("");
}

static CsExperiment *
read_output (GSubprocess *perf,
             const char *path,
             const char *log,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (CsLineReader) lines =
    cs_line_reader_new (g_subprocess_get_stdout_pipe (perf), path, progress);
  g_autoptr (GError) cause = NULL;
  g_autoptr (CsExperiment) experiment =
    cs_perf_script_read (lines, CS_PERF_TIMED, path, "perf.data", &cause);
  const gboolean has_read_all =
    cause == NULL || g_error_matches (cause, CS_ERROR, CS_ERROR_MISSING);
  g_autofree char *complaint = NULL;

  if (!has_read_all)
    g_subprocess_force_exit (perf);
  g_subprocess_wait (perf, NULL, NULL);
  complaint = dup_complaint (log);

  if (has_read_all
      && (!g_subprocess_get_successful (perf) || (experiment == NULL && *complaint != '\0')))
    {
      cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("“perf script” cannot read it: %s"),
                       *complaint != '\0' ? complaint : _ ("it gave no reason"));
      return NULL;
    }

  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (*complaint != '\0')
    cs_experiment_add_warning (experiment, _ ("“perf script” said: %s"), complaint);
  return g_steal_pointer (&experiment);
}

static CsExperiment *
open_recording (const CsOpenRequest *request, GError **error)
{
  g_autofree char *file = g_build_filename (
    request->path, g_file_test (request->path, G_FILE_TEST_IS_DIR) ? "perf.data" : NULL, NULL);
  g_autofree char *path = g_canonicalize_filename (file, NULL);
  g_autoptr (CsTemporaryFolder) folder = cs_temporary_folder_new (path, error);
  g_autofree char *log = NULL;
  g_autoptr (GSubprocess) perf = NULL;

  if (folder == NULL)
    return NULL;

  log = g_build_filename (cs_temporary_folder_get_path (folder), "log", NULL);
  perf = start_perf (path, log, error);
  cs_progress_begin (request->progress, _ ("Running “perf script”"));
  return perf != NULL ? read_output (perf, path, log, request->progress, error) : NULL;
}

const CsFormat cs_perf_data_format = { .is_binary = is_recording,
                                       .is_member = is_usual_name,
                                       .open = open_recording };
