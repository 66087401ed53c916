#include "formats/v4/cs-v4-open.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-columns.h"
#include "formats/v4/cs-v4-contexts.h"

#include "formats/v4/cs-v4-summary.h"
#include "formats/v4/cs-v4-threads.h"

static char *
build_sibling_path (const char *path, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_build_filename (folder, name, NULL);
}

static CsV4Database *
read_database (CsReader *meta, guint *n_contexts, CsProgress *progress, GError **error)
{
  g_autofree char *profiles_path = build_sibling_path (cs_file_get_path (meta->file), "profile.db");
  g_autoptr (GArray) metrics = cs_v4_read_metrics (meta);
  g_autoptr (CsV4Database) database = NULL;

  CsV4Profiles *profiles = cs_v4_profiles_open (profiles_path, meta, error);

  if (profiles == NULL)
    return NULL;

  database = cs_v4_database_new (g_steal_pointer (&metrics), profiles);

  if (!cs_v4_read_contexts (database, meta, n_contexts, progress, error))
    return NULL;
  return g_steal_pointer (&database);
}

static gboolean
add_metrics (CsExperiment *experiment,
             CsV4Database *database,
             const CsV4Summary *summary,
             const char *path,
             CsProgress *progress,
             GError **error)
{
  g_autofree char *yaml_path = build_sibling_path (path, "metrics/default.yaml");
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) metrics = cs_v4_read_columns (database, yaml_path, warnings);
  g_autofree double *totals = cs_v4_summary_read_totals (summary, progress, error);

  if (totals == NULL)
    return FALSE;

  for (CsInput i = 0; i < database->inputs->len; i++)
    {
      const CsV4Input *input = cs_v4_database_get_input (database, i);

      cs_experiment_add_input (
        experiment, &(CsInputInfo){ input->cost, cs_v4_input_is_sum (input) }, totals[i]);
    }
  for (guint i = 0; i < metrics->len; i++)
    cs_experiment_add_metric (experiment, cs_metric_get_info (g_ptr_array_index (metrics, i)));
  for (guint i = 0; i < warnings->len; i++)
    cs_experiment_add_warning (experiment, g_ptr_array_index (warnings, i));
  return TRUE;
}

static void
add_threads (CsExperiment *experiment, CsV4Database *database, const char *path)
{
  g_autofree char *cct_path = build_sibling_path (path, "cct.db");
  g_autoptr (GError) error = NULL;
  g_autoptr (CsV4Threads) threads = cs_v4_threads_open (database, cct_path, &error);
  g_autofree char *explanation = NULL;

  if (threads != NULL)
    {
      cs_experiment_add_thread_source (experiment, CS_THREAD_SOURCE (threads));
      return;
    }

  explanation = g_strdup_printf (
    _ ("Per-thread values cannot be read from %s. Copy that file again, or run hpcprof again."),
    error->message);
  cs_experiment_set_threads_missing (experiment, explanation);
  cs_experiment_add_warning (experiment, explanation);
}

CsExperiment *
cs_v4_open (const char *path, CsProgress *progress, GError **error)
{
  g_autoptr (CsReader) meta = cs_v4_open_file (path, CS_V4_META, error);
  g_autofree char *trace_path = build_sibling_path (path, "trace.db");
  g_autofree char *title = NULL;
  g_autofree char *format = NULL;
  g_autoptr (CsV4Database) database = NULL;
  g_autoptr (CsV4Summary) summary = NULL;
  g_autoptr (CsExperiment) experiment = NULL;
  CsExperimentInfo info = { .path = path };

  if (meta == NULL)
    return NULL;

  title = cs_v4_dup_string (meta, cs_v4_find_section (meta, CS_V4_META_GENERAL));
  format = g_strdup_printf ("HPCToolkit 4.%u", cs_v4_get_minor_version (meta));
  info.title = title;
  info.format = format;
  info.has_trace = g_file_test (trace_path, G_FILE_TEST_IS_REGULAR);
  database = read_database (meta, &info.n_contexts, progress, error);
  if (database == NULL)
    return NULL;

  info.n_threads = cs_thread_list_get_length (database->profiles->threads);
  info.loops_hold_inner_loops =
    database->metrics->len > 0
    && cs_v4_database_get_metric (database, 0)->thread_keys[CS_V4_LEX_AWARE] == CS_V4_NO_KEY;
  summary = cs_v4_summary_new (database);
  experiment = cs_experiment_new (&info, database->tree, CS_SUMMARY_SOURCE (summary));
  if (!add_metrics (experiment, database, summary, path, progress, error))
    return NULL;

  add_threads (experiment, database, path);
  return g_steal_pointer (&experiment);
}
