#include "analysis/views/cs-view-filters.h"

#include "analysis/narrowing/cs-filtered-summary.h"
#include "analysis/narrowing/cs-selected-source.h"
#include "analysis/views/cs-view-private.h"

gboolean
_cs_view_narrow (CsView *self,
                 CsExperiment *original,
                 const CsView *previous,
                 CsProgress *progress,
                 GError **error)
{
  const CsQuery *query = self->query;
  const gboolean has_same_values =
    previous != NULL && cs_experiment_get_original (previous->selected) == original;
  const gboolean has_same_threads =
    has_same_values && previous->query->selection == query->selection;
  const gboolean has_same_filters =
    has_same_values && cs_query_has_same_filters (previous->query, query);

  if (has_same_threads)
    self->selected = g_object_ref (previous->selected);
  else
    self->selected = query->selection != NULL ? cs_select_threads (original, query->selection)
                                              : g_object_ref (original);

  if (has_same_filters && previous->filtering != NULL)
    self->filtering = cs_filtering_ref (previous->filtering);
  else if ((query->filters->len > 0 || query->is_frames_only)
           && (self->filtering = cs_filtering_new (original, query->filters, query->is_frames_only,
                                                   progress, error))
                == NULL)
    return FALSE;

  if (has_same_threads && has_same_filters)
    self->experiment = g_object_ref (previous->experiment);
  else
    self->experiment = self->filtering != NULL
                         ? cs_filtering_apply (self->filtering, self->selected)
                         : g_object_ref (self->selected);
  return TRUE;
}

CsFiltering *
cs_view_get_filtering (const CsView *self)
{
  return self->filtering;
}

guint
cs_view_count_hidden_rows (const CsView *self)
{
  return self->filtering != NULL ? self->filtering->n_hidden : 0;
}

guint
cs_view_count_filter_matches (const CsView *self, guint position)
{
  g_return_val_if_fail (position < self->query->filters->len, 0);

  return g_array_index (self->filtering->n_matches, guint, position);
}

gboolean
cs_view_measure_moved_cost (const CsView *self,
                            const CsMetric *metric,
                            double *moved,
                            CsProgress *progress,
                            GError **error)
{
  *moved = 0;
  return self->filtering == NULL
         || cs_filtering_measure (self->filtering, self->selected, metric, moved, progress, error);
}

static CsRow
find_costliest_context (const CsView *self, CsRow row, const CsMetric *metric)
{
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (self, row);
  const GArray *rows = cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE);
  const CsInput input = metric != NULL
                          ? cs_formula_get_plain_input (cs_metric_get_info (metric)->formula)
                          : CS_NO_INPUT;
  const double *values = input != CS_NO_INPUT ? self->values[input] : NULL;
  CsRow costliest = rows->len > 0 ? g_array_index (rows, CsRow, 0) : CS_ROOT_ROW;

  for (guint i = 1; values != NULL && i < rows->len; i++)
    if (values[g_array_index (rows, CsRow, i)] > values[costliest])
      costliest = g_array_index (rows, CsRow, i);
  return costliest;
}

CsRow
cs_view_find_equivalent (const CsView *self, const CsView *other, CsRow row, const CsMetric *metric)
{
  const CsTree *whole = cs_experiment_get_tree (self->selected);
  CsRow context;

  if (cs_view_has_same_rows (self, other))
    return cs_view_get_depth (self, row) > 0 ? row : CS_ROOT_ROW;

  context = find_costliest_context (other, row, metric);
  if (other->filtering != NULL)
    context = other->filtering->old_rows[context];
  while (self->filtering != NULL && self->filtering->new_rows[context] == CS_NO_ROW)
    context = whole->parent[context];
  return cs_view_find_context (self, self->filtering != NULL ? self->filtering->new_rows[context]
                                                             : context);
}
