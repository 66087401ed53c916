#include "report/cs-cells.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-view-spread.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

/* A cost of zero is no cost, but the zero of a formula or ratio is a result. */
static gboolean
shows_zero (const CsMetricInfo *info)
{
  return info->statistic == CS_STATISTIC_OTHER && !info->is_signed;
}

char *
cs_metric_dup_cell_text (const CsMetric *metric, double value, double total)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  if (isnan (value) || (value == 0 && !shows_zero (info)))
    return g_strdup ("");
  if (info->figure == CS_FIGURE_IMBALANCE)
    return cs_format_imbalance (value);
  if (info->figure == CS_FIGURE_ACTIVE)
    return g_strdup_printf ("%.0f", value);
  return info->is_signed ? cs_format_change (value, info->unit)
                         : cs_format_part (value, total, info->unit);
}

char *
cs_view_dup_value_text (const CsView *view, const CsMetric *metric, double value)
{
  return cs_metric_dup_cell_text (metric, value, cs_view_get_value (view, CS_ROOT_ROW, metric));
}

char *
cs_view_dup_cell_text (const CsView *view, CsRow row, const CsMetric *metric)
{
  const double value = cs_view_get_value (view, row, metric);

  if (cs_metric_get_info (metric)->figure == CS_FIGURE_WORST && !isnan (value))
    return cs_view_dup_worst_label (view, row, metric);
  return cs_view_dup_value_text (view, metric, value);
}

gboolean
cs_column_repeats_total (const GPtrArray *columns, const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  for (guint i = 0; info->cost == CS_COST_EXCLUSIVE && i < columns->len; i++)
    {
      const CsMetricInfo *other = cs_metric_get_info (g_ptr_array_index (columns, i));

      if (other->cost == CS_COST_INCLUSIVE && other->statistic == info->statistic
          && other->figure == info->figure && g_str_equal (other->quantity, info->quantity))
        return TRUE;
    }
  return FALSE;
}

/* Takes @bare_title. */
static char *
add_grouping (const CsView *view,
              const CsMetric *metric,
              const CsMetric *previous,
              char *bare_title)
{
  const CsFigure figure = cs_metric_get_info (metric)->figure;
  const gboolean follows_figure =
    previous != NULL && cs_metric_get_info (previous)->figure != CS_FIGURE_NONE;
  g_autofree char *title = bare_title;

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
cs_view_dup_column_title (const CsView *view, const CsMetric *metric, const CsMetric *previous)
{
  return add_grouping (view, metric, previous, cs_metric_dup_column_title (metric, previous));
}

char *
cs_view_dup_column_subtitle (const CsView *view, const CsMetric *metric, const CsMetric *previous)
{
  return add_grouping (view, metric, previous, cs_metric_dup_subtitle (metric));
}

char *
cs_fold_dup_name (guint n_rows)
{
  /* Translators: the name of a row with the sum of so many small rows. */
  return g_strdup_printf (ngettext ("%u more row", "%u more rows", n_rows), n_rows);
}

char *
cs_fold_dup_route (const CsFold *fold)
{
  const CsChain *chain = cs_fold_get_chain (fold);
  const CsScope first = cs_view_get_scope (cs_fold_get_view (fold), chain->first);
  const CsScope last = cs_view_get_scope (cs_fold_get_view (fold), chain->last);
  g_autofree char *first_name = cs_scope_dup_short_name (&first);
  g_autofree char *last_name = cs_scope_dup_short_name (&last);

  /* Translators: rows that only pass their cost down, and then the first and the last of them. */
  return g_strdup_printf (
    ngettext ("via %u row: %s › … › %s", "via %u rows: %s › … › %s", chain->length), chain->length,
    first_name, last_name);
}
