#include "report/flame/cs-flame-parts.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

gboolean
cs_flame_is_flat (const CsView *view)
{
  return cs_view_get_query (view)->kind == CS_VIEW_FLAT
         || cs_experiment_get_info (cs_view_get_experiment (view))->is_flat;
}

CsMetric *
cs_flame_find_metric (const CsView *view, CsMetric *metric, GError **error)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const gboolean is_inclusive =
    cs_view_get_query (view)->kind == CS_VIEW_TOP_DOWN && !cs_flame_is_flat (view)
    && !cs_experiment_get_info (cs_view_get_experiment (view))->lacks_calls;
  const CsCost cost = is_inclusive ? CS_COST_INCLUSIVE : CS_COST_EXCLUSIVE;
  CsMetric *sum = info->is_additive && info->cost == cost
                    ? metric
                    : cs_experiment_find_sum (cs_view_get_experiment (view), metric, cost);

  if (sum == NULL)
    cs_fail (error, CS_ERROR_USAGE,
             is_inclusive ? _ ("This flame graph needs an inclusive sum, and “%s” has none.")
                          : _ ("This flame graph needs an exclusive sum, and “%s” has none."),
             info->name);
  return sum;
}

GArray *
cs_flame_list_parts (const CsView *view, CsRow row, const CsMetric *metric, gboolean is_frames_only)
{
  const CsKind kind = cs_view_get_scope (view, row).kind;
  const gboolean opens_statements =
    is_frames_only && cs_view_get_query (view)->kind == CS_VIEW_TOP_DOWN;
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (CsFlamePart));
  g_autoptr (GArray) rows = NULL;

  /* Inside a flat procedure, loops overlap their lines and calls show the cost of others. */
  if (cs_flame_is_flat (view) && kind != CS_KIND_ROOT && kind != CS_KIND_MODULE
      && kind != CS_KIND_FILE)
    return parts;

  rows = cs_view_list_children (view, row);
  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow child = g_array_index (rows, CsRow, i);
      const CsFlamePart part = { child, cs_view_get_value (view, child, metric) };

      if (opens_statements && cs_kind_is_inside_frame (cs_view_get_scope (view, child).kind))
        {
          g_autoptr (GArray) inner = cs_view_list_children (view, child);

          g_array_append_vals (rows, inner->data, inner->len);
        }
      else if (part.value > 0 && isfinite (part.value))
        {
          g_array_append_val (parts, part);
        }
    }
  return parts;
}
