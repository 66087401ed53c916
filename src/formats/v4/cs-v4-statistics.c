#include "formats/v4/cs-v4-statistics.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-cells.h"
#include "model/cs-tally.h"

typedef struct
{
  const CsV4Database *database;
  const GPtrArray *requests; /* of one metric */
  CsTally *costs;            /* one thread's, by CsCost */
  guint8 *has_begun;         /* whether an earlier thread reached the row */
} Statistics;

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
add_thread_cb (guint step, const GArray *cells, gpointer user_data)
{
  const Statistics *self = user_data;

  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);

      cs_tally_add (self->costs, cell->row, cell->operand, cell->value);
    }

  for (guint32 i = 0; i < self->costs->n_touched; i++)
    {
      const CsRow row = self->costs->touched[i];

      for (guint r = 0; r < self->requests->len; r++)
        {
          const CsColumnRequest *request = g_ptr_array_index (self->requests, r);
          const CsV4Input *input = cs_v4_database_get_input (self->database, request->input);

          combine (input, cs_tally_get (self->costs, row)[input->cost], self->has_begun[row],
                   &request->values[row]);
        }
      self->has_begun[row] = TRUE;
    }
  cs_tally_clear (self->costs);
}

static gboolean
compute_for_metric (const CsV4Database *database,
                    guint metric,
                    const GPtrArray *requests,
                    gboolean is_root_only,
                    CsProgress *progress,
                    GError **error)
{
  const guint32 n_rows = is_root_only ? 1 : database->tree->n_rows;
  const CsInput sums[] = { cs_v4_get_sum_input (metric, CS_COST_INCLUSIVE),
                           cs_v4_get_sum_input (metric, CS_COST_EXCLUSIVE) };
  g_autoptr (GArray) inputs =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsInput)), sums, G_N_ELEMENTS (sums));
  g_autoptr (GArray) threads = cs_thread_list_dup_positions (database->profiles->threads);
  g_autoptr (CsTally) costs = cs_tally_new (n_rows, inputs->len);
  g_autofree guint8 *has_begun = g_new0 (guint8, n_rows);
  Statistics statistics = { database, requests, costs, has_begun };

  cs_progress_begin (progress, _ ("Computing statistics over threads"));
  return cs_v4_read_cells (database,
                           &(CsScanRequest){ inputs, threads, NULL, add_thread_cb, &statistics },
                           is_root_only, progress, error);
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
