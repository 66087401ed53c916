#include "analysis/cs-line-costs.h"

#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

typedef struct
{
  const CsTree *tree;
  const GArray *contexts;  /* the outermost ones of the row */
  const double *values[2]; /* by CsCost; NULL for one that the metric lacks */
} Subject;

static CsMetric *
find_sum (const CsExperiment *experiment, CsMetric *metric)
{
  CsMetric *sum = cs_find_share_metric (experiment, metric);

  return sum != NULL && cs_metric_get_info (sum)->is_additive
           ? cs_experiment_find_sum (experiment, sum, CS_COST_INCLUSIVE)
           : NULL;
}

static CsStringId
find_string (const CsSymbols *symbols, const char *text)
{
  for (CsStringId id = 0; id < cs_symbols_get_n_strings (symbols); id++)
    if (g_str_equal (cs_symbols_get_string (symbols, id), text))
      return id;
  return CS_EMPTY_STRING;
}

static CsRow
get_context (const Subject *self, guint position)
{
  return g_array_index (self->contexts, CsRow, position);
}

/* The position of the first context that does not end before @row. */
static guint
find_context (const Subject *self, CsRow row)
{
  guint low = 0;

  for (guint high = self->contexts->len; low < high;)
    {
      const guint middle = low + (high - low) / 2;

      if (self->tree->end[get_context (self, middle)] <= row)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gboolean
is_within (const Subject *self, CsRow row)
{
  const guint position = find_context (self, row);

  return position < self->contexts->len && get_context (self, position) <= row;
}

/* The cost that @row has in common with the contexts. Either it lies in one, or some lie in it. */
static double
get_common_cost (const Subject *self, CsRow row)
{
  double cost = 0;

  if (is_within (self, row))
    return self->values[CS_COST_INCLUSIVE][row];

  for (guint i = find_context (self, row);
       i < self->contexts->len && get_context (self, i) < self->tree->end[row]; i++)
    cost += self->values[CS_COST_INCLUSIVE][get_context (self, i)];
  return cost;
}

static void
add_part (CsLineCost *line, CsLinePart part)
{
  guint position = line->n_parts;

  line->cost += part.cost;
  if (!(part.cost > 0))
    return;

  for (; position > 0 && line->parts[position - 1].cost < part.cost; position--)
    if (position < CS_MAX_LINE_PARTS)
      line->parts[position] = line->parts[position - 1];
  if (position < CS_MAX_LINE_PARTS)
    line->parts[position] = part;
  line->n_parts = MIN (line->n_parts + 1, CS_MAX_LINE_PARTS);
}

/* @set has a line's own rows, and the frames that it calls. */
static CsLineCost
measure_line (const Subject *self, const CsContextSet *set)
{
  const GArray *outermost = cs_context_set_get_rows (set, CS_COST_INCLUSIVE);
  const GArray *all = cs_context_set_get_rows (set, CS_COST_EXCLUSIVE);
  const double *exclusive = self->values[CS_COST_EXCLUSIVE];
  CsLineCost sum = { self->tree->line[g_array_index (all, CsRow, 0)] };

  for (guint i = 0; i < outermost->len; i++)
    {
      const CsRow row = g_array_index (outermost, CsRow, i);

      add_part (&sum, (CsLinePart){ row, get_common_cost (self, row) });
    }
  for (guint i = 0; i < all->len; i++)
    {
      const CsRow row = g_array_index (all, CsRow, i);

      if (self->tree->kind[row] == CS_KIND_LINE && is_within (self, row))
        sum.self += exclusive != NULL ? exclusive[row] : NAN;
    }
  return sum;
}

/* The name of the procedure in whose code the line of @row lies. */
static CsStringId
get_host_name (const CsTree *tree, CsRow row)
{
  const CsRow host = cs_kind_is_statement (tree->kind[row]) ? row : tree->parent[row];

  return cs_symbols_get_procedure (tree->symbols, tree->procedure[host])->name;
}

static gboolean
leads_to_context (const Subject *self, CsRow row)
{
  const guint position = find_context (self, row);

  return cs_kind_is_frame (self->tree->kind[row]) && position < self->contexts->len
         && get_context (self, position) >= row
         && get_context (self, position) < self->tree->end[row];
}

/* A loop's place is only its first line, which did not cost what the body did. */
static gboolean
is_on_line (const CsTree *tree, CsRow row, CsStringId file)
{
  return file != CS_EMPTY_STRING && tree->file[row] == file && tree->line[row] > 0
         && tree->kind[row] != CS_KIND_LOOP;
}

static GHashTable *
collect_lines (const CsTree *tree, CsStringId file, CsStringId procedure)
{
  GHashTable *lines = g_hash_table_new (NULL, NULL);

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (is_on_line (tree, row, file) && get_host_name (tree, row) == procedure)
      g_hash_table_add (lines, GUINT_TO_POINTER (tree->line[row]));
  return lines;
}

/* A recursive call, or the stub that launches a kernel, leads to the row from one of the row's own
 * lines. It is left out, since its cost would pass for work that the row does there. */
static GPtrArray *
group_by_line (const Subject *self, CsStringId file, GHashTable *own_lines)
{
  const CsTree *tree = self->tree;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) by_line = g_hash_table_new (NULL, NULL);

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (is_on_line (tree, row, file)
        && !(g_hash_table_contains (own_lines, GUINT_TO_POINTER (tree->line[row]))
             && leads_to_context (self, row)))
      {
        gpointer line = GUINT_TO_POINTER (tree->line[row]);
        guint32 group = GPOINTER_TO_UINT (g_hash_table_lookup (by_line, line));

        if (group == 0)
          {
            group = g_hash_table_size (by_line) + 1;
            g_hash_table_insert (by_line, line, GUINT_TO_POINTER (group));
          }
        g_array_append_val (rows, row);
        g_array_append_val (groups, group);
      }
  return cs_group_contexts (tree, rows, (gconstpointer) groups->data, g_hash_table_size (by_line));
}

static int
compare_lines (gconstpointer first, gconstpointer second)
{
  const CsLineCost *a = first;
  const CsLineCost *b = second;

  return CS_COMPARE (a->line, b->line);
}

/* Widens @span to the lines of @file in the rows from @start to @end, leaving out what they call.
 */
static void
widen_span (CsLineSpan *span, const CsTree *tree, CsStringId file, CsRow start, CsRow end)
{
  for (CsRow row = start; row < end;
       row = cs_kind_is_frame (tree->kind[row]) ? tree->end[row] : row + 1)
    if (tree->file[row] == file && tree->line[row] > 0)
      *span = (CsLineSpan){ MIN (span->first, tree->line[row]), MAX (span->last, tree->line[row]) };
}

/* The lines that a row's own code may lie on. */
static CsLineSpan
find_own_span (const Subject *self, const CsScope *scope, CsStringId file)
{
  CsLineSpan span = { scope->line, scope->line };

  if (!cs_kind_is_statement (scope->kind))
    return (CsLineSpan){ 0, G_MAXUINT32 };

  for (guint i = 0; scope->kind == CS_KIND_LOOP && i < self->contexts->len; i++)
    widen_span (&span, self->tree, file, get_context (self, i),
                self->tree->end[get_context (self, i)]);
  return span;
}

static int
compare_ranks (gconstpointer first, gconstpointer second, gpointer costs)
{
  const CsLineCost a = cs_line_costs_get (costs, *(const guint32 *) first);
  const CsLineCost b = cs_line_costs_get (costs, *(const guint32 *) second);

  return a.cost != b.cost ? CS_COMPARE (b.cost, a.cost) : CS_COMPARE (a.line, b.line);
}

static void
measure_lines (CsLineCosts *self, const Subject *subject, const CsScope *scope, CsStringId file)
{
  const gboolean is_whole_file = !cs_kind_is_code (scope->kind) || scope->kind == CS_KIND_FILE;
  const CsStringId procedure = find_string (self->tree->symbols, scope->procedure);
  const CsLineSpan own = find_own_span (subject, scope, file);
  g_autoptr (GHashTable) own_lines =
    is_whole_file ? g_hash_table_new (NULL, NULL) : collect_lines (self->tree, file, procedure);
  g_autoptr (GPtrArray) lines = group_by_line (subject, file, own_lines);

  for (guint i = 0; i < lines->len; i++)
    {
      const CsLineCost line = measure_line (subject, lines->pdata[i]);

      if (!(line.cost > 0))
        continue;
      g_array_append_val (self->lines, line);
      self->greatest = fmax (self->greatest, line.cost);
      if (line.line >= own.first && line.line <= own.last
          && (is_whole_file || g_hash_table_contains (own_lines, GUINT_TO_POINTER (line.line))))
        g_array_append_val (self->ranking, line.line);
    }
  g_array_sort (self->lines, compare_lines);
  g_array_sort_with_data (self->ranking, compare_ranks, self);
}

/* By CsCost, as far as @sum has them. */
static GPtrArray *
load_columns (CsExperiment *experiment, const CsMetric *sum, CsProgress *progress, GError **error)
{
  const CsMetric *exclusive = cs_experiment_find_sum (experiment, sum, CS_COST_EXCLUSIVE);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));

  cs_formula_collect_inputs (cs_metric_get_info (sum)->formula, inputs);
  if (exclusive != NULL)
    cs_formula_collect_inputs (cs_metric_get_info (exclusive)->formula, inputs);
  return cs_experiment_load_columns (experiment, inputs, progress, error);
}

CsLineCosts *
cs_line_costs_new (const CsView *view,
                   CsRow row,
                   const char *file,
                   CsMetric *metric,
                   CsProgress *progress,
                   GError **error)
{
  CsExperiment *experiment = cs_view_get_experiment (view);
  CsMetric *sum = find_sum (experiment, metric);
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (view, row);
  Subject subject = { cs_experiment_get_tree (experiment),
                      cs_context_set_get_rows (contexts, CS_COST_INCLUSIVE) };
  const CsScope scope = cs_view_get_scope (view, row);
  GPtrArray *columns;
  CsLineCosts *self;

  if (sum == NULL)
    {
      cs_fail (error, CS_ERROR_MISSING, _ ("This profile has no metric that can be added up."));
      return NULL;
    }

  columns = load_columns (experiment, sum, progress, error);
  if (columns == NULL)
    return NULL;

  subject.values[CS_COST_INCLUSIVE] = cs_column_get_values (columns->pdata[CS_COST_INCLUSIVE]);
  if (columns->len > CS_COST_EXCLUSIVE)
    subject.values[CS_COST_EXCLUSIVE] = cs_column_get_values (columns->pdata[CS_COST_EXCLUSIVE]);
  self = g_new (CsLineCosts, 1);
  *self = (CsLineCosts){
    .tree = cs_tree_ref (cs_experiment_get_tree (experiment)),
    .metric = g_object_ref (sum),
    .total = subject.values[CS_COST_INCLUSIVE][CS_ROOT_ROW],
    .row_cost = get_common_cost (&subject, CS_ROOT_ROW),
    .lines = g_array_new (FALSE, FALSE, sizeof (CsLineCost)),
    .ranking = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .columns = columns,
  };
  measure_lines (self, &subject, &scope, find_string (subject.tree->symbols, file));
  return self;
}

void
cs_line_costs_free (CsLineCosts *self)
{
  cs_tree_unref (self->tree);
  g_object_unref (self->metric);
  g_array_unref (self->ranking);
  g_array_unref (self->lines);
  g_ptr_array_unref (self->columns);
  g_free (self);
}

CsLineCost
cs_line_costs_get (const CsLineCosts *self, guint32 line)
{
  guint position;

  return g_array_binary_search (self->lines, &(CsLineCost){ .line = line }, compare_lines,
                                &position)
           ? g_array_index (self->lines, CsLineCost, position)
           : (CsLineCost){ line };
}

GArray *
cs_line_costs_list_spans (const CsLineCosts *self, guint32 line)
{
  const CsTree *tree = self->tree;
  const CsLineCost cost = cs_line_costs_get (self, line);
  const CsStringId file = tree->file[cost.parts[0].context];
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (CsLineSpan));
  CsLineSpan span = { line, line };
  gboolean is_done = cost.n_parts == 0;

  for (CsRow inner = cost.parts[0].context; !is_done; inner = tree->parent[inner])
    {
      const CsRow outer = tree->parent[inner];
      const CsProcedure *host = cs_symbols_get_procedure (tree->symbols, tree->procedure[outer]);

      is_done = !cs_kind_is_statement (tree->kind[outer]);
      if (is_done && host->file == file && host->line > 0)
        span.first = MIN (span.first, host->line);
      widen_span (&span, tree, file, outer + is_done, inner);
      widen_span (&span, tree, file, tree->end[inner], tree->end[outer]);
      g_array_append_vals (spans, &span, tree->kind[outer] != CS_KIND_LINE);
    }
  return spans;
}
