#include "analysis/cs-view.h"

struct _CsView
{
  GObject parent_instance;

  CsExperiment *experiment;
  const CsTree *tree;
  GPtrArray *metrics;
  GPtrArray *columns;
  const double **values; /* by input; NULL where no metric needs it */
};

G_DEFINE_FINAL_TYPE (CsView, cs_view, G_TYPE_OBJECT)

static void
cs_view_finalize (GObject *object)
{
  CsView *self = CS_VIEW (object);

  g_clear_object (&self->experiment);
  g_clear_pointer (&self->metrics, g_ptr_array_unref);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->values, g_free);

  G_OBJECT_CLASS (cs_view_parent_class)->finalize (object);
}

static void
cs_view_class_init (CsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_view_finalize;
}

static void
cs_view_init (CsView *self)
{
  self->metrics = g_ptr_array_new_with_free_func (g_object_unref);
}

CsView *
cs_view_new (CsExperiment *experiment,
             const GPtrArray *metrics,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (CsView) self = g_object_new (CS_TYPE_VIEW, NULL);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));

  self->experiment = g_object_ref (experiment);
  self->tree = cs_experiment_get_tree (experiment);
  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);

      g_ptr_array_add (self->metrics, g_object_ref (metric));
      cs_formula_collect_inputs (cs_metric_get_info (metric)->formula, inputs);
    }

  self->columns = cs_experiment_load_columns (experiment, inputs, progress, error);
  if (self->columns == NULL)
    return NULL;

  self->values = g_new0 (const double *, cs_experiment_get_n_inputs (experiment));
  for (guint i = 0; i < inputs->len; i++)
    self->values[g_array_index (inputs, CsInput, i)] =
      cs_column_get_values (g_ptr_array_index (self->columns, i));
  return g_steal_pointer (&self);
}

CsExperiment *
cs_view_get_experiment (const CsView *self)
{
  return self->experiment;
}

const GPtrArray *
cs_view_get_metrics (const CsView *self)
{
  return self->metrics;
}

guint32
cs_view_get_id (const CsView *self, CsRow row)
{
  return self->tree->id[row];
}

CsRow
cs_view_find_id (const CsView *self, guint32 id)
{
  return cs_tree_find_id (self->tree, id);
}

CsScope
cs_view_get_scope (const CsView *self, CsRow row)
{
  return cs_tree_get_scope (self->tree, row);
}

CsRow
cs_view_get_parent (const CsView *self, CsRow row)
{
  return self->tree->parent[row];
}

gboolean
cs_view_has_children (const CsView *self, CsRow row)
{
  return self->tree->end[row] > row + 1;
}

GArray *
cs_view_list_children (const CsView *self, CsRow row)
{
  GArray *children = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (CsRow child = row + 1; child < self->tree->end[row]; child = self->tree->end[child])
    g_array_append_val (children, child);
  return children;
}

CsContextSet *
cs_view_list_contexts (const CsView *self, CsRow row)
{
  CsContextSet *contexts = cs_context_set_new ();

  cs_context_set_add (contexts, self->tree, row);
  return contexts;
}

typedef struct
{
  const CsView *view;
  CsRow row;
} Cell;

static double
get_operand (CsInput input, CsPlace place, gconstpointer user_data)
{
  const Cell *cell = user_data;
  CsRow row = cell->row;
  guint depth = 0;

  if (place != CS_PLACE_ROW)
    row = place == CS_PLACE_ROOT ? CS_ROOT_ROW : cs_view_get_parent (cell->view, row);
  if (row == CS_NO_ROW)
    return NAN;

  if (input != CS_NO_INPUT)
    {
      g_return_val_if_fail (cell->view->values[input] != NULL, NAN);
      return cell->view->values[input][row];
    }

  for (; row != CS_ROOT_ROW; row = cs_view_get_parent (cell->view, row))
    depth++;
  return depth;
}

double
cs_view_get_value (const CsView *self, CsRow row, const CsMetric *metric)
{
  const Cell cell = { self, row };

  return cs_formula_evaluate (cs_metric_get_info (metric)->formula, get_operand, &cell);
}

double
cs_view_get_share (const CsView *self, CsRow row, const CsMetric *metric)
{
  const double total = cs_view_get_value (self, CS_ROOT_ROW, metric);

  if (!cs_metric_get_info (metric)->is_additive || total == 0)
    return NAN;
  return cs_view_get_value (self, row, metric) / total;
}
