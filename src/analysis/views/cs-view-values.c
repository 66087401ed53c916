#include "analysis/views/cs-view-private.h"
#include "model/cs-bulk.h"

typedef struct
{
  const CsView *view;
  CsRow row;
} Cell;

static void
free_sums (gpointer sums)
{
  if (sums != NULL)
    g_array_unref (sums);
}

double
cs_view_add_up (const CsView *self, const CsContextSet *contexts, CsInput input)
{
  const CsCost cost = cs_experiment_get_input (self->experiment, input)->cost;

  return cs_experiment_can_add_up (self->experiment, input,
                                   cs_context_set_get_rows (contexts, cost)->len)
           ? cs_context_set_add_up (contexts, cost, self->values[input])
           : NAN;
}

static double
add_up (const CsView *self, CsRow row, CsInput input)
{
  return cs_view_add_up (self, cs_merged_rows_get (self->merged, row)->contexts, input);
}

static void
make_room (GArray *sums, CsRow row)
{
  const double unknown = INFINITY;

  while (sums->len <= row)
    g_array_append_vals (sums, &unknown, 1);
}

static gboolean
add_up_top_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const CsView *self = user_data;
  const guint64 n_rows = self->top_rows->len;

  for (CsInput input = 0; input < self->memo->sums->len; input++)
    {
      GArray *sums = g_ptr_array_index (self->memo->sums, input);

      for (guint64 i = n_rows * part / n_parts; sums != NULL && i < n_rows * (part + 1) / n_parts;
           i++)
        g_array_index (sums, double, g_array_index (self->top_rows, CsRow, i)) =
          add_up (self, g_array_index (self->top_rows, CsRow, i), input);
    }
  return TRUE;
}

static void
add_up_merged_top_rows (CsView *self)
{
  CsRow last = CS_ROOT_ROW;

  for (guint i = 0; i < self->top_rows->len; i++)
    last = MAX (last, g_array_index (self->top_rows, CsRow, i));
  for (CsInput input = 0; input < self->memo->sums->len; input++)
    if (g_ptr_array_index (self->memo->sums, input) != NULL)
      make_room (g_ptr_array_index (self->memo->sums, input), last);
  cs_bulk_run (cs_bulk_count_parts (self->tree->n_rows), add_up_top_part, self, NULL);
}

/* A line or loop has calls below it that belong to others, so among hotspots the remainder has no
 * inclusive cost. */
CsInput
cs_view_get_other_input (const CsView *self, CsInput input)
{
  const CsInputInfo *info = cs_experiment_get_input (self->experiment, input);

  if (!info->is_additive || self->other_row == CS_NO_ROW)
    return CS_NO_INPUT;
  if (info->cost == CS_COST_EXCLUSIVE)
    return input;
  return self->query->kind != CS_VIEW_HOTSPOTS
           ? cs_experiment_find_sum_input (self->experiment, input, CS_COST_EXCLUSIVE)
           : CS_NO_INPUT;
}

static double
add_up_first_level (const CsView *self, CsInput exclusive)
{
  g_autoptr (GArray) rows = _cs_view_list_first_level (self);
  double sum = 0;

  for (guint i = 0; i < rows->len; i++)
    sum += cs_view_get_operand (self, g_array_index (rows, CsRow, i), exclusive, CS_PLACE_ROW);
  return sum;
}

static double
add_up_outermost_frames (const CsTree *tree, const double *inclusive)
{
  double sum = 0;

  for (CsRow row = 0; row < tree->n_rows;)
    if (cs_kind_is_frame (tree->kind[row]))
      {
        sum += inclusive[row];
        row = tree->end[row];
      }
    else
      row++;
  return sum;
}

/* Where no cost is pruned, inclusive values tell the remainder too, which spares a column. */
static gboolean
other_needs_self_cost (const CsView *self)
{
  const CsExperimentInfo *info = cs_experiment_get_info (self->experiment);

  return info->precision.may_be_pruned || info->is_flat;
}

static double
measure_other (const CsView *self, CsInput input)
{
  const CsPrecision *precision = &cs_experiment_get_info (self->experiment)->precision;
  const CsInput exclusive = cs_view_get_other_input (self, input);
  double total;
  double remainder;

  if (exclusive == CS_NO_INPUT)
    return NAN;
  if (self->values[exclusive] == NULL)
    return cs_precision_subtract (precision, self->values[input][CS_ROOT_ROW],
                                  add_up_outermost_frames (self->tree, self->values[input]));

  total = self->values[exclusive][CS_ROOT_ROW];
  remainder = cs_precision_subtract (precision, total, add_up_first_level (self, exclusive));
  if (!(remainder < 0 && total > 0))
    return remainder;

  /* Rows that hold more than the total leave no remainder, and the file is at fault. */
  cs_audit_column (self->tree, self->values[exclusive], CS_COST_EXCLUSIVE, precision,
                   cs_experiment_get_warnings (self->experiment));
  return NAN;
}

void
_cs_view_add_up_top_rows (CsView *self)
{
  const guint n_inputs = cs_experiment_get_n_inputs (self->experiment);

  if (self->merged != NULL)
    add_up_merged_top_rows (self);
  if (self->other_row == CS_NO_ROW)
    return;

  self->other_values = g_new (double, n_inputs);
  for (CsInput input = 0; input < n_inputs; input++)
    {
      self->other_values[input] = self->values[input] != NULL ? measure_other (self, input) : NAN;
      self->has_other |= fabs (self->other_values[input]) > 0;
    }
  if (self->has_other)
    g_array_append_val (self->top_rows, self->other_row);
}

void
_cs_view_forget_sums (CsView *self, const GArray *rows)
{
  for (CsInput input = 0; input < self->memo->sums->len; input++)
    {
      GArray *sums = g_ptr_array_index (self->memo->sums, input);

      for (guint i = 0; sums != NULL && i < rows->len; i++)
        if (g_array_index (rows, CsRow, i) < sums->len)
          g_array_index (sums, double, g_array_index (rows, CsRow, i)) = INFINITY;
    }
}

static GArray *
list_inputs (const CsView *self)
{
  GArray *inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));

  for (guint i = 0; i < self->query->metrics->len; i++)
    cs_formula_collect_inputs (
      cs_metric_get_info (g_ptr_array_index (self->query->metrics, i))->formula, inputs);

  for (guint i = 0; i < inputs->len && other_needs_self_cost (self); i++)
    {
      const CsInput exclusive = cs_view_get_other_input (self, g_array_index (inputs, CsInput, i));
      g_autoptr (CsFormula) formula =
        exclusive != CS_NO_INPUT ? cs_formula_new_input (exclusive) : NULL;

      if (formula != NULL)
        cs_formula_collect_inputs (formula, inputs);
    }
  return inputs;
}

gboolean
_cs_view_load_values (CsView *self, CsProgress *progress, GError **error)
{
  const guint n_inputs = cs_experiment_get_n_inputs (self->experiment);
  g_autoptr (GArray) inputs = list_inputs (self);

  self->columns = cs_experiment_load_columns (self->experiment, inputs, progress, error);
  if (self->columns == NULL)
    return FALSE;

  self->values = g_new0 (const double *, n_inputs);
  self->memo->sums = g_ptr_array_new_with_free_func (free_sums);
  g_ptr_array_set_size (self->memo->sums, (int) n_inputs);
  for (guint i = 0; i < inputs->len; i++)
    {
      const CsInput input = g_array_index (inputs, CsInput, i);

      self->values[input] = cs_column_get_values (g_ptr_array_index (self->columns, i));
      g_ptr_array_index (self->memo->sums, input) = g_array_new (FALSE, FALSE, sizeof (double));
    }
  return TRUE;
}

static double
recall_sum (const CsView *self, CsRow row, CsInput input)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->memo->lock);
  GArray *sums = g_ptr_array_index (self->memo->sums, input);

  make_room (sums, row);
  if (isinf (g_array_index (sums, double, row)))
    g_array_index (sums, double, row) = add_up (self, row, input);
  return g_array_index (sums, double, row);
}

double
cs_view_get_operand (const CsView *self, CsRow row, CsInput input, CsPlace place)
{
  if (place != CS_PLACE_ROW)
    row = place == CS_PLACE_ROOT ? CS_ROOT_ROW : cs_view_get_parent (self, row);
  if (row == CS_NO_ROW)
    return NAN;
  if (input == CS_NO_INPUT)
    return (double) cs_view_get_depth (self, row) - self->query->depth_origin;

  g_return_val_if_fail (self->values[input] != NULL, NAN);
  if (row == self->other_row)
    return self->other_values[input];
  return self->merged != NULL ? recall_sum (self, row, input) : self->values[input][row];
}

static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const Cell *cell = user_data;

  return cs_view_get_operand (cell->view, cell->row, input, place);
}

double
cs_view_get_value (const CsView *self, CsRow row, const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const Cell cell = { self, row };

  if (info->figure != CS_FIGURE_NONE)
    return _cs_view_get_figure (self, row, metric);
  return cs_formula_evaluate (info->formula, get_operand, &cell);
}

double
cs_view_to_share (const CsView *self, double value, const CsMetric *metric)
{
  const double total =
    cs_metric_has_share (metric) ? cs_view_get_value (self, CS_ROOT_ROW, metric) : 0;

  return total != 0 ? value / total : NAN;
}

double
cs_view_get_share (const CsView *self, CsRow row, const CsMetric *metric)
{
  return cs_metric_has_share (metric)
           ? cs_view_to_share (self, cs_view_get_value (self, row, metric), metric)
           : NAN;
}
