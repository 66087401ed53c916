#include "analysis/formulas/cs-short-name.h"

#include "model/cs-metric-names.h"

static char *
spell (const CsMetricInfo *info, const char *stem)
{
  GString *name = g_string_new (stem);

  if (info->statistic != CS_STATISTIC_SUM && info->statistic != CS_STATISTIC_OTHER)
    g_string_append_printf (name, ": %s", cs_statistic_get_name (info->statistic));
  if (info->cost == CS_COST_EXCLUSIVE)
    g_string_append (name, cs_cost_get_suffix (info->cost));
  return g_string_free (name, FALSE);
}

char *
cs_metric_dup_short_name (const CsMetric *metric, const GPtrArray *metrics)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  g_autofree char *bare = cs_quantity_dup_bare_name (info->quantity);
  const char *const stems[] = { bare, info->quantity };

  for (gsize i = info->unit == CS_UNIT_NONE ? 0 : 1; i < G_N_ELEMENTS (stems); i++)
    {
      g_autofree char *name = spell (info, stems[i]);

      if (cs_metrics_find (metrics, name, NULL) == metric)
        return g_steal_pointer (&name);
    }
  return g_strdup (info->name);
}
