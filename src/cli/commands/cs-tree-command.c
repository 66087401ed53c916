#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-arguments.h"
#include "cli/cs-tree-text.h"
#include "report/cs-titles.h"
#include "report/cs-tree-table.h"

#define TEXT_MIN_SHARE 0.01

typedef struct
{
  GStrv metrics;
  char *sort;
  char *depth;
  char *root;
  char *min_percent;
  char *hot_path;
} Arguments;

static void
arguments_clear (Arguments *self)
{
  g_strfreev (self->metrics);
  g_free (self->sort);
  g_free (self->depth);
  g_free (self->root);
  g_free (self->min_percent);
  g_free (self->hot_path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, arguments_clear)

static gboolean
parse (CsInvocation *invocation, Arguments *arguments, CsWalkOptions *options, GError **error)
{
  const GOptionEntry entries[] = {
    CS_TEXTS_OPTION ("metric", &arguments->metrics, N_ ("COL"),
                     N_ ("Print this column; may be repeated")),
    CS_TEXT_OPTION ("sort", &arguments->sort, N_ ("COL"),
                    N_ ("Sort by this column instead of the first")),
    CS_TEXT_OPTION ("depth", &arguments->depth, "N", N_ ("Stop below this depth")),
    CS_TEXT_OPTION ("root", &arguments->root, N_ ("ID"), N_ ("Start at this row")),
    CS_TEXT_OPTION (
      "min-percent", &arguments->min_percent, "P",
      N_ ("Leave out subtrees below this percentage of the total (1 in text, else 0)")),
    CS_TEXT_OPTION (
      "hot-path", &arguments->hot_path, "[P]",
      N_ ("Follow the largest child while it has this percentage of its parent (50)")),
    G_OPTION_ENTRY_NULL,
  };

  cs_invocation_imply_value (invocation, "--hot-path", "50");
  if (!cs_invocation_parse (invocation, entries, error))
    return FALSE;

  *options = (CsWalkOptions){
    .start = CS_ROOT_ROW,
    .max_depth = G_MAXUINT,
    .min_share = invocation->is_for_people && arguments->hot_path == NULL ? TEXT_MIN_SHARE : 0,
  };
  return cs_parse_count ("--depth", arguments->depth, 0, G_MAXUINT, &options->max_depth, error)
         && cs_parse_percent ("--min-percent", arguments->min_percent, &options->min_share, error)
         && cs_parse_percent ("--hot-path", arguments->hot_path, &options->hot_path_threshold,
                              error);
}

static void
add_once (GPtrArray *metrics, const CsMetric *metric)
{
  if (metric != NULL && !g_ptr_array_find (metrics, metric, NULL))
    g_ptr_array_add (metrics, g_object_ref ((CsMetric *) metric));
}

static GPtrArray *
choose_columns (const CsInvocation *invocation, const char *const *names, GError **error)
{
  g_autoptr (GPtrArray) metrics = NULL;

  if (names == NULL)
    return cs_list_default_metrics (invocation->experiment);

  metrics = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; names[i] != NULL; i++)
    {
      const CsMetric *metric = cs_invocation_find_metric (invocation, names[i], error);

      if (metric == NULL)
        return NULL;
      add_once (metrics, metric);
    }
  return g_steal_pointer (&metrics);
}

/* A subtree is measured by an inclusive sum, whatever the rows are sorted by. */
static void
choose_guides (const CsExperiment *experiment, gboolean follows_hot_path, CsWalkOptions *options)
{
  const CsMetric *sorted = options->order.metric;
  const CsMetric *inclusive = cs_experiment_find_sum (experiment, sorted, CS_COST_INCLUSIVE);

  if (options->min_share > 0)
    options->share_metric = inclusive != NULL ? inclusive : cs_find_default_metric (experiment);
  if (follows_hot_path)
    options->hot_path_metric =
      inclusive != NULL && cs_metric_get_info (sorted)->cost == CS_COST_EXCLUSIVE ? inclusive
                                                                                  : sorted;
}

static CsView *
load_view (const CsInvocation *invocation,
           const GPtrArray *columns,
           const CsWalkOptions *options,
           GError **error)
{
  g_autoptr (GPtrArray) metrics = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < columns->len; i++)
    add_once (metrics, g_ptr_array_index (columns, i));
  add_once (metrics, options->order.metric);
  add_once (metrics, options->share_metric);
  add_once (metrics, options->hot_path_metric);
  return cs_view_new (invocation->experiment, metrics, invocation->progress, error);
}

static gboolean
print_text (CsInvocation *invocation,
            CsView *view,
            const GPtrArray *columns,
            const CsWalkOptions *options,
            GError **error)
{
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *title = NULL;

  if (!cs_print_tree (terminal, view, columns, options, error))
    return FALSE;
  if (options->share_metric == NULL || !cs_metric_has_values (options->share_metric))
    return TRUE;

  title = cs_metric_dup_title (options->share_metric);
  return cs_terminal_print (terminal, CS_STYLE_DIM, error,
                            _ ("Rows below %g%% of %s are left out; --min-percent 0 shows all."),
                            100 * options->min_share, title);
}

gboolean
cs_tree_command (CsInvocation *invocation, GError **error)
{
  g_auto (Arguments) arguments = { 0 };
  g_autoptr (GPtrArray) columns = NULL;
  g_autoptr (CsView) view = NULL;
  CsWalkOptions options;
  CsTableSink sink;

  if (!parse (invocation, &arguments, &options, error) || !cs_invocation_open (invocation, error))
    return FALSE;

  columns = choose_columns (invocation, (const char *const *) arguments.metrics, error);
  if (columns == NULL)
    return FALSE;

  options.order = (CsOrder){ .metric = columns->len > 0 ? g_ptr_array_index (columns, 0) : NULL,
                             .is_ascending = columns->len == 0 };
  if (arguments.sort != NULL
      && (options.order.metric = cs_invocation_find_metric (invocation, arguments.sort, error))
           == NULL)
    return FALSE;

  if (options.order.metric != NULL)
    choose_guides (invocation->experiment, arguments.hot_path != NULL, &options);
  else if (arguments.hot_path != NULL)
    options.max_depth = 0;

  view = load_view (invocation, columns, &options, error);
  if (view == NULL || !cs_parse_row ("--root", arguments.root, view, &options.start, error))
    return FALSE;

  if (invocation->is_for_people)
    return print_text (invocation, view, columns, &options, error);

  sink = cs_invocation_begin_sink (invocation);
  return cs_write_tree_table (&sink, view, columns, &options, error);
}
