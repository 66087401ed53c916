#include "formats/cs-coverage.h"

#include <glib/gi18n.h>

static const CsMetric *
find_first_sum (const CsExperiment *experiment, CsThreadSource *source)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (experiment);

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (metrics, i);
      const CsMetricInfo *info = cs_metric_get_info (metric);

      if (info->is_additive && cs_metric_has_values (metric)
          && cs_thread_source_has_input (source, cs_formula_get_plain_input (info->formula)))
        return metric;
    }
  return NULL;
}

/* Adds each thread's total in @metric, if @source has it, to @values. */
static gboolean
add_totals (CsThreadSource *source,
            const CsMetric *metric,
            double *values,
            CsProgress *progress,
            GError **error)
{
  const CsInput input = cs_formula_get_plain_input (cs_metric_get_info (metric)->formula);
  const CsRow root = CS_ROOT_ROW;
  g_autoptr (GArray) rows =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsRow)), &root, 1);

  return !cs_thread_source_has_input (source, input)
         || cs_thread_source_add_rows (source, input, rows, values, progress, error);
}

gboolean
cs_check_coverage (const CsExperiment *experiment,
                   CsThreadSource *source,
                   const GPtrArray *sources,
                   CsCoverageCheck *check,
                   CsProgress *progress,
                   GError **error)
{
  *check = (CsCoverageCheck){ find_first_sum (experiment, source), 1 };
  if (check->metric == NULL)
    return TRUE;

  check->share = 0;
  for (guint i = 0; i < sources->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (check->metric);
      CsThreadSource *part = g_ptr_array_index (sources, i);
      const guint n_threads = cs_thread_list_get_length (cs_thread_source_get_threads (part));
      g_autofree double *values = g_new0 (double, n_threads + 1);

      if (!add_totals (part, check->metric, values, progress, error))
        return FALSE;
      for (guint thread = 0; thread < n_threads; thread++)
        check->share += values[thread] / info->total;
    }
  return TRUE;
}

/* A merged file keeps no more of a thread's identity than this. */
static guint
hash_thread (gconstpointer data)
{
  const CsThread *thread = data;

  return (guint) (thread->rank * 65599 + thread->thread);
}

static gboolean
threads_equal (gconstpointer first, gconstpointer second)
{
  const CsThread *a = first;
  const CsThread *b = second;

  return a->rank == b->rank && a->thread == b->thread
         && (a->process == b->process || a->process == CS_UNKNOWN_ID
             || b->process == CS_UNKNOWN_ID);
}

/* Positions in @threads. A run may trace its CPU threads and not its GPU streams. */
static GArray *
list_untraced (const CsThreadList *threads, const CsThreadList *tracks)
{
  const gboolean has_streams = cs_thread_list_count_gpu_streams (tracks) > 0;
  g_autoptr (GHashTable) traced = g_hash_table_new (hash_thread, threads_equal);
  GArray *untraced = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < cs_thread_list_get_length (tracks); i++)
    g_hash_table_add (traced, (gpointer) cs_thread_list_get (tracks, i));
  for (guint i = 0; i < cs_thread_list_get_length (threads); i++)
    if (!g_hash_table_contains (traced, cs_thread_list_get (threads, i))
        && (has_streams || !cs_thread_list_get (threads, i)->is_gpu_stream))
      g_array_append_val (untraced, i);
  return untraced;
}

/* A thread that was never sampled leaves no trace, so only those with cost count. */
static gboolean
warn_of_missing_threads (const CsExperiment *experiment,
                         CsThreadSource *source,
                         const CsTrace *trace,
                         CsProgress *progress,
                         GError **error)
{
  const CsThreadList *threads = cs_thread_source_get_threads (source);
  const CsMetric *metric = find_first_sum (experiment, source);
  g_autoptr (GArray) untraced = list_untraced (threads, cs_trace_get_threads (trace));
  g_autofree double *totals = g_new0 (double, cs_thread_list_get_length (threads) + 1);
  g_autofree char *first = NULL;
  guint count = 0;

  if (metric != NULL && untraced->len > 0 && !add_totals (source, metric, totals, progress, error))
    return FALSE;

  for (guint i = 0; i < untraced->len; i++)
    if (totals[g_array_index (untraced, guint, i)] != 0 && count++ == 0)
      first = cs_thread_list_dup_label (threads, g_array_index (untraced, guint, i));
  if (count > 0)
    cs_warnings_add (cs_trace_get_warnings (trace), CS_WARNING_TRACE,
                     ngettext ("%u thread has no *.hpctrace file, so the trace lacks its time: %s.",
                               "%u threads have no *.hpctrace files, so the trace lacks their "
                               "time. The first is %s.",
                               count),
                     count, first);
  return TRUE;
}

/* Without per-thread values, a gap in the ranks is the only sign. If most ranks are absent, a few
 * were chosen to be measured. */
static void
warn_of_missing_rank (const CsTrace *trace)
{
  const CsThreadList *tracks = cs_trace_get_threads (trace);
  const guint n_ranks = cs_thread_list_count_ranks (tracks);
  gint64 first_missing = 0;
  gint64 last = 0;

  for (guint i = 0; i < cs_thread_list_get_length (tracks); i++)
    {
      last = cs_thread_list_get (tracks, i)->rank;
      first_missing += last == first_missing;
    }

  if (first_missing < last && last < 2 * (gint64) n_ranks)
    cs_warnings_add (cs_trace_get_warnings (trace), CS_WARNING_TRACE,
                     _ ("Rank %u has no *.hpctrace file, so the trace lacks its time."),
                     (guint) first_missing);
}

gboolean
cs_warn_of_untraced_threads (const CsExperiment *experiment,
                             const CsTrace *trace,
                             CsProgress *progress,
                             GError **error)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);

  /* The names of trace files do not say which experiment group they belong to. */
  if (sources->len == 1)
    return warn_of_missing_threads (experiment, g_ptr_array_index (sources, 0), trace, progress,
                                    error);

  warn_of_missing_rank (trace);
  return TRUE;
}
