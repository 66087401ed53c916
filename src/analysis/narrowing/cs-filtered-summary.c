#include "analysis/narrowing/cs-filtered-summary.h"

#include "analysis/narrowing/cs-filtered-threads.h"
#include "model/cs-tally.h"

#define CS_TYPE_FILTERED_SUMMARY (cs_filtered_summary_get_type ())
G_DECLARE_FINAL_TYPE (CsFilteredSummary, cs_filtered_summary, CS, FILTERED_SUMMARY, GObject)

struct _CsFilteredSummary
{
  GObject parent_instance;

  CsFiltering *filtering;
  CsExperiment *unfiltered;
};

static void cs_filtered_summary_source_init (CsSummarySourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsFilteredSummary,
                               cs_filtered_summary,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE,
                                                      cs_filtered_summary_source_init))

/* Without @inclusive values, as for a minimum, a row whose cost has changed is undefined. */
static void
move_cost (const CsFiltering *filtering,
           const double *exclusive,
           const double *inclusive,
           double *values)
{
  const CsPrecision *precision = &cs_experiment_get_info (filtering->original)->precision;
  g_autoptr (CsTally) subtracted = cs_tally_new (filtering->tree->n_rows, 1);

  for (CsRow row = 0; row < filtering->tree->n_rows; row++)
    if (filtering->is_collapsed[row])
      values[row] = inclusive != NULL ? inclusive[filtering->old_rows[row]] : NAN;

  for (guint i = 0; i < filtering->transfers->len; i++)
    {
      const CsTransfer *transfer = &g_array_index (filtering->transfers, CsTransfer, i);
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
cs_filtered_summary_read (CsSummarySource *source,
                          const CsColumnRequest *requests,
                          guint n_requests,
                          CsProgress *progress,
                          GError **error)
{
  const CsFiltering *filtering = CS_FILTERED_SUMMARY (source)->filtering;
  CsExperiment *unfiltered = CS_FILTERED_SUMMARY (source)->unfiltered;
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GPtrArray) columns = NULL;
  g_autofree int *partners = NULL;

  for (guint i = 0; i < n_requests; i++)
    g_array_append_vals (inputs, &requests[i].input, 1);
  partners = cs_filtering_add_partners (filtering, inputs);

  columns = cs_experiment_load_columns (unfiltered, inputs, progress, error);
  if (columns == NULL)
    return FALSE;

  for (guint i = 0; i < n_requests; i++)
    {
      const double *old = cs_column_get_values (g_ptr_array_index (columns, i));

      for (CsRow row = 0; row < filtering->tree->n_rows; row++)
        requests[i].values[row] = old[filtering->old_rows[row]];
      if (cs_experiment_get_input (unfiltered, requests[i].input)->cost == CS_COST_EXCLUSIVE)
        move_cost (
          filtering, old,
          partners[i] >= 0 ? cs_column_get_values (g_ptr_array_index (columns, partners[i])) : NULL,
          requests[i].values);
    }
  return TRUE;
}

static void
cs_filtered_summary_source_init (CsSummarySourceInterface *iface)
{
  iface->read = cs_filtered_summary_read;
}

static void
cs_filtered_summary_finalize (GObject *object)
{
  g_clear_pointer (&CS_FILTERED_SUMMARY (object)->filtering, cs_filtering_unref);
  g_clear_object (&CS_FILTERED_SUMMARY (object)->unfiltered);

  G_OBJECT_CLASS (cs_filtered_summary_parent_class)->finalize (object);
}

static void
cs_filtered_summary_class_init (CsFilteredSummaryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_filtered_summary_finalize;
}

static void
cs_filtered_summary_init (CsFilteredSummary *self)
{
}

CsExperiment *
cs_filtering_apply (CsFiltering *filtering, CsExperiment *unfiltered)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (unfiltered);
  g_autoptr (CsFilteredSummary) self = g_object_new (CS_TYPE_FILTERED_SUMMARY, NULL);
  CsExperiment *filtered;

  self->filtering = cs_filtering_ref (filtering);
  self->unfiltered = g_object_ref (unfiltered);
  filtered = cs_experiment_new_derived (unfiltered, filtering->tree, CS_SUMMARY_SOURCE (self));
  for (guint i = 0; i < sources->len; i++)
    {
      g_autoptr (CsFilteredThreads) threads =
        cs_filtered_threads_new (filtering, g_ptr_array_index (sources, i));

      cs_experiment_add_thread_source (filtered, CS_THREAD_SOURCE (threads));
    }
  return filtered;
}
