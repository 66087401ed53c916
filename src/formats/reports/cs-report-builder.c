#include "formats/reports/cs-report-builder.h"

#include "formats/reports/cs-cost-source.h"

typedef struct
{
  CsReportColumn column;
  gboolean is_ratio;
  guint numerator;
  guint denominator;
  double factor;
} Description;

struct _CsReportBuilder
{
  CsSymbols *symbols;
  CsTree *tree;
  GStringChunk *texts;
  GArray *nodes; /* of CsContext, each after its parent */
  GHashTable *nodes_by_key;
  GArray *descriptions;
  GArray *columns; /* of CsCostColumn, by node until the tree is made */
  GArray *threads;
  GPtrArray *warnings;
};

static guint
hash_node (gconstpointer data)
{
  const CsContext *node = data;

  return cs_context_hash (node) + node->parent * 40503U;
}

static gboolean
nodes_equal (gconstpointer a, gconstpointer b)
{
  return cs_context_equal (a, b)
         && ((const CsContext *) a)->parent == ((const CsContext *) b)->parent;
}

static void
clear_column (gpointer data)
{
  g_array_unref (((CsCostColumn *) data)->costs);
  g_array_unref (((CsCostColumn *) data)->callers);
}

CsReportBuilder *
cs_report_builder_new (void)
{
  CsReportBuilder *self = g_new0 (CsReportBuilder, 1);

  self->symbols = cs_symbols_new ();
  self->tree = cs_tree_new (self->symbols, 0, 0);
  self->texts = g_string_chunk_new (1024);
  self->nodes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (CsContext)), 1);
  self->nodes_by_key = g_hash_table_new_full (hash_node, nodes_equal, g_free, NULL);
  self->descriptions = g_array_new (FALSE, FALSE, sizeof (Description));
  self->columns = g_array_new (FALSE, FALSE, sizeof (CsCostColumn));
  self->threads = g_array_new (FALSE, FALSE, sizeof (CsThread));
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  g_array_set_clear_func (self->columns, clear_column);
  return self;
}

void
cs_report_builder_free (CsReportBuilder *self)
{
  g_object_unref (self->symbols);
  cs_tree_unref (self->tree);
  g_string_chunk_free (self->texts);
  g_array_unref (self->nodes);
  g_hash_table_unref (self->nodes_by_key);
  g_array_unref (self->descriptions);
  g_array_unref (self->columns);
  g_array_unref (self->threads);
  g_ptr_array_unref (self->warnings);
  g_free (self);
}

static CsNode
add_node (CsReportBuilder *self, const CsContext *key, gboolean is_distinct)
{
  const CsNode found =
    is_distinct ? 0 : GPOINTER_TO_UINT (g_hash_table_lookup (self->nodes_by_key, key));

  if (found != 0)
    return found;

  if (!is_distinct)
    g_hash_table_insert (self->nodes_by_key, g_memdup2 (key, sizeof *key),
                         GUINT_TO_POINTER (self->nodes->len));
  g_array_append_vals (self->nodes, key, 1);
  return self->nodes->len - 1;
}

CsNode
cs_report_builder_add_function (CsReportBuilder *self,
                                CsNode parent,
                                const CsReportFunction *function,
                                gboolean is_distinct)
{
  const CsProcedure procedure = {
    .kind = CS_KIND_FUNCTION,
    .name =
      cs_symbols_add_string (self->symbols, *function->name != '\0' ? function->name : "<unknown>"),
    .module =
      cs_symbols_add_string (self->symbols, function->module != NULL ? function->module : ""),
    .file = cs_symbols_add_string (self->symbols, function->file != NULL ? function->file : ""),
  };
  const CsProcedureId id = cs_symbols_add_procedure (self->symbols, &procedure);

  if (function->full_name != NULL && cs_symbols_get_signature (self->symbols, id) == NULL)
    cs_symbols_set_signature (
      self->symbols, id,
      &(CsSignature){ cs_symbols_add_string (self->symbols, function->short_name),
                      cs_symbols_add_string (self->symbols, function->full_name) });
  return add_node (self, &(CsContext){ parent, 0, CS_KIND_FUNCTION, id }, is_distinct);
}

CsNode
cs_report_builder_add_line (CsReportBuilder *self, CsNode function, const char *file, guint32 line)
{
  const CsProcedureId procedure = g_array_index (self->nodes, CsContext, function).procedure;

  return add_node (self,
                   &(CsContext){ function, 0, CS_KIND_LINE, procedure,
                                 cs_symbols_add_string (self->symbols, file), line },
                   FALSE);
}

guint
cs_report_builder_add_column (CsReportBuilder *self, const CsReportColumn *column)
{
  Description description = { *column };

  description.column.name = g_string_chunk_insert (self->texts, column->name);
  g_array_append_val (self->descriptions, description);
  g_array_append_vals (self->columns,
                       &(CsCostColumn){ g_array_new (FALSE, FALSE, sizeof (CsOwnCost)),
                                        column->is_additive,
                                        g_array_new (FALSE, FALSE, sizeof (CsRow)) },
                       1);
  return self->columns->len - 1;
}

void
cs_report_builder_add_ratio (CsReportBuilder *self,
                             const CsReportColumn *column,
                             guint numerator,
                             guint denominator,
                             double factor)
{
  const guint position = cs_report_builder_add_column (self, column);
  Description *description = &g_array_index (self->descriptions, Description, position);

  *description = (Description){ description->column, TRUE, numerator, denominator, factor };
}

void
cs_report_builder_set_percent (CsReportBuilder *self, guint column)
{
  g_array_index (self->descriptions, Description, column).column.unit = CS_UNIT_PERCENT;
}

void
cs_report_builder_take_warning (CsReportBuilder *self, char *message)
{
  g_ptr_array_add (self->warnings, message);
}

void
cs_report_builder_begin_thread (CsReportBuilder *self, const CsThread *thread)
{
  g_array_append_vals (self->threads, thread, 1);
  g_array_index (self->threads, CsThread, self->threads->len - 1).slot = self->threads->len - 1;
}

void
cs_report_builder_add_value (CsReportBuilder *self, CsNode node, guint column, double value)
{
  const CsCostColumn *target = &g_array_index (self->columns, CsCostColumn, column);

  if (value != 0 || !target->is_additive)
    g_array_append_vals (target->costs,
                         &(CsOwnCost){ node, MAX (self->threads->len, 1) - 1, value }, 1);
}

void
cs_report_builder_add_inclusive (CsReportBuilder *self, CsNode node, guint column, double value)
{
  const CsNode parent = g_array_index (self->nodes, CsContext, node).parent;

  cs_report_builder_add_value (self, node, column, value);
  if (parent != CS_ROOT_ROW)
    cs_report_builder_add_value (self, parent, column, -value);
}

void
cs_report_builder_mark_caller (CsReportBuilder *self, CsNode node, guint column)
{
  g_array_append_vals (g_array_index (self->columns, CsCostColumn, column).callers, &node, 1);
}

/* Puts the nodes in pre-order, siblings as they came, and gives the row of each. */
static CsRow *
build_tree (CsReportBuilder *self)
{
  const CsContext *nodes = (gconstpointer) self->nodes->data;
  const guint n_nodes = self->nodes->len;
  g_autofree guint32 *n_below = g_new0 (guint32, n_nodes);
  g_autofree CsRow *next_free = g_new (CsRow, n_nodes);
  g_autofree CsNode *nodes_by_row = g_new0 (CsNode, n_nodes);
  CsRow *rows = g_new0 (CsRow, n_nodes);

  for (CsNode node = n_nodes - 1; node > 0; node--)
    n_below[nodes[node].parent] += n_below[node] + 1;

  next_free[0] = 1;
  for (CsNode node = 1; node < n_nodes; node++)
    {
      rows[node] = next_free[nodes[node].parent];
      next_free[nodes[node].parent] += n_below[node] + 1;
      next_free[node] = rows[node] + 1;
      nodes_by_row[rows[node]] = node;
    }

  for (CsRow row = 1; row < n_nodes; row++)
    {
      CsContext context = nodes[nodes_by_row[row]];

      context.id = row;
      context.parent = rows[context.parent];
      cs_tree_append (self->tree, &context);
    }
  cs_tree_finish (self->tree);
  return rows;
}

static CsFormula *
new_call (const char *name, CsFormula *first, CsFormula *second)
{
  g_autoptr (GPtrArray) operands = cs_formula_array_new ();

  g_ptr_array_add (operands, first);
  g_ptr_array_add (operands, second);
  return cs_formula_new_call (name, operands, NULL);
}

static CsFormula *
new_formula (const Description *description, guint position, CsCost cost)
{
  if (!description->is_ratio)
    return cs_formula_new_input (2 * position + cost);
  return new_call ("/",
                   new_call ("*", cs_formula_new_constant (description->factor),
                             cs_formula_new_input (2 * description->numerator + cost)),
                   cs_formula_new_input (2 * description->denominator + cost));
}

static void
add_metric (CsExperiment *experiment, const Description *description, guint position, CsCost cost)
{
  const CsReportColumn *column = &description->column;
  g_autofree char *name = g_strconcat (column->name, cs_cost_get_suffix (cost), NULL);
  g_autoptr (CsFormula) formula = new_formula (description, position, cost);
  CsMetricInfo info = {
    .number = 2 * position + cost,
    .name = name,
    .quantity = column->name,
    .description = column->description,
    .cost = cost,
    .statistic = column->is_additive ? CS_STATISTIC_SUM : CS_STATISTIC_OTHER,
    .visibility = column->is_hidden ? CS_VISIBILITY_HIDDEN : CS_VISIBILITY_SHOWN,
    .unit = column->unit,
    .formula = formula,
    .is_additive = column->is_additive,
    .is_stand_in =
      cost == CS_COST_INCLUSIVE
        ? column->lacks_callees
        : column->has_cost[CS_COST_INCLUSIVE] && cs_experiment_get_info (experiment)->has_no_total,
  };

  /* Filters need both costs of a sum, even one that the report does not tell. */
  if (!column->has_cost[cost] || info.is_stand_in)
    info.visibility = CS_VISIBILITY_INTERNAL;
  if (column->has_cost[cost] || column->is_additive)
    cs_experiment_add_metric (experiment, &info);
}

static gboolean
is_ratio_of_shares (const CsReportBuilder *self, guint position)
{
  const Description *all = (gconstpointer) self->descriptions->data;

  return all[position].is_ratio
         && (all[all[position].numerator].column.unit == CS_UNIT_PERCENT
             || all[all[position].denominator].column.unit == CS_UNIT_PERCENT);
}

static void
average_readings (GArray *readings, guint n_nodes)
{
  g_autofree double *sums = g_new0 (double, n_nodes);
  g_autofree guint *counts = g_new0 (guint, n_nodes);

  for (guint i = 0; i < readings->len; i++)
    {
      const CsOwnCost *reading = &g_array_index (readings, CsOwnCost, i);

      sums[reading->row] += reading->value;
      counts[reading->row]++;
    }

  g_array_set_size (readings, 0);
  for (CsNode node = 0; node < n_nodes; node++)
    if (counts[node] > 0)
      g_array_append_vals (readings, &(CsOwnCost){ node, 0, sums[node] / counts[node] }, 1);
}

/* Gives the root an undefined cost on each thread that has any cost. */
static void
undefine_root (GArray *costs)
{
  g_autoptr (GArray) defined = g_array_copy (costs);

  g_array_set_size (costs, 0);
  for (guint i = 0; i < defined->len; i++)
    {
      const CsOwnCost *cost = &g_array_index (defined, CsOwnCost, i);

      if (i == 0 || cost[-1].slot != cost->slot)
        g_array_append_vals (costs, &(CsOwnCost){ CS_ROOT_ROW, cost->slot, NAN }, 1);
      g_array_append_vals (costs, cost, 1);
    }
}

static double
move_to_rows (const CsCostColumn *column, const CsRow *rows)
{
  double total = column->is_additive ? 0 : NAN;

  for (guint i = 0; i < column->callers->len; i++)
    g_array_index (column->callers, CsRow, i) = rows[g_array_index (column->callers, CsRow, i)];

  for (guint i = 0; i < column->costs->len; i++)
    {
      CsOwnCost *cost = &g_array_index (column->costs, CsOwnCost, i);

      cost->row = rows[cost->row];
      if (column->is_additive)
        total += cost->value;
      else if (cost->row == CS_ROOT_ROW)
        total = cost->value;
    }
  return total;
}

CsExperiment *
cs_report_builder_finish (CsReportBuilder *self, const CsExperimentInfo *info)
{
  g_autofree CsRow *rows = build_tree (self);
  g_autoptr (CsThreadList) threads =
    cs_thread_list_new ((gconstpointer) self->threads->data, self->threads->len);
  g_autoptr (CsCostSource) source = cs_cost_source_new (self->tree, self->columns, threads);
  CsExperimentInfo counted = *info;
  CsExperiment *experiment;

  counted.n_contexts = self->tree->n_rows;
  counted.precision = CS_FULL_PRECISION;
  counted.n_threads = self->threads->len;
  for (guint i = 0; i < self->columns->len; i++)
    counted.lacks_calls |= g_array_index (self->columns, CsCostColumn, i).callers->len > 0;
  experiment = cs_experiment_new (&counted, self->tree, CS_SUMMARY_SOURCE (source));
  if (self->threads->len > 0)
    cs_experiment_add_thread_source (experiment, CS_THREAD_SOURCE (source));

  for (guint i = 0; i < self->columns->len; i++)
    {
      const CsCostColumn *column = &g_array_index (self->columns, CsCostColumn, i);
      double total;

      if (g_array_index (self->descriptions, Description, i).column.is_mean)
        average_readings (column->costs, self->nodes->len);
      if (info->has_no_total)
        undefine_root (column->costs);

      total = move_to_rows (column, rows);
      for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
        cs_experiment_add_input (experiment, &(CsInputInfo){ cost, column->is_additive }, total);
    }

  for (guint i = 0; i < self->descriptions->len; i++)
    for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
      if (!is_ratio_of_shares (self, i))
        add_metric (experiment, &g_array_index (self->descriptions, Description, i), i, cost);
  for (guint i = 0; i < self->warnings->len; i++)
    cs_experiment_add_warning (experiment, "%s", (const char *) self->warnings->pdata[i]);
  return experiment;
}
