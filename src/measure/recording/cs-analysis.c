#include "measure/recording/cs-analysis.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "formats/v4/cs-v4-header.h"
#include "measure/database/cs-database-folder.h"
#include "measure/database/cs-database-writer.h"
#include "measure/recording/cs-process-roles.h"
#include "measure/recording/cs-raw-file.h"
#include "measure/recording/cs-raw-process.h"
#include "measure/recording/cs-recorded-run.h"
#include "measure/recording/cs-run-warnings.h"
#include "measure/recording/cs-run-words.h"
#include "measure/recording/cs-sampled-event.h"
#include "measure/recording/cs-settling.h"
#include "measure/symbols/cs-name-loss.h"
#include "model/cs-error.h"

typedef struct
{
  CsAnalysis *result;
  CsRecordedRun run;
  GPtrArray *processes; /* of CsRecordedProcess */
  GPtrArray *damages;   /* of GError: why files could not be read */
  guint n_ranks;        /* that there should be, at least */
  CsBinaries *binaries;
  CsDraft *draft;
} Job;

static void
job_clear (Job *self)
{
  cs_recorded_run_clear (&self->run);
  g_ptr_array_unref (self->processes);
  g_ptr_array_unref (self->damages);
  cs_binaries_free (self->binaries);
  cs_draft_free (self->draft);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

void
cs_analysis_clear (CsAnalysis *self)
{
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
}

/* Damage to one process's file need not cost those of the others. */
static gboolean
tolerate_damage (const Job *self, GError *cause, GError **error)
{
  if (!g_error_matches (cause, CS_ERROR, CS_ERROR_DAMAGED))
    {
      g_propagate_error (error, cause);
      return FALSE;
    }

  g_ptr_array_add (self->damages, cause);
  return TRUE;
}

/* Of the recorder with the rank @recorder. Processes without a rank of their own get @rank. */
static gboolean
read_headers (Job *self, const char *folder, gint64 recorder, gint64 rank, GError **error)
{
  g_autoptr (GPtrArray) paths = cs_samples_list (folder, recorder);

  self->n_ranks = MAX (self->n_ranks, rank + 1);
  if (rank < 0)
    self->n_ranks = MAX (self->n_ranks, cs_samples_find_inner_size (folder, recorder));

  for (guint i = 0; i < paths->len; i++)
    {
      GError *cause = NULL;
      CsRawHeader header;

      if (cs_raw_file_read_header (paths->pdata[i], &header, &cause))
        {
          header.rank = header.rank >= 0 ? header.rank : rank;
          g_ptr_array_add (self->processes, cs_recorded_process_new (paths->pdata[i], &header));
        }
      else if (!tolerate_damage (self, cause, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
find_processes (Job *self, const char *folder, GError **error)
{
  g_autoptr (GArray) recorders = cs_samples_list_recorders (folder);
  const gboolean is_whole_job =
    recorders->len == 1
    && cs_samples_are_of_whole_job (folder, g_array_index (recorders, gint64, 0));

  self->n_ranks = is_whole_job ? 0 : self->run.n_ranks;
  if (!read_headers (self, folder, -1, -1, error))
    return FALSE;
  for (guint i = 0; i < recorders->len; i++)
    {
      const gint64 recorder = g_array_index (recorders, gint64, i);

      if (!read_headers (self, folder, recorder, is_whole_job ? -1 : recorder, error))
        return FALSE;
    }

  if (self->processes->len > 0)
    return TRUE;
  if (self->damages->len == 0)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, folder, _ ("no process has left samples"));

  g_propagate_error (error, g_ptr_array_steal_index (self->damages, 0));
  return FALSE;
}

static int
choose_traced_event (const CsRecordedRun *run)
{
  const int real_time = cs_sampled_events_find (run->events, CS_RAW_REAL_TIME);

  if (!run->has_trace)
    return -1;
  return real_time >= 0 ? real_time
                        : MAX (cs_sampled_events_find (run->events, CS_RAW_CPU_TIME), 0);
}

static gboolean
merge_processes (const Job *self, CsProgress *progress, GError **error)
{
  cs_progress_begin (progress, _ ("Attributing the samples"));
  for (guint i = 0; i < self->processes->len; i++)
    {
      CsRecordedProcess *recorded = self->processes->pdata[i];
      g_autoptr (CsDraft) draft = cs_draft_new ();
      CsRawProcess process = { &recorded->header,
                               self->run.events,
                               choose_traced_event (&self->run),
                               self->binaries,
                               draft,
                               &recorded->tally };
      GError *cause = NULL;

      if (!cs_progress_update (progress, i, self->processes->len, error)
          || (!cs_raw_process_read (&process, recorded->path, &cause)
              && !tolerate_damage (self, cause, error)))
        return FALSE;

      g_ptr_array_extend (recorded->threads, draft->threads, NULL, NULL);
      cs_draft_merge (self->draft, draft);
    }
  return TRUE;
}

static void
sum_up (const Job *self)
{
  CsAnalysis *result = self->result;

  cs_run_add_warnings (&self->run, self->processes, self->n_ranks, result->warnings);
  for (guint i = 0; i < self->damages->len; i++)
    g_ptr_array_add (result->warnings,
                     g_strdup_printf (_ ("Samples are missing. %s."),
                                      ((const GError *) self->damages->pdata[i])->message));
  cs_binaries_add_warnings (self->binaries, result->warnings);

  result->n_threads = self->draft->threads->len;
  for (guint i = 0; i < self->processes->len; i++)
    {
      const CsRecordedProcess *process = self->processes->pdata[i];

      result->n_samples += process->is_left_out ? 0 : process->tally.n_samples;
    }
}

static CsReader *
open_meta (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, cs_v4_get_file_marks (CS_V4_META)->name, NULL);

  return cs_v4_open_file (path, CS_V4_META, NULL);
}

static gboolean
is_same_folder (const char *first, const char *second)
{
  GStatBuf a;
  GStatBuf b;

  return g_stat (first, &a) == 0 && g_stat (second, &b) == 0 && a.st_dev == b.st_dev
         && a.st_ino == b.st_ino;
}

/* Another run's database, or its samples, must not be mixed up with this one. */
static gboolean
check_output (const Job *self, const char *folder, const char *output, GError **error)
{
  g_autofree char *samples = cs_samples_dup_folder (output, -1);
  g_autofree char *heading = cs_run_dup_heading (&self->run);
  g_autoptr (CsReader) meta = open_meta (output);
  g_autofree char *description =
    meta != NULL ? cs_v4_dup_string (meta, cs_v4_find_section (meta, CS_V4_META_GENERAL) + 0x08)
                 : NULL;

  if (!is_same_folder (folder, output)
      && (g_file_test (samples, G_FILE_TEST_EXISTS)
          || (description != NULL && !g_str_has_prefix (description, heading))))
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, output,
                            _ ("the folder holds another run; name a new one"));
  return cs_database_folder_check (output, error);
}

static gboolean
write_database (const Job *self, const char *program, const char *folder, GError **error)
{
  const GArray *events = self->run.events;
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *title = g_utf8_make_valid (program, -1);
  g_autofree char *description =
    cs_run_dup_description (&self->run, self->processes, self->result->warnings);
  CsDraftMetric metrics[CS_RAW_MAX_EVENTS];

  for (guint i = 0; i < events->len; i++)
    {
      const CsSampledEvent *event = &g_array_index (events, CsSampledEvent, i);

      metrics[i] = (CsDraftMetric){ cs_sampled_event_dup_metric_name (event),
                                    cs_sampled_event_dup_description (event),
                                    event->clock != CS_RAW_COUNTER ? CS_NANOSECONDS : 1 };
      g_ptr_array_add (texts, (char *) metrics[i].name);
      g_ptr_array_add (texts, (char *) metrics[i].description);
    }
  return cs_write_database (
    self->draft, &(CsDatabaseInfo){ title, description, metrics, events->len, self->run.has_trace },
    folder, error);
}

gboolean
cs_analyze (const char *folder,
            const char *output,
            gboolean keeps_all_processes,
            CsAnalysis *analysis,
            CsProgress *progress,
            GError **error)
{
  g_auto (Job) job = {
    .result = analysis,
    .processes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_recorded_process_free),
    .damages = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free),
    .binaries = cs_binaries_new (),
    .draft = cs_draft_new (),
  };
  CsRunRoles roles;

  *analysis = (CsAnalysis){ .warnings = g_ptr_array_new_with_free_func (g_free) };
  if (!cs_recorded_run_load (&job.run, folder, error) || !check_output (&job, folder, output, error)
      || !find_processes (&job, folder, error) || !merge_processes (&job, progress, error)
      || !cs_check_no_names_lost (output, job.draft->symbols, progress, error))
    return FALSE;

  roles = cs_processes_assign_roles (job.processes, job.run.events, keeps_all_processes);
  cs_draft_settle_threads (job.draft, job.processes, job.run.events->len);
  if (roles.has_several_programs)
    cs_draft_divide_by_program (job.draft);
  sum_up (&job);
  cs_progress_begin (progress, _ ("Writing the database"));
  return write_database (&job, roles.title, output, error);
}

gboolean
cs_is_analyzed (const char *folder)
{
  g_autoptr (CsReader) meta = open_meta (folder);

  return meta != NULL;
}
