#include "analysis/views/cs-view-filters.h"

#include "analysis/cs-function.h"

guint
cs_view_count_hidden_rows (const CsView *self)
{
  return cs_view_get_filtering (self) != NULL ? cs_view_get_filtering (self)->n_hidden : 0;
}

guint
cs_view_count_filter_matches (const CsView *self, guint position)
{
  g_return_val_if_fail (position < cs_view_get_query (self)->filters->len, 0);

  return g_array_index (cs_view_get_filtering (self)->n_matches, guint, position);
}

gboolean
cs_view_measure_moved_cost (const CsView *self,
                            const CsMetric *metric,
                            double *moved,
                            CsProgress *progress,
                            GError **error)
{
  *moved = 0;
  return cs_view_get_filtering (self) == NULL
         || cs_thinning_measure (cs_view_get_filtering (self)->thinning,
                                 cs_view_get_unfiltered (self), metric, moved, progress, error);
}

static CsRow
find_costliest_context (const CsView *self, CsRow row, const CsMetric *metric)
{
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (self, row);
  const GArray *rows = cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE);
  const CsInput input = metric != NULL
                          ? cs_formula_get_plain_input (cs_metric_get_info (metric)->formula)
                          : CS_NO_INPUT;
  const double *values = input != CS_NO_INPUT ? cs_view_get_context_values (self, input) : NULL;
  CsRow costliest = rows->len > 0 ? g_array_index (rows, CsRow, 0) : CS_ROOT_ROW;

  for (guint i = 1; values != NULL && i < rows->len; i++)
    if (values[g_array_index (rows, CsRow, i)] > values[costliest])
      costliest = g_array_index (rows, CsRow, i);
  return costliest;
}

CsRow
cs_view_find_equivalent (const CsView *self, const CsView *other, CsRow row, const CsMetric *metric)
{
  CsRow context;

  if (cs_view_has_same_rows (self, other))
    return cs_view_get_depth (self, row) > 0 ? row : CS_ROOT_ROW;

  context = find_costliest_context (other, row, metric);
  if (cs_view_get_filtering (other) != NULL)
    context = cs_view_get_filtering (other)->old_rows[context];
  return cs_view_find_context (self, cs_filtering_find_row (cs_view_get_filtering (self), context));
}

gboolean
cs_view_find_function (const CsView *self, CsRow row, CsScope *function)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (self));
  g_autoptr (CsContextSet) contexts = NULL;
  CsRow context;

  /* The contexts of a caller's row in bottom-up are those of its callee. */
  *function = cs_view_get_scope (self, row);
  if (cs_kind_is_frame (function->kind))
    return TRUE;
  if (!cs_kind_is_statement (function->kind) && function->kind != CS_KIND_CALL
      && function->kind != CS_KIND_INLINED_REGION)
    return FALSE;

  contexts = cs_view_list_contexts (self, row);
  context = g_array_index (cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE), CsRow, 0);
  for (; context != CS_NO_ROW; context = tree->parent[context])
    if (cs_kind_is_frame (tree->kind[context]))
      {
        *function = cs_tree_describe_procedure (tree, tree->procedure[context]);
        return TRUE;
      }
  return FALSE;
}
