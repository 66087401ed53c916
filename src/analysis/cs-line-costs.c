#include "analysis/cs-line-costs.h"

#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"

#define ROWS_PER_UPDATE 65536

typedef struct
{
  CsLineCost sum;
  CsRow counted_until;
} Tally;

typedef struct
{
  const CsView *top_down;
  const CsTree *tree;
  const CsMetric *metric;
  const CsRow *contexts; /* the outermost ones that the walk has not left behind */
  const CsRow *contexts_end;
  GHashTable *tallies; /* from a line to its Tally */
} Walk;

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

/* The cost that @row has in common with the contexts. Either it lies in one, or some lie in it. */
static double
get_common_cost (const Walk *walk, CsRow row)
{
  double cost = 0;

  if (*walk->contexts <= row)
    return cs_view_get_value (walk->top_down, row, walk->metric);

  for (const CsRow *context = walk->contexts;
       context < walk->contexts_end && *context < walk->tree->end[row]; context++)
    cost += cs_view_get_value (walk->top_down, *context, walk->metric);
  return cost;
}

static void
count_row (const Walk *walk, CsRow row)
{
  const guint32 line = walk->tree->line[row];
  Tally *tally = g_hash_table_lookup (walk->tallies, GUINT_TO_POINTER (line));

  if (tally == NULL)
    {
      tally = g_new0 (Tally, 1);
      tally->sum.line = line;
      g_hash_table_insert (walk->tallies, GUINT_TO_POINTER (line), tally);
    }

  if (row >= tally->counted_until)
    {
      tally->sum.cost += get_common_cost (walk, row);
      tally->counted_until = walk->tree->end[row];
    }
}

/* A loop's place is only its first line, which did not cost what the body did. */
static gboolean
count_rows (Walk *walk, CsStringId file, CsProgress *progress, GError **error)
{
  const CsTree *tree = walk->tree;

  for (CsRow row = 0; walk->contexts < walk->contexts_end; row++)
    {
      if (row % ROWS_PER_UPDATE == 0 && !cs_progress_update (progress, row, tree->n_rows, error))
        return FALSE;
      if (tree->file[row] == file && tree->line[row] > 0 && tree->kind[row] != CS_KIND_LOOP)
        count_row (walk, row);
      if (row + 1 == tree->end[*walk->contexts])
        walk->contexts++;
    }
  return TRUE;
}

static int
compare_lines (gconstpointer first, gconstpointer second)
{
  const CsLineCost *a = first;
  const CsLineCost *b = second;

  return CS_COMPARE (a->line, b->line);
}

static CsLineCosts *
collect (const Walk *walk, CsMetric *metric, double row_cost)
{
  g_autoptr (GList) tallies = g_hash_table_get_values (walk->tallies);
  CsLineCosts *self = g_new (CsLineCosts, 1);

  *self = (CsLineCosts){
    .metric = g_object_ref (metric),
    .total = cs_view_get_value (walk->top_down, CS_ROOT_ROW, metric),
    .row_cost = row_cost,
    .lines = g_array_new (FALSE, FALSE, sizeof (CsLineCost)),
  };

  for (const GList *link = tallies; link != NULL; link = link->next)
    {
      const Tally *tally = link->data;

      if (tally->sum.cost > 0)
        g_array_append_vals (self->lines, &tally->sum, 1);
      self->greatest = fmax (self->greatest, tally->sum.cost);
    }
  g_array_sort (self->lines, compare_lines);
  return self;
}

CsLineCosts *
cs_line_costs_new (const CsView *view,
                   CsRow row,
                   const char *file,
                   CsMetric *metric,
                   CsProgress *progress,
                   GError **error)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (view));
  const CsStringId file_id = find_string (tree->symbols, file);
  CsMetric *sum = find_sum (cs_view_get_experiment (view), metric);
  g_autoptr (CsContextSet) set = cs_view_list_contexts (view, row);
  const GArray *contexts = cs_context_set_get_rows (set, CS_COST_INCLUSIVE);
  const CsRow *first = &g_array_index (contexts, CsRow, 0);
  g_autoptr (GHashTable) tallies = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (CsView) top_down = NULL;
  double row_cost;
  Walk walk;

  if (sum == NULL)
    {
      cs_fail (error, CS_ERROR_MISSING, _ ("This profile has no metric that can be added up."));
      return NULL;
    }

  top_down = cs_view_new_of_contexts (view, sum, progress, error);
  if (top_down == NULL)
    return NULL;

  walk = (Walk){ top_down, tree, sum, first, first + contexts->len, tallies };
  row_cost = get_common_cost (&walk, CS_ROOT_ROW);
  if (file_id != CS_EMPTY_STRING && !count_rows (&walk, file_id, progress, error))
    return NULL;
  return collect (&walk, sum, row_cost);
}

void
cs_line_costs_free (CsLineCosts *self)
{
  g_object_unref (self->metric);
  g_array_unref (self->lines);
  g_free (self);
}

double
cs_line_costs_get (const CsLineCosts *self, guint32 line)
{
  guint position;

  return g_array_binary_search (self->lines, &(CsLineCost){ .line = line }, compare_lines,
                                &position)
           ? g_array_index (self->lines, CsLineCost, position).cost
           : 0;
}
