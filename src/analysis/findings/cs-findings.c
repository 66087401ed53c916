#include "analysis/findings/cs-findings.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/findings/cs-rules.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

int
cs_finding_compare (gconstpointer first, gconstpointer second)
{
  const CsFinding *a = first;
  const CsFinding *b = second;

  return CS_COMPARE (b->value, a->value);
}

static void
clear_finding (gpointer data)
{
  CsFinding *finding = data;

  g_free (finding->worst_label);
  g_clear_pointer (&finding->bars, g_array_unref);
}

CsFindings *
cs_findings_new_empty (void)
{
  CsFindings *self = g_new0 (CsFindings, 1);

  self->hot_path = g_array_new (FALSE, FALSE, sizeof (CsScope));
  self->kernels = g_array_new (FALSE, FALSE, sizeof (CsKernel));
  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    {
      self->sections[topic].findings = g_array_new (FALSE, FALSE, sizeof (CsFinding));
      g_array_set_clear_func (self->sections[topic].findings, clear_finding);
    }
  return self;
}

static CsView *
load_view (const CsView *base, CsMetric *inclusive, CsProgress *progress, GError **error)
{
  CsExperiment *experiment = cs_view_get_experiment (base);
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (base));
  g_autoptr (GPtrArray) gpu_times = cs_list_gpu_times (experiment);

  query->kind = CS_VIEW_TOP_DOWN;
  query->flattening = 0;
  query->is_frames_only = FALSE;
  g_ptr_array_set_size (query->metrics, 0);
  cs_query_add_metric (query, inclusive);
  if (inclusive != NULL)
    cs_query_add_metric (query, cs_experiment_find_sum (experiment, inclusive, CS_COST_EXCLUSIVE));
  for (guint i = 0; i < gpu_times->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (gpu_times, i));
  cs_query_add_kernel_metrics (query, experiment);
  return cs_view_new_for_query (experiment, query, base, progress, error);
}

static void
count_threads (CsFindings *self)
{
  const CsExperiment *experiment = cs_view_get_experiment (self->view);
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  const CsThreadList *threads =
    sources->len > 0 ? cs_thread_source_get_threads (g_ptr_array_index (sources, 0)) : NULL;

  /* Some of a run's per-thread files may be missing, and with them their ranks. */
  self->n_threads = cs_experiment_get_info (experiment)->n_threads;
  if (threads == NULL
      || (cs_view_get_query (self->view)->selection == NULL && sources->len == 1
          && cs_thread_list_get_length (threads) < self->n_threads))
    return;

  self->n_ranks = cs_thread_list_count_ranks (threads);
  self->n_gpu_streams = cs_thread_list_count_gpu_streams (threads);
  self->n_threads = cs_thread_list_get_length (threads) - self->n_gpu_streams;
}

static void
find_own_costs (CsFindings *self, const CsSurvey *survey)
{
  CsMetric *exclusive =
    cs_experiment_find_sum (cs_view_get_experiment (self->view), self->metric, CS_COST_EXCLUSIVE);

  if (exclusive == NULL)
    {
      self->sections[CS_TOPIC_FUNCTIONS].unavailable =
        g_strdup (_ ("The profile has no exclusive values for this metric."));
      return;
    }
  cs_find_functions (survey, exclusive, self);
  cs_find_loops (survey, exclusive, self);
}

/* The view of the findings without any filter, or only without that for own code. */
static CsView *
load_less_filtered (const CsFindings *self,
                    gboolean drops_all,
                    CsProgress *progress,
                    GError **error)
{
  const CsQuery *filtered = cs_view_get_query (self->view);
  g_autoptr (CsQuery) query = cs_query_copy (filtered);

  for (guint i = query->filters->len; i-- > 0;)
    if (drops_all || cs_filter_get_kind (query->filters->pdata[i]) == CS_FILTER_OWN_CODE)
      g_ptr_array_remove_index (query->filters, i);
  return query->filters->len == filtered->filters->len
           ? g_object_ref (self->view)
           : cs_view_new_for_query (cs_view_get_experiment (self->view), query, self->view,
                                    progress, error);
}

/* A filter would make the cost of a hidden library that of the code that calls it. */
static gboolean
find_activities (CsFindings *self, const CsSurvey *survey, CsProgress *progress, GError **error)
{
  g_autoptr (CsView) view = load_less_filtered (self, TRUE, progress, error);
  g_autoptr (CsSurvey) unfiltered = NULL;

  if (view == NULL)
    return FALSE;
  if (view != self->view)
    unfiltered = cs_survey_new (view, self->metric);
  cs_find_activities (unfiltered != NULL ? unfiltered : survey, self);
  return TRUE;
}

/* Kernels are found by the placeholder above them, which is no code of the program's. */
static gboolean
find_kernels (CsFindings *self, CsMetric *kernel_time, CsProgress *progress, GError **error)
{
  g_autoptr (CsView) view = load_less_filtered (self, FALSE, progress, error);
  g_autoptr (CsSurvey) survey = view != NULL ? cs_survey_new (view, kernel_time) : NULL;

  if (survey != NULL)
    cs_find_kernels (survey, self);
  return survey != NULL;
}

/* A marked region's cost includes the libraries that it calls, and folded stacks have only names.
 */
static gboolean
can_tell_libraries (const CsExperiment *experiment)
{
  const CsExperimentInfo *info = cs_experiment_get_info (experiment);
  const CsSymbols *symbols = cs_experiment_get_tree (experiment)->symbols;

  return !info->has_regions
         && !(info->lacks_modules
              && cs_symbols_get_procedure (symbols, cs_symbols_get_n_procedures (symbols) - 1)->role
                   == CS_ROLE_UNSTATED);
}

static gboolean
examine (CsFindings *self, gboolean may_follow_kernels, CsProgress *progress, GError **error)
{
  const CsExperiment *experiment = cs_view_get_experiment (self->view);
  CsMetric *kernel_time = cs_find_kernel_metric (experiment);
  g_autoptr (CsSurvey) survey = cs_survey_new (self->view, self->metric);
  g_autoptr (CsSurvey) kernels = NULL;
  const CsSurvey *work = survey;

  if (!cs_progress_update (progress, 1, 3, error))
    return FALSE;

  find_own_costs (self, survey);
  if (cs_experiment_get_info (experiment)->is_flat)
    {
      self->sections[CS_TOPIC_HOT_PATH].unavailable = g_strdup (
        _ ("This profile has no call paths, which the hot path, imbalance and waiting need."));
      return TRUE;
    }

  if (can_tell_libraries (experiment) && !find_activities (self, survey, progress, error))
    return FALSE;
  cs_find_waiting (survey, self);
  cs_find_failed_unwinds (survey, self);
  cs_find_gpu_times (self);
  if (kernel_time != NULL && cs_view_get_value (self->view, CS_ROOT_ROW, kernel_time) > 0)
    {
      if (!find_kernels (self, kernel_time, progress, error))
        return FALSE;

      /* When the CPUs mostly wait, the work is on the GPUs. */
      if (may_follow_kernels && self->waiting > self->total / 2)
        {
          kernels = cs_survey_new (self->view, kernel_time);
          work = kernels;
        }
    }

  cs_find_hot_path (work, self);
  return cs_progress_update (progress, 2, 3, error)
         && cs_find_imbalance (work, self, progress, error)
         && cs_find_teamwork (work, self, progress, error);
}

CsFindings *
cs_findings_new (const CsView *view, const CsMetric *metric, CsProgress *progress, GError **error)
{
  const CsExperiment *experiment = cs_view_get_experiment (view);
  const CsMetric *chosen = metric != NULL ? metric : cs_find_default_metric (experiment);
  CsMetric *inclusive =
    chosen != NULL ? cs_experiment_find_sum (experiment, chosen, CS_COST_INCLUSIVE) : NULL;
  g_autoptr (CsFindings) self = cs_findings_new_empty ();

  if (metric != NULL && inclusive == NULL)
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("“%s” has no inclusive sum in the profile; choose a measured time or count"),
               cs_metric_get_info (metric)->name);
      return NULL;
    }

  self->view = load_view (view, inclusive, progress, error);
  if (self->view == NULL)
    return NULL;

  count_threads (self);
  if (inclusive != NULL)
    self->total = cs_view_get_value (self->view, CS_ROOT_ROW, inclusive);
  else if (chosen != NULL && !cs_metric_is_empty (chosen))
    self->total = NAN;
  if (!(self->total > 0))
    return g_steal_pointer (&self);

  self->metric = inclusive;
  cs_progress_begin (progress, _ ("Looking for what stands out"));
  return examine (self, metric == NULL, progress, error) ? g_steal_pointer (&self) : NULL;
}

CsFindings *
cs_findings_new_of_comparison (const CsView *view,
                               CsComparison *comparison,
                               CsProgress *progress,
                               GError **error)
{
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (view));
  g_autoptr (CsFindings) self = cs_findings_new_empty ();
  g_autoptr (CsSurvey) survey = NULL;

  query->kind = CS_VIEW_TOP_DOWN;
  query->flattening = 0;
  query->is_frames_only = FALSE;
  g_ptr_array_set_size (query->metrics, 0);
  self->comparison = g_object_ref (comparison);
  self->metric = cs_comparison_get_metric (comparison, CS_COMPARED_REF, CS_COST_INCLUSIVE);
  cs_query_add_metric (query, self->metric);
  cs_query_add_metric (query,
                       cs_comparison_get_metric (comparison, CS_COMPARED_DEV, CS_COST_INCLUSIVE));
  self->view = cs_view_new_for_query (cs_view_get_experiment (view), query, view, progress, error);
  if (self->view == NULL)
    return NULL;

  survey = cs_survey_new (self->view, self->metric);
  self->total = survey->total;
  if (isnan (self->total + cs_comparison_get_total (comparison, CS_COMPARED_DEV)))
    {
      self->metric = NULL;
      self->total = NAN;
    }
  else
    cs_find_changes (survey, self);
  return g_steal_pointer (&self);
}

void
cs_findings_free (CsFindings *self)
{
  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    {
      g_array_unref (self->sections[topic].findings);
      g_free (self->sections[topic].unavailable);
    }
  g_array_unref (self->hot_path);
  g_array_unref (self->kernels);
  g_clear_object (&self->groups);
  g_clear_object (&self->comparison);
  g_clear_object (&self->view);
  g_free (self);
}

GPtrArray *
cs_list_examinable_metrics (const CsExperiment *experiment)
{
  const GPtrArray *all = cs_experiment_get_metrics (experiment);
  GPtrArray *metrics = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < all->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (all, i);
      const CsMetricInfo *info = cs_metric_get_info (metric);

      /* A GPU's accumulators mean something only when they are divided by the launches. */
      if (cs_metric_get_total (metric) > 0
          && (info->visibility != CS_VISIBILITY_INTERNAL || info->is_stand_in)
          && strstr (info->quantity, "_ACUMU") == NULL
          && metric == cs_experiment_find_sum (experiment, metric, CS_COST_INCLUSIVE))
        g_ptr_array_add (metrics, g_object_ref (metric));
    }
  return metrics;
}
