#include "measure/recording/cs-recorder.h"

#include <glib/gi18n.h>

#include "measure/recording/cs-preload.h"
#include "measure/recording/cs-recorded-run.h"
#include "measure/recording/cs-sampled-event.h"
#include "model/cs-error.h"
#include "sampler/cs-rank.h"

gint64
cs_get_own_rank (void)
{
  return cs_raw_find_rank ();
}

static GStrv
dup_environment (const char *folder, const char *sampler, const char *events)
{
  const char *others = g_getenv ("LD_PRELOAD");
  g_autofree char *libraries =
    others != NULL ? g_strjoin (":", others, sampler, NULL) : g_strdup (sampler);
  /* AddressSanitizer refuses to run behind another library unless it is told to. */
  g_autofree char *asan =
    g_strjoin (":", "verify_asan_link_order=0", g_getenv ("ASAN_OPTIONS"), NULL);
  g_autofree char *here = g_get_current_dir ();
  g_autofree char *samples =
    g_build_filename (g_path_is_absolute (folder) ? "" : here, folder, CS_SAMPLES_FOLDER, NULL);
  GStrv environment = g_get_environ ();

  environment = g_environ_setenv (environment, "LD_PRELOAD", libraries, TRUE);
  environment = g_environ_setenv (environment, "ASAN_OPTIONS", asan, TRUE);
  environment = g_environ_setenv (environment, CS_RAW_FOLDER_VARIABLE, samples, TRUE);
  return g_environ_setenv (environment, CS_RAW_EVENTS_VARIABLE, events, TRUE);
}

static gboolean
run_command (const CsRecording *recording,
             const char *const *environment,
             CsChildOutcome *outcome,
             GError **error)
{
  const gboolean has_run = cs_child_run (recording->command, environment, outcome, error);

  if (has_run && cs_get_own_rank () < 0)
    cs_recorded_run_note_cpu_seconds (
      recording->folder,
      (double) (outcome->user_microseconds + outcome->system_microseconds) / G_USEC_PER_SEC);
  return has_run;
}

static gboolean
check_samples (const CsRecording *recording, GError **error)
{
  g_autoptr (GPtrArray) paths = cs_recorded_run_list_samples (recording->folder);

  return paths->len > 0
         || cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, recording->command[0],
                             _ ("the program has left no samples. It may have failed to load, or "
                                "run with other rights, as a set-user-ID program does."));
}

gboolean
cs_record (const CsRecording *recording, CsChildOutcome *outcome, GError **error)
{
  const gint64 rank = cs_get_own_rank ();
  g_auto (CsRecordedRun) run = { cs_command_dup_quoted (recording->command),
                                 cs_sampled_events_parse (recording->events, error),
                                 recording->has_trace };
  g_autofree char *events =
    run.events != NULL ? cs_sampled_events_encode (run.events, error) : NULL;
  g_auto (CsPreload) preload = { 0 };
  g_auto (GStrv) environment = NULL;

  *outcome = (CsChildOutcome){ 0 };
  if (events == NULL || !cs_preload_init (&preload, recording->command[0], error)
      || !cs_recorded_run_claim_folder (&run, recording->folder, rank, error))
    return FALSE;

  environment = dup_environment (recording->folder, preload.path, events);
  if (run_command (recording, (const char *const *) environment, outcome, error)
      && (rank >= 0 || check_samples (recording, error)))
    return TRUE;

  if (rank < 0)
    cs_recorded_run_release_folder (recording->folder);
  return FALSE;
}
