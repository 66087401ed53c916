#include "formats/v4/cs-v4-open.h"

#include <glib/gi18n.h>

#include "formats/cs-audited-threads.h"
#include "formats/cs-coverage.h"
#include "formats/v4/cs-v4-columns.h"
#include "formats/v4/cs-v4-contexts.h"
#include "formats/v4/cs-v4-identities.h"
#include "formats/v4/cs-v4-summary.h"
#include "formats/v4/cs-v4-threads.h"
#include "formats/v4/cs-v4-trace.h"
#include "model/cs-error.h"

#define TOLERANCE 1e-6

/* hpcprof's own text, which it stores in place of a description. */
#define HPCPROF_BLANK_DESCRIPTION "TODO database description"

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
  g_autoptr (GPtrArray) metrics =
    cs_v4_read_columns (database, yaml_path, cs_experiment_get_warnings (experiment));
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
  return TRUE;
}

/* A copy that was interrupted can leave files of two runs side by side, each of them sound. */
static void
check_entries (CsExperiment *experiment, const CsV4Database *database)
{
  const CsTree *tree = database->tree;
  g_autoptr (CsV4Scan) scan = cs_v4_scan_new (database->profiles);

  cs_v4_scan_begin (scan, database->profiles, CS_V4_SUMMARY_PROFILE);
  for (guint i = 0; i < database->metrics->len; i++)
    {
      const CsV4Key key =
        cs_v4_database_get_metric (database, i)->summary_keys[CS_V4_SUM][CS_V4_EXECUTION];
      const double total = cs_v4_scan_find_value (scan, tree->id[CS_ROOT_ROW], key);
      double sum = 0;

      if (total == 0)
        continue;

      for (CsRow entry = 1; entry < tree->n_rows; entry = tree->end[entry])
        sum += cs_v4_scan_find_value (scan, tree->id[entry], key);
      if (fabs (sum / total - 1) > TOLERANCE)
        cs_warnings_add (
          cs_experiment_get_warnings (experiment), CS_WARNING_DAMAGE,
          _ ("The call tree holds %.1f%% of the total. meta.db and profile.db may be from "
             "different runs, and the numbers wrong."),
          100 * sum / total);
      return;
    }
}

static gboolean
check_threads (const CsExperiment *experiment,
               CsThreadSource *threads,
               const char *path,
               GError **error)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();
  CsCoverageCheck check;

  g_ptr_array_add (sources, threads);
  if (!cs_check_coverage (experiment, threads, sources, &check, NULL, error))
    return FALSE;
  if (fabs (check.share - 1) > TOLERANCE)
    return cs_fail_in_file (
      error, CS_ERROR_DAMAGED, path,
      _ ("its threads add up to %.1f%% of the total, so it is damaged or from another run"),
      100 * check.share);
  return TRUE;
}

static void
add_threads (CsExperiment *experiment, CsV4Database *database, const char *path)
{
  g_autofree char *cct_path = build_sibling_path (path, "cct.db");
  g_autoptr (GError) error = NULL;
  g_autoptr (CsV4Threads) threads = cs_v4_threads_open (database, cct_path, &error);
  g_autofree char *explanation = NULL;

  if (threads != NULL && check_threads (experiment, CS_THREAD_SOURCE (threads), cct_path, &error))
    {
      cs_add_audited_threads (experiment, CS_THREAD_SOURCE (threads), "cct.db", "profile.db");
      cs_warnings_forward (cs_v4_threads_get_warnings (threads),
                           cs_experiment_get_warnings (experiment), NULL);
      return;
    }

  explanation = g_strdup_printf (
    _ ("Per-thread values cannot be read from %s. Copy that file again, or run hpcprof again."),
    error->message);
  cs_experiment_set_threads_missing (experiment, explanation);
  cs_warnings_add (cs_experiment_get_warnings (experiment),
                   g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ? CS_WARNING_NOTE
                                                                             : CS_WARNING_DAMAGE,
                   "%s", explanation);
}

/* The lines of the Markdown that have text. hpcprof stores a reminder to its authors. @damage gets
 * the warning that our analyzer has left there, if any. */
static char *
read_description (CsReader *meta, char **damage)
{
  g_autofree char *stored =
    cs_v4_dup_string (meta, cs_v4_find_section (meta, CS_V4_META_GENERAL) + 0x08);
  g_auto (GStrv) lines = g_strsplit (stored, "\n", -1);
  GString *text = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++)
    if (*damage == NULL && g_str_has_prefix (*line, CS_V4_DAMAGE_START)
        && g_str_has_suffix (*line + strlen (CS_V4_DAMAGE_START), CS_V4_DAMAGE_END))
      *damage = g_strndup (*line + strlen (CS_V4_DAMAGE_START),
                           strlen (*line) - strlen (CS_V4_DAMAGE_START CS_V4_DAMAGE_END));
    else if (*g_strstrip (*line) != '\0' && !g_str_equal (*line, HPCPROF_BLANK_DESCRIPTION))
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", *line);
  return g_string_free (text, FALSE);
}

static CsExperiment *
open_database (const CsOpenRequest *request, GError **error)
{
  const char *path = request->path;
  CsProgress *progress = request->progress;
  g_autoptr (CsReader) meta = cs_v4_open_file (path, CS_V4_META, error);
  g_autofree char *trace_path = build_sibling_path (path, "trace.db");
  g_autofree char *title = NULL;
  g_autofree char *description = NULL;
  g_autofree char *damage = NULL;
  g_autofree char *format = NULL;
  g_autoptr (CsV4Database) database = NULL;
  g_autoptr (CsV4Summary) summary = NULL;
  g_autoptr (CsExperiment) experiment = NULL;
  CsExperimentInfo info = { .path = path, .has_all_sums = TRUE, .precision = CS_FULL_PRECISION };

  if (meta == NULL)
    return NULL;

  title = cs_v4_dup_string (meta, cs_v4_find_section (meta, CS_V4_META_GENERAL));
  format = g_strdup_printf ("HPCToolkit 4.%u", cs_v4_get_minor_version (meta));
  description = read_description (meta, &damage);
  info.title = title;
  info.description = description;
  info.format = format;
  info.has_trace = g_file_test (trace_path, G_FILE_TEST_IS_REGULAR);
  info.is_trace_exact = cs_v4_is_recorded_by_callscope (meta);
  database = read_database (meta, &info.n_contexts, progress, error);
  if (database == NULL)
    return NULL;

  info.n_threads = cs_thread_list_get_length (database->profiles->threads);
  summary = cs_v4_summary_new (database);
  experiment = cs_experiment_new (&info, database->tree, CS_SUMMARY_SOURCE (summary));
  if (!add_metrics (experiment, database, summary, path, progress, error))
    return NULL;

  cs_warnings_forward (database->profiles->warnings, cs_experiment_get_warnings (experiment), NULL);
  if (damage != NULL)
    cs_warnings_add (cs_experiment_get_warnings (experiment), CS_WARNING_DAMAGE, "%s", damage);
  check_entries (experiment, database);
  add_threads (experiment, database, path);
  if (info.has_trace)
    cs_v4_offer_trace (experiment, database);
  return g_steal_pointer (&experiment);
}

static gboolean
is_meta (const CsFileStart *start)
{
  return g_str_has_prefix (start->bytes, "HPCTOOLKITmeta");
}

static gboolean
is_part (const CsFileStart *start)
{
  return g_str_has_prefix (start->bytes, "HPCTOOLKIT");
}

const CsFormat cs_v4_format = { .is_binary = is_meta,
                                .is_part = is_part,
                                .main_name = "meta.db",
                                .open = open_database };
