#include "analysis/cs-row-values.h"

#include <string.h>

#include "analysis/cs-thread-query.h"
#include "analysis/views/cs-view-proxy.h"
#include "model/cs-error.h"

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
  const gsize n_rows = cs_experiment_get_tree (cs_view_get_unfiltered (view))->n_rows;
  g_autoptr (GPtrArray) batch = g_ptr_array_new ();
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));

  for (guint i = first; i < metrics->len && inputs->len * n_rows < budget; i++)
    {
      g_ptr_array_add (batch, metrics->pdata[i]);
      cs_formula_collect_inputs (cs_metric_get_info (metrics->pdata[i])->formula, inputs);
    }
  return cs_view_new_with_metrics (view, batch, progress, error);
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

#define ROW_ARGUMENTS_TYPE "(" CS_ROWS_TYPE "a" CS_METRIC_TYPE ")"

static GVariant *
fetch (CsProxy *proxy,
       const CsRemoteCall *call,
       const CsView *view,
       CsRow row,
       const GPtrArray *metrics,
       CsProgress *progress,
       GError **error)
{
  return cs_proxy_call (
    proxy, call,
    g_variant_new ("(**)", cs_view_describe_rows (view, &row, 1), cs_metrics_describe (metrics)),
    progress, error);
}

/* Gives the metrics. */
static GPtrArray *
parse_arguments (const CsView *view, GVariant *arguments, CsRow *row, GError **error)
{
  g_autoptr (GVariant) described_row = g_variant_get_child_value (arguments, 0);
  g_autoptr (GVariant) described_metrics = g_variant_get_child_value (arguments, 1);
  g_autoptr (GArray) rows = cs_view_find_described_rows (view, described_row, error);

  if (rows == NULL)
    return NULL;

  *row = g_array_index (rows, CsRow, 0);
  return cs_metrics_new_from_description (described_metrics, cs_view_get_experiment (view), error);
}

static GVariant *
serve_values (gpointer view, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsRow row;
  g_autoptr (GPtrArray) metrics = parse_arguments (view, arguments, &row, error);
  g_autoptr (CsView) kept = NULL;
  g_autoptr (GArray) values =
    metrics != NULL
      ? cs_view_read_row (view, row, metrics, CS_ROW_VALUES_BUDGET, &kept, progress, error)
      : NULL;

  if (values == NULL)
    return NULL;

  /* Nothing reads it. While it lives, the next call finds its columns in the experiment. */
  if (kept != NULL)
    g_object_set_data_full (view, "cs-kept-view", g_steal_pointer (&kept), g_object_unref);
  return cs_pack_array (values);
}

const CsRemoteCall cs_row_values_call = { "row-values", cs_view_get_type, ROW_ARGUMENTS_TYPE, "ay",
                                          serve_values };

static GArray *
fetch_values (CsProxy *proxy,
              const CsView *view,
              CsRow row,
              const GPtrArray *metrics,
              CsProgress *progress,
              GError **error)
{
  g_autoptr (GVariant) packed =
    fetch (proxy, &cs_row_values_call, view, row, metrics, progress, error);
  g_autoptr (GArray) values =
    g_array_set_size (g_array_new (FALSE, FALSE, sizeof (CsRowValue)), metrics->len);

  return packed != NULL
             && cs_unpack_into (packed, values->data, values->len, sizeof (CsRowValue), error)
           ? g_steal_pointer (&values)
           : NULL;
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
  CsProxy *proxy = cs_view_find_proxy (view, CS_ALL_VALUES);

  if (proxy != NULL)
    return fetch_values (proxy, view, row, metrics, progress, error);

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

static GVariant *
serve_spreads (gpointer view, GVariant *arguments, CsProgress *progress, GError **error)
{
  CsRow row;
  g_autoptr (GPtrArray) metrics = parse_arguments (view, arguments, &row, error);
  g_autofree CsSpread *spreads =
    metrics != NULL ? cs_view_read_row_spreads (view, row, metrics, progress, error) : NULL;

  return spreads != NULL ? cs_spreads_pack (spreads, metrics->len) : NULL;
}

const CsRemoteCall cs_row_spreads_call = { "row-spreads", cs_view_get_type, ROW_ARGUMENTS_TYPE,
                                           "ay", serve_spreads };

static gboolean
read_spread (const CsView *view,
             CsRow row,
             CsMetric *metric,
             CsSpread *spread,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (CsThreadValues) values = cs_query_threads_of_row (
    view, row, metric, &cs_view_get_query (view)->spread, progress, &failure);

  if (values != NULL)
    *spread = *cs_thread_values_get_spread (values);
  else if (!g_error_matches (failure, CS_ERROR, CS_ERROR_MISSING)
           && !g_error_matches (failure, CS_ERROR, CS_ERROR_USAGE))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  return TRUE;
}

CsSpread *
cs_view_read_row_spreads (const CsView *view,
                          CsRow row,
                          const GPtrArray *metrics,
                          CsProgress *progress,
                          GError **error)
{
  CsProxy *proxy = cs_view_find_proxy (view, CS_ALL_VALUES);
  g_autofree CsSpread *spreads = g_new0 (CsSpread, metrics->len + 1);

  if (proxy != NULL)
    {
      g_autoptr (GVariant) packed =
        fetch (proxy, &cs_row_spreads_call, view, row, metrics, progress, error);

      if (packed == NULL || !cs_spreads_unpack (packed, spreads, metrics->len, G_MAXUINT, error))
        return NULL;
    }

  for (guint i = 0; proxy == NULL && i < metrics->len; i++)
    if (!cs_progress_update (progress, i, metrics->len, error)
        || !read_spread (view, row, metrics->pdata[i], &spreads[i], progress, error))
      return NULL;
  return g_steal_pointer (&spreads);
}
