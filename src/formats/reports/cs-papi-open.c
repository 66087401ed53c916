#include "formats/reports/cs-papi-open.h"

#include <glib/gi18n.h>

#include "formats/cs-file.h"
#include "formats/reports/cs-papi-file.h"

#define PREFIX "rank_"

/* Without a launcher, PAPI names a file by a random number of six digits. */
#define LIKELY_RANKS 1000

static const struct
{
  const char *name;
  const char *numerator;
  const char *denominator;
  double factor;
  const char *description;
} rates[] = {
  { "IPC", "PAPI_TOT_INS", "PAPI_TOT_CYC", 1, N_ ("Instructions per cycle") },
  { "FLOP/s", "PAPI_FP_OPS", "real_time_nsec", 1e9,
    N_ ("Floating-point operations per second of one thread") },
  { "FLOP/s", "PAPI_FP_OPS", "perf::TASK-CLOCK", 1e9,
    N_ ("Floating-point operations per second of CPU time") },
  { "DP FLOP/s", "PAPI_DP_OPS", "real_time_nsec", 1e9,
    N_ ("Double-precision operations per second of one thread") },
  { "DP FLOP/s", "PAPI_DP_OPS", "perf::TASK-CLOCK", 1e9,
    N_ ("Double-precision operations per second of CPU time") },
  { "SP FLOP/s", "PAPI_SP_OPS", "real_time_nsec", 1e9,
    N_ ("Single-precision operations per second of one thread") },
  { "SP FLOP/s", "PAPI_SP_OPS", "perf::TASK-CLOCK", 1e9,
    N_ ("Single-precision operations per second of CPU time") },
};

/* Whether a file in a folder is named as PAPI's high-level interface names its output. */
static gboolean
is_output_name (const char *name)
{
  return g_ascii_strncasecmp (name, PREFIX, strlen (PREFIX)) == 0
         && g_regex_match_simple ("^" PREFIX "[[:alnum:]]+(?:\\.json)?$", name,
                                  G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

gboolean
cs_papi_is_log (const char *text)
{
  return strstr (text, CS_PAPI_LOG_MARK) != NULL;
}

/* Only keys count, since a script that reads the output has the same words. */
gboolean
cs_papi_is_in_text (const char *text)
{
  return g_regex_match_simple ("[\"']threads[\"']\\s*:\\s*[[{]", text, G_REGEX_RAW, 0)
         && g_regex_match_simple ("[\"']regions[\"']\\s*:\\s*[[{]", text, G_REGEX_RAW, 0);
}

static void
run_clear (CsPapiRun *self)
{
  cs_builder_free (self->builder);
  g_hash_table_unref (self->events);
  g_free (self->version);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsPapiRun, run_clear)

static gint64
get_file_number (const char *path)
{
  const char *name = cs_path_get_base (path);
  const char *digits = name + strlen (PREFIX);

  if (!is_output_name (name) || strspn (digits, "0123456789") != strcspn (digits, "."))
    return CS_UNKNOWN_ID;
  return g_ascii_strtoll (digits, NULL, 10);
}

static GPtrArray *
list_files (const char *path)
{
  g_autoptr (GPtrArray) names = cs_list_folder (path);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++)
    if (is_output_name (g_ptr_array_index (names, i)))
      g_ptr_array_add (files, g_build_filename (path, g_ptr_array_index (names, i), NULL));
  if (files->len == 0)
    g_ptr_array_add (files, g_strdup (path));
  return files;
}

static gboolean
are_named_by_rank (const GPtrArray *files)
{
  for (guint i = 0; i < files->len; i++)
    {
      const gint64 number = get_file_number (g_ptr_array_index (files, i));

      if (number == CS_UNKNOWN_ID || number >= MAX (LIKELY_RANKS, 2 * (gint64) files->len))
        return FALSE;
    }
  return TRUE;
}

/* A ratio is offered only if both its events were counted by the same processes. */
static void
add_rates (const CsPapiRun *run)
{
  const char *previous = "";

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      const CsPapiEvent *numerator = g_hash_table_lookup (run->events, rates[i].numerator);
      const CsPapiEvent *denominator = g_hash_table_lookup (run->events, rates[i].denominator);

      if (numerator == NULL || denominator == NULL || numerator->n_processes < run->n_processes
          || denominator->n_processes < run->n_processes || numerator->is_reading
          || denominator->is_reading || g_str_equal (previous, rates[i].name))
        continue;

      cs_builder_add_column (run->builder,
                             &(CsColumnInfo){ rates[i].name, _ (rates[i].description),
                                              .has_cost = { TRUE, TRUE }, .factor = rates[i].factor,
                                              .numerator = numerator->column,
                                              .denominator = denominator->column });
      previous = rates[i].name;
    }
}

static gboolean
has_same_events (const CsPapiRun *run)
{
  GHashTableIter iter;
  gpointer event;

  g_hash_table_iter_init (&iter, run->events);
  while (g_hash_table_iter_next (&iter, NULL, &event))
    if (((const CsPapiEvent *) event)->n_processes < run->n_processes)
      return FALSE;
  return TRUE;
}

/* PAPI does not record the number of ranks, so only a gap below the highest one shows. */
static void
warn_of_missing_ranks (CsBuilder *builder, const GPtrArray *files)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);
  guint highest = 0;
  guint first_missing = 0;
  guint n_missing;

  for (guint i = 0; i < files->len; i++)
    {
      const guint rank = get_file_number (g_ptr_array_index (files, i));

      g_hash_table_add (ranks, GUINT_TO_POINTER (rank));
      highest = MAX (highest, rank);
    }
  while (g_hash_table_contains (ranks, GUINT_TO_POINTER (first_missing)))
    first_missing++;

  n_missing = highest + 1 - g_hash_table_size (ranks);
  if (n_missing > 0)
    cs_builder_take_warning (
      builder,
      g_strdup_printf (
        ngettext ("%u of the ranks from 0 to %u has no file: rank %u. The sums leave it out.",
                  "%u of the ranks from 0 to %u have no file, the first being rank %u. The sums "
                  "leave them out.",
                  n_missing),
        n_missing, highest, first_missing));
}

static const char *
explain_separate_runs (const CsPapiRun *run, guint n_files, gboolean has_ranks)
{
  if (n_files < run->n_processes)
    return _ ("The log has PAPI’s output of several processes, which may be ranks or separate "
              "runs. They are added up here.");
  if (!has_same_events (run))
    return _ ("The files count different events, so they are probably separate runs. They are "
              "added up here; open one file to see it alone.");
  if (!has_ranks && n_files > 1)
    return _ ("The files are not numbered by rank, so they may be separate runs. They are added up "
              "here; open one file to see it alone.");
  return NULL;
}

/* One file or log, under any name, or all of PAPI's files in a folder. */
static CsExperiment *
open_output (const CsOpenRequest *request, GError **error)
{
  const char *path = request->path;
  CsProgress *progress = request->progress;
  g_autoptr (GPtrArray) files = list_files (path);
  g_auto (CsPapiRun) run = { cs_builder_new (),
                             g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  const gboolean has_ranks = are_named_by_rank (files);
  const gboolean is_single_file = g_str_equal (g_ptr_array_index (files, 0), path);
  g_autofree char *format = NULL;
  const char *doubt;
  CsExperiment *experiment;

  cs_progress_begin (progress, _ ("Reading PAPI’s output"));
  for (guint i = 0; i < files->len; i++)
    {
      CsThread process = CS_THREAD_INIT;

      process.rank = has_ranks ? get_file_number (g_ptr_array_index (files, i)) : CS_UNKNOWN_ID;
      if (!cs_progress_update (progress, i, files->len, error)
          || !cs_papi_add_file (&run, g_ptr_array_index (files, i), &process, error))
        return NULL;
    }

  doubt = explain_separate_runs (&run, files->len, has_ranks);
  if (doubt != NULL)
    cs_builder_take_warning (run.builder, g_strdup (doubt));
  if (has_ranks && !is_single_file)
    warn_of_missing_ranks (run.builder, files);
  if (run.may_hide_nesting)
    cs_builder_take_warning (
      run.builder,
      g_strdup (_ ("PAPI 6 does not record whether regions lie inside one another, so the run has "
                   "no total, and costs by line, file or module are unknown.")));

  add_rates (&run);
  format = g_strchomp (g_strconcat ("PAPI ", run.version, NULL));
  experiment = cs_builder_finish (run.builder, &(CsExperimentInfo){
                                                 .path = g_ptr_array_index (files, 0),
                                                 .format = format,
                                                 .title = "",
                                                 .is_single_file = is_single_file,
                                                 .has_no_total = run.may_hide_nesting,
                                                 .has_regions = TRUE,
                                                 .lacks_modules = TRUE,
                                               });
  cs_experiment_set_threads_missing (experiment, _ ("PAPI recorded no threads."));
  return experiment;
}

static gboolean
is_json (const CsFileStart *start)
{
  return start->text[strspn (start->text, CS_WHITE_SPACE)] == '{';
}

const CsFormat cs_papi_format = { .is_text = is_json,
                                  .is_member = is_output_name,
                                  .open = open_output };
