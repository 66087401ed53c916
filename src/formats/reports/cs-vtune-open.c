#include "formats/reports/cs-vtune-open.h"

#include <glib/gi18n.h>

#include "formats/cs-text-file.h"
#include "formats/reports/cs-papi-open.h"
#include "formats/reports/cs-vtune-layouts.h"
#include "model/cs-error.h"

#define SUMMARY_MARK "Elapsed Time: "
#define MAX_SUMMARY_TABLES 20
#define LEGIBLE_BYTES 16384
#define MAX_TEXT_SIZE ((guint64) 512 * 1024 * 1024)

static gboolean (*const add_rows[]) (CsVtuneRows *rows, CsBuilder *builder, GError **error) = {
  [CS_VTUNE_LIST] = cs_vtune_add_list,
  [CS_VTUNE_NESTED_LIST] = cs_vtune_add_nested_list,
  [CS_VTUNE_CALL_GRAPH] = cs_vtune_add_call_graph,
  [CS_VTUNE_TOP_DOWN] = cs_vtune_add_top_down,
  [CS_VTUNE_CALL_STACKS] = cs_vtune_add_call_stacks,
};

/* A summary's tables, such as "Top Hotspots", have only the first few rows. */
static gboolean
is_part_of_summary (const CsGrid *grid)
{
  g_autofree char *title = g_strstrip (g_strndup (grid->above, strcspn (grid->above, "\r\n")));

  return g_str_has_prefix (title, "Top ") || g_str_has_prefix (title, "Hottest ");
}

/* A job's log may have the summary that ends a collection, and then a report. */
static CsGrid *
find_grid (const char *text, char delimiter, GError **error)
{
  CsGrid *grid = cs_grid_find (text, 1, delimiter, cs_vtune_rate_header);
  const gboolean has_summary =
    (grid == NULL || is_part_of_summary (grid)) && strstr (text, SUMMARY_MARK) != NULL
    && (strstr (text, "Collection and Platform Info") != NULL || grid != NULL);

  for (guint n_tables = 1; has_summary && grid != NULL && is_part_of_summary (grid); n_tables++)
    {
      g_autoptr (CsGrid) skipped = g_steal_pointer (&grid);

      if (n_tables < MAX_SUMMARY_TABLES)
        grid = cs_grid_find (text, skipped->line, delimiter, cs_vtune_rate_header);
    }

  if (grid != NULL)
    return grid;

  if (has_summary)
    cs_vtune_refuse_summary (error);
  else if (cs_papi_is_in_text (text))
    cs_fail (error, CS_ERROR_FORMAT,
             _ ("there is other text before PAPI’s output; keep only the JSON"));
  else
    cs_fail (error, CS_ERROR_FORMAT,
             _ ("not a profile that Callscope can read: it is not the output of PAPI, TAU or “perf "
                "script”, nor folded stacks, and no line is the header of a VTune report"));
  return NULL;
}

static CsExperiment *
read_report (const char *path,
             const char *text,
             char delimiter,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (CsGrid) grid = find_grid (text, delimiter, error);
  g_autoptr (CsBuilder) builder = cs_builder_new ();
  g_autoptr (CsVtuneRows) rows = NULL;
  g_autofree char *format = NULL;
  CsVtuneHeader header;
  CsExperiment *experiment;

  if (grid == NULL)
    return NULL;

  if (grid->n_columns > CS_GRID_MAX_COLUMNS)
    {
      cs_fail (error, CS_ERROR_LIMIT, _ ("the report has more than %d columns"),
               CS_GRID_MAX_COLUMNS);
      return NULL;
    }

  if (!cs_vtune_read_header (grid, &header, error)
      || (rows = cs_vtune_rows_read (grid, &header, builder, error)) == NULL
      || !cs_progress_update (progress, 1, 2, error)
      || !add_rows[header.layout](rows, builder, error))
    return NULL;

  format = cs_vtune_dup_layout_name (grid, &header);
  experiment =
    cs_builder_finish (builder, &(CsExperimentInfo){
                                  .path = path,
                                  .format = format,
                                  .title = "",
                                  .is_single_file = TRUE,
                                  .is_by_line = cs_vtune_has_key (&header, CS_VTUNE_LINE)
                                                && !cs_vtune_has_key (&header, CS_VTUNE_STACK),
                                });
  cs_experiment_set_threads_missing (experiment, _ ("A VTune report has no per-thread values."));
  return experiment;
}

static CsExperiment *
open_text (const CsOpenRequest *request, GError **error)
{
  g_autofree char *text = cs_text_file_read (request->path, MAX_TEXT_SIZE, error);
  g_autoptr (GError) cause = NULL;
  CsExperiment *experiment;

  if (text == NULL)
    return NULL;
  if (cs_papi_is_log (text))
    return cs_papi_format.open (request, error);

  cs_progress_begin (request->progress, _ ("Reading the report"));
  experiment = read_report (request->path, text, request->delimiter, request->progress, &cause);
  if (cause != NULL && cause->domain == CS_ERROR)
    cs_fail_in_file (error, cause->code, request->path, "%s", cause->message);
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return experiment;
}

static gboolean
has_header (const char *text, char delimiter)
{
  g_autoptr (CsGrid) grid = cs_grid_find (text, 1, delimiter, cs_vtune_rate_header);

  return grid != NULL;
}

static gboolean
begins_with_report (const CsFileStart *start)
{
  return strchr ("<{", start->text[strspn (start->text, CS_WHITE_SPACE)]) == NULL
         && (cs_papi_is_log (start->text) || has_header (start->text, start->request->delimiter));
}

static gboolean
is_any_text (const CsFileStart *start)
{
  return TRUE;
}

const CsFormat cs_report_format = { .is_text = begins_with_report, .open = open_text };
const CsFormat cs_log_format = { .is_text = is_any_text, .open = open_text };

/* Of a file with zero bytes, as a crash leaves them, this gives the start. */
static char *
dup_legible_text (const char *path)
{
  g_autoptr (CsFile) file = cs_file_open (path, NULL);
  char *text = cs_text_file_read (path, MAX_TEXT_SIZE, NULL);
  char start[LEGIBLE_BYTES + 1] = { 0 };

  if (text != NULL)
    return text;
  if (file != NULL)
    cs_file_read (file, 0, start, MIN (LEGIBLE_BYTES, cs_file_get_size (file)), NULL);
  return g_utf8_make_valid (start, -1);
}

gboolean
cs_file_holds_report (const CsOpenRequest *request)
{
  g_autofree char *text = dup_legible_text (request->path);

  return has_header (text, request->delimiter) || cs_papi_is_in_text (text);
}
