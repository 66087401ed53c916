#include "formats/xml/cs-xml-open.h"

#include <glib/gi18n.h>

#include "formats/xml/cs-xml-columns.h"
#include "formats/xml/cs-xml-threads.h"

/* The XML has six digits, and headerless files round each value down. */
#define TOLERANCE 1e-3

static void G_GNUC_PRINTF (2, 3) warn (CsExperiment *experiment, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cs_experiment_add_warning (experiment, message);
}

static guint
count_thread_files (const CsXmlThreadFiles *files)
{
  guint count = 0;

  for (guint i = 0; i < files->groups->len; i++)
    count += ((const CsXmlGroup *) g_ptr_array_index (files->groups, i))->matrices->len;
  return count;
}

/* The share of the metric's total that the per-thread files account for; NaN if unknown. */
static double
measure_coverage (const CsExperiment *experiment, const CsMetricInfo *metric)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  const CsInput input = cs_formula_get_plain_input (metric->formula);
  g_autoptr (GArray) root = g_array_new (FALSE, TRUE, sizeof (CsRow));
  double sum = NAN;

  g_array_set_size (root, 1);
  for (guint i = 0; i < sources->len; i++)
    {
      CsThreadSource *source = g_ptr_array_index (sources, i);
      const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (source));
      g_autofree double *values = g_new0 (double, n_threads);

      if (!cs_thread_source_has_input (source, input)
          || !cs_thread_source_add_rows (source, input, root, values, NULL, NULL))
        continue;
      for (guint thread = 0; thread < n_threads; thread++)
        sum = (isnan (sum) ? 0 : sum) + values[thread];
    }
  return sum / metric->total;
}

static void
check_coverage (CsExperiment *experiment, guint n_files)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);
  const guint n_threads = cs_experiment_get_info (experiment)->n_threads;

  if (n_files < n_threads)
    {
      warn (experiment,
            _ ("Only %u of %u threads have files of per-thread values. Plots show those alone."),
            n_files, n_threads);
      return;
    }

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (metrics, i));
      double coverage;

      if (!info->is_additive || !cs_metric_has_values (g_ptr_array_index (metrics, i)))
        continue;

      coverage = measure_coverage (experiment, info);
      if (fabs (coverage - 1) > TOLERANCE)
        warn (experiment,
              _ ("The per-thread files add up to %.1f%% of “%s”: some are missing, or belong to "
                 "another run."),
              100 * coverage, info->name);
      return;
    }
}

static void
add_threads (CsExperiment *experiment, const CsXmlHeader *header, const CsXmlThreadFiles *files)
{
  const GPtrArray *warnings = cs_experiment_get_warnings (experiment);
  const guint n_earlier_warnings = warnings->len;

  if (files->n_refused > 0)
    warn (experiment,
          ngettext ("%u file of per-thread values is left out. %s",
                    "%u files of per-thread values are left out. The first is %s",
                    files->n_refused),
          files->n_refused, files->first_refusal->message);

  for (guint i = 0; i < files->groups->len; i++)
    {
      const CsXmlGroup *group = g_ptr_array_index (files->groups, i);
      g_autoptr (CsXmlThreads) threads = cs_xml_threads_new (experiment, header, group);

      if (threads != NULL)
        cs_experiment_add_thread_source (experiment, CS_THREAD_SOURCE (threads));
      else
        warn (experiment,
              _ ("The per-thread files of experiment group %u do not fit this profile’s metrics, "
                 "and are left out."),
              group->number);
    }

  if (cs_experiment_get_thread_sources (experiment)->len > 0)
    check_coverage (experiment, count_thread_files (files));
  else if (warnings->len > n_earlier_warnings)
    cs_experiment_set_threads_missing (experiment,
                                       g_ptr_array_index (warnings, n_earlier_warnings));
  else
    cs_experiment_set_threads_missing (experiment,
                                       _ ("This database has no per-thread values. To write them, "
                                          "run hpcprof with “--metric-db yes”."));
}

static CsExperiment *
build_experiment (CsXmlDocument *document, const char *path, const CsXmlThreadFiles *files)
{
  g_autoptr (CsXmlSummary) summary = cs_xml_summary_new (document);
  g_autofree char *format =
    g_strdup_printf ("HPCToolkit XML %s", document->version != NULL ? document->version : "2");
  const CsExperimentInfo info = {
    .path = path,
    .format = format,
    .title = document->title != NULL ? document->title : "",
    .n_contexts = document->data->n_nodes,
    .n_threads = MAX (cs_xml_summary_count_threads (summary), count_thread_files (files)),
    .is_flat = document->data->is_flat,
    .has_trace = files->has_trace,
  };
  CsExperiment *experiment =
    cs_experiment_new (&info, document->data->tree, CS_SUMMARY_SOURCE (summary));

  cs_xml_summary_add_inputs (summary, experiment);
  cs_xml_add_columns (experiment, document->header, summary);
  add_threads (experiment, document->header, files);
  if (document->has_more_profiles)
    warn (experiment, _ ("The file holds several profiles, and only the first is shown."));
  return experiment;
}

CsExperiment *
cs_xml_open (const char *path, CsProgress *progress, GError **error)
{
  g_autoptr (CsXmlDocument) document = cs_xml_document_read (path, progress, error);
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole_path);
  g_autoptr (CsXmlThreadFiles) files = NULL;

  if (document == NULL)
    return NULL;

  files = cs_xml_thread_files_find (folder, document->data->max_id, progress, error);
  return files != NULL ? build_experiment (document, path, files) : NULL;
}
