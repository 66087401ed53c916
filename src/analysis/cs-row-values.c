#include "analysis/cs-row-values.h"

#include <string.h>

static gboolean
can_stand_for (const CsView *kept, const CsView *view, const GPtrArray *metrics)
{
  const GPtrArray *held = cs_view_get_metrics (kept);

  return cs_view_has_same_rows (kept, view) && cs_view_has_same_narrowing (kept, view)
         && cs_view_get_query (kept)->kind == cs_view_get_query (view)->kind
         && cs_view_get_query (kept)->flattening == cs_view_get_query (view)->flattening
         && held->len == metrics->len
         && memcmp (held->pdata, metrics->pdata, held->len * sizeof (gpointer)) == 0;
}

/* The same rows, with as many of the metrics from @first on as the budget allows. */
static CsView *
load_batch (const CsView *view,
            const GPtrArray *metrics,
            guint first,
            gsize budget,
            CsProgress *progress,
            GError **error)
{
  CsExperiment *experiment = cs_view_get_experiment (view);
  const gsize n_rows = cs_experiment_get_tree (cs_view_get_unfiltered (view))->n_rows;
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (view));
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));

  g_ptr_array_set_size (query->metrics, 0);
  for (guint i = first; i < metrics->len && inputs->len * n_rows < budget; i++)
    {
      g_ptr_array_add (query->metrics, g_object_ref (metrics->pdata[i]));
      cs_formula_collect_inputs (cs_metric_get_info (metrics->pdata[i])->formula, inputs);
    }
  return cs_view_new_for_query (experiment, query, view, progress, error);
}

static void
append_values (GArray *values, const CsView *batch, CsRow row)
{
  const GPtrArray *metrics = cs_view_get_metrics (batch);

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsRowValue value = { cs_view_get_value (batch, row, metrics->pdata[i]),
                                 cs_view_get_share (batch, row, metrics->pdata[i]) };

      g_array_append_val (values, value);
    }
}

GArray *
cs_view_read_row (const CsView *view,
                  CsRow row,
                  const GPtrArray *metrics,
                  gsize budget,
                  CsView **kept,
                  CsProgress *progress,
                  GError **error)
{
  g_autoptr (GArray) values = g_array_sized_new (FALSE, FALSE, sizeof (CsRowValue), metrics->len);
  g_autoptr (CsView) before = g_steal_pointer (kept);

  if (before != NULL && can_stand_for (before, view, metrics))
    {
      append_values (values, before, row);
      *kept = g_object_ref (before);
    }

  while (values->len < metrics->len)
    {
      g_autoptr (CsView) batch = load_batch (view, metrics, values->len, budget, progress, error);

      if (batch == NULL)
        return NULL;
      append_values (values, batch, row);
      if (cs_view_get_metrics (batch)->len == metrics->len)
        *kept = g_steal_pointer (&batch);
    }
  return g_steal_pointer (&values);
}
