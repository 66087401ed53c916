#include "analysis/cs-view.h"

#include <glib/gi18n.h>

#include "analysis/narrowing/cs-selected-source.h"
#include "analysis/spread/cs-view-spread.h"
#include "analysis/trace/cs-trace-time.h"
#include "analysis/views/cs-row-sums.h"
#include "model/cs-bulk.h"
#include "model/cs-error.h"

struct _CsView
{
  GObject parent_instance;

  CsQuery *query;
  CsExperiment *selected;
  CsFiltering *filtering; /* NULL without filters */
  CsExperiment *experiment;
  const CsTree *tree;
  CsMergedRows *merged; /* NULL where the rows are those of the tree */
  GArray *top_rows;
  CsRow other_row;    /* the number of <other>; CS_NO_ROW in a view that never has it */
  gboolean has_other; /* whether it has any cost, and so is among the top rows */
  guint32 *depths;    /* of the tree's rows, where they are needed */

  GPtrArray *columns;
  gboolean has_figure_inputs;
  const double **values; /* by input; NULL where no metric needs it */
  double *other_values;  /* by input */
  CsRowSums *sums;       /* of merged rows */
  CsViewSpreads *spreads;
};

G_DEFINE_FINAL_TYPE (CsView, cs_view, G_TYPE_OBJECT)

static void
cs_view_finalize (GObject *object)
{
  CsView *self = CS_VIEW (object);

  g_clear_pointer (&self->sums, cs_row_sums_free);
  g_clear_pointer (&self->spreads, cs_view_spreads_free);
  g_clear_pointer (&self->query, cs_query_free);
  g_clear_object (&self->selected);
  g_clear_pointer (&self->filtering, cs_filtering_unref);
  g_clear_object (&self->experiment);
  g_clear_pointer (&self->merged, cs_merged_rows_unref);
  g_clear_pointer (&self->top_rows, g_array_unref);
  g_clear_pointer (&self->depths, g_free);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->values, g_free);
  g_clear_pointer (&self->other_values, g_free);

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
}

static gboolean
narrow (CsView *self,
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

/* The helpers here see the rows as they are before flattening. */

static CsRow
get_whole_parent (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return CS_ROOT_ROW;
  return self->merged != NULL ? cs_merged_rows_get (self->merged, row)->key.parent
                              : self->tree->parent[row];
}

static guint
get_whole_depth (const CsView *self, CsRow row)
{
  guint depth = 0;

  if (row == self->other_row)
    return 1;
  if (self->merged != NULL)
    return cs_merged_rows_get (self->merged, row)->depth;
  if (self->depths != NULL)
    return self->depths[row];

  for (; row != CS_ROOT_ROW; row = self->tree->parent[row])
    depth++;
  return depth;
}

static GArray *
list_whole_children (const CsView *self, CsRow row)
{
  GArray *children;

  if (row == self->other_row)
    return g_array_new (FALSE, FALSE, sizeof (CsRow));
  if (self->merged != NULL)
    return cs_merged_rows_list_children (self->merged, row);

  children = g_array_new (FALSE, FALSE, sizeof (CsRow));
  for (CsRow child = row + 1; child < self->tree->end[row]; child = self->tree->end[child])
    g_array_append_val (children, child);
  return children;
}

/* Without <other>. */
static GArray *
list_first_level (const CsView *self)
{
  return list_whole_children (self, CS_ROOT_ROW);
}

/* Each step replaces the top rows by their children, and keeps those that have none. */
static GArray *
flatten (const CsView *self)
{
  GArray *rows = list_first_level (self);
  gboolean has_changed = TRUE;

  for (guint step = 0; step < self->query->flattening && has_changed; step++)
    {
      g_autoptr (GArray) above = rows;

      rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
      has_changed = FALSE;
      for (guint i = 0; i < above->len; i++)
        {
          g_autoptr (GArray) children = list_whole_children (self, g_array_index (above, CsRow, i));

          if (children->len == 0)
            g_array_append_val (rows, g_array_index (above, CsRow, i));
          g_array_append_vals (rows, children->data, children->len);
          has_changed |= children->len > 0;
        }
    }
  return rows;
}

static gboolean
needs_depths (const CsQuery *query)
{
  gboolean is_needed = query->flattening > 0;

  for (guint i = 0; i < query->metrics->len; i++)
    is_needed |=
      cs_formula_reads_depth (cs_metric_get_info (g_ptr_array_index (query->metrics, i))->formula);
  return is_needed;
}

static gboolean
arrange (CsView *self, const CsView *previous, GError **error)
{
  const CsViewKind kind = self->query->kind;
  const gboolean is_flat = cs_experiment_get_info (self->experiment)->is_flat;

  if (is_flat && kind == CS_VIEW_BOTTOM_UP)
    return cs_fail (error, CS_ERROR_MISSING,
                    _ ("This profile has no call paths, which the bottom-up view needs."));

  if (previous != NULL && previous->merged != NULL && previous->tree == self->tree
      && previous->query->kind == kind
      && (kind != CS_VIEW_HOTSPOTS || previous->query->level == self->query->level))
    self->merged = cs_merged_rows_ref (previous->merged);
  else if (kind == CS_VIEW_HOTSPOTS || (kind != CS_VIEW_TOP_DOWN && !is_flat))
    self->merged =
      cs_merged_rows_new (cs_experiment_get_tree (self->experiment), kind, self->query->level);

  if (self->merged == NULL && needs_depths (self->query))
    {
      self->depths = g_new0 (guint32, self->tree->n_rows);
      for (CsRow row = 1; row < self->tree->n_rows; row++)
        self->depths[row] = self->depths[self->tree->parent[row]] + 1;
    }

  /* This also builds the first level, which goes through the whole tree, ahead of the first frame.
   */
  self->top_rows = flatten (self);
  return TRUE;
}

gboolean
cs_view_has_same_rows (const CsView *self, const CsView *other)
{
  return self->tree == other->tree && self->merged == other->merged;
}

gboolean
cs_view_has_same_narrowing (const CsView *self, const CsView *other)
{
  return cs_experiment_get_original (cs_view_get_experiment (self))
           == cs_experiment_get_original (cs_view_get_experiment (other))
         && self->query->selection == other->query->selection
         && cs_query_has_same_filters (self->query, other->query);
}

/* An id that no other row of the view has. */
static guint64
get_other_id (const CsView *self)
{
  guint64 id = self->tree->n_rows;

  for (CsRow row = 0; self->merged == NULL && row < self->tree->n_rows; row++)
    id = MAX (id, (guint64) self->tree->id[row] + 1);
  return id;
}

guint64
cs_view_get_id (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return get_other_id (self);
  return self->merged != NULL ? cs_merged_rows_get_id (self->merged, row) : self->tree->id[row];
}

/* Views with the same rows can differ in these: one that is flattened away, and <other>. */
static gboolean
is_absent (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return !self->has_other;
  return row != CS_ROOT_ROW && self->query->flattening > 0
         && get_whole_depth (self, row) <= self->query->flattening
         && cs_view_has_children (self, row);
}

CsRow
cs_view_find_id (const CsView *self, guint64 id)
{
  CsRow row = CS_NO_ROW;

  if (self->has_other && id == get_other_id (self))
    row = self->other_row;
  else if (self->merged != NULL)
    row = cs_merged_rows_find_id (self->merged, id);
  else if (id <= G_MAXUINT32)
    row = cs_tree_find_id (self->tree, id);
  return row != CS_NO_ROW && !is_absent (self, row) ? row : CS_NO_ROW;
}

CsScope
cs_view_get_scope (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return (CsScope){ CS_KIND_OTHER, "<other>", "", "", 0, "" };
  return self->merged != NULL ? cs_merged_rows_get_scope (self->merged, row)
                              : cs_tree_get_scope (self->tree, row);
}

CsRow
cs_view_get_parent (const CsView *self, CsRow row)
{
  const CsRow parent = get_whole_parent (self, row);

  return parent != CS_NO_ROW && is_absent (self, parent) ? CS_ROOT_ROW : parent;
}

/* An absent row counts as the root. */
guint
cs_view_get_depth (const CsView *self, CsRow row)
{
  const guint depth = get_whole_depth (self, row);

  if (depth > self->query->flattening && row != self->other_row)
    return depth - self->query->flattening;
  return row != CS_ROOT_ROW && !is_absent (self, row);
}

gboolean
cs_view_has_children (const CsView *self, CsRow row)
{
  if (row == CS_ROOT_ROW || row == self->other_row)
    return row == CS_ROOT_ROW && self->top_rows->len > 0;
  return self->merged != NULL ? cs_merged_rows_get (self->merged, row)->has_children
                              : self->tree->end[row] > row + 1;
}

GArray *
cs_view_list_children (const CsView *self, CsRow row)
{
  return row == CS_ROOT_ROW ? g_array_copy (self->top_rows) : list_whole_children (self, row);
}

CsContextSet *
cs_view_list_contexts (const CsView *self, CsRow row)
{
  if (row == self->other_row)
    return cs_context_set_new (self->tree, NULL, 0);
  return self->merged != NULL
           ? cs_context_set_ref (cs_merged_rows_get (self->merged, row)->contexts)
           : cs_context_set_new (self->tree, &row, 1);
}

CsContextSet *
cs_view_join_contexts (const CsView *self, const GArray *rows)
{
  g_autoptr (GPtrArray) sets =
    g_ptr_array_new_full (rows->len, (GDestroyNotify) cs_context_set_unref);

  for (guint i = 0; i < rows->len; i++)
    g_ptr_array_add (sets, cs_view_list_contexts (self, g_array_index (rows, CsRow, i)));
  return cs_context_set_new_union (self->tree, sets);
}

CsRow
cs_view_get_other_row (const CsView *self)
{
  return self->has_other ? self->other_row : CS_NO_ROW;
}

CsRow
cs_view_get_other_number (const CsView *self)
{
  return self->other_row;
}

CsContextSet *
cs_view_list_covered_contexts (const CsView *self)
{
  g_autoptr (GArray) rows = list_first_level (self);

  return cs_view_join_contexts (self, rows);
}

CsRow
cs_view_find_context (const CsView *self, CsRow context)
{
  const CsRow row =
    self->merged != NULL ? cs_merged_rows_find_context (self->merged, context) : context;

  return row != CS_NO_ROW && !is_absent (self, row) ? row : CS_ROOT_ROW;
}

typedef struct
{
  const CsView *view;
  CsRow row;
} Cell;

double
cs_view_add_up (const CsView *self, const CsContextSet *contexts, CsInput input)
{
  return cs_add_up_input (self->experiment, contexts, input, self->values[input]);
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
  g_autoptr (GArray) rows = list_first_level (self);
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

/* The first level covers the whole tree, so its sums are not left to whoever first sorts it. What
 * they leave of the total is the cost of <other>. */
static void
add_up_top_rows (CsView *self)
{
  const guint n_inputs = cs_experiment_get_n_inputs (self->experiment);

  if (self->merged != NULL)
    self->sums = cs_row_sums_new (self->merged, self->experiment, self->values, self->top_rows);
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

static gboolean
load_values (CsView *self, CsProgress *progress, GError **error)
{
  const guint n_inputs = cs_experiment_get_n_inputs (self->experiment);
  g_autoptr (GArray) inputs = list_inputs (self);

  self->columns = cs_experiment_load_columns (self->experiment, inputs, progress, error);
  if (self->columns == NULL)
    return FALSE;

  self->values = g_new0 (const double *, n_inputs);
  for (guint i = 0; i < inputs->len; i++)
    {
      const CsInput input = g_array_index (inputs, CsInput, i);

      self->has_figure_inputs |= cs_experiment_get_input (self->experiment, input)->figure != NULL;
      self->values[input] = cs_column_get_values (g_ptr_array_index (self->columns, i));
    }
  return TRUE;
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
  if (self->has_figure_inputs && cs_experiment_get_input (self->experiment, input)->figure != NULL)
    return cs_view_get_figure (self, row,
                               cs_experiment_get_input (self->experiment, input)->figure);
  if (row == self->other_row)
    return self->other_values[input];
  return self->merged != NULL ? cs_row_sums_get (self->sums, row, input) : self->values[input][row];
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
    return cs_view_get_figure (self, row, metric);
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

void
cs_view_drop_descendants (CsView *self, CsRow row)
{
  g_autoptr (GArray) dropped = NULL;

  g_return_if_fail (self->query->kind == CS_VIEW_BOTTOM_UP && row != CS_ROOT_ROW);

  dropped = cs_merged_rows_drop_descendants (self->merged, row);
  cs_row_sums_forget (self->sums, dropped);
  cs_view_spreads_forget (self->spreads, dropped);
}

/* Rows and values do not depend on each other, and so are found side by side. */
typedef struct
{
  CsView *view;
  const CsView *previous;
  CsProgress *progress;
} Filling;

static gboolean
fill_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const Filling *self = user_data;

  return part == 0 ? arrange (self->view, self->previous, error)
                   : load_values (self->view, self->progress, error);
}

/* In top-down, cost outside all procedures shows as the entries' own. */
static CsRow
choose_other_row (const CsView *self)
{
  if (self->query->kind != CS_VIEW_HOTSPOTS && cs_experiment_get_info (self->experiment)->is_flat)
    return self->tree->n_rows;
  return self->query->kind != CS_VIEW_TOP_DOWN ? CS_MERGED_OTHER_ROW : CS_NO_ROW;
}

/* For a view that has its experiment. */
static gboolean
fill (CsView *self, const CsView *previous, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) first_rows = NULL;

  self->tree = cs_experiment_get_tree (self->experiment);
  self->other_row = choose_other_row (self);
  if (!cs_bulk_run (2, fill_part, &(Filling){ self, previous, progress }, error))
    return FALSE;

  add_up_top_rows (self);
  self->spreads = cs_view_spreads_new (self, previous, error);
  if (self->spreads == NULL)
    return FALSE;

  first_rows = g_array_append_vals (g_array_copy (self->top_rows), &(CsRow){ CS_ROOT_ROW }, 1);
  return cs_view_prepare_rows (self, first_rows, progress, error);
}

CsView *
cs_view_new_for_query (CsExperiment *experiment,
                       const CsQuery *query,
                       const CsView *previous,
                       CsProgress *progress,
                       GError **error)
{
  g_autoptr (CsView) self = g_object_new (CS_TYPE_VIEW, NULL);
  g_autoptr (CsExperiment) original = NULL;

  g_return_val_if_fail (previous == NULL
                          || cs_experiment_get_tree (previous->selected)
                               == cs_experiment_get_tree (cs_experiment_get_original (experiment)),
                        NULL);

  self->query = cs_query_copy (query);
  if (query->has_range && previous != NULL && previous->query->has_range)
    experiment = previous->experiment;
  original = query->has_range ? cs_trace_time_new (experiment, query->range, progress, error)
                              : g_object_ref (cs_experiment_get_original (experiment));
  return original != NULL && narrow (self, original, previous, progress, error)
             && fill (self, previous, progress, error)
           ? g_steal_pointer (&self)
           : NULL;
}

CsView *
cs_view_new_for_narrowed (CsExperiment *experiment,
                          const CsQuery *query,
                          CsProgress *progress,
                          GError **error)
{
  g_autoptr (CsView) self = g_object_new (CS_TYPE_VIEW, NULL);

  self->query = cs_query_copy (query);
  self->selected = g_object_ref (experiment);
  self->experiment = g_object_ref (experiment);
  return fill (self, NULL, progress, error) ? g_steal_pointer (&self) : NULL;
}

CsView *
cs_view_new_with_metrics (const CsView *view,
                          const GPtrArray *metrics,
                          CsProgress *progress,
                          GError **error)
{
  g_autoptr (CsView) self = g_object_new (CS_TYPE_VIEW, NULL);

  self->query = cs_query_copy (view->query);
  g_ptr_array_set_size (self->query->metrics, 0);
  for (guint i = 0; i < metrics->len; i++)
    g_ptr_array_add (self->query->metrics, g_object_ref (metrics->pdata[i]));
  self->selected = g_object_ref (view->selected);
  self->filtering = view->filtering != NULL ? cs_filtering_ref (view->filtering) : NULL;
  self->experiment = g_object_ref (view->experiment);
  return fill (self, view, progress, error) ? g_steal_pointer (&self) : NULL;
}

CsView *
cs_view_new (CsExperiment *experiment,
             const GPtrArray *metrics,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (CsQuery) query = cs_query_new ();

  for (guint i = 0; i < metrics->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (metrics, i));
  return cs_view_new_for_query (experiment, query, NULL, progress, error);
}

const CsQuery *
cs_view_get_query (const CsView *self)
{
  return self->query;
}

const GPtrArray *
cs_view_get_metrics (const CsView *self)
{
  return self->query->metrics;
}

CsExperiment *
cs_view_get_experiment (const CsView *self)
{
  return self->experiment;
}

CsView *
cs_view_new_of_contexts (const CsView *view,
                         const CsMetric *metric,
                         CsProgress *progress,
                         GError **error)
{
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (view));

  query->kind = CS_VIEW_TOP_DOWN;
  query->flattening = 0;
  g_ptr_array_set_size (query->metrics, 0);
  cs_query_add_metric (query, metric);
  return cs_view_new_for_query (cs_view_get_experiment (view), query, view, progress, error);
}

CsExperiment *
cs_view_get_unfiltered (const CsView *self)
{
  return self->selected;
}

const double *
cs_view_get_context_values (const CsView *self, CsInput input)
{
  return self->values[input];
}

CsViewSpreads *
cs_view_get_spreads (const CsView *self)
{
  return self->spreads;
}

gboolean
cs_view_has_figure_inputs (const CsView *self)
{
  return self->has_figure_inputs;
}
