#include "measure/recording/cs-recorded-run.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "formats/v4/cs-v4-identities.h"
#include "measure/counters/cs-machine.h"
#include "measure/recording/cs-sampled-event.h"
#include "model/cs-error.h"

#define RUN_FILE "run.ini"
#define GROUP "Recording"
#define VERSION 1

void
cs_recorded_run_clear (CsRecordedRun *self)
{
  g_clear_pointer (&self->command, g_free);
  g_clear_pointer (&self->events, g_array_unref);
  g_clear_pointer (&self->machine, g_free);
  g_clear_pointer (&self->date, g_free);
}

static gboolean
save (const CsRecordedRun *self, const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F %T %z");
  g_autofree char *machine = cs_machine_dup_summary ();
  g_auto (GStrv) events = cs_sampled_events_dup_texts (self->events);

  g_key_file_set_integer (file, GROUP, "Version", VERSION);
  g_key_file_set_string (file, GROUP, "Command", self->command);
  g_key_file_set_string_list (file, GROUP, "Events", (const char *const *) events,
                              self->events->len);
  g_key_file_set_boolean (file, GROUP, "Trace", self->has_trace);
  g_key_file_set_int64 (file, GROUP, "Delay", self->delay);
  g_key_file_set_uint64 (file, GROUP, "Ranks", self->n_ranks);
  g_key_file_set_uint64 (file, GROUP, "UnscaledEvents", self->unscaled_events);
  g_key_file_set_string (file, GROUP, "Machine", machine);
  g_key_file_set_string (file, GROUP, "Date", date);
  return g_key_file_save_to_file (file, path, error);
}

static gboolean
refuse (const char *folder, GError **error)
{
  return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, folder,
                          _ ("the folder holds an earlier run; record into another"));
}

static gboolean
holds (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static gboolean
check_room (const char *folder, GError **error)
{
  static const char *const of_runs[] = { "meta.db", "profile.db", "cct.db", "trace.db",
                                         "experiment.xml" };
  static const char *const of_anyone[] = { "metrics", "src", CS_IDENTITIES_FILE };
  g_autofree char *samples = cs_samples_dup_folder (folder, -1);

  if (g_file_test (samples, G_FILE_TEST_IS_SYMLINK))
    return refuse (folder, error);
  for (gsize i = 0; i < G_N_ELEMENTS (of_runs); i++)
    if (holds (folder, of_runs[i]))
      return refuse (folder, error);
  for (gsize i = 0; i < G_N_ELEMENTS (of_anyone); i++)
    if (holds (folder, of_anyone[i]))
      return cs_fail_in_file (
        error, CS_ERROR_UNSUPPORTED, folder,
        _ ("the database needs the name “%s”, which is taken there; record into a new folder"),
        of_anyone[i]);
  return g_mkdir_with_parents (folder, 0777) == 0 || cs_fail_with_errno (error, folder, errno);
}

/* The same for all ranks of one job, and only for them. */
static char *
dup_job_mark (const CsRecordedRun *self, const CsLaunch *launch)
{
  g_auto (GStrv) events = cs_sampled_events_dup_texts (self->events);
  g_autoptr (GString) identity = g_string_new (NULL);
  g_autofree char *sum = NULL;

  for (char **event = events; *event != NULL; event++)
    g_string_append_printf (identity, "%s\n", *event);
  g_string_append_printf (identity, "%s\n%u", launch->job, launch->n_ranks);
  sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity->str, -1);
  return g_strdup_printf ("job-%.16s", sum);
}

/* Gives 0 to the one process that makes it, and an errno to others. */
static int
make_mark (const char *samples, const char *name)
{
  g_autofree char *path = g_build_filename (samples, name, NULL);
  const int fd = g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

  return fd >= 0 && g_close (fd, NULL) ? 0 : errno;
}

static int
make_folder (const char *path)
{
  return g_mkdir (path, 0777) == 0 ? 0 : errno;
}

gboolean
cs_recorded_run_claim_folder (const CsRecordedRun *self,
                              const char *folder,
                              const CsLaunch *launch,
                              GError **error)
{
  g_autofree char *samples = g_build_filename (folder, CS_SAMPLES_FOLDER, NULL);
  g_autofree char *path = g_build_filename (samples, RUN_FILE, NULL);
  g_autofree char *job_mark = dup_job_mark (self, launch);
  const gint64 rank = launch->rank;
  g_autofree char *own_folder = cs_samples_dup_folder (folder, rank);
  int code;

  if (!check_room (folder, error))
    return FALSE;

  code = make_folder (samples);

  /* A job's mark is made before its run.ini, so these two tests are no race. */
  if (rank >= 0 && (code == 0 || code == EEXIST))
    code =
      holds (samples, RUN_FILE) && !holds (samples, job_mark) ? EEXIST : make_folder (own_folder);
  if (code != 0)
    return code == EEXIST ? refuse (folder, error) : cs_fail_with_errno (error, folder, code);

  if ((rank >= 0 && make_mark (samples, job_mark) == EEXIST) || save (self, path, error))
    return TRUE;

  cs_recorded_run_release_folder (folder);
  return FALSE;
}

/* As in "--map-by node". */
static gboolean
may_take_value (const char *word)
{
  static const char *const flags[] = { "--", "--oversubscribe", "--allow-run-as-root", NULL };

  return *word == '-' && strchr (word, '=') == NULL && !g_strv_contains (flags, word);
}

const char *
cs_command_find_program (const char *const *command, const char *directory)
{
  static const char *const launchers[] = { "mpirun", "mpiexec", "srun" };
  g_autofree char *first = g_path_get_basename (command[0]);
  gboolean is_launcher = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (launchers); i++)
    is_launcher |= g_str_has_prefix (first, launchers[i]);

  for (guint i = 1; is_launcher && command[i] != NULL; i++)
    {
      g_autofree char *path = NULL;

      if (strchr (command[i], '/') != NULL)
        path = g_canonicalize_filename (command[i], directory);
      else if (!may_take_value (command[i - 1]))
        path = g_find_program_in_path (command[i]);
      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR)
          && g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
        return command[i];
    }
  return command[0];
}

char *
cs_recorded_run_suggest_folder (const char *parent, const char *program)
{
  g_autofree char *base = g_path_get_basename (program);

  for (guint number = 1;; number++)
    {
      g_autofree char *name = g_strdup_printf ("%s-run-%u", base, number);

      if (!holds (parent, name))
        return g_build_filename (parent, name, NULL);
    }
}

/* The ranks of a job may run different programs. Each takes the first folder of the job that does
 * not have its rank yet. */
static char *
claim_new_job_folder (const CsRecordedRun *self, const CsLaunch *launch, GError **error)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name =
        g_strdup_printf ("job%s%s-run-%u", *launch->job != '\0' ? "-" : "", launch->job, number);
      g_autoptr (GError) cause = NULL;

      if (cs_recorded_run_claim_folder (self, name, launch, &cause))
        return g_steal_pointer (&name);
      if (!g_error_matches (cause, CS_ERROR, CS_ERROR_UNSUPPORTED))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }
    }
}

char *
cs_recorded_run_claim_new_folder (const CsRecordedRun *self,
                                  const char *program,
                                  const CsLaunch *launch,
                                  GError **error)
{
  g_autofree char *folder = NULL;
  int code = EEXIST;

  if (launch->rank >= 0)
    return claim_new_job_folder (self, launch, error);

  while (code == EEXIST)
    {
      g_free (folder);
      folder = cs_recorded_run_suggest_folder ("", program);
      code = make_folder (folder);
    }
  return (code == 0 ? cs_recorded_run_claim_folder (self, folder, launch, error)
                    : cs_fail_with_errno (error, folder, code))
           ? g_steal_pointer (&folder)
           : NULL;
}

static char *
dup_run_path (const char *folder, gint64 rank)
{
  g_autofree char *samples = cs_samples_dup_folder (folder, rank);

  return g_build_filename (samples, RUN_FILE, NULL);
}

void
cs_recorded_run_note_cpu_seconds (const char *folder, gint64 rank, double seconds)
{
  g_autofree char *path = dup_run_path (folder, rank);
  g_autoptr (GKeyFile) file = g_key_file_new ();

  if (rank < 0 && !g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL))
    return;

  g_key_file_set_integer (file, GROUP, "Version", VERSION);
  g_key_file_set_double (file, GROUP, "CpuSeconds", seconds);
  g_key_file_save_to_file (file, path, NULL);
}

double
cs_recorded_run_read_cpu_seconds (const char *folder, gint64 rank)
{
  g_autofree char *path = dup_run_path (folder, rank);
  g_autoptr (GKeyFile) file = g_key_file_new ();

  return g_file_test (path, G_FILE_TEST_IS_REGULAR)
             && g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL)
           ? g_key_file_get_double (file, GROUP, "CpuSeconds", NULL)
           : 0;
}

void
cs_recorded_run_release_folder (const char *folder)
{
  g_autofree char *samples = g_build_filename (folder, CS_SAMPLES_FOLDER, NULL);
  g_autofree char *path = g_build_filename (samples, RUN_FILE, NULL);

  g_unlink (path);
  g_rmdir (samples);
}

static gboolean
read_keys (CsRecordedRun *self, GKeyFile *file, GError **error)
{
  g_auto (GStrv) events = g_key_file_get_string_list (file, GROUP, "Events", NULL, error);

  self->cpu_seconds = g_key_file_get_double (file, GROUP, "CpuSeconds", NULL);
  self->has_trace = g_key_file_get_boolean (file, GROUP, "Trace", NULL);
  self->delay = g_key_file_get_int64 (file, GROUP, "Delay", NULL);
  self->n_ranks = g_key_file_get_uint64 (file, GROUP, "Ranks", NULL);
  self->unscaled_events = g_key_file_get_uint64 (file, GROUP, "UnscaledEvents", NULL);
  return events != NULL
         && (self->events = cs_sampled_events_parse ((const char *const *) events, error)) != NULL
         && (self->command = g_key_file_get_string (file, GROUP, "Command", error)) != NULL
         && (self->machine = g_key_file_get_string (file, GROUP, "Machine", error)) != NULL
         && (self->date = g_key_file_get_string (file, GROUP, "Date", error)) != NULL;
}

gboolean
cs_recorded_run_load (CsRecordedRun *self, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, CS_SAMPLES_FOLDER, RUN_FILE, NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) cause = NULL;
  int version;

  if (!g_file_test (folder, G_FILE_TEST_EXISTS))
    return cs_fail_with_errno (error, folder, errno);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return cs_fail_in_file (error, CS_ERROR_FORMAT, folder,
                            _ ("not a folder that “callscope-cli record” has made, or hpcrun: it "
                               "has no %s and no .hpcrun file"),
                            CS_SAMPLES_FOLDER "/" RUN_FILE);

  version = g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, &cause)
              ? g_key_file_get_integer (file, GROUP, "Version", &cause)
              : 0;
  if (cause == NULL && version != VERSION)
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, path,
                            _ ("the recording has version %d, which needs a newer Callscope"),
                            version);
  return (cause == NULL && read_keys (self, file, &cause))
         || cs_fail_in_file (error, CS_ERROR_DAMAGED, path, "%s", cause->message);
}

GPtrArray *
cs_recorded_run_list_samples (const char *folder)
{
  g_autoptr (GArray) recorders = cs_samples_list_recorders (folder);
  GPtrArray *paths = cs_samples_list (folder, -1);

  for (guint i = 0; i < recorders->len; i++)
    g_ptr_array_extend_and_steal (paths,
                                  cs_samples_list (folder, g_array_index (recorders, gint64, i)));
  return paths;
}
