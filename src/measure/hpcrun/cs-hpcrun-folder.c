#include "measure/hpcrun/cs-hpcrun-folder.h"

#include <glib/gi18n.h>

#include "formats/cs-file.h"
#include "measure/hpcrun/cs-hpcrun-costs.h"
#include "measure/hpcrun/cs-hpcrun-plan.h"
#include "measure/hpcrun/cs-hpcrun-trace-file.h"
#include "model/cs-error.h"

#define TRACE_SUFFIX ".hpctrace"

struct _CsHpcrunFolder
{
  GObject parent_instance;

  char *path;
  CsHpcrunModules *modules;
  char *heading; /* on the leader */
};

static void cs_hpcrun_folder_measurements_init (CsMeasurementsInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsHpcrunFolder,
                               cs_hpcrun_folder,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_MEASUREMENTS,
                                                      cs_hpcrun_folder_measurements_init))

static char *
cs_hpcrun_folder_dup_heading (CsMeasurements *measurements)
{
  return g_strdup (CS_HPCRUN_FOLDER (measurements)->heading);
}

static char *
dup_with_suffix (const char *path, const char *suffix)
{
  return g_strdup_printf ("%.*s%s", (int) (strrchr (path, '.') - path), path, suffix);
}

/* A profile's name has the program, the host and the process, and so tells the run from others. */
static GVariant *
cs_hpcrun_folder_survey (CsMeasurements *measurements,
                         GPtrArray *paths,
                         GPtrArray *damages,
                         GError **error)
{
  CsHpcrunFolder *self = CS_HPCRUN_FOLDER (measurements);
  g_autoptr (GPtrArray) names = cs_list_folder (self->path);
  g_autoptr (GHashTable) profiles = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *first = NULL;
  GString *heading;
  CsHpcrunSurvey survey;

  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], CS_HPCRUN_SUFFIX))
      {
        g_hash_table_add (profiles, names->pdata[i]);
        g_ptr_array_add (paths, g_build_filename (self->path, names->pdata[i], NULL));
      }
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], TRACE_SUFFIX))
      {
        g_autofree char *profile = dup_with_suffix (names->pdata[i], CS_HPCRUN_SUFFIX);
        g_autofree char *name = g_filename_display_name (profile);

        if (!g_hash_table_contains (profiles, profile))
          g_ptr_array_add (
            damages,
            g_strdup_printf (_ ("A thread is left out: it has a trace, but %s is missing."), name));
      }
  if (paths->len == 0)
    {
      cs_fail_in_file (error, CS_ERROR_DAMAGED, self->path, _ ("no process has left samples"));
      return NULL;
    }

  first = g_filename_display_basename (paths->pdata[0]);
  heading = g_string_new (NULL);
  cs_description_add_line (heading, _ ("Measured by hpcrun; first profile: %s"), first);
  self->heading = g_string_free (heading, FALSE);
  survey = cs_hpcrun_survey (self->path, paths);
  return cs_records_pack (&survey, 1, sizeof survey);
}

static gboolean
store_thread (const CsHpcrunFolder *self,
              const char *path,
              const CsHpcrunProfile *profile,
              const CsMeasurementSink *sink,
              GPtrArray *missing,
              GError **error)
{
  g_autofree char *trace = dup_with_suffix (path, TRACE_SUFFIX);
  const gboolean is_traced = g_file_test (trace, G_FILE_TEST_EXISTS);
  CsStoredThread *thread = cs_thread_store_add (sink->threads, profile->program, is_traced);
  g_autoptr (CsHpcrunContexts) contexts = cs_hpcrun_contexts_new (
    profile, self->modules, cs_records_unpack (sink->survey, NULL), sink->draft, missing);
  g_autoptr (GError) cause = NULL;

  cs_hpcrun_store_costs (profile, contexts, sink->draft, thread);
  if (is_traced)
    cs_hpcrun_store_trace (trace, profile, contexts, thread,
                           cs_progress_get_cancellable (sink->progress), &cause);
  cs_stored_thread_flush (thread);
  return cause == NULL
         || cs_measurements_tolerate_damage (sink->damages, _ ("A trace is incomplete."), cause,
                                             error);
}

static GVariant *
cs_hpcrun_folder_read (CsMeasurements *measurements,
                       const char *path,
                       const CsMeasurementSink *sink,
                       GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (CsHpcrunProfile) profile = cs_hpcrun_profile_read (path, &cause);
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();

  if (profile != NULL
        ? !store_thread (CS_HPCRUN_FOLDER (measurements), path, profile, sink, missing, error)
        : !cs_measurements_tolerate_damage (sink->damages, _ ("A thread is left out."), cause,
                                            error))
    return NULL;
  return profile != NULL
           ? g_variant_new ("(v@aay)", cs_hpcrun_note_thread (profile, missing),
                            cs_hpcrun_modules_take_used (CS_HPCRUN_FOLDER (measurements)->modules))
           : g_variant_new_string (cause->message);
}

static void
cs_hpcrun_folder_add_warnings (CsMeasurements *measurements, GPtrArray *warnings)
{
  cs_hpcrun_modules_add_warnings (CS_HPCRUN_FOLDER (measurements)->modules, warnings);
}

static CsDatabasePlan *
cs_hpcrun_folder_plan (CsMeasurements *measurements,
                       const GPtrArray *notes,
                       CsAnalysis *analysis,
                       GError **error)
{
  g_autoptr (GPtrArray) threads = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < notes->len; i++)
    if (!g_variant_is_of_type (notes->pdata[i], G_VARIANT_TYPE_STRING))
      {
        g_autofree char **files = NULL;
        GVariant *thread;

        g_variant_get (notes->pdata[i], "(v^aay)", &thread, &files);
        g_ptr_array_add (threads, thread);
        for (char **file = files; *file != NULL; file++)
          g_hash_table_add (used, *file);
      }
  if (threads->len == 0)
    {
      cs_fail (error, CS_ERROR_DAMAGED, "%s", g_variant_get_string (notes->pdata[0], NULL));
      return NULL;
    }

  analysis->n_threads = threads->len;
  cs_hpcrun_modules_warn_of_unused (CS_HPCRUN_FOLDER (measurements)->modules, used,
                                    analysis->warnings);
  return cs_hpcrun_make_plan (threads, CS_HPCRUN_FOLDER (measurements)->heading,
                              analysis->warnings);
}

static void
cs_hpcrun_folder_measurements_init (CsMeasurementsInterface *interface)
{
  interface->dup_heading = cs_hpcrun_folder_dup_heading;
  interface->survey = cs_hpcrun_folder_survey;
  interface->read = cs_hpcrun_folder_read;
  interface->add_warnings = cs_hpcrun_folder_add_warnings;
  interface->plan = cs_hpcrun_folder_plan;
}

static void
cs_hpcrun_folder_finalize (GObject *object)
{
  CsHpcrunFolder *self = CS_HPCRUN_FOLDER (object);

  g_free (self->path);
  g_clear_pointer (&self->modules, cs_hpcrun_modules_free);
  g_free (self->heading);

  G_OBJECT_CLASS (cs_hpcrun_folder_parent_class)->finalize (object);
}

static void
cs_hpcrun_folder_class_init (CsHpcrunFolderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_hpcrun_folder_finalize;
}

static void
cs_hpcrun_folder_init (CsHpcrunFolder *self)
{
}

/* It stops at the first, since every process of a large job asks. */
gboolean
cs_is_hpcrun_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    if (g_str_has_suffix (name, CS_HPCRUN_SUFFIX))
      return TRUE;
  return FALSE;
}

CsMeasurements *
cs_hpcrun_folder_new (const CsAnalysisRequest *request, GError **error)
{
  g_autoptr (CsHpcrunFolder) self = g_object_new (CS_TYPE_HPCRUN_FOLDER, NULL);

  self->path = g_strdup (request->folder);
  self->modules = cs_hpcrun_modules_new (request, error);
  return self->modules != NULL ? CS_MEASUREMENTS (g_steal_pointer (&self)) : NULL;
}
