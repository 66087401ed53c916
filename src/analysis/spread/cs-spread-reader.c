#include "analysis/spread/cs-spread-reader.h"

#include <glib/gi18n.h>

#include "analysis/cs-thread-query.h"
#include "analysis/spread/cs-spread-scan.h"

/* What a row, and each of its contexts, costs to read by itself, in contexts of a scan. */
#define COST_OF_ROW 500
#define COST_OF_CONTEXT 50

static CsSpread *
read_one_by_one (const CsView *view,
                 const GArray *rows,
                 CsMetric *metric,
                 CsProgress *progress,
                 GError **error)
{
  g_autofree CsSpread *spreads = g_new (CsSpread, rows->len);

  for (guint i = 0; i < rows->len; i++)
    {
      g_autoptr (CsThreadValues) values = NULL;

      if (!cs_progress_update (progress, i, rows->len, error)
          || (values = cs_query_threads_of_row (view, g_array_index (rows, CsRow, i), metric,
                                                &cs_view_get_query (view)->spread, NULL, error))
               == NULL)
        return NULL;

      spreads[i] = *cs_thread_values_get_spread (values);
      if (spreads[i].count > 0)
        spreads[i].worst = cs_thread_values_get_list_position (values, spreads[i].worst);
    }
  return g_steal_pointer (&spreads);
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
      || cs_formula_reads_place (plan->formula, CS_PLACE_PARENT))
    return FALSE;
  return !cs_thread_source_is_quick_by_row (plan->source) || !are_few (view, rows);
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
  CsSpread *spreads = NULL;

  if (plan == NULL)
    return NULL;

  cs_progress_begin (progress, _ ("Measuring the spread over threads"));
  if (is_best_scanned (view, rows, plan)
      && !cs_scan_spreads (view, rows, plan, &spreads, progress, error))
    return NULL;
  return spreads != NULL ? spreads : read_one_by_one (view, rows, metric, progress, error);
}
