#include "analysis/series/cs-series-run.h"

#include <glib/gi18n.h>

#include "analysis/cs-openmp.h"
#include "analysis/cs-view.h"
#include "analysis/cs-waiting.h"
#include "analysis/groups/cs-efficiency.h"
#include "model/cs-error.h"

/* A metric's own total is over all threads, so that of a choice of them must be read. */
static gboolean
read_total (CsSeriesRun *self, CsExperiment *experiment, CsProgress *progress, GError **error)
{
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;

  self->figures.total = self->factor * cs_metric_get_total (self->metric);
  if (experiment != cs_experiment_get_original (experiment))
    {
      cs_query_add_metric (query, self->metric);
      view = cs_view_new_for_narrowed (experiment, query, progress, error);
      if (view == NULL)
        return FALSE;
      self->figures.total = self->factor * cs_view_get_value (view, CS_ROOT_ROW, self->metric);
    }
  return !isnan (self->figures.total)
         || cs_fail (error, CS_ERROR_MISSING, _ ("the profile’s values have no total"));
}

static void
count_units (CsRunFigures *figures, CsExperiment *experiment)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  CsPairing pairing = { { experiment, experiment } };

  cs_pairing_count_units (&pairing);
  if (pairing.units[CS_SIDE_REF] > 0)
    figures->threads = pairing.units[CS_SIDE_REF];
  if (sources->len == 1)
    figures->ranks =
      MAX (cs_thread_list_count_ranks (cs_thread_source_get_threads (sources->pdata[0])), 1);
}

static gboolean
read_efficiency (CsSeriesRun *self,
                 const CsExperiment *experiment,
                 CsProgress *progress,
                 GError **error)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autoptr (GError) cause = NULL;
  g_autoptr (CsMembers) members = cs_members_new (experiment, self->metric, NULL, progress, &cause);
  g_autofree guint8 *openmp = cs_classify_openmp (tree->symbols);
  g_autofree guint8 *waiting = cs_classify_waiting_rows (tree, openmp);
  g_autoptr (CsMembers) threads = NULL;
  CsEfficiency efficiency;

  if (g_error_matches (cause, CS_ERROR, CS_ERROR_MISSING))
    return TRUE;
  if (members == NULL
      || !cs_efficiency_measure (&efficiency, members, tree, waiting, progress, &cause))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  self->figures.mean = self->factor * efficiency.costs.mean;
  self->figures.max = self->factor * efficiency.costs.max;
  self->figures.load_balance = 100 * efficiency.load_balance;
  self->figures.communication = 100 * efficiency.communication;

  threads =
    cs_members_new (experiment, self->metric, &(CsGrouping){ CS_GROUPING_THREAD }, progress, error);
  if (threads == NULL)
    return FALSE;

  self->figures.time = self->factor * cs_spread_compute (threads->totals, threads->length).max;
  self->figures.workers = threads->length;
  return TRUE;
}

gboolean
cs_series_run_measure (CsSeriesRun *self,
                       CsExperiment *experiment,
                       CsExperiment *first,
                       CsMetric *metric,
                       CsProgress *progress,
                       GError **error)
{
  CsPairing pairing = { { first, experiment },
                        .metrics = { metric, experiment == first ? metric : NULL } };

  if (metric == NULL)
    return cs_fail (error, CS_ERROR_MISSING, _ ("the profile has no metrics"));
  if (!cs_pairing_choose_metrics (&pairing, error))
    return FALSE;

  self->metric = cs_pairing_get_sum (&pairing, CS_SIDE_DEV, CS_COST_INCLUSIVE);
  self->factor = cs_pairing_get_factor (&pairing, CS_SIDE_DEV);
  self->figures = (CsRunFigures){ NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN };
  if (self->metric == NULL)
    return cs_fail (error, CS_ERROR_MISSING, _ ("the profile’s values have no total"));

  cs_pairing_warn (&pairing, experiment);
  count_units (&self->figures, experiment);
  return read_total (self, experiment, progress, error)
         && read_efficiency (self, experiment, progress, error);
}
