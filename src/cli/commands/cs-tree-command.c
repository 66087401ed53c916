#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/cs-first-columns.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-tree-request.h"
#include "cli/cs-tree-text.h"
#include "report/cs-titles.h"
#include "report/cs-tree-table.h"

typedef struct
{
  GStrv metrics;
  gboolean has_spread;
  GPtrArray *columns;
  CsTreeRequest tree;
} Request;

static void
request_clear (Request *self)
{
  g_strfreev (self->metrics);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  cs_tree_request_clear (&self->tree);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse (CsInvocation *invocation, Request *request, GError **error)
{
  const GOptionEntry entries[] = {
    CS_TEXTS_OPTION ("metric", &request->metrics, N_ ("COL"),
                     N_ ("Print this column; may be repeated")),
    CS_FLAG_OPTION ("spread", &request->has_spread,
                    N_ ("Add how each column is spread over threads")),
    G_OPTION_ENTRY_NULL,
  };

  cs_tree_request_offer (&request->tree, invocation);
  cs_invocation_accept_query (invocation, TRUE);
  return cs_invocation_parse (invocation, entries, error)
         && cs_tree_request_parse (&request->tree, invocation, error);
}

static void
add_once (GPtrArray *metrics, CsMetric *metric)
{
  if (!g_ptr_array_find (metrics, metric, NULL))
    g_ptr_array_add (metrics, g_object_ref (metric));
}

/* Programs get the same two columns of a sum, whichever of them the profile tells. */
static void
add_stand_ins (GPtrArray *columns, const CsExperiment *experiment)
{
  for (guint i = columns->len; i-- > 0;)
    for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
      {
        CsMetric *sum = cs_experiment_find_sum (experiment, columns->pdata[i], cost);

        if (sum != NULL && cs_metric_get_info (sum)->is_stand_in)
          g_ptr_array_insert (columns, (int) (i + cost), g_object_ref (sum));
      }
}

static gboolean
choose_columns (const CsInvocation *invocation, Request *request, GError **error)
{
  GPtrArray *columns;

  if (request->metrics != NULL)
    columns = g_ptr_array_new_with_free_func (g_object_unref);
  else if (!invocation->is_for_people)
    columns = cs_list_default_metrics (invocation->experiment);
  else if ((columns = cs_choose_first_columns (invocation->experiment, NULL, error)) == NULL)
    return FALSE;

  request->columns = columns;
  if (!invocation->is_for_people)
    add_stand_ins (columns, invocation->experiment);
  for (guint i = 0; request->metrics != NULL && request->metrics[i] != NULL; i++)
    {
      CsMetric *metric = cs_invocation_find_column (invocation, request->metrics[i], error);

      if (metric == NULL)
        return FALSE;
      add_once (columns, metric);
    }
  for (guint i = 0; i < invocation->derived->len; i++)
    add_once (columns, g_ptr_array_index (invocation->derived, i));

  if (request->has_spread && columns->len == 0)
    return cs_invocation_find_metric (invocation, NULL, error) != NULL;

  for (guint i = 0; request->has_spread && i < columns->len; i++)
    for (CsFigure figure = CS_FIGURE_MIN;
         figure < CS_N_FIGURES
         && cs_metric_get_info (g_ptr_array_index (columns, i))->figure == CS_FIGURE_NONE;
         figure++)
      add_once (columns,
                cs_invocation_get_figure (invocation, g_ptr_array_index (columns, i), figure));
  return TRUE;
}

static gboolean
choose_rows (const CsInvocation *invocation, Request *request, GError **error)
{
  CsWalkOptions *walk = &request->tree.walk;
  const gboolean follows_hot_path = request->tree.hot_path != NULL;
  CsMetric *sorted = request->columns->len > 0 ? g_ptr_array_index (request->columns, 0) : NULL;

  if (!cs_tree_request_resolve (&request->tree, invocation, sorted, error))
    return FALSE;

  sorted = (CsMetric *) walk->order.metric;
  if (sorted != NULL && walk->min_share > 0)
    walk->share_metric = cs_find_share_metric (invocation->experiment, sorted);
  if (sorted != NULL && follows_hot_path)
    walk->hot_path_metric =
      cs_find_hot_path_metric (invocation->experiment, sorted, invocation->query->kind);
  else if (follows_hot_path)
    walk->max_depth = 0;
  return TRUE;
}

static gboolean
print_text (CsInvocation *invocation, const Request *request, GError **error)
{
  const CsWalkOptions *walk = &request->tree.walk;
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *title = NULL;

  if (!cs_print_tree (terminal, invocation->view, request->columns, walk, NULL, error))
    return FALSE;
  if (walk->share_metric == NULL
      || isnan (cs_view_get_share (invocation->view, CS_ROOT_ROW, walk->share_metric)))
    return TRUE;

  title = cs_metric_dup_title (walk->share_metric);
  return cs_terminal_print (terminal, CS_STYLE_DIM, error,
                            _ ("Rows below %g%% of %s are folded; --min-percent 0 shows all."),
                            100 * walk->min_share, title);
}

gboolean
cs_tree_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) request = { 0 };
  CsTableSink sink;

  if (!parse (invocation, &request, error) || !cs_invocation_open (invocation, error)
      || !choose_columns (invocation, &request, error) || !choose_rows (invocation, &request, error)
      || !cs_tree_request_load (&request.tree, invocation, request.columns, error))
    return FALSE;

  if (invocation->is_for_people)
    return print_text (invocation, &request, error);

  sink = cs_invocation_begin_sink (invocation);
  return cs_write_tree_table (&sink, invocation->view, request.columns, &request.tree.walk, error);
}
