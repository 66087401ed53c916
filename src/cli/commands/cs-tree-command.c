#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-tree-text.h"
#include "report/cs-titles.h"
#include "report/cs-tree-table.h"

#define TEXT_MIN_SHARE 0.01

typedef struct
{
  GStrv metrics;
  char *sort;
  char *root;
  char *where;
  gboolean follows_hot_path;
  gboolean has_spread;

  CsPathPattern *path;
  CsMetric *condition;
  GPtrArray *columns;
  CsWalkOptions walk;
} Request;

static void
request_clear (Request *self)
{
  g_strfreev (self->metrics);
  g_free (self->sort);
  g_free (self->root);
  g_free (self->where);
  g_clear_pointer (&self->path, cs_path_pattern_free);
  g_clear_object (&self->condition);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse (CsInvocation *invocation, Request *request, GError **error)
{
  CsQuery *query = invocation->query;
  CsWalkOptions *walk = &request->walk;
  g_autofree char *view = NULL;
  g_autofree char *flatten = NULL;
  g_autofree char *depth = NULL;
  g_autofree char *min_percent = NULL;
  g_autofree char *hot_path = NULL;
  g_autofree char *path = NULL;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("view", &view, N_ ("VIEW"), N_ ("top-down (default), bottom-up or flat")),
    CS_TEXTS_OPTION ("metric", &request->metrics, N_ ("COL"),
                     N_ ("Print this column; may be repeated")),
    CS_TEXT_OPTION ("sort", &request->sort, N_ ("COL"),
                    N_ ("Sort by this column instead of the first")),
    CS_TEXT_OPTION ("depth", &depth, "N", N_ ("Stop below this depth")),
    CS_TEXT_OPTION ("root", &request->root, N_ ("ID"), N_ ("Start at this row")),
    CS_TEXT_OPTION (
      "min-percent", &min_percent, "P",
      N_ ("Leave out subtrees below this percentage of the total (1 in text, else 0)")),
    CS_TEXT_OPTION (
      "hot-path", &hot_path, "[P]",
      N_ ("Follow the largest child while it has this percentage of its parent (50)")),
    CS_TEXT_OPTION ("path", &path, N_ ("GLOBS"),
                    N_ ("Keep the rows whose names from the top match, as in 'a;**;b*'")),
    CS_TEXT_OPTION ("where", &request->where, N_ ("FORMULA"),
                    N_ ("Keep the rows for which this is true")),
    CS_FLAG_OPTION ("frames", &query->is_frames_only, N_ ("Leave out loops and lines")),
    CS_TEXT_OPTION ("flatten", &flatten, "N",
                    N_ ("Replace the top rows by their children, N times")),
    CS_FLAG_OPTION ("spread", &request->has_spread,
                    N_ ("Add how each column is spread over threads")),
    G_OPTION_ENTRY_NULL,
  };

  cs_invocation_imply_value (invocation, "--hot-path", "50");
  cs_invocation_accept_query (invocation, TRUE);
  if (!cs_invocation_parse (invocation, entries, error)
      || !cs_parse_view_kind ("--view", view, &query->kind, error)
      || (path != NULL && (request->path = cs_path_pattern_new (path, error)) == NULL))
    return FALSE;

  request->follows_hot_path = hot_path != NULL;
  walk->path = request->path;
  walk->max_depth = query->kind == CS_VIEW_BOTTOM_UP && hot_path == NULL ? 1 : G_MAXUINT;
  walk->min_share = invocation->is_for_people && hot_path == NULL ? TEXT_MIN_SHARE : 0;
  return cs_parse_count ("--depth", depth, 0, G_MAXUINT, &walk->max_depth, error)
         && cs_parse_count ("--flatten", flatten, 0, G_MAXUINT, &query->flattening, error)
         && cs_parse_percent ("--min-percent", min_percent, &walk->min_share, error)
         && cs_parse_percent ("--hot-path", hot_path, &walk->hot_path_threshold, error);
}

static void
add_once (GPtrArray *metrics, CsMetric *metric)
{
  if (!g_ptr_array_find (metrics, metric, NULL))
    g_ptr_array_add (metrics, g_object_ref (metric));
}

static gboolean
choose_columns (const CsInvocation *invocation, Request *request, GError **error)
{
  GPtrArray *columns = request->metrics != NULL ? g_ptr_array_new_with_free_func (g_object_unref)
                                                : cs_list_default_metrics (invocation->experiment);

  request->columns = columns;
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
  CsWalkOptions *walk = &request->walk;
  CsMetric *sorted = request->columns->len > 0 ? g_ptr_array_index (request->columns, 0) : NULL;

  if ((request->sort != NULL
       && (sorted = cs_invocation_find_column (invocation, request->sort, error)) == NULL)
      || (request->where != NULL
          && (request->condition =
                cs_parse_formula ("--where", "--where", request->where, invocation->experiment,
                                  invocation->derived, error))
               == NULL))
    return FALSE;

  walk->order = (CsOrder){ sorted, .is_ascending = sorted == NULL };
  walk->condition = request->condition;
  if (sorted != NULL && walk->min_share > 0)
    walk->share_metric = cs_find_share_metric (invocation->experiment, sorted);
  if (sorted != NULL && request->follows_hot_path)
    walk->hot_path_metric =
      cs_find_hot_path_metric (invocation->experiment, sorted, invocation->query->kind);
  else if (request->follows_hot_path)
    walk->max_depth = 0;
  return TRUE;
}

static gboolean
load (CsInvocation *invocation, Request *request, GError **error)
{
  CsQuery *query = invocation->query;
  CsWalkOptions *walk = &request->walk;

  for (guint i = 0; i < request->columns->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (request->columns, i));
  cs_query_add_metric (query, walk->order.metric);
  cs_query_add_metric (query, walk->share_metric);
  cs_query_add_metric (query, walk->hot_path_metric);
  cs_query_add_metric (query, walk->condition);

  if (!cs_invocation_load_view (invocation, error)
      || !cs_parse_row ("--root", request->root, invocation->view, &walk->start, error))
    return FALSE;

  /* Formulas count depth as the depth column does. */
  query->depth_origin = cs_view_get_depth (invocation->view, walk->start);
  if (query->depth_origin > 0 && !cs_invocation_load_view (invocation, error))
    return FALSE;
  return cs_view_prepare_walk (invocation->view, walk, invocation->progress, error);
}

static gboolean
print_text (CsInvocation *invocation, const Request *request, GError **error)
{
  const CsWalkOptions *walk = &request->walk;
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *title = NULL;

  if (!cs_print_tree (terminal, invocation->view, request->columns, walk, error))
    return FALSE;
  if (walk->share_metric == NULL || !cs_metric_has_values (walk->share_metric))
    return TRUE;

  title = cs_metric_dup_title (walk->share_metric);
  return cs_terminal_print (terminal, CS_STYLE_DIM, error,
                            _ ("Rows below %g%% of %s are left out; --min-percent 0 shows all."),
                            100 * walk->min_share, title);
}

gboolean
cs_tree_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) request = { .walk.start = CS_ROOT_ROW };
  CsTableSink sink;

  if (!parse (invocation, &request, error) || !cs_invocation_open (invocation, error)
      || !choose_columns (invocation, &request, error) || !choose_rows (invocation, &request, error)
      || !load (invocation, &request, error))
    return FALSE;

  if (invocation->is_for_people)
    return print_text (invocation, &request, error);

  sink = cs_invocation_begin_sink (invocation);
  return cs_write_tree_table (&sink, invocation->view, request.columns, &request.walk, error);
}
