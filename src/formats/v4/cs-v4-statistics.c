#include "formats/v4/cs-v4-statistics.h"

#include <glib/gi18n.h>

/* One thread's costs in one metric. Only the rows in @touched are not zero. */
typedef struct
{
  const CsV4Database *database;
  const CsV4Metric *metric;
  gboolean is_root_only;
  double *costs[2]; /* by CsCost */
  GArray *touched;
  guint8 *is_touched;
  guint8 *has_begun; /* whether an earlier thread reached the row */
} Costs;

static void
costs_clear (Costs *self)
{
  g_free (self->costs[CS_COST_INCLUSIVE]);
  g_free (self->costs[CS_COST_EXCLUSIVE]);
  g_array_unref (self->touched);
  g_free (self->is_touched);
  g_free (self->has_begun);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Costs, costs_clear)

static void
add_cost (Costs *self, CsRow row, CsCost cost, double value)
{
  if (!self->is_touched[row])
    g_array_append_val (self->touched, row);
  self->is_touched[row] = TRUE;
  self->costs[cost][row] += value;
}

static void
add_value (Costs *self, CsRow row, CsV4Scope scope, double value)
{
  const CsTree *tree = self->database->tree;

  for (CsRow target = row; target != CS_NO_ROW;
       target = cs_v4_database_get_split_parent (self->database, target))
    add_cost (self, target, CS_COST_INCLUSIVE,
              cs_v4_database_weigh (self->database, row, scope, target) * value);

  if (scope == (row == CS_ROOT_ROW ? CS_V4_EXECUTION : CS_V4_FUNCTION))
    add_cost (self, row, CS_COST_EXCLUSIVE, value);

  if (scope == CS_V4_FUNCTION && self->metric->thread_keys[CS_V4_LEX_AWARE] != CS_V4_NO_KEY
      && tree->kind[row] == CS_KIND_LOOP && tree->kind[tree->parent[row]] == CS_KIND_LOOP)
    add_cost (self, tree->parent[row], CS_COST_EXCLUSIVE, -value);
}

static void
read_thread (Costs *self, CsV4Scan *scan)
{
  while (cs_v4_scan_next_context (scan) && !(self->is_root_only && scan->id != 0))
    {
      const CsRow row = cs_v4_database_find_row (self->database, scan->id);
      CsV4Pairs pairs;

      while (row != CS_NO_ROW && cs_v4_scan_next_pairs (scan, &pairs))
        for (const guint8 *pair = pairs.start; pair < pairs.end; pair += CS_V4_VALUE_SIZE)
          for (CsV4Scope scope = CS_V4_EXECUTION; scope <= CS_V4_FUNCTION; scope++)
            if (cs_v4_pair_get_key (pair) == self->metric->thread_keys[scope])
              add_value (self, row, scope, cs_v4_pair_get_value (pair));
    }
}

static double
get_thread_value (CsInput input, CsPlace place, gconstpointer value)
{
  return *(const double *) value;
}

static void
combine (const CsV4Input *input, double value, gboolean has_begun, double *result)
{
  if (input->per_thread != NULL)
    value = cs_formula_evaluate (input->per_thread, get_thread_value, &value);

  if (input->combiner == CS_V4_SUM)
    *result += value;
  else if (!has_begun || isnan (value)
           || (input->combiner == CS_V4_MIN ? value < *result : value > *result))
    *result = value;
}

static void
flush_thread (Costs *self, const GPtrArray *requests)
{
  for (guint i = 0; i < self->touched->len; i++)
    {
      const CsRow row = g_array_index (self->touched, CsRow, i);
      double *inclusive = &self->costs[CS_COST_INCLUSIVE][row];
      double *exclusive = &self->costs[CS_COST_EXCLUSIVE][row];
      const gboolean is_reached = *inclusive != 0 || *exclusive != 0;

      if (self->database->tree->kind[row] == CS_KIND_LOOP
          && cs_value_add (*inclusive, *exclusive - *inclusive) == 0)
        *exclusive = 0;

      for (guint r = 0; is_reached && r < requests->len; r++)
        {
          const CsColumnRequest *request = g_ptr_array_index (requests, r);
          const CsV4Input *input = cs_v4_database_get_input (self->database, request->input);

          combine (input, self->costs[input->cost][row], self->has_begun[row],
                   &request->values[row]);
        }

      self->has_begun[row] |= is_reached;
      self->is_touched[row] = FALSE;
      *inclusive = *exclusive = 0;
    }
  g_array_set_size (self->touched, 0);
}

static gboolean
compute_for_metric (const CsV4Database *database,
                    guint metric,
                    const GPtrArray *requests,
                    gboolean is_root_only,
                    CsProgress *progress,
                    GError **error)
{
  const CsThreadList *threads = database->profiles->threads;
  const guint32 n_rows = is_root_only ? 1 : database->tree->n_rows;
  g_autoptr (CsV4Scan) scan = cs_v4_scan_new (database->profiles);
  g_auto (Costs) costs = {
    .database = database,
    .metric = cs_v4_database_get_metric (database, metric),
    .is_root_only = is_root_only,
    .costs = { g_new0 (double, n_rows), g_new0 (double, n_rows) },
    .touched = g_array_new (FALSE, FALSE, sizeof (CsRow)),
    .is_touched = g_new0 (guint8, n_rows),
    .has_begun = g_new0 (guint8, n_rows),
  };

  cs_progress_begin (progress, _ ("Computing statistics over threads"));
  for (guint i = 0; i < cs_thread_list_get_length (threads); i++)
    {
      if (!cs_progress_update (progress, i, cs_thread_list_get_length (threads), error))
        return FALSE;

      cs_v4_scan_begin (scan, database->profiles, cs_thread_list_get (threads, i)->slot);
      read_thread (&costs, scan);
      flush_thread (&costs, requests);
    }
  return cs_v4_scan_check (scan, error);
}

gboolean
cs_v4_compute_statistics (const CsV4Database *database,
                          const CsColumnRequest *requests,
                          guint n_requests,
                          gboolean is_root_only,
                          CsProgress *progress,
                          GError **error)
{
  for (guint metric = 0; n_requests > 0 && metric < database->metrics->len; metric++)
    {
      g_autoptr (GPtrArray) of_metric = g_ptr_array_new ();

      for (guint i = 0; i < n_requests; i++)
        if (cs_v4_database_get_input (database, requests[i].input)->metric == metric)
          g_ptr_array_add (of_metric, (gpointer) &requests[i]);

      if (of_metric->len > 0
          && !compute_for_metric (database, metric, of_metric, is_root_only, progress, error))
        return FALSE;
    }
  return TRUE;
}
