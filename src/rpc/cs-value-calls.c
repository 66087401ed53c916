#include "rpc/cs-value-calls.h"

#include <glib/gi18n.h>

#include "rpc/cs-packing.h"

/* 128 MB of columns in one reply. */
#define MOST_VALUES (16U << 20)

static guint
count_columns_per_call (guint32 n_rows)
{
  return MAX (MOST_VALUES / n_rows, 1);
}

static GVariant *
serve_columns (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  const guint32 n_rows = cs_experiment_get_tree (experiment)->n_rows;
  g_autoptr (GArray) inputs =
    cs_unpack_indices (arguments, cs_experiment_get_n_inputs (experiment), NULL);
  g_autoptr (GPtrArray) columns = NULL;
  GVariantBuilder result;

  if (inputs == NULL || inputs->len > count_columns_per_call (n_rows))
    cs_fail_as_malformed (error);
  else
    columns = cs_experiment_load_columns (experiment, inputs, progress, error);
  if (columns == NULL)
    return NULL;

  g_variant_builder_init (&result, G_VARIANT_TYPE ("aay"));
  for (guint i = 0; i < columns->len; i++)
    g_variant_builder_add_value (
      &result, cs_pack (cs_column_get_values (columns->pdata[i]), n_rows, sizeof (double)));
  return g_variant_builder_end (&result);
}

const CsRemoteCall cs_columns_call = { "columns", cs_experiment_get_type, "ay", "aay",
                                       serve_columns };

static gboolean
read_batch (CsProxy *proxy,
            guint32 n_rows,
            const CsColumnRequest *requests,
            guint n_requests,
            CsProgress *progress,
            GError **error)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));
  g_autoptr (GVariant) columns = NULL;

  for (guint i = 0; i < n_requests; i++)
    g_array_append_vals (inputs, &requests[i].input, 1);

  columns = cs_proxy_call (proxy, &cs_columns_call, cs_pack_array (inputs), progress, error);
  if (columns == NULL)
    return FALSE;
  if (g_variant_n_children (columns) != n_requests)
    return cs_fail_as_malformed (error);

  for (guint i = 0; i < n_requests; i++)
    {
      g_autoptr (GVariant) column = g_variant_get_child_value (columns, i);

      if (!cs_unpack_values (column, requests[i].values, n_rows, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
cs_proxy_read_columns (CsProxy *proxy,
                       guint32 n_rows,
                       const CsColumnRequest *requests,
                       guint n_requests,
                       CsProgress *progress,
                       GError **error)
{
  const guint step = count_columns_per_call (n_rows);

  cs_progress_begin (progress, _ ("Fetching values"));
  for (guint i = 0; i < n_requests; i += step)
    if (!read_batch (proxy, n_rows, requests + i, MIN (step, n_requests - i), progress, error))
      return FALSE;
  return TRUE;
}

static guint
count_threads (CsThreadSource *source)
{
  return cs_thread_list_get_length (cs_thread_source_get_threads (source));
}

static GVariant *
serve_add_rows (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) packed_rows = NULL;
  g_autoptr (GVariant) before = NULL;
  g_autoptr (GArray) rows = NULL;
  g_autofree double *values = NULL;
  CsThreadSource *source;
  CsInput input;
  guint group;

  g_variant_get (arguments, "(uu@ay@ay)", &group, &input, &packed_rows, &before);
  source = cs_experiment_find_thread_source (experiment, group);
  rows = cs_unpack_indices (packed_rows, cs_experiment_get_tree (experiment)->n_rows, NULL);
  if (source == NULL || rows == NULL || input >= cs_experiment_get_n_inputs (experiment)
      || !cs_thread_source_has_input (source, input))
    {
      cs_fail_as_malformed (error);
      return NULL;
    }

  values = g_new0 (double, count_threads (source) + 1);
  return (g_variant_get_size (before) == 0
          || cs_unpack_values (before, values, count_threads (source), error))
             && cs_thread_source_add_rows (source, input, rows, values, progress, error)
           ? cs_pack (values, count_threads (source), sizeof (double))
           : NULL;
}

const CsRemoteCall cs_add_rows_call = { "add-rows", cs_experiment_get_type, "(uuayay)", "ay",
                                        serve_add_rows };

gboolean
cs_proxy_add_rows (CsProxy *proxy,
                   CsThreadSource *source,
                   CsInput input,
                   const GArray *rows,
                   double *values,
                   CsProgress *progress,
                   GError **error)
{
  const guint n_threads = count_threads (source);
  g_autoptr (GVariant) sums = NULL;
  gboolean has_values = FALSE;

  /* Adding them here instead would round differently. */
  for (guint i = 0; i < n_threads; i++)
    has_values |= values[i] != 0;

  sums = cs_proxy_call (
    proxy, &cs_add_rows_call,
    g_variant_new ("(uu@ay@ay)", cs_thread_source_get_group (source), input, cs_pack_array (rows),
                   cs_pack (values, has_values ? n_threads : 0, sizeof (double))),
    progress, error);
  return sums != NULL && cs_unpack_values (sums, values, n_threads, error);
}
