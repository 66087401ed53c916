#include "measure/recording/cs-recorded-samples.h"

#include <glib/gi18n.h>

#include "measure/recording/cs-process-roles.h"
#include "measure/recording/cs-raw-file.h"
#include "measure/recording/cs-raw-process.h"
#include "measure/recording/cs-recorded-run.h"
#include "measure/recording/cs-run-warnings.h"
#include "measure/recording/cs-run-words.h"
#include "measure/recording/cs-sampled-event.h"
#include "measure/recording/cs-thread-identities.h"
#include "measure/recording/cs-thread-order.h"
#include "model/cs-error.h"

struct _CsRecordedSamples
{
  GObject parent_instance;

  char *folder;
  gboolean keeps_all_processes;
  CsRecordedRun run;
  CsBinaries *binaries;

  /* On the leader. */
  GPtrArray *processes; /* of CsRecordedProcess, in the order of their files */
  guint n_ranks;        /* that there should be, at least */
  GError *first_damage;
};

static void cs_recorded_samples_measurements_init (CsMeasurementsInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsRecordedSamples,
                               cs_recorded_samples,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_MEASUREMENTS,
                                                      cs_recorded_samples_measurements_init))

static gboolean
tolerate_damage (const GError *cause, GPtrArray *damages, GError **error)
{
  return cs_measurements_tolerate_damage (damages, _ ("Samples are missing."), cause, error);
}

/* Of the recorder with the rank @recorder. Processes without a rank of their own get @rank. */
static gboolean
read_headers (CsRecordedSamples *self,
              gint64 recorder,
              gint64 rank,
              GPtrArray *damages,
              GError **error)
{
  g_autoptr (GPtrArray) paths = cs_samples_list (self->folder, recorder);
  const double cpu_seconds = rank >= 0 ? cs_recorded_run_read_cpu_seconds (self->folder, rank) : 0;

  self->n_ranks = MAX (self->n_ranks, rank + 1);
  if (rank < 0)
    self->n_ranks = MAX (self->n_ranks, cs_samples_find_inner_size (self->folder, recorder));

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GError) cause = NULL;
      CsRawHeader header;

      if (cs_raw_file_read_header (paths->pdata[i], &header, &cause))
        {
          CsRecordedProcess *process;

          header.rank = header.rank >= 0 ? header.rank : rank;
          process = cs_recorded_process_new (paths->pdata[i], &header);
          process->recorder = recorder;
          process->recorder_cpu_seconds = cpu_seconds;
          g_ptr_array_add (self->processes, process);
        }
      else if (!tolerate_damage (cause, damages, error))
        return FALSE;
      else if (self->first_damage == NULL)
        self->first_damage = g_steal_pointer (&cause);
    }
  return TRUE;
}

static gboolean
find_processes (CsRecordedSamples *self, GPtrArray *damages, GError **error)
{
  g_autoptr (GArray) recorders = cs_samples_list_recorders (self->folder);
  const gboolean is_whole_job =
    recorders->len == 1
    && cs_samples_are_of_whole_job (self->folder, g_array_index (recorders, gint64, 0));

  self->n_ranks = is_whole_job ? 0 : self->run.n_ranks;
  if (!read_headers (self, -1, -1, damages, error))
    return FALSE;
  for (guint i = 0; i < recorders->len; i++)
    {
      const gint64 recorder = g_array_index (recorders, gint64, i);

      if (!read_headers (self, recorder, is_whole_job ? -1 : recorder, damages, error))
        return FALSE;
    }

  if (self->processes->len > 0)
    return TRUE;
  if (self->first_damage == NULL)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, self->folder,
                            _ ("no process has left samples"));

  g_propagate_error (error, g_steal_pointer (&self->first_damage));
  return FALSE;
}

static char *
cs_recorded_samples_dup_heading (CsMeasurements *measurements)
{
  return cs_run_dup_heading (&CS_RECORDED_SAMPLES (measurements)->run);
}

static GVariant *
cs_recorded_samples_survey (CsMeasurements *measurements,
                            GPtrArray *paths,
                            GPtrArray *damages,
                            GError **error)
{
  CsRecordedSamples *self = CS_RECORDED_SAMPLES (measurements);

  if (!find_processes (self, damages, error))
    return NULL;

  for (guint i = 0; i < self->processes->len; i++)
    g_ptr_array_add (paths,
                     g_strdup (((const CsRecordedProcess *) self->processes->pdata[i])->path));
  return g_variant_new ("()");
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

/* No event comes twice, so each has its own position as its number. */
static void
add_metrics (CsDraft *draft, const GArray *events)
{
  for (guint i = cs_draft_get_n_metrics (draft); i < events->len; i++)
    {
      const CsSampledEvent *event = &g_array_index (events, CsSampledEvent, i);
      g_autofree char *name = cs_sampled_event_dup_metric_name (event);
      g_autofree char *description = cs_sampled_event_dup_description (event);

      cs_draft_add_metric (
        draft,
        &(CsDraftMetric){ name, description, .columns = CS_COLUMNS_BOTH, .has_percent = TRUE,
                          .amount_per_unit = event->clock != CS_RAW_COUNTER ? CS_NANOSECONDS : 1 });
    }
}

static GVariant *
cs_recorded_samples_read (CsMeasurements *measurements,
                          const char *path,
                          const CsMeasurementSink *sink,
                          GError **error)
{
  const CsRecordedSamples *self = CS_RECORDED_SAMPLES (measurements);
  g_autoptr (GArray) threads = g_array_new (FALSE, TRUE, sizeof (CsRecordedThread));
  g_autoptr (GError) cause = NULL;
  CsRawHeader header;
  CsRawTally tally = { 0 };
  CsRawProcess process = { &header,        self->run.events, choose_traced_event (&self->run),
                           self->binaries, sink->draft,      sink->threads,
                           &tally };

  add_metrics (sink->draft, self->run.events);
  if (!(cs_raw_file_read_header (path, &header, &cause)
        && cs_raw_process_read (&process, path, threads, &cause))
      && !tolerate_damage (cause, sink->damages, error))
    return NULL;

  return g_variant_new ("(vv)", cs_records_pack (&tally, 1, sizeof tally),
                        cs_records_pack (threads->data, threads->len, sizeof (CsRecordedThread)));
}

static void
cs_recorded_samples_add_warnings (CsMeasurements *measurements, GPtrArray *warnings)
{
  cs_binaries_add_warnings (CS_RECORDED_SAMPLES (measurements)->binaries, warnings);
}

/* @read gets the process's threads too, in the order of reading. */
static void
take_note (CsRecordedProcess *process, GVariant *note, GPtrArray *read)
{
  g_autoptr (GVariant) tally = NULL;
  g_autoptr (GVariant) packed = NULL;
  const CsRecordedThread *threads;
  gsize n_threads;

  g_variant_get (note, "(vv)", &tally, &packed);
  process->tally = *(const CsRawTally *) cs_records_unpack (tally, NULL);
  threads = cs_records_unpack (packed, &n_threads);
  for (gsize i = 0; i < n_threads; i++)
    {
      CsRecordedThread *thread = g_memdup2 (&threads[i], sizeof *thread);

      thread->process = &process->header;
      g_ptr_array_add (process->threads, thread);
      g_ptr_array_add (read, thread);
    }
}

static CsDatabasePlan *
cs_recorded_samples_plan (CsMeasurements *measurements,
                          const GPtrArray *notes,
                          CsAnalysis *analysis,
                          GError **error)
{
  const CsRecordedSamples *self = CS_RECORDED_SAMPLES (measurements);
  g_autoptr (GPtrArray) read = g_ptr_array_new ();
  g_autoptr (GPtrArray) kept = NULL;
  CsDatabasePlan *plan = cs_database_plan_new ();
  CsRunRoles roles;

  for (guint i = 0; i < notes->len; i++)
    take_note (self->processes->pdata[i], notes->pdata[i], read);
  roles = cs_processes_assign_roles (self->processes, self->run.events, self->keeps_all_processes);
  kept = cs_order_recorded_threads (self->processes, self->run.events->len);
  cs_plan_add_threads (plan, kept);
  for (guint i = 0; i < read->len; i++)
    {
      const CsRecordedThread *thread = read->pdata[i];

      g_array_append_vals (
        plan->outcomes,
        &(CsThreadOutcome){ thread->profile, thread->dropped_metrics, roles.has_several_programs },
        1);
    }

  analysis->n_threads = kept->len;
  analysis->has_counted_samples = TRUE;
  for (guint i = 0; i < self->processes->len; i++)
    {
      const CsRecordedProcess *process = self->processes->pdata[i];

      analysis->n_samples += process->is_left_out ? 0 : process->tally.n_samples;
    }
  cs_run_add_warnings (&self->run, self->processes, self->n_ranks, analysis->warnings);
  plan->title = g_utf8_make_valid (roles.title, -1);
  plan->description = cs_run_dup_description (&self->run, self->processes, analysis->warnings);
  return plan;
}

static void
cs_recorded_samples_measurements_init (CsMeasurementsInterface *interface)
{
  interface->dup_heading = cs_recorded_samples_dup_heading;
  interface->survey = cs_recorded_samples_survey;
  interface->read = cs_recorded_samples_read;
  interface->add_warnings = cs_recorded_samples_add_warnings;
  interface->plan = cs_recorded_samples_plan;
}

static void
cs_recorded_samples_finalize (GObject *object)
{
  CsRecordedSamples *self = CS_RECORDED_SAMPLES (object);

  g_free (self->folder);
  cs_recorded_run_clear (&self->run);
  cs_binaries_free (self->binaries);
  g_ptr_array_unref (self->processes);
  g_clear_error (&self->first_damage);

  G_OBJECT_CLASS (cs_recorded_samples_parent_class)->finalize (object);
}

static void
cs_recorded_samples_class_init (CsRecordedSamplesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_recorded_samples_finalize;
}

static void
cs_recorded_samples_init (CsRecordedSamples *self)
{
  self->binaries = cs_binaries_new ();
  self->processes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_recorded_process_free);
}

CsMeasurements *
cs_recorded_samples_new (const CsAnalysisRequest *request, GError **error)
{
  g_autoptr (CsRecordedSamples) self = g_object_new (CS_TYPE_RECORDED_SAMPLES, NULL);

  self->folder = g_strdup (request->folder);
  self->keeps_all_processes = request->keeps_all_processes;
  if (!cs_recorded_run_load (&self->run, request->folder, error))
    return NULL;
  if (request->binaries != NULL || request->structures != NULL)
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("--binary and --structure are for the measurement folders of hpcrun"));
      return NULL;
    }
  return CS_MEASUREMENTS (g_steal_pointer (&self));
}
