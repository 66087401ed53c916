#include "report/cs-tree-table.h"

#include "analysis/spread/cs-view-spread.h"

#define ROWS_PER_BATCH 4096

typedef struct
{
  const CsView *view;
  const GPtrArray *metrics;
  gboolean has_call_sites;
  CsRow rows[ROWS_PER_BATCH];
  guint depths[ROWS_PER_BATCH];
} Batch;

static GStrv
list_columns (const GPtrArray *metrics, const char *const *names, gboolean has_call_sites)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, "id", "parent", "depth", "kind", "name", "file", "line",
                           "module", NULL);
  if (has_call_sites)
    g_strv_builder_add_many (builder, "call_file", "call_line", NULL);
  for (guint i = 0; i < metrics->len; i++)
    g_strv_builder_add (builder, names != NULL
                                   ? names[i]
                                   : cs_metric_get_info (g_ptr_array_index (metrics, i))->name);
  return g_strv_builder_end (builder);
}

static void
add_scope (CsTableWriter *writer, const CsScope *scope, gboolean has_call_sites)
{
  g_autofree char *name = cs_scope_dup_name (scope);

  cs_table_writer_add_text (writer, cs_kind_to_string (scope->kind));
  cs_table_writer_add_text (writer, name);
  cs_table_writer_add_text (writer, scope->file);
  cs_table_writer_add_line (writer, scope->line);
  cs_table_writer_add_text (writer, scope->module);
  if (!has_call_sites)
    return;

  cs_table_writer_add_text (writer, scope->call_file);
  cs_table_writer_add_line (writer, scope->call_line);
}

void
cs_table_writer_add_cell (CsTableWriter *writer,
                          const CsView *view,
                          CsRow row,
                          const CsMetric *metric)
{
  g_autofree char *label = cs_metric_get_info (metric)->figure == CS_FIGURE_WORST
                             ? cs_view_dup_worst_label (view, row, metric)
                             : NULL;

  if (label != NULL)
    cs_table_writer_add_text (writer, label);
  else
    cs_table_writer_add_number (writer, cs_view_get_value (view, row, metric));
}

static void
add_row_cb (CsTableWriter *writer, guint position, gconstpointer user_data)
{
  const Batch *batch = user_data;
  const CsView *view = batch->view;
  const CsRow row = batch->rows[position];
  const guint depth = batch->depths[position];
  const CsScope scope = cs_view_get_scope (view, row);

  cs_table_writer_add_index (writer, (gint64) cs_view_get_id (view, row));
  cs_table_writer_add_index (
    writer, depth > 0 ? (gint64) cs_view_get_id (view, cs_view_get_parent (view, row)) : -1);
  cs_table_writer_add_index (writer, depth);
  add_scope (writer, &scope, batch->has_call_sites);
  for (guint i = 0; i < batch->metrics->len; i++)
    cs_table_writer_add_cell (writer, view, row, g_ptr_array_index (batch->metrics, i));
}

static gboolean
write_table (const CsTableSink *sink,
             CsView *view,
             const GPtrArray *metrics,
             const char *const *names,
             const CsWalkOptions *options,
             gboolean has_call_sites,
             GError **error)
{
  g_auto (GStrv) columns = list_columns (metrics, names, has_call_sites);
  g_autoptr (CsTableWriter) writer = cs_table_writer_new (
    sink->stream, sink->format, (const char *const *) columns, sink->is_terminal);
  g_autoptr (CsViewWalk) walk = cs_view_walk_new (view, options);
  const guint capacity = cs_view_walk_drops_rows (walk) ? 1 : ROWS_PER_BATCH;
  Batch batch = { view, metrics, has_call_sites };

  for (guint count = capacity; count == capacity;)
    {
      count = 0;
      while (count < capacity && cs_view_walk_next (walk, &batch.rows[count], &batch.depths[count]))
        count++;
      if (!cs_table_writer_add_rows (writer, count, add_row_cb, &batch, error))
        return FALSE;
    }
  return cs_view_walk_finish (walk, error) && cs_table_writer_finish (writer, error);
}

gboolean
cs_write_tree_table (const CsTableSink *sink,
                     CsView *view,
                     const GPtrArray *metrics,
                     const CsWalkOptions *options,
                     GError **error)
{
  return write_table (sink, view, metrics, NULL, options, TRUE, error);
}

gboolean
cs_write_named_tree_table (const CsTableSink *sink,
                           CsView *view,
                           const GPtrArray *metrics,
                           const char *const *names,
                           const CsWalkOptions *options,
                           GError **error)
{
  return write_table (sink, view, metrics, names, options, TRUE, error);
}

gboolean
cs_write_compared_tree_table (const CsTableSink *sink,
                              CsView *view,
                              const GPtrArray *metrics,
                              const CsWalkOptions *options,
                              GError **error)
{
  return write_table (sink, view, metrics, NULL, options, FALSE, error);
}
