#include "analysis/views/cs-fold.h"

struct _CsFold
{
  CsView *view;
  CsRow first_row;
  guint n_rows;
  CsChain chain;
  gboolean has_cost;
  double *sums; /* by input */
};

CsFold *
cs_fold_new (CsView *view, const GArray *rows)
{
  const GPtrArray *metrics = cs_view_get_metrics (view);
  const CsRow other = cs_view_get_other_row (view);
  g_autoptr (CsContextSet) contexts = cs_view_join_contexts (view, rows);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  CsFold *self = g_atomic_rc_box_new0 (CsFold);
  gboolean has_other = FALSE;

  for (guint i = 0; i < metrics->len; i++)
    cs_formula_collect_inputs (cs_metric_get_info (g_ptr_array_index (metrics, i))->formula,
                               inputs);
  for (guint i = 0; i < rows->len; i++)
    has_other |= g_array_index (rows, CsRow, i) == other;

  self->view = g_object_ref (view);
  self->first_row = g_array_index (rows, CsRow, 0);
  self->n_rows = rows->len;
  self->sums = g_new0 (double, cs_experiment_get_n_inputs (cs_view_get_experiment (view)));
  for (guint i = 0; i < inputs->len; i++)
    {
      const CsInput input = g_array_index (inputs, CsInput, i);

      self->sums[input] =
        cs_view_add_up (view, contexts, input)
        + (has_other ? cs_view_get_operand (view, other, input, CS_PLACE_ROW) : 0);
      self->has_cost |= fabs (self->sums[input]) > 0;
    }
  return self;
}

CsFold *
cs_fold_new_for_chain (CsView *view, CsRow head, const CsChain *chain)
{
  const CsExperiment *experiment = cs_view_get_experiment (view);
  g_autoptr (GArray) children = cs_view_list_children (view, head);
  CsFold *self = cs_fold_new (view, children);

  self->chain = *chain;
  self->n_rows = chain->length;
  for (CsInput input = 0; input < cs_experiment_get_n_inputs (experiment); input++)
    {
      const CsInputInfo *info = cs_experiment_get_input (experiment, input);
      CsInput inclusive;
      const double *values;

      if (cs_view_get_context_values (view, input) == NULL
          || (info->is_additive && info->cost == CS_COST_INCLUSIVE))
        continue;

      inclusive = cs_experiment_find_sum_input (experiment, input, CS_COST_INCLUSIVE);
      values = info->is_additive && inclusive != CS_NO_INPUT
                 ? cs_view_get_context_values (view, inclusive)
                 : NULL;
      self->sums[input] =
        values != NULL ? cs_precision_subtract (&cs_experiment_get_info (experiment)->precision,
                                                self->sums[inclusive], values[chain->end])
                       : NAN;
    }
  return self;
}

CsFold *
cs_fold_ref (CsFold *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_fold (gpointer data)
{
  CsFold *self = data;

  g_object_unref (self->view);
  g_free (self->sums);
}

void
cs_fold_unref (CsFold *self)
{
  g_atomic_rc_box_release_full (self, clear_fold);
}

guint
cs_fold_get_n_rows (const CsFold *self)
{
  return self->n_rows;
}

const CsView *
cs_fold_get_view (const CsFold *self)
{
  return self->view;
}

const CsChain *
cs_fold_get_chain (const CsFold *self)
{
  return self->chain.length > 0 ? &self->chain : NULL;
}

gboolean
cs_fold_has_cost (const CsFold *self)
{
  return self->has_cost;
}

/* Siblings have the same parent and depth. */
static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const CsFold *self = user_data;

  return place == CS_PLACE_ROW && input != CS_NO_INPUT
           ? self->sums[input]
           : cs_view_get_operand (self->view, self->first_row, input, place);
}

double
cs_fold_get_value (const CsFold *self, const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);

  return info->figure == CS_FIGURE_NONE ? cs_formula_evaluate (info->formula, get_operand, self)
                                        : NAN;
}

double
cs_fold_get_share (const CsFold *self, const CsMetric *metric)
{
  return cs_view_to_share (self->view, cs_fold_get_value (self, metric), metric);
}
