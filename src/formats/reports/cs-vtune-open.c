#include "formats/reports/cs-vtune-open.h"

#include <glib/gi18n.h>

#include "formats/reports/cs-text-file.h"
#include "formats/reports/cs-vtune-rows.h"
#include "model/cs-error.h"

#define MAX_SIZE ((guint64) 512 * 1024 * 1024)

static CsExperiment *
read_report (const char *path,
             const char *text,
             char delimiter,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (CsGrid) grid = cs_grid_find (text, delimiter, cs_vtune_rate_header);
  g_autoptr (CsReportBuilder) builder = cs_report_builder_new ();
  g_autoptr (GArray) metrics = g_array_new (FALSE, FALSE, sizeof (CsVtuneMetric));
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *format = NULL;
  CsVtuneColumns columns = { .metrics = metrics };
  CsExperiment *experiment;

  if (grid == NULL && strstr (text, "\"threads\"") != NULL && strstr (text, "\"regions\"") != NULL)
    {
      cs_fail (error, CS_ERROR_FORMAT,
               _ ("there is other text before PAPI’s output; keep only the JSON"));
      return NULL;
    }
  if (grid == NULL)
    {
      cs_fail (error, CS_ERROR_FORMAT,
               _ ("not a profile that Callscope can read: no HPCToolkit database, no PAPI output, "
                  "and no line is the header of a VTune report"));
      return NULL;
    }

  if (grid->n_columns > CS_GRID_MAX_COLUMNS)
    {
      cs_fail (error, CS_ERROR_LIMIT, _ ("the report has more than %d columns"),
               CS_GRID_MAX_COLUMNS);
      return NULL;
    }

  if (!cs_vtune_find_keys (grid, &columns, error)
      || !cs_grid_read_rows (grid, columns.keys[CS_VTUNE_STACK], error)
      || !cs_progress_update (progress, 1, 3, error)
      || !cs_vtune_add_metrics (grid, &columns, builder, warnings, error)
      || !cs_progress_update (progress, 2, 3, error)
      || !cs_vtune_add_rows (grid, &columns, builder, error))
    return NULL;

  format = cs_vtune_dup_layout_name (grid, &columns);
  experiment = cs_report_builder_finish (
    builder, &(CsExperimentInfo){
               .path = path,
               .format = format,
               .title = "",
               .is_single_file = TRUE,
               .is_by_line = columns.keys[CS_VTUNE_LINE] != CS_VTUNE_NO_COLUMN
                             && columns.keys[CS_VTUNE_STACK] == CS_VTUNE_NO_COLUMN,
             });
  cs_experiment_set_threads_missing (experiment, _ ("A VTune report has no per-thread values."));
  for (guint i = 0; i < warnings->len; i++)
    cs_experiment_add_warning (experiment, "%s", (const char *) g_ptr_array_index (warnings, i));
  return experiment;
}

CsExperiment *
cs_vtune_open (const char *path, char delimiter, CsProgress *progress, GError **error)
{
  g_autofree char *text = cs_text_file_read (path, MAX_SIZE, error);
  g_autoptr (GError) cause = NULL;
  CsExperiment *experiment;

  if (text == NULL)
    return NULL;

  cs_progress_begin (progress, _ ("Reading the report"));
  experiment = read_report (path, text, delimiter, progress, &cause);
  if (cause != NULL && cause->domain == CS_ERROR)
    cs_fail_in_file (error, cause->code, path, "%s", cause->message);
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return experiment;
}
