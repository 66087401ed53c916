#include "formats/xml/cs-xml-open.h"

#include <glib/gi18n.h>

#include "formats/cs-audited-threads.h"
#include "formats/cs-coverage.h"
#include "formats/xml/cs-xml-columns.h"
#include "formats/xml/cs-xml-threads.h"
#include "formats/xml/cs-xml-trace.h"

/* The XML has six digits, and headerless files round each value down. */
#define TOLERANCE 1e-3

static guint
count_thread_files (const CsXmlThreadFiles *files)
{
  guint count = 0;

  for (guint i = 0; i < files->groups->len; i++)
    count += ((const CsXmlGroup *) g_ptr_array_index (files->groups, i))->matrices->len;
  return count;
}

static gboolean
check_coverage (CsExperiment *experiment, guint n_files, CsProgress *progress, GError **error)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  const guint n_threads = cs_experiment_get_info (experiment)->n_threads;
  g_autoptr (GPtrArray) reported = g_ptr_array_new ();

  if (n_files < n_threads && sources->len > 0)
    {
      cs_experiment_add_warning (
        experiment,
        _ ("Only %u of %u threads have files of per-thread values. Plots show those alone."),
        n_files, n_threads);
      return TRUE;
    }

  for (guint i = 0; i < sources->len; i++)
    {
      CsCoverageCheck check;

      if (!cs_check_coverage (experiment, g_ptr_array_index (sources, i), sources, &check, progress,
                              error))
        return FALSE;
      if (fabs (check.share - 1) > TOLERANCE && !g_ptr_array_find (reported, check.metric, NULL))
        cs_warnings_add (cs_experiment_get_warnings (experiment), CS_WARNING_DAMAGE,
                         _ ("The per-thread files add up to %.1f%% of “%s”: some are "
                            "missing, or belong to another run."),
                         100 * check.share, cs_metric_get_info (check.metric)->name);
      g_ptr_array_add (reported, (gpointer) check.metric);
    }
  return TRUE;
}

static void
add_threads (CsExperiment *experiment, const CsXmlDocument *document, const CsXmlThreadFiles *files)
{
  g_autoptr (CsWarnings) warnings = cs_warnings_new ();
  const CsWarning *first;

  cs_warnings_forward (warnings, cs_experiment_get_warnings (experiment), NULL);
  if (files->n_refused > 0)
    cs_warnings_add (warnings, CS_WARNING_DAMAGE,
                     ngettext ("%u file of per-thread values is left out. %s",
                               "%u files of per-thread values are left out. The first is %s",
                               files->n_refused),
                     files->n_refused, files->first_refusal->message);

  for (guint i = 0; i < files->groups->len; i++)
    {
      const CsXmlGroup *group = g_ptr_array_index (files->groups, i);
      g_autoptr (CsXmlThreads) threads = cs_xml_threads_new (experiment, document, group);
      const char *names = cs_xml_group_describe_files (group);

      if (threads != NULL)
        cs_add_audited_threads (experiment, CS_THREAD_SOURCE (threads), names, names);
      else
        cs_warnings_add (
          warnings, CS_WARNING_DAMAGE,
          _ ("The per-thread files of experiment group %u do not fit this profile’s metrics, "
             "and are left out."),
          group->number);
    }

  first = cs_warnings_get (warnings, 0);
  if (first != NULL)
    cs_experiment_set_threads_missing (experiment, first->message);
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
    .has_all_sums = TRUE,
    /* Six digits are off by up to 5e-6, on either side of a comparison. */
    .precision = { 1e-5, .may_be_pruned = TRUE, .lost_per_thread = files->has_integers },
  };
  CsExperiment *experiment =
    cs_experiment_new (&info, document->data->tree, CS_SUMMARY_SOURCE (summary));

  cs_xml_summary_add_inputs (summary, experiment);
  cs_xml_add_columns (experiment, document->header, summary);
  add_threads (experiment, document, files);
  if (info.has_trace)
    cs_xml_offer_trace (experiment, document->data);
  if (document->has_more_profiles)
    cs_experiment_add_warning (experiment,
                               _ ("The file holds several profiles, and only the first is shown."));
  return experiment;
}

static CsExperiment *
open_database (const CsOpenRequest *request, GError **error)
{
  const char *path = request->path;
  CsProgress *progress = request->progress;
  g_autoptr (CsXmlDocument) document = cs_xml_document_read (path, progress, error);
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole_path);
  g_autoptr (CsXmlThreadFiles) files = NULL;
  g_autoptr (CsExperiment) experiment = NULL;

  if (document == NULL
      || (files = cs_xml_thread_files_find (folder, document->data->max_id, progress, error))
           == NULL)
    return NULL;

  experiment = build_experiment (document, path, files);
  return check_coverage (experiment, count_thread_files (files), progress, error)
           ? g_steal_pointer (&experiment)
           : NULL;
}

static gboolean
is_xml (const CsFileStart *start)
{
  return start->text[strspn (start->text, CS_WHITE_SPACE)] == '<';
}

/* Merged files have no signature, so only their names give them away. */
static gboolean
is_part (const CsFileStart *start)
{
  const char *path = start->request->path;

  return g_str_has_prefix (start->bytes, "HPCPROF-") || g_str_has_prefix (start->bytes, "HPCRUN-")
         || g_str_has_suffix (path, ".mdb")
         || g_str_equal (cs_path_get_base (path), "experiment.mt");
}

const CsFormat cs_xml_format = { .is_text = is_xml,
                                 .is_part = is_part,
                                 .main_name = "experiment.xml",
                                 .open = open_database };
