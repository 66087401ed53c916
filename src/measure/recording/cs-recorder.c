#include "measure/recording/cs-recorder.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "measure/recording/cs-preload.h"
#include "measure/recording/cs-recorded-run.h"
#include "measure/recording/cs-sampled-event.h"
#include "model/cs-error.h"
#include "sampler/cs-rank.h"

void
cs_recording_outcome_clear (CsRecordingOutcome *self)
{
  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->warning, g_free);
}

static GStrv
dup_environment (const char *folder, const char *sampler, const char *events, gint64 delay)
{
  const char *others = g_getenv ("LD_PRELOAD");
  g_autofree char *libraries =
    others != NULL ? g_strjoin (":", others, sampler, NULL) : g_strdup (sampler);
  /* AddressSanitizer refuses to run behind another library unless it is told to. */
  g_autofree char *asan =
    g_strjoin (":", "verify_asan_link_order=0", g_getenv ("ASAN_OPTIONS"), NULL);
  g_autofree char *here = g_get_current_dir ();
  g_autofree char *samples =
    g_build_filename (g_path_is_absolute (folder) ? "" : here, folder, NULL);
  g_autofree char *launchers = cs_launch_dup_fingerprints ();
  g_autofree char *beginning = g_strdup_printf (
    "%" G_GINT64_FORMAT, delay == CS_RAW_PAUSED ? delay : g_get_real_time () * 1000 + delay);
  GStrv environment = g_get_environ ();

  environment = g_environ_setenv (environment, "LD_PRELOAD", libraries, TRUE);
  environment = g_environ_setenv (environment, "ASAN_OPTIONS", asan, TRUE);
  environment = g_environ_setenv (environment, CS_RAW_FOLDER_VARIABLE, samples, TRUE);
  environment = g_environ_setenv (environment, CS_RAW_LAUNCHERS_VARIABLE, launchers, TRUE);
  environment = delay > 0
                  ? g_environ_setenv (environment, CS_RAW_BEGINNING_VARIABLE, beginning, TRUE)
                  : g_environ_unsetenv (environment, CS_RAW_BEGINNING_VARIABLE);
  return g_environ_setenv (environment, CS_RAW_EVENTS_VARIABLE, events, TRUE);
}

static gboolean
check_samples (const CsRecording *recording, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = cs_recorded_run_list_samples (folder);

  return paths->len > 0
         || cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, recording->command[0],
                             _ ("the program has left no samples. It may have failed to load, or "
                                "run with other rights, as a set-user-ID program does."));
}

/* @events is the value of CS_RAW_EVENTS_VARIABLE. */
static guint
find_unscaled (const char *events)
{
  g_auto (GStrv) fields = g_strsplit (events, " ", -1);
  guint unscaled = 0;

  for (guint i = CS_RAW_EVENT_FLAGS; i < g_strv_length (fields); i += CS_RAW_N_EVENT_FIELDS)
    if (g_ascii_strtoull (fields[i], NULL, 10) & CS_RAW_UNSCALED)
      unscaled |= 1U << i / CS_RAW_N_EVENT_FIELDS;
  return unscaled;
}

static char *
claim_folder (const CsRecording *recording,
              const CsRecordedRun *run,
              const CsLaunch *launch,
              GError **error)
{
  if (recording->folder == NULL)
    return cs_recorded_run_claim_new_folder (
      run, cs_command_find_program (recording->command, NULL), launch, error);
  return cs_recorded_run_claim_folder (run, recording->folder, launch, error)
           ? g_strdup (recording->folder)
           : NULL;
}

static void
conclude (const CsLaunch *launch, CsRecordingOutcome *outcome)
{
  const CsChildOutcome *child = &outcome->child;
  g_autoptr (GError) error = NULL;

  if (!cs_samples_publish (outcome->folder, launch->rank, &error))
    outcome->warning = g_strdup_printf (_ ("Samples may be missing. %s."), error->message);

  if (launch->rank >= 0 && launch->n_ranks != 1
      && !cs_samples_are_of_whole_job (outcome->folder, launch->rank))
    outcome->rank = launch->rank;
  cs_recorded_run_note_cpu_seconds (outcome->folder, outcome->rank,
                                    (double) (child->user_microseconds + child->system_microseconds)
                                      / G_USEC_PER_SEC);
}

gboolean
cs_record (const CsRecording *recording, CsRecordingOutcome *outcome, GError **error)
{
  g_auto (CsRecordedRun) run = { cs_command_dup_quoted (recording->command),
                                 cs_sampled_events_parse (recording->events, error),
                                 recording->has_trace, recording->delay };
  g_autofree char *events =
    run.events != NULL ? cs_sampled_events_encode (run.events, error) : NULL;
  g_auto (CsPreload) preload = { 0 };
  g_auto (CsLaunch) launch = { 0 };
  g_auto (GStrv) environment = NULL;
  g_autofree char *samples = NULL;

  *outcome = (CsRecordingOutcome){ .rank = -1 };
  cs_launch_init (&launch);
  run.n_ranks = launch.n_ranks;
  run.unscaled_events = events != NULL ? find_unscaled (events) : 0;
  if (events == NULL || !cs_preload_init (&preload, recording->command[0], error)
      || (outcome->folder = claim_folder (recording, &run, &launch, error)) == NULL)
    return FALSE;

  samples = cs_samples_dup_folder (outcome->folder, launch.rank);
  environment = dup_environment (samples, preload.path, events, recording->delay);
  if (cs_child_run_all (recording->command, (const char *const *) environment,
                        recording->waiting_func, &outcome->child, error)
      && (launch.rank >= 0 || check_samples (recording, outcome->folder, error)))
    {
      conclude (&launch, outcome);
      return TRUE;
    }

  if (launch.rank < 0)
    cs_recorded_run_release_folder (outcome->folder);
  if (recording->folder == NULL)
    g_rmdir (outcome->folder);
  return FALSE;
}
