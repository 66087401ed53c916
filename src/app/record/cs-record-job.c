#include "app/record/cs-record-job.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "app/record/cs-terminal-process.h"
#include "app/state/cs-object.h"
#include "measure/analysis/cs-analysis.h"
#include "measure/recording/cs-recorded-run.h"
#include "measure/symbols/cs-downloads.h"
#include "model/cs-error.h"

#define RECORDER "callscope-cli"

struct _CsRecordJob
{
  GObject parent_instance;

  char *recorder;
  char *folder;
  CsTerminalProcess *process;
  CsRecordStage stage;
  int status; /* the program's, or 0 if it was stopped */
};

G_DEFINE_FINAL_TYPE (CsRecordJob, cs_record_job, G_TYPE_OBJECT)

/* The one that was installed or built with this program comes before any in the PATH. */
static char *
find_recorder (void)
{
  static const char *const places[] = { "../" RECORDER, "../../cli/" RECORDER };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  for (gsize i = 0; program != NULL && i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = g_canonicalize_filename (places[i], program);

      if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer (&path);
    }
  return g_find_program_in_path (RECORDER);
}

static void
set_stage (CsRecordJob *self, CsRecordStage stage)
{
  self->stage = stage;
  g_signal_emit_by_name (self, "changed");
}

static void
output_cb (CsRecordJob *self, GBytes *bytes)
{
  g_signal_emit_by_name (self, "output", bytes);
}

static gboolean
run (CsRecordJob *self,
     const char *const *command,
     const char *const *variables,
     const char *directory,
     GCallback ended,
     GError **error)
{
  g_clear_object (&self->process);
  self->process = cs_terminal_process_new (command, variables, directory, error);
  if (self->process == NULL)
    return FALSE;

  cs_follow (self->process, "output", output_cb, self);
  g_signal_connect_object (self->process, "ended", ended, self, G_CONNECT_SWAPPED);
  return TRUE;
}

static void
analyzed_cb (CsRecordJob *self)
{
  set_stage (self, cs_is_analyzed (self->folder) ? CS_RECORD_DATABASE : CS_RECORD_SAMPLES);
}

static void
recorded_cb (CsRecordJob *self, int status)
{
  const char *const analyze[] = { self->recorder, "analyze", self->folder, NULL };
  g_autoptr (GPtrArray) samples = cs_recorded_run_list_samples (self->folder);

  self->status = self->stage == CS_RECORD_STOPPING ? 0 : status;
  if (cs_is_analyzed (self->folder))
    set_stage (self, CS_RECORD_DATABASE);
  else if (samples->len > 0)
    set_stage (self, run (self, analyze, NULL, self->folder, G_CALLBACK (analyzed_cb), NULL)
                       ? CS_RECORD_ANALYZING
                       : CS_RECORD_SAMPLES);
  else
    {
      /* The next attempt can then have the same name. */
      cs_recorded_run_release_folder (self->folder);
      g_rmdir (self->folder);
      set_stage (self, CS_RECORD_NOTHING);
    }
}

static GStrv
dup_record_command (const char *recorder, const CsRecordPlan *plan)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, recorder, "record", "-o", plan->folder, NULL);
  for (char **event = plan->events; *event != NULL; event++)
    g_strv_builder_add_many (builder, "-e", *event, NULL);
  if (plan->has_trace)
    g_strv_builder_add (builder, "--trace");
  g_strv_builder_add (builder, "--");
  g_strv_builder_addv (builder, (const char **) plan->command);
  return g_strv_builder_end (builder);
}

CsRecordJob *
cs_record_job_new (const CsRecordPlan *plan, GError **error)
{
  g_autoptr (CsRecordJob) self = g_object_new (CS_TYPE_RECORD_JOB, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) command = NULL;
  g_auto (GStrv) variables = NULL;

  self->folder = g_strdup (plan->folder);
  self->recorder = find_recorder ();
  if (self->recorder == NULL)
    {
      cs_fail (error, CS_ERROR_MISSING, _ ("Recording needs %s, which is not installed."),
               RECORDER);
      return NULL;
    }

  if (cs_get_download_variable () != NULL)
    g_strv_builder_add (builder, cs_get_download_variable ());
  g_strv_builder_addv (builder, (const char **) plan->variables);
  variables = g_strv_builder_end (builder);
  command = dup_record_command (self->recorder, plan);
  return run (self, (const char *const *) command, (const char *const *) variables, plan->directory,
              G_CALLBACK (recorded_cb), error)
           ? g_steal_pointer (&self)
           : NULL;
}

void
cs_record_job_stop (CsRecordJob *self)
{
  if (self->stage == CS_RECORD_RUNNING)
    {
      cs_terminal_process_interrupt (self->process);
      set_stage (self, CS_RECORD_STOPPING);
    }
  else if (self->process != NULL)
    cs_terminal_process_kill (self->process);
}

CsRecordStage
cs_record_job_get_stage (const CsRecordJob *self)
{
  return self->stage;
}

const char *
cs_record_job_get_folder (const CsRecordJob *self)
{
  return self->folder;
}

char *
cs_record_job_dup_failure (const CsRecordJob *self)
{
  const int number = self->status - CS_STATUS_SIGNALLED;

  if (self->status == 0)
    return NULL;
  if (number > 0 && number < NSIG)
    return g_strdup_printf (_ ("The program was ended by signal %d (%s)."), number,
                            g_strsignal (number));
  return g_strdup_printf (_ ("The program ended with status %d."), self->status);
}

static void
cs_record_job_finalize (GObject *object)
{
  CsRecordJob *self = CS_RECORD_JOB (object);

  g_clear_object (&self->process);
  g_free (self->recorder);
  g_free (self->folder);

  G_OBJECT_CLASS (cs_record_job_parent_class)->finalize (object);
}

static void
cs_record_job_class_init (CsRecordJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_record_job_finalize;

  cs_class_add_signal (klass, "output", G_TYPE_BYTES);
  cs_class_add_signal (klass, "changed", G_TYPE_NONE);
}

static void
cs_record_job_init (CsRecordJob *self)
{
  self->stage = CS_RECORD_RUNNING;
}
