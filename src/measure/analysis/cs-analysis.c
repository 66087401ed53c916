#include "measure/analysis/cs-analysis.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "formats/cs-temporary-folder.h"
#include "measure/database/cs-database-folder.h"
#include "measure/database/cs-database-writer.h"
#include "measure/hpcrun/cs-hpcrun-folder.h"
#include "measure/recording/cs-recorded-samples.h"
#include "measure/recording/cs-sample-folders.h"
#include "measure/symbols/cs-name-loss.h"
#include "measure/team/cs-thread-team.h"
#include "model/cs-error.h"

/* Opening a file takes as long as reading so many bytes. */
#define FILE_WEIGHT 16384

/* What the workers of one process share. */
typedef struct
{
  const CsAnalysisRequest *request;
  CsMeasurements *measurements;
  CsAnalysis *result;
  CsProgress *progress;
} Job;

typedef struct
{
  const Job *job;
  const CsTeam *team;
  const CsMeasurementsInterface *reader;
  char *staging;
  GVariant *paths;
  GVariant *ends; /* the weight of each file and those before it */
  CsMeasurementSink sink;
  GPtrArray *notes; /* of its files, and later on the leader of all */

  /* On the leader. */
  CsTemporaryFolder *staging_folder;
  CsDatabasePlan *plan;
} Worker;

static void
worker_clear (Worker *self)
{
  g_free (self->staging);
  g_clear_pointer (&self->paths, g_variant_unref);
  g_clear_pointer (&self->ends, g_variant_unref);
  g_clear_pointer (&self->sink.survey, g_variant_unref);
  g_clear_pointer (&self->sink.threads, cs_thread_store_free);
  cs_draft_free (self->sink.draft);
  g_ptr_array_unref (self->sink.damages);
  g_object_unref (self->sink.progress);
  g_ptr_array_unref (self->notes);
  g_clear_object (&self->staging_folder);
  g_clear_pointer (&self->plan, cs_database_plan_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Worker, worker_clear)

void
cs_analysis_clear (CsAnalysis *self)
{
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
}

static gboolean
is_same_folder (const char *first, const char *second)
{
  GStatBuf a;
  GStatBuf b;

  return g_stat (first, &a) == 0 && g_stat (second, &b) == 0 && a.st_dev == b.st_dev
         && a.st_ino == b.st_ino;
}

/* The innermost folder that is there already of those that @path will lead through, without links.
 */
static char *
dup_existing_part (const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);
  char *existing = realpath (g_path_is_absolute (path) ? "/" : ".", NULL);
  guint n_missing = 0;

  for (char **part = parts; existing != NULL && *part != NULL; part++)
    {
      g_autofree char *next = g_build_filename (existing, *part, NULL);
      char *real = n_missing == 0 ? realpath (next, NULL) : NULL;

      if (real != NULL)
        {
          g_free (existing);
          existing = real;
        }
      else if (g_str_equal (*part, "..") && n_missing > 0)
        n_missing--;
      else
        n_missing += **part != '\0' && !g_str_equal (*part, ".");
    }
  return existing != NULL ? existing : g_strdup (path);
}

static gboolean
is_in_measurement_folder (const CsAnalysisRequest *request)
{
  g_autofree char *folder = realpath (request->folder, NULL);
  g_autofree char *existing = dup_existing_part (request->output);

  return cs_is_hpcrun_folder (existing)
         || (folder != NULL && g_str_has_prefix (existing, folder)
             && existing[strlen (folder)] == '/' && cs_is_hpcrun_folder (folder));
}

/* Another run's database, or its samples, must not be mixed up with this one. */
static gboolean
check_output (const Worker *self, GError **error)
{
  const char *output = self->job->request->output;
  g_autofree char *samples = cs_samples_dup_folder (output, -1);
  g_autofree char *heading = self->reader->dup_heading (self->job->measurements);
  g_autofree char *description = cs_database_folder_dup_description (output);

  if (is_in_measurement_folder (self->job->request))
    return cs_fail_in_file (error, CS_ERROR_USAGE, output,
                            _ ("Callscope never writes into a measurement folder of hpcrun; name a "
                               "folder outside it with -o"));
  if (!is_same_folder (self->job->request->folder, output)
      && (g_file_test (samples, G_FILE_TEST_EXISTS)
          || (description != NULL && !g_str_has_prefix (description, heading))))
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, output,
                            _ ("the folder holds another run; name a new one"));
  return cs_database_folder_check (output, error);
}

static GVariant *
weigh_files (const GPtrArray *paths)
{
  g_autofree guint64 *ends = g_new (guint64, paths->len);
  guint64 total = 0;

  for (guint i = 0; i < paths->len; i++)
    {
      GStatBuf status;

      total += FILE_WEIGHT + (g_stat (paths->pdata[i], &status) == 0 ? status.st_size : 0);
      ends[i] = total;
    }
  return cs_records_pack (ends, paths->len, sizeof *ends);
}

/* On the leader. Gives what it tells the others. */
static GVariant *
prepare (Worker *self, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GVariant) survey =
    self->reader->survey (self->job->measurements, paths, self->sink.damages, error);

  if (survey == NULL || !check_output (self, error)
      || (self->staging_folder = cs_temporary_folder_new_inside (self->job->request->output, error))
           == NULL)
    return NULL;

  return g_variant_new (
    "(^ay@aayvv)", cs_temporary_folder_get_path (self->staging_folder),
    g_variant_new_bytestring_array ((const char *const *) paths->pdata, paths->len),
    weigh_files (paths), g_steal_pointer (&survey));
}

static gboolean
share_survey (Worker *self, GError **error)
{
  GVariant *message = cs_team_is_leader (self->team) ? prepare (self, error) : NULL;
  g_autoptr (GVariant) shared = NULL;

  if (!cs_team_agree (self->team, error))
    return FALSE;

  shared = cs_team_broadcast (self->team, message);
  g_variant_get (shared, "(^ay@aayvv)", &self->staging, &self->paths, &self->ends,
                 &self->sink.survey);
  return TRUE;
}

/* Where the files of @worker begin. Each gets about as many bytes. */
static gsize
find_share (const Worker *self, guint worker)
{
  gsize n_files;
  const guint64 *ends = cs_records_unpack (self->ends, &n_files);
  const double before = (double) ends[n_files - 1] * worker / self->team->size;
  gsize file = 0;

  while (file < n_files && (double) (ends[file] + (file > 0 ? ends[file - 1] : 0)) / 2 < before)
    file++;
  return file;
}

static gboolean
read_files (Worker *self, GError **error)
{
  const gsize first = find_share (self, self->team->worker);
  const gsize end = find_share (self, self->team->worker + 1);

  cs_progress_begin (self->sink.progress, _ ("Attributing the samples"));
  self->sink.threads = cs_thread_store_new (self->staging);
  for (gsize i = first; i < end; i++)
    {
      g_autoptr (GVariant) path = g_variant_get_child_value (self->paths, i);
      GVariant *note;

      if (!cs_progress_update (self->sink.progress, i - first, end - first, error)
          || !cs_thread_store_check (self->sink.threads, error))
        return FALSE;

      note = self->reader->read (self->job->measurements, g_variant_get_bytestring (path),
                                 &self->sink, error);
      if (note == NULL)
        return FALSE;
      g_ptr_array_add (self->notes, g_variant_ref_sink (note));
    }
  return TRUE;
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Gives the leader all workers' @texts, sorted and each once, after those in @all. */
static void
gather_texts (const CsTeam *team, const GPtrArray *texts, GPtrArray *all)
{
  g_autoptr (GPtrArray) lists = cs_team_gather (
    team, g_variant_new_bytestring_array ((const char *const *) texts->pdata, texts->len));
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  for (guint i = 0; i < lists->len; i++)
    {
      g_autofree const char **list = g_variant_get_bytestring_array (lists->pdata[i], NULL);

      for (const char **text = list; *text != NULL; text++)
        g_ptr_array_add (sorted, (char *) *text);
    }

  g_ptr_array_sort (sorted, compare_texts);
  for (guint i = 0; i < sorted->len; i++)
    if (i == 0 || !g_str_equal (sorted->pdata[i], sorted->pdata[i - 1]))
      g_ptr_array_add (all, g_strdup (sorted->pdata[i]));
}

static gboolean
make_plan (Worker *self, GError **error)
{
  CsAnalysis *result = self->job->result;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  cs_team_gather_variants (self->team, self->notes);
  gather_texts (self->team, self->sink.damages, result->warnings);
  if (cs_team_is_leader (self->team))
    result->n_damages = result->warnings->len;
  self->reader->add_warnings (self->job->measurements, warnings);
  gather_texts (self->team, warnings, result->warnings);
  if (cs_team_is_leader (self->team))
    self->plan = self->reader->plan (self->job->measurements, self->notes, result, error);
  if (self->plan != NULL && result->n_damages > 0)
    cs_database_plan_note_damage (self->plan, result->warnings->pdata[0]);
  return cs_team_agree (self->team, error);
}

static CsNumbering *
number (const Worker *self)
{
  const GArray *outcomes = self->plan != NULL ? self->plan->outcomes : NULL;
  g_autoptr (GVariant) shared =
    cs_team_broadcast_records (self->team, outcomes != NULL ? outcomes->data : NULL,
                               outcomes != NULL ? outcomes->len : 0, sizeof (CsThreadOutcome));
  const CsThreadOutcome *all = cs_records_unpack (shared, NULL);
  guint64 total;

  cs_progress_begin (self->sink.progress, _ ("Merging the call trees"));
  return cs_numbering_new (
    self->team, self->sink.draft, self->sink.threads,
    all
      + cs_team_add_up_before (self->team, cs_thread_store_get_length (self->sink.threads),
                               &total));
}

static gboolean
write_database (Worker *self, GError **error)
{
  const char *output = self->job->request->output;
  g_autoptr (CsNumbering) numbering = number (self);
  const CsDraft *draft = cs_numbering_get_draft (numbering);

  if (cs_thread_store_check (self->sink.threads, error) && draft != NULL)
    cs_check_no_names_lost (output, draft, self->sink.progress, error);
  if (!cs_team_agree (self->team, error)
      || !cs_database_write_threads (self->team, numbering, self->plan, self->staging,
                                     self->sink.progress, error))
    return FALSE;

  cs_thread_store_check (self->sink.threads, error);
  g_clear_pointer (&self->sink.threads, cs_thread_store_free);
  if (!cs_team_agree (self->team, error))
    return FALSE;

  cs_progress_begin (self->sink.progress, _ ("Writing the call tree"));
  if (draft != NULL)
    cs_database_complete (draft, self->plan, self->staging, output, error);
  return cs_team_agree (self->team, error);
}

/* Only the leader's progress is shown, but all can be cancelled. */
static CsProgress *
dup_progress (const Job *job, const CsTeam *team)
{
  return cs_team_is_leader (team) && job->progress != NULL
           ? g_object_ref (job->progress)
           : cs_progress_new (cs_progress_get_cancellable (job->progress));
}

static gboolean
work (const CsTeam *team, gpointer user_data, GError **error)
{
  const Job *job = user_data;
  g_auto (Worker) self = {
    .job = job,
    .team = team,
    .reader = CS_MEASUREMENTS_GET_IFACE (job->measurements),
    .sink = { NULL, cs_draft_new (FALSE), NULL, g_ptr_array_new_with_free_func (g_free),
              dup_progress (job, team) },
    .notes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref),
  };
  gboolean is_written;

  if (!share_survey (&self, error))
    return FALSE;

  read_files (&self, error);
  is_written =
    cs_team_agree (team, error) && make_plan (&self, error) && write_database (&self, error);

  /* On NFS, an open scratch file would keep the leader from removing its folder. */
  g_clear_pointer (&self.sink.threads, cs_thread_store_free);
  return cs_team_agree (team, error) && is_written;
}

gboolean
cs_analyze (const CsAnalysisRequest *request,
            const CsTeam *team,
            CsAnalysis *analysis,
            CsProgress *progress,
            GError **error)
{
  const gboolean has_output = g_file_test (request->output, G_FILE_TEST_EXISTS);
  GError *cause = NULL;
  g_autoptr (CsMeasurements) measurements = cs_is_hpcrun_folder (request->folder)
                                              ? cs_hpcrun_folder_new (request, &cause)
                                              : cs_recorded_samples_new (request, &cause);
  Job job = { request, measurements, analysis, progress };

  *analysis = (CsAnalysis){ .warnings = g_ptr_array_new_with_free_func (g_free) };
  if (team != NULL
        ? cs_team_agree (team, &cause) && work (team, &job, &cause)
        : measurements != NULL && cs_thread_team_run (request->n_threads, work, &job, &cause))
    return TRUE;

  if (!has_output)
    g_rmdir (request->output);
  g_propagate_error (error, cause);
  return FALSE;
}

gboolean
cs_is_analyzed (const char *folder)
{
  g_autofree char *description = cs_database_folder_dup_description (folder);

  return description != NULL;
}
