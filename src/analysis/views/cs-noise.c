#include "analysis/views/cs-noise.h"

#define SMALL_SHARE 0.005
#define SHORTEST_CHAIN 3

/* The least and the greatest share that @row has of @whole's costs; NaN if that has none. */
static void
measure_shares (const CsView *view, CsRow row, CsRow whole, double *least, double *greatest)
{
  const GPtrArray *metrics = cs_view_get_metrics (view);

  *least = *greatest = NAN;
  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetric *metric = g_ptr_array_index (metrics, i);
      const CsMetricInfo *info = cs_metric_get_info (metric);
      const double total =
        info->is_additive && info->cost == CS_COST_INCLUSIVE && info->figure == CS_FIGURE_NONE
          ? cs_view_get_value (view, whole, metric)
          : 0;
      const double share = fabs (total) > 0 ? cs_view_get_value (view, row, metric) / total : 0;

      if (!(fabs (total) > 0))
        continue;

      /* An unknown cost is neither all nor little. */
      *least = fmin (*least, isnan (share) ? 0 : share);
      *greatest = fmax (*greatest, isnan (share) ? 1 : fabs (share));
    }
}

gboolean
cs_view_is_row_small (const CsView *view, CsRow row, CsRow top)
{
  double least;
  double greatest;

  measure_shares (view, row, top, &least, &greatest);
  return greatest < SMALL_SHARE;
}

/* The child of @row that has nearly all the cost of @head, or CS_NO_ROW. */
static CsRow
find_main_child (const CsView *view, CsRow row, CsRow head)
{
  g_autoptr (GArray) children = cs_view_list_children (view, row);

  for (guint i = 0; i < children->len; i++)
    {
      double least;
      double greatest;

      measure_shares (view, g_array_index (children, CsRow, i), head, &least, &greatest);
      if (least > 1 - SMALL_SHARE)
        return g_array_index (children, CsRow, i);
    }
  return CS_NO_ROW;
}

CsChain
cs_view_find_chain (const CsView *view, CsRow head, CsRowPredicate is_kept, gpointer user_data)
{
  const gboolean has_chains = head != CS_ROOT_ROW
                              && cs_view_get_query (view)->kind == CS_VIEW_TOP_DOWN
                              && !cs_experiment_get_info (cs_view_get_experiment (view))->is_flat;
  const CsRow first = has_chains ? find_main_child (view, head, head) : CS_NO_ROW;
  CsChain chain = { 0 };
  guint length = 0;

  /* Loops and lines at the end are where the cost arises, so their function stays visible. */
  for (CsRow row = first; row != CS_NO_ROW; row = find_main_child (view, row, head), length++)
    {
      const gboolean stops = is_kept != NULL && is_kept (row, user_data);

      if (stops || cs_kind_is_frame (cs_view_get_scope (view, row).kind))
        chain = (CsChain){ length, first, cs_view_get_parent (view, row), row };
      if (stops)
        break;
    }
  return chain.length >= SHORTEST_CHAIN ? chain : (CsChain){ 0 };
}
