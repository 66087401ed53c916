#include "app/columns/cs-metric-labels.h"

#include <glib/gi18n.h>

char *
cs_metric_dup_tooltip (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const char *cost = info->cost == CS_COST_INCLUSIVE
                       ? _ ("Inclusive: with everything that a row calls")
                       : _ ("Exclusive: without what a row calls");

  return g_strjoin ("\n", info->name, cost, *info->description != '\0' ? info->description : NULL,
                    NULL);
}
