#include "analysis/cs-opening.h"

#include "analysis/cs-default-metrics.h"
#include "analysis/cs-first-columns.h"
#include "analysis/cs-hot-path.h"
#include "analysis/cs-own-code.h"
#include "analysis/cs-waiting.h"

#define LEAST_SELECTED_SHARE (1.0 / 3)

static double
sum_waiting_share (const CsView *view, const CsMetric *metric)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (view));
  g_autofree guint8 *waiting = cs_classify_waiting (tree->symbols);
  double share = 0;

  for (CsRow row = 0; row < tree->n_rows;)
    if (waiting[tree->procedure[row]] != CS_WAITING_NONE)
      {
        share += cs_view_get_share (view, row, metric);
        row = tree->end[row];
      }
    else
      row++;
  return share;
}

static CsMetric *
choose_metric (const CsView *view)
{
  const CsExperiment *experiment = cs_view_get_experiment (view);
  const GPtrArray *columns = cs_view_get_metrics (view);
  CsMetric *first = columns->len > 0 ? columns->pdata[0] : NULL;
  CsMetric *kernels = cs_find_kernel_metric (experiment);

  if (kernels != NULL && g_ptr_array_find ((GPtrArray *) columns, kernels, NULL)
      && sum_waiting_share (view, first) > 0.5)
    return kernels;
  return first;
}

/* Its row has the figures of the launches as well as the stalls. */
static gboolean
is_sampled_kernel (const CsTree *tree, CsRow row, const CsMetric *metric)
{
  return g_str_has_prefix (cs_metric_get_info (metric)->quantity, "GINS") && row != CS_ROOT_ROW
         && g_str_equal (cs_tree_get_scope (tree, tree->parent[row]).procedure, "<gpu kernel>");
}

/* Hot paths often end in a library, the kernel or idleness, which the user cannot change. */
CsRow
cs_choose_opening_row (const CsView *view, const CsMetric *metric, const GArray *hot_path)
{
  const CsExperiment *experiment = cs_view_get_experiment (view);
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree gboolean *is_own = cs_classify_own_code (experiment);
  g_autofree gboolean *is_asked = g_new0 (gboolean, cs_symbols_get_n_procedures (tree->symbols));
  CsRow own = CS_NO_ROW;
  CsRow any = CS_ROOT_ROW;

  for (guint i = 0; i < hot_path->len; i++)
    {
      const CsRow row = g_array_index (hot_path, CsRow, i);

      if (cs_kind_is_statement (tree->kind[row])
          || !(cs_view_get_share (view, row, metric) >= LEAST_SELECTED_SHARE))
        continue;
      if (is_sampled_kernel (tree, row, metric))
        return row;

      /* Matching names is slow, and a recursion repeats them. */
      if (own != CS_NO_ROW && !is_asked[tree->procedure[row]])
        {
          if (cs_procedure_get_waiting (tree->symbols, tree->procedure[row]) != CS_WAITING_NONE)
            break;
          is_asked[tree->procedure[row]] = TRUE;
        }

      any = row;
      if (is_own[tree->procedure[row]])
        own = row;
    }
  return own != CS_NO_ROW ? own : any;
}

/* Spread is by rank where there are several. */
static CsView *
load_view (CsExperiment *experiment, CsProgress *progress, GError **error)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  g_autoptr (GPtrArray) metrics = cs_choose_first_columns (experiment, progress, error);
  g_autoptr (CsQuery) query = cs_query_new ();

  if (metrics == NULL)
    return NULL;

  for (guint i = 0; i < metrics->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (metrics, i));
  if (sources->len > 0
      && cs_thread_list_count_ranks (cs_thread_source_get_threads (sources->pdata[0])) > 1)
    query->spread.grouping = CS_GROUPING_RANK;
  return cs_view_new_for_query (experiment, query, NULL, progress, error);
}

CsOpening *
cs_opening_new (CsExperiment *experiment, CsProgress *progress, GError **error)
{
  CsView *view = load_view (experiment, progress, error);
  CsOpening *self;

  if (view == NULL)
    return NULL;

  self = g_new (CsOpening, 1);
  *self = (CsOpening){ .view = view, .metric = choose_metric (view), .row = CS_ROOT_ROW };
  if (self->metric == NULL)
    {
      self->hot_path = g_array_new (FALSE, FALSE, sizeof (CsRow));
      g_array_append_val (self->hot_path, self->row);
      return self;
    }

  self->hot_path = cs_view_find_hot_path (view, CS_ROOT_ROW, self->metric, CS_HOT_PATH_THRESHOLD);
  self->row = cs_choose_opening_row (view, self->metric, self->hot_path);
  return self;
}

void
cs_opening_free (CsOpening *self)
{
  g_object_unref (self->view);
  g_array_unref (self->hot_path);
  g_free (self);
}

CsRow
cs_choose_deepest_own_row (const CsExperiment *experiment, const GArray *path)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree gboolean *is_own = cs_classify_own_code (experiment);
  CsRow own = CS_NO_ROW;
  CsRow any = CS_ROOT_ROW;

  for (guint i = 1; i < path->len; i++)
    {
      const CsRow row = g_array_index (path, CsRow, i);

      if (cs_kind_is_statement (tree->kind[row]))
        continue;
      any = row;
      if (is_own[tree->procedure[row]])
        own = row;
    }
  return own != CS_NO_ROW ? own : any;
}
