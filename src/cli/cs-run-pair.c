#include "cli/cs-run-pair.h"

#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/views/cs-view-filters.h"
#include "model/cs-bulk.h"
#include "model/cs-error.h"
#include "model/cs-metric-names.h"
#include "remote/cs-remote-profile.h"
#include "report/cs-filter-words.h"

typedef struct
{
  const CsInvocation *invocation;
  const CsRunChoice *choice;
  const char *paths[CS_N_SIDES];
  CsView *views[CS_N_SIDES]; /* without metrics */
} Runs;

static void
runs_clear (Runs *self)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_clear_object (&self->views[side]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Runs, runs_clear)

static CsQueryArguments
get_arguments (const Runs *self, CsSide side)
{
  CsQueryArguments arguments = self->invocation->query_arguments;
  const CsQueryArguments *dev = &self->choice->dev;
  const gboolean has_own_time = dev->from != NULL || dev->to != NULL;
  static char start[] = "0";

  if (side == CS_SIDE_DEV)
    {
      arguments.ranks = dev->ranks != NULL ? dev->ranks : arguments.ranks;
      arguments.threads = dev->threads != NULL ? dev->threads : arguments.threads;
      arguments.from = has_own_time ? dev->from : arguments.from;
      arguments.to = has_own_time ? dev->to : arguments.to;
    }

  /* A part of a trace is compared with the whole trace, and not with the profile. */
  if (has_own_time && arguments.from == NULL)
    arguments.from = start;
  return arguments;
}

static gboolean
is_by_thread (const Runs *self)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      const GPtrArray *sources = cs_experiment_get_thread_sources (
        cs_experiment_get_original (cs_view_get_experiment (self->views[side])));

      if (get_arguments (self, side).threads != NULL
          || (sources->len > 0
              && cs_thread_list_choose_grouping (cs_thread_source_get_threads (sources->pdata[0]))
                   == CS_GROUPING_THREAD))
        return TRUE;
    }
  return FALSE;
}

static gboolean
open_side (guint side, guint n_sides, gpointer user_data, GError **error)
{
  Runs *self = user_data;
  const CsInvocation *invocation = self->invocation;
  g_autoptr (CsExperiment) experiment =
    cs_open_location (self->paths[side], invocation->delimiter, invocation->progress, error);
  g_autoptr (CsQuery) query = cs_query_copy (invocation->query);
  const CsQueryArguments arguments = get_arguments (self, side);

  query->kind = CS_VIEW_TOP_DOWN;
  query->flattening = 0;
  if (experiment != NULL
      && cs_query_arguments_apply_range (&arguments, &experiment, query, invocation->progress,
                                         error)
      && cs_query_arguments_select (&arguments, experiment, query, error))
    self->views[side] =
      cs_view_new_for_query (experiment, query, NULL, invocation->progress, error);

  /* The invocation names the profile if something is missing, but not for a wrong rank. */
  if (experiment != NULL && g_error_matches (*error, CS_ERROR, CS_ERROR_USAGE))
    g_prefix_error (error, "%s: ", self->paths[side]);
  return self->views[side] != NULL;
}

/* A name may be that of either run's metric; the other's counterpart is then looked for. */
static gboolean
choose_metrics (CsPairing *pairing, const char *const *names, GError **error)
{
  const GPtrArray *ref = cs_experiment_get_metrics (pairing->experiments[CS_SIDE_REF]);
  const GPtrArray *dev = cs_experiment_get_metrics (pairing->experiments[CS_SIDE_DEV]);
  CsMetric **metrics = pairing->metrics;
  g_autoptr (GError) cause = NULL;

  if (names[CS_SIDE_DEV] != NULL
      && (metrics[CS_SIDE_DEV] = cs_metrics_find (dev, names[CS_SIDE_DEV], error)) == NULL)
    return FALSE;
  if (names[CS_SIDE_REF] != NULL && names[CS_SIDE_DEV] == NULL
      && cs_metrics_find (ref, names[CS_SIDE_REF], NULL) == NULL)
    metrics[CS_SIDE_DEV] = cs_metrics_find (dev, names[CS_SIDE_REF], NULL);
  if (names[CS_SIDE_REF] != NULL && (names[CS_SIDE_DEV] != NULL || metrics[CS_SIDE_DEV] == NULL)
      && (metrics[CS_SIDE_REF] = cs_metrics_find (ref, names[CS_SIDE_REF], error)) == NULL)
    return FALSE;

  if (names[CS_SIDE_DEV] != NULL && names[CS_SIDE_REF] == NULL
      && !cs_pairing_choose_metrics (pairing, NULL))
    metrics[CS_SIDE_REF] = cs_find_default_metric (pairing->experiments[CS_SIDE_REF]);

  if (cs_pairing_choose_metrics (pairing, error))
    return TRUE;

  cause = g_steal_pointer (error);
  return cs_fail (error, CS_ERROR_USAGE, _ ("%s; choose the pair with --metric and --dev-metric"),
                  cause->message);
}

static void
pass_on_warnings (const Runs *runs, const CsComparison *comparison)
{
  const CsPairing *pairing = cs_comparison_get_pairing (comparison);
  CsExperiment *both = cs_comparison_get_experiment (comparison);
  const GPtrArray *filters = runs->invocation->query->filters;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    cs_warnings_forward (cs_experiment_get_warnings (pairing->experiments[side]),
                         cs_experiment_get_warnings (both), runs->paths[side]);

  for (guint i = 0; i < filters->len; i++)
    if (cs_view_count_filter_matches (runs->views[CS_SIDE_REF], i)
          + cs_view_count_filter_matches (runs->views[CS_SIDE_DEV], i)
        == 0)
      {
        g_autofree char *message = cs_filter_explain_no_match (g_ptr_array_index (filters, i));

        if (message != NULL)
          cs_experiment_add_warning (both, "%s", message);
      }

  if (pairing->scaling != CS_SCALING_NONE && pairing->units[CS_SIDE_DEV] > 0
      && pairing->units[CS_SIDE_DEV] <= pairing->units[CS_SIDE_REF])
    cs_experiment_add_warning (both,
                               _ ("For scaling, the second run should be the larger, but its size "
                                  "is %u and the first run’s is %u."),
                               pairing->units[CS_SIDE_DEV], pairing->units[CS_SIDE_REF]);
}

CsComparison *
cs_open_run_pair (CsInvocation *invocation,
                  CsPairing pairing,
                  const CsRunChoice *choice,
                  gboolean is_root_only,
                  GError **error)
{
  g_auto (Runs) runs = { invocation, choice, { invocation->path, invocation->second_path } };
  g_autoptr (CsComparison) comparison = NULL;

  if (!cs_invocation_connect (invocation, error))
    return NULL;
  if (!cs_bulk_run (CS_N_SIDES, open_side, &runs, error))
    {
      invocation->path = runs.paths[runs.views[CS_SIDE_REF] == NULL ? CS_SIDE_REF : CS_SIDE_DEV];
      return NULL;
    }

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      pairing.experiments[side] = cs_view_get_experiment (runs.views[side]);
      cs_invocation_warn_of_no_samples (invocation, pairing.experiments[side]);
    }
  if (pairing.units[CS_SIDE_REF] == 0)
    cs_pairing_count_units (&pairing);
  if (!choose_metrics (&pairing, (const char *const *) choice->metrics, error)
      || (choice->takes_means
          && !cs_pairing_take_means (&pairing, is_by_thread (&runs), invocation->progress, error))
      || (comparison = cs_comparison_new (&pairing, is_root_only, invocation->progress, error))
           == NULL)
    return NULL;

  pass_on_warnings (&runs, comparison);
  g_ptr_array_set_size (invocation->query->filters, 0);
  invocation->query->is_frames_only = FALSE;
  invocation->experiment = g_object_ref (cs_comparison_get_experiment (comparison));
  if (!cs_query_arguments_derive (&invocation->query_arguments, invocation->experiment,
                                  invocation->derived, error))
    return NULL;
  return g_steal_pointer (&comparison);
}
