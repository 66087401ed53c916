#include "report/cs-table-export.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "report/cs-comparison-words.h"
#include "report/cs-profile-names.h"
#include "report/cs-replace-file.h"

/* Reports the lines that pass through it as progress, and fails once that is cancelled. */
G_DECLARE_FINAL_TYPE (CsLineMeter, cs_line_meter, CS, LINE_METER, GFilterOutputStream)

struct _CsLineMeter
{
  GFilterOutputStream parent_instance;

  CsProgress *progress;
  guint64 n_lines;
  guint64 n_expected;
};

G_DEFINE_FINAL_TYPE (CsLineMeter, cs_line_meter, G_TYPE_FILTER_OUTPUT_STREAM)

static gssize
cs_line_meter_write (GOutputStream *stream,
                     const void *buffer,
                     gsize size,
                     GCancellable *cancellable,
                     GError **error)
{
  CsLineMeter *self = CS_LINE_METER (stream);

  for (gsize i = 0; i < size; i++)
    self->n_lines += ((const char *) buffer)[i] == '\n';
  if (!cs_progress_update (self->progress, self->n_lines, self->n_expected, error))
    return -1;
  return g_output_stream_write (self->parent_instance.base_stream, buffer, size, cancellable,
                                error);
}

static void
cs_line_meter_class_init (CsLineMeterClass *klass)
{
  G_OUTPUT_STREAM_CLASS (klass)->write_fn = cs_line_meter_write;
}

static void
cs_line_meter_init (CsLineMeter *self)
{
}

void
cs_table_export_free (CsTableExport *self)
{
  g_object_unref (self->view);
  g_ptr_array_unref (self->columns);
  g_free (self->path);
  g_strfreev (self->names);
  g_free (self);
}

/* A run's label is just "Ref" or "Dev" if its name is long. */
static char *
dup_run_name (const CsComparison *comparison, CsSide side)
{
  const CsExperiment *run = cs_comparison_get_pairing (comparison)->experiments[side];
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (cs_experiment_get_location (run));

  return cs_profile_dup_name (file);
}

static char *
dup_compared_name (const CsComparison *comparison, const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const char *unit = cs_unit_get_symbol (info->unit);
  g_autofree char *run = NULL;
  g_autofree char *title = NULL;
  CsCompared column = 0;
  GString *name;

  while (column < CS_N_COMPARED
         && metric != cs_comparison_get_metric (comparison, column, info->cost))
    column++;
  if (column == CS_N_COMPARED)
    return g_strdup (info->name);

  name = g_string_new (info->quantity);
  if (column == CS_COMPARED_REF || column == CS_COMPARED_DEV)
    {
      const CsSide side = column == CS_COMPARED_REF ? CS_SIDE_REF : CS_SIDE_DEV;

      run = dup_run_name (comparison, side);
      title = cs_comparison_dup_side_title (comparison, side, info->cost);
      g_string_append_printf (name, " %s", run);
    }
  else
    title = cs_comparison_dup_metric_title (comparison, info->cost);

  g_string_append_printf (name, ": %s", title);
  if (*unit != '\0')
    g_string_append_printf (name, " [%s]", unit);
  return g_string_free (name, FALSE);
}

void
cs_table_export_name_compared_columns (CsTableExport *self, const CsComparison *comparison)
{
  g_strfreev (self->names);
  self->names = g_new0 (char *, self->columns->len + 1);
  for (guint i = 0; i < self->columns->len; i++)
    self->names[i] = dup_compared_name (comparison, g_ptr_array_index (self->columns, i));
}

static gboolean
write_table (const CsTableExport *self,
             GOutputStream *stream,
             CsTableFormat format,
             guint max_rows,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (CsViewWalk) walk = cs_view_walk_new (self->view, &self->walk);
  g_autoptr (CsLineMeter) meter = g_object_new (cs_line_meter_get_type (), "base-stream", stream,
                                                "close-base-stream", FALSE, NULL);
  const CsTableSink sink = { G_OUTPUT_STREAM (meter), format, FALSE };
  CsRow row;
  guint depth;

  meter->progress = progress;
  while (cs_view_walk_next (walk, &row, &depth))
    if (!cs_progress_update (progress, 0, 1, error))
      return FALSE;
    else if (++meter->n_expected > max_rows)
      return cs_fail (
        error, CS_ERROR_LIMIT,
        _ ("There are more than %u rows. Zoom in on them and export the table instead."), max_rows);

  return cs_view_prepare_walk (self->view, &self->walk, progress, error)
         && cs_write_named_tree_table (&sink, self->view, self->columns,
                                       (const char *const *) self->names, &self->walk, error);
}

typedef struct
{
  const CsTableExport *export;
  CsTableFormat format;
  CsProgress *progress;
} Saving;

static gboolean
write_file_cb (GOutputStream *stream, gconstpointer data, GError **error)
{
  const Saving *saving = data;

  return write_table (saving->export, stream, saving->format, G_MAXUINT, saving->progress, error);
}

gboolean
cs_table_export_save (const CsTableExport *self, CsProgress *progress, GError **error)
{
  static const char *const endings[] = {
    [CS_TABLE_CSV] = ".csv", [CS_TABLE_TSV] = ".tsv", [CS_TABLE_JSON] = ".json"
  };
  g_autofree char *lower = g_ascii_strdown (self->path, -1);

  for (CsTableFormat format = 0; format < G_N_ELEMENTS (endings); format++)
    if (g_str_has_suffix (lower, endings[format]))
      return cs_replace_file (self->path, write_file_cb, &(Saving){ self, format, progress },
                              error);
  return cs_fail_in_file (error, CS_ERROR_USAGE, self->path,
                          _ ("The name of a table must end in .csv, .tsv or .json."));
}

gboolean
cs_table_export_omits_rows (const CsTableExport *self)
{
  g_autoptr (CsViewWalk) walk = cs_view_walk_new (self->view, &self->walk);
  CsRow row;
  guint depth;

  while (cs_view_walk_next (walk, &row, &depth))
    if (depth == self->walk.max_depth && cs_view_has_children (self->view, row))
      return TRUE;
  return FALSE;
}

char *
cs_table_export_dup_text (const CsTableExport *self,
                          guint max_rows,
                          CsProgress *progress,
                          GError **error)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);

  if (!write_table (self, stream, CS_TABLE_TSV, max_rows, progress, error))
    return NULL;
  return g_strndup (g_memory_output_stream_get_data (memory),
                    g_memory_output_stream_get_data_size (memory));
}
