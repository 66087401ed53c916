#include <glib/gi18n.h>

#include "app/columns/cs-metric-labels.h"
#include "app/tree/cs-tree-columns-private.h"
#include "report/cs-cells.h"

static gboolean
compares_only_self_costs (const CsTreeColumns *self)
{
  for (guint i = 1; i < self->columns->len; i++)
    if (cs_metric_get_info (cs_tree_columns_at (self, i)->metric)->cost != CS_COST_EXCLUSIVE)
      return FALSE;
  return cs_page_state_get_comparison (self->state) != NULL;
}

/* Where all columns would say "self", the title of the names says it for them. */
static char *
dup_usual_title (const CsTreeColumns *self, guint index)
{
  const CsMetric *metric = cs_tree_columns_at (self, index)->metric;
  const gboolean is_all_self = compares_only_self_costs (self);
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);
  const CsCost cost = is_all_self ? CS_COST_EXCLUSIVE : CS_COST_INCLUSIVE;

  if (metric == NULL)
    return g_strdup (is_all_self ? _ ("Scope (self costs)") : _ ("Scope"));
  if (self->has_short_titles
      && metric == cs_comparison_get_metric (comparison, CS_COMPARED_REF, cost))
    return g_strdup (_ ("Ref"));
  if (self->has_short_titles
      && metric == cs_comparison_get_metric (comparison, CS_COMPARED_DEV, cost))
    return g_strdup (_ ("Dev"));
  if (is_all_self && cs_metric_get_info (metric)->alias != NULL)
    return g_strdup (cs_metric_get_info (metric)->alias);
  return cs_view_dup_column_title (cs_page_state_get_view (self->state), metric,
                                   cs_tree_columns_at (self, index - 1)->metric);
}

static char *
dup_tooltip (const CsTreeColumns *self, const CsMetric *metric)
{
  const CsQuery *query = cs_view_get_query (cs_page_state_get_view (self->state));
  g_autofree char *tooltip = cs_metric_get_info (metric)->figure != CS_FIGURE_NONE
                               ? cs_figure_dup_tooltip (metric, query->spread.grouping)
                               : cs_metric_dup_tooltip (metric);

  return g_strjoin ("\n", tooltip,
                    cs_tree_columns_find_size_metric (self, metric) != NULL
                      ? _ ("Sorts by size, then by growth, then by saving")
                      : NULL,
                    NULL);
}

void
cs_tree_columns_update_titles (CsTreeColumns *self)
{
  const CsColumnStyles *styles = cs_page_state_get_column_styles (self->state);

  for (guint i = 0; i < self->columns->len; i++)
    {
      const CsTreeColumn *column = cs_tree_columns_at (self, i);
      const char *given = cs_column_styles_get_title (styles, column->metric);
      g_autofree char *usual = dup_usual_title (self, i);
      g_autofree char *tooltip = column->metric != NULL ? dup_tooltip (self, column->metric) : NULL;

      gtk_column_view_column_set_title (column->column, *given != '\0' ? given : usual);
      gtk_widget_set_tooltip_text (column->title, tooltip);
      if (column->metric != NULL)
        gtk_widget_set_halign (gtk_widget_get_first_child (column->title), GTK_ALIGN_END);
    }
}
