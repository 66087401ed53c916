#include "report/cs-metric-words.h"

#include <glib/gi18n.h>

#include "report/cs-text.h"

const char *
cs_figure_get_description (CsFigure figure)
{
  static const char *const descriptions[CS_N_FIGURES] = {
    [CS_FIGURE_MIN] = N_ ("The smallest value"),
    [CS_FIGURE_MEAN] = N_ ("The average value"),
    [CS_FIGURE_MAX] = N_ ("The largest value"),
    [CS_FIGURE_STDDEV] = N_ ("The standard deviation"),
    [CS_FIGURE_IMBALANCE] = N_ ("The maximum divided by the mean; dimmed where it may be noise"),
    [CS_FIGURE_LOST] = N_ ("The maximum minus the mean: what an even spread would save"),
    [CS_FIGURE_WORST] = N_ ("The thread, rank or node with the largest value"),
    /* xgettext:no-c-format */
    [CS_FIGURE_ACTIVE] = N_ ("How many have over 1% of the largest value"),
  };

  return _ (descriptions[figure]);
}

char *
cs_metric_dup_tooltip (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const char *cost = info->cost == CS_COST_INCLUSIVE
                       ? _ ("Inclusive: with everything that a row calls")
                       : _ ("Exclusive: without what a row calls");
  g_autofree char *name = cs_text_dup_printable (info->name);
  g_autofree char *description = cs_text_dup_printable_lines (info->description);

  return g_strjoin ("\n", name, cost, *description != '\0' ? description : NULL, NULL);
}

char *
cs_figure_dup_tooltip (const CsMetric *figure, CsGrouping grouping)
{
  static const char *const groupings[] = {
    [CS_GROUPING_THREAD] = N_ ("Computed from one value per thread"),
    [CS_GROUPING_RANK] = N_ ("Computed from one value per rank"),
    [CS_GROUPING_NODE] = N_ ("Computed from one value per node"),
  };
  const CsMetricInfo *info = cs_metric_get_info (figure);
  g_autofree char *name = cs_text_dup_printable (info->name);

  return g_strjoin ("\n", name, cs_figure_get_description (info->figure), _ (groupings[grouping]),
                    NULL);
}
