#include "analysis/spread/cs-spread-reader.h"

#include <glib/gi18n.h>

#include "analysis/cs-thread-query.h"
#include "analysis/spread/cs-spread-scan.h"
#include "analysis/views/cs-view-proxy.h"

/* What a row, and each of its contexts, costs to read by itself, in contexts of a scan. */
#define COST_OF_ROW 500
#define COST_OF_CONTEXT 50

static gboolean
read_row (const CsView *view, CsRow row, CsMetric *metric, CsSpread *spread, GError **error)
{
  g_autoptr (CsThreadValues) values =
    cs_query_threads_of_row (view, row, metric, &cs_view_get_query (view)->spread, NULL, error);

  if (values == NULL)
    return FALSE;

  *spread = *cs_thread_values_get_spread (values);
  if (spread->count > 0)
    spread->worst = cs_thread_values_get_list_position (values, spread->worst);
  return TRUE;
}

static gboolean
are_few (const CsView *view, const GArray *rows)
{
  const guint64 budget = cs_experiment_get_tree (cs_view_get_experiment (view))->n_rows;
  guint64 cost = (guint64) rows->len * COST_OF_ROW;

  for (guint i = 0; i < rows->len && cost <= budget; i++)
    {
      g_autoptr (CsContextSet) contexts =
        cs_view_list_contexts (view, g_array_index (rows, CsRow, i));

      cost +=
        (guint64) cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE)->len * COST_OF_CONTEXT;
    }
  return cost <= budget;
}

static gboolean
is_best_scanned (const CsView *view, const GArray *rows, const CsThreadPlan *plan)
{
  if (plan->inputs->len == 0 || cs_formula_reads_depth (plan->formula)
      || cs_formula_reads_place (plan->formula, CS_PLACE_PARENT)
      || cs_experiment_get_info (cs_view_get_experiment (view))->has_no_total)
    return FALSE;
  return !cs_thread_source_is_quick_by_row (plan->source) || !are_few (view, rows);
}

static GVariant *
serve_spreads (gpointer view, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) described_rows = g_variant_get_child_value (arguments, 0);
  g_autoptr (GVariant) described_metric = g_variant_get_child_value (arguments, 1);
  g_autoptr (GArray) rows = cs_view_find_described_rows (view, described_rows, error);
  g_autoptr (CsMetric) metric =
    rows != NULL
      ? cs_metric_new_from_description (described_metric, cs_view_get_experiment (view), error)
      : NULL;
  g_autofree CsSpread *spreads =
    metric != NULL ? cs_read_spreads (view, rows, metric, progress, error) : NULL;

  return spreads != NULL ? cs_spreads_pack (spreads, rows->len) : NULL;
}

const CsRemoteCall cs_spreads_call = { "spreads", cs_view_get_type,
                                       "(" CS_ROWS_TYPE CS_METRIC_TYPE ")", "ay", serve_spreads };

static CsSpread *
fetch_spreads (CsProxy *proxy,
               const CsView *view,
               const GArray *rows,
               const CsThreadPlan *plan,
               CsProgress *progress,
               GError **error)
{
  g_autoptr (GVariant) packed = cs_proxy_call (
    proxy, &cs_spreads_call,
    g_variant_new ("(**)", cs_view_describe_rows (view, (gconstpointer) rows->data, rows->len),
                   cs_metric_describe (plan->metric)),
    progress, error);
  g_autofree CsSpread *spreads = g_new (CsSpread, rows->len);

  return packed != NULL && cs_spreads_unpack (packed, spreads, rows->len, plan->n_groups, error)
           ? g_steal_pointer (&spreads)
           : NULL;
}

CsSpread *
cs_read_spreads (const CsView *view,
                 const GArray *rows,
                 CsMetric *metric,
                 CsProgress *progress,
                 GError **error)
{
  g_autoptr (CsThreadPlan) plan = cs_thread_plan_new (cs_view_get_experiment (view), metric,
                                                      &cs_view_get_query (view)->spread, error);
  g_autofree CsSpread *spreads = NULL;
  gboolean is_scanned;
  CsProxy *proxy;

  if (plan == NULL)
    return NULL;

  cs_progress_begin (progress, _ ("Measuring the spread over threads"));
  proxy = cs_view_find_proxy (view, cs_thread_source_get_group (plan->source));
  if (proxy != NULL && rows->len > 0)
    return fetch_spreads (proxy, view, rows, plan, progress, error);

  if (is_best_scanned (view, rows, plan)
      && !cs_scan_spreads (view, rows, plan, &spreads, progress, error))
    return NULL;

  is_scanned = spreads != NULL;
  if (!is_scanned)
    spreads = g_new (CsSpread, rows->len);

  /* A scan adds up contexts, and <other> has none. */
  for (guint i = 0; i < rows->len; i++)
    if ((!is_scanned || g_array_index (rows, CsRow, i) == cs_view_get_other_number (view))
        && (!cs_progress_update (progress, i, rows->len, error)
            || !read_row (view, g_array_index (rows, CsRow, i), metric, &spreads[i], error)))
      return NULL;
  return g_steal_pointer (&spreads);
}
