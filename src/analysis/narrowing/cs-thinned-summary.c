#include "analysis/narrowing/cs-thinned-summary.h"

#include "analysis/narrowing/cs-thinned-threads.h"
#include "model/cs-tally.h"

#define CS_TYPE_THINNED_SUMMARY (cs_thinned_summary_get_type ())
G_DECLARE_FINAL_TYPE (CsThinnedSummary, cs_thinned_summary, CS, THINNED_SUMMARY, GObject)

struct _CsThinnedSummary
{
  GObject parent_instance;

  CsThinning *thinning;
  CsExperiment *whole;
};

static void cs_thinned_summary_source_init (CsSummarySourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsThinnedSummary,
                               cs_thinned_summary,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_thinned_summary_source_init))

/* Without @inclusive values, as for a minimum, a row whose cost has changed is undefined. */
static void
move_cost (const CsThinning *thinning,
           const double *exclusive,
           const double *inclusive,
           double *values)
{
  const CsPrecision *precision = &cs_experiment_get_info (thinning->original)->precision;
  g_autoptr (CsTally) subtracted = cs_tally_new (thinning->tree->n_rows, 1);

  for (CsRow row = 0; row < thinning->tree->n_rows; row++)
    if (thinning->is_collapsed[row])
      values[row] = inclusive != NULL ? inclusive[thinning->old_rows[row]] : NAN;

  for (guint i = 0; i < thinning->transfers->len; i++)
    {
      const CsTransfer *transfer = &g_array_index (thinning->transfers, CsTransfer, i);
      const double *from = transfer->cost == CS_COST_INCLUSIVE ? inclusive : exclusive;
      const double value = inclusive != NULL ? from[transfer->from] : NAN;

      if (transfer->is_subtracted)
        cs_tally_add (subtracted, transfer->to, 0, value);
      else
        values[transfer->to] += value;
    }

  for (guint32 i = 0; i < subtracted->n_touched; i++)
    {
      const CsRow row = subtracted->touched[i];

      values[row] = cs_precision_subtract (precision, values[row], *cs_tally_get (subtracted, row));
    }
}

static gboolean
cs_thinned_summary_read (CsSummarySource *source,
                         const CsColumnRequest *requests,
                         guint n_requests,
                         CsProgress *progress,
                         GError **error)
{
  const CsThinning *thinning = CS_THINNED_SUMMARY (source)->thinning;
  CsExperiment *whole = CS_THINNED_SUMMARY (source)->whole;
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = NULL;
  g_autofree int *partners = NULL;

  for (guint i = 0; i < n_requests; i++)
    g_array_append_vals (inputs, &requests[i].input, 1);
  partners = cs_thinning_add_partners (thinning, inputs);

  columns = cs_experiment_load_columns (whole, inputs, progress, error);
  if (columns == NULL)
    return FALSE;

  for (guint i = 0; i < n_requests; i++)
    {
      const double *old = cs_column_get_values (g_ptr_array_index (columns, i));

      for (CsRow row = 0; row < thinning->tree->n_rows; row++)
        requests[i].values[row] = old[thinning->old_rows[row]];
      if (cs_experiment_get_input (whole, requests[i].input)->cost == CS_COST_EXCLUSIVE)
        move_cost (
          thinning, old,
          partners[i] >= 0 ? cs_column_get_values (g_ptr_array_index (columns, partners[i])) : NULL,
          requests[i].values);
    }
  return TRUE;
}

static void
cs_thinned_summary_source_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_thinned_summary_read;
}

static void
cs_thinned_summary_finalize (GObject *object)
{
  g_clear_pointer (&CS_THINNED_SUMMARY (object)->thinning, cs_thinning_unref);
  g_clear_object (&CS_THINNED_SUMMARY (object)->whole);

  G_OBJECT_CLASS (cs_thinned_summary_parent_class)->finalize (object);
}

static void
cs_thinned_summary_class_init (CsThinnedSummaryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_thinned_summary_finalize;
}

static void
cs_thinned_summary_init (CsThinnedSummary *self)
{
}

CsExperiment *
cs_thinning_apply (CsThinning *thinning, CsExperiment *whole)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (whole);
  g_autoptr (CsThinnedSummary) self = g_object_new (CS_TYPE_THINNED_SUMMARY, NULL);
  CsExperiment *thinned;

  self->thinning = cs_thinning_ref (thinning);
  self->whole = g_object_ref (whole);
  thinned = cs_experiment_new_derived (whole, thinning->tree, CS_SUMMARY_SOURCE (self));
  for (guint i = 0; i < sources->len; i++)
    {
      g_autoptr (CsThinnedThreads) threads =
        cs_thinned_threads_new (thinning, g_ptr_array_index (sources, i));

      cs_experiment_add_thread_source (thinned, CS_THREAD_SOURCE (threads));
    }
  return thinned;
}
