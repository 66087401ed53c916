#include "formats/building/cs-builder.h"

#include "formats/building/cs-cost-source.h"

struct _CsBuilder
{
  CsSymbols *symbols;
  CsTree *tree;
  GStringChunk *texts;
  CsTreeBuilder *nodes;
  CsRow *rows;          /* by node, once the tree is made */
  GArray *descriptions; /* of CsColumnInfo */
  GArray *columns;      /* of CsCostColumn, by node until the tree is made */
  GArray *threads;
  CsWarnings *warnings;
};

static void
clear_column (gpointer data)
{
  g_array_unref (((CsCostColumn *) data)->costs);
  g_array_unref (((CsCostColumn *) data)->callers);
}

CsBuilder *
cs_builder_new (void)
{
  CsBuilder *self = g_new0 (CsBuilder, 1);

  self->symbols = cs_symbols_new ();
  self->tree = cs_tree_new (self->symbols, 0, 0);
  self->texts = g_string_chunk_new (1024);
  self->nodes = cs_tree_builder_new ();
  self->descriptions = g_array_new (FALSE, FALSE, sizeof (CsColumnInfo));
  self->columns = g_array_new (FALSE, FALSE, sizeof (CsCostColumn));
  self->threads = g_array_new (FALSE, FALSE, sizeof (CsThread));
  self->warnings = cs_warnings_new ();
  g_array_set_clear_func (self->columns, clear_column);
  return self;
}

void
cs_builder_free (CsBuilder *self)
{
  g_object_unref (self->symbols);
  cs_tree_unref (self->tree);
  g_string_chunk_free (self->texts);
  cs_tree_builder_free (self->nodes);
  g_free (self->rows);
  g_array_unref (self->descriptions);
  g_array_unref (self->columns);
  g_array_unref (self->threads);
  g_object_unref (self->warnings);
  g_free (self);
}

CsStringId
cs_builder_add_string (CsBuilder *self, const char *text)
{
  return text != NULL ? cs_symbols_add_string (self->symbols, text) : CS_EMPTY_STRING;
}

CsContext
cs_builder_describe (CsBuilder *self, const CsFunctionInfo *function)
{
  const CsProcedure procedure = {
    .kind = function->is_inlined ? CS_KIND_INLINED : CS_KIND_FUNCTION,
    .name = cs_builder_add_string (self, *function->name != '\0' ? function->name : "<unknown>"),
    .module = cs_builder_add_string (self, function->module),
    .file = cs_builder_add_string (self, function->file),
    .line = function->line,
    .role = function->role,
  };
  const CsProcedureId id = cs_symbols_add_procedure (self->symbols, &procedure);

  if (function->full_name != NULL && cs_symbols_get_signature (self->symbols, id) == NULL)
    cs_symbols_set_signature (
      self->symbols, id,
      &(CsSignature){ cs_symbols_add_string (self->symbols, function->short_name),
                      cs_symbols_add_string (self->symbols, function->full_name) });
  return (CsContext){ .kind = procedure.kind, .procedure = id };
}

CsNode
cs_builder_add_call (CsBuilder *self, CsNode parent, CsContext call)
{
  call.parent = parent;
  return cs_tree_builder_add (self->nodes, &call);
}

CsNode
cs_builder_add_function (CsBuilder *self,
                         CsNode parent,
                         const CsFunctionInfo *function,
                         gboolean is_distinct)
{
  CsContext call = cs_builder_describe (self, function);

  call.parent = parent;
  return is_distinct ? cs_tree_builder_add_distinct (self->nodes, &call)
                     : cs_tree_builder_add (self->nodes, &call);
}

CsNode
cs_builder_add_line (CsBuilder *self, CsNode function, CsStringId file, guint32 line)
{
  const CsProcedureId procedure = cs_tree_builder_get (self->nodes, function)->procedure;

  return cs_tree_builder_add (self->nodes,
                              &(CsContext){ function, 0, CS_KIND_LINE, procedure, file, line });
}

guint
cs_builder_add_column (CsBuilder *self, const CsColumnInfo *column)
{
  CsColumnInfo description = *column;

  description.name = g_string_chunk_insert (self->texts, column->name);
  g_array_append_val (self->descriptions, description);
  g_array_append_vals (self->columns,
                       &(CsCostColumn){ g_array_new (FALSE, FALSE, sizeof (CsOwnCost)),
                                        column->is_additive,
                                        g_array_new (FALSE, FALSE, sizeof (CsRow)) },
                       1);
  return self->columns->len - 1;
}

CsColumnInfo *
cs_builder_get_column (CsBuilder *self, guint column)
{
  return &g_array_index (self->descriptions, CsColumnInfo, column);
}

CsWarnings *
cs_builder_get_warnings (const CsBuilder *self)
{
  return self->warnings;
}

void
cs_builder_take_warning (CsBuilder *self, char *message)
{
  cs_warnings_add (self->warnings, CS_WARNING_NOTE, "%s", message);
  g_free (message);
}

void
cs_builder_begin_thread (CsBuilder *self, const CsThread *thread)
{
  g_array_append_vals (self->threads, thread, 1);
  g_array_index (self->threads, CsThread, self->threads->len - 1).slot = self->threads->len - 1;
}

void
cs_builder_add_value (CsBuilder *self, CsNode node, guint column, double value)
{
  const CsCostColumn *target = &g_array_index (self->columns, CsCostColumn, column);

  if (value != 0 || !target->is_additive)
    g_array_append_vals (target->costs,
                         &(CsOwnCost){ node, MAX (self->threads->len, 1) - 1, value }, 1);
}

void
cs_builder_add_inclusive (CsBuilder *self, CsNode node, guint column, double value)
{
  const CsNode parent = cs_tree_builder_get (self->nodes, node)->parent;

  cs_builder_add_value (self, node, column, value);
  if (parent != CS_ROOT_ROW)
    cs_builder_add_value (self, parent, column, -value);
}

void
cs_builder_mark_caller (CsBuilder *self, CsNode node, guint column)
{
  g_array_append_vals (g_array_index (self->columns, CsCostColumn, column).callers, &node, 1);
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
cs_builder_finish (CsBuilder *self, const CsExperimentInfo *info)
{
  g_autofree double *totals = g_new (double, self->columns->len);
  g_autoptr (CsThreadList) threads =
    cs_thread_list_new ((gconstpointer) self->threads->data, self->threads->len);
  g_autoptr (CsCostSource) source = cs_cost_source_new (self->tree, self->columns, threads);
  CsExperimentInfo counted = *info;
  CsExperiment *experiment;

  self->rows = cs_tree_builder_fill (self->nodes, self->tree);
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

      if (g_array_index (self->descriptions, CsColumnInfo, i).is_mean)
        average_readings (column->costs, self->tree->n_rows);
      if (info->has_no_total)
        undefine_root (column->costs);

      totals[i] = move_to_rows (column, self->rows);
    }

  cs_experiment_add_columns (experiment, self->descriptions, totals);
  cs_warnings_forward (self->warnings, cs_experiment_get_warnings (experiment), NULL);
  return experiment;
}

CsRow
cs_builder_get_row (const CsBuilder *self, CsNode node)
{
  return self->rows[node];
}
