#include "measure/recording/cs-analysis.h"

#include <glib/gi18n.h>

#include "measure/database/cs-database-writer.h"
#include "measure/recording/cs-raw-file.h"
#include "measure/recording/cs-raw-process.h"
#include "measure/recording/cs-recorded-run.h"
#include "measure/recording/cs-run-words.h"
#include "measure/recording/cs-sampled-event.h"
#include "measure/recording/cs-settling.h"
#include "measure/symbols/cs-name-loss.h"
#include "model/cs-error.h"

typedef struct
{
  CsAnalysis *result;
  CsRecordedRun run;
  GPtrArray *paths;
  GArray *headers; /* of each path */
  guint n_left_out;
  CsBinaries *binaries;
  CsDraft *draft;
  CsRawTally tally;
  const char *title;
} Job;

static void
job_clear (Job *self)
{
  cs_recorded_run_clear (&self->run);
  g_ptr_array_unref (self->paths);
  g_array_unref (self->headers);
  cs_binaries_free (self->binaries);
  cs_draft_free (self->draft);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

void
cs_analysis_clear (CsAnalysis *self)
{
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
}

static const CsRawHeader *
get_header (const Job *self, guint position)
{
  return &g_array_index (self->headers, CsRawHeader, position);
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

  g_ptr_array_add (self->result->warnings,
                   g_strdup_printf (_ ("Samples are missing. %s."), cause->message));
  g_error_free (cause);
  return TRUE;
}

static gboolean
read_headers (const Job *self, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = cs_recorded_run_list_samples (folder);

  for (guint i = 0; i < paths->len; i++)
    {
      GError *cause = NULL;
      CsRawHeader header;

      if (cs_raw_file_read_header (paths->pdata[i], &header, &cause))
        {
          g_array_append_val (self->headers, header);
          g_ptr_array_add (self->paths, g_steal_pointer (&paths->pdata[i]));
        }
      else if (i + 1 == paths->len && self->paths->len == 0)
        {
          g_propagate_error (error, cause);
          return FALSE;
        }
      else if (!tolerate_damage (self, cause, error))
        return FALSE;
    }
  return self->paths->len > 0
         || cs_fail_in_file (error, CS_ERROR_DAMAGED, folder, _ ("no process has left samples"));
}

static void
leave_out_launcher (Job *self)
{
  gboolean has_ranks = FALSE;

  for (guint i = 0; i < self->headers->len; i++)
    has_ranks |= get_header (self, i)->rank >= 0;
  for (guint i = self->headers->len; has_ranks && i-- > 0;)
    if (get_header (self, i)->rank < 0)
      {
        g_array_remove_index (self->headers, i);
        g_ptr_array_remove_index (self->paths, i);
        self->n_left_out++;
      }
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

/* The database is named after the program that has the most cost, and not a script around it. */
static gboolean
merge_processes (Job *self, CsProgress *progress, GError **error)
{
  guint64 most_cost = 0;

  cs_progress_begin (progress, _ ("Attributing the samples"));
  for (guint i = 0; i < self->paths->len; i++)
    {
      g_autoptr (CsDraft) draft = cs_draft_new ();
      CsRawProcess process = { get_header (self, i),
                               self->run.events,
                               choose_traced_event (&self->run),
                               self->binaries,
                               draft,
                               &self->tally };
      GError *cause = NULL;
      guint64 cost = 0;

      if (!cs_progress_update (progress, i, self->paths->len, error)
          || (!cs_raw_process_read (&process, self->paths->pdata[i], &cause)
              && !tolerate_damage (self, cause, error)))
        return FALSE;

      for (guint j = 0; j < draft->threads->len; j++)
        cost += cs_draft_thread_add_up (draft->threads->pdata[j], 0);
      if (cost >= most_cost)
        self->title = process.header->program;
      most_cost = MAX (most_cost, cost);
      cs_draft_merge (self->draft, draft);
    }
  return TRUE;
}

static gboolean
write_database (const Job *self, const char *folder, GError **error)
{
  const GArray *events = self->run.events;
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *title = g_utf8_make_valid (self->title, -1);
  g_autofree char *description =
    cs_run_dup_description (&self->run, self->n_left_out, self->result->warnings);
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
            gboolean keeps_all_processes,
            CsAnalysis *analysis,
            CsProgress *progress,
            GError **error)
{
  g_auto (Job) job = {
    .result = analysis,
    .paths = g_ptr_array_new_with_free_func (g_free),
    .headers = g_array_new (FALSE, FALSE, sizeof (CsRawHeader)),
    .binaries = cs_binaries_new (),
    .draft = cs_draft_new (),
  };

  *analysis = (CsAnalysis){ .warnings = g_ptr_array_new_with_free_func (g_free) };
  if (!cs_recorded_run_load (&job.run, folder, error) || !read_headers (&job, folder, error))
    return FALSE;

  if (!keeps_all_processes)
    leave_out_launcher (&job);
  if (!merge_processes (&job, progress, error)
      || !cs_check_no_names_lost (folder, job.draft->symbols, progress, error))
    return FALSE;

  cs_draft_settle_threads (job.draft, job.run.events->len);
  cs_run_warn_of_losses (job.headers, analysis->warnings);
  cs_binaries_add_warnings (job.binaries, analysis->warnings);
  cs_run_warn_of_unsampled (&job.run, &job.tally, analysis->warnings);
  if (job.n_left_out == 0)
    cs_run_warn_of_escapes (&job.run, &job.tally, analysis->warnings);
  analysis->n_samples = job.tally.n_samples;
  analysis->n_threads = job.draft->threads->len;
  cs_progress_begin (progress, _ ("Writing the database"));
  return write_database (&job, folder, error);
}

gboolean
cs_is_analyzed (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "meta.db", NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}
