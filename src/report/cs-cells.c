#include "report/cs-cells.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-view-spread.h"
#include "report/cs-numbers.h"
#include "report/cs-titles.h"

/* A cost of zero is no cost, but the zero of a formula or ratio is a result. */
static gboolean
shows_zero (const CsMetricInfo *info)
{
  return info->statistic == CS_STATISTIC_OTHER && !info->is_signed;
}

char *
cs_metric_dup_cell_text (const CsMetric *metric, double value)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  if (isnan (value) || (value == 0 && !shows_zero (info)))
    return g_strdup ("");
  if (info->figure == CS_FIGURE_IMBALANCE)
    return g_strdup_printf ("%.*f×", value < 99.95 ? 2 : 0, value);
  if (info->figure == CS_FIGURE_ACTIVE)
    return g_strdup_printf ("%.0f", value);
  return info->is_signed ? cs_format_change (value, info->unit)
                         : cs_format_value (value, info->unit);
}

char *
cs_view_dup_cell_text (const CsView *view, CsRow row, const CsMetric *metric)
{
  const double value = cs_view_get_value (view, row, metric);

  if (cs_metric_get_info (metric)->figure == CS_FIGURE_WORST && !isnan (value))
    return cs_view_dup_worst_label (view, row, metric);
  return cs_metric_dup_cell_text (metric, value);
}

char *
cs_view_dup_column_title (const CsView *view, const CsMetric *metric, const CsMetric *previous)
{
  const CsFigure figure = cs_metric_get_info (metric)->figure;
  const gboolean follows_figure =
    previous != NULL && cs_metric_get_info (previous)->figure != CS_FIGURE_NONE;
  g_autofree char *title = cs_metric_dup_column_title (metric, previous);

  if (figure == CS_FIGURE_NONE || (follows_figure && figure != CS_FIGURE_IMBALANCE))
    return g_steal_pointer (&title);

  switch (cs_view_get_query (view)->spread.grouping)
    {
    case CS_GROUPING_RANK:
      /* Translators: %s is a figure such as "Imbalance", of one value for each rank. */
      return g_strdup_printf (_ ("%s by rank"), title);
    case CS_GROUPING_NODE:
      return g_strdup_printf (_ ("%s by node"), title);
    case CS_GROUPING_THREAD:
    default:
      return g_strdup_printf (_ ("%s by thread"), title);
    }
}

char *
cs_fold_dup_name (guint n_rows)
{
  /* Translators: the name of a row with the sum of so many small rows. */
  return g_strdup_printf (ngettext ("%u more row", "%u more rows", n_rows), n_rows);
}
