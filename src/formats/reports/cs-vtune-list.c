#include "formats/reports/cs-vtune-layouts.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* The GUI joins a chain of callers into one row: "↖ step ← main". */
#define CALLERS_MARK "↖"

/* A share of the run, in percent, that rounding does not explain. */
#define NOTABLE_PERCENT 1.0

/* Line numbers may be written "1,146", and are never fractions. */
static guint32
get_line (const CsVtuneRows *rows, guint row)
{
  guint64 line = 0;

  for (const char *at = cs_vtune_rows_get_key (rows, row, CS_VTUNE_LINE);
       *at != '\0' && line <= G_MAXUINT32; at++)
    if (g_ascii_isdigit (*at))
      line = 10 * line + (*at - '0');
    else if (g_ascii_ispunct (*at) && strspn (at + 1, "0123456789") != 3)
      break;
  return line <= G_MAXUINT32 ? line : 0;
}

static void
add_row (CsVtuneRows *rows, guint row, const CsFunctionInfo *function, CsBuilder *builder)
{
  const gboolean has_lines = cs_vtune_has_key (cs_vtune_rows_get_header (rows), CS_VTUNE_LINE);
  CsNode node = cs_builder_add_function (builder, CS_ROOT_ROW, function, !has_lines);

  if (has_lines)
    node = cs_builder_add_line (
      builder, node,
      cs_builder_add_string (builder, cs_vtune_rows_get_key (rows, row, CS_VTUNE_FILE)),
      get_line (rows, row));

  for (guint i = 0; i < cs_vtune_rows_get_n_metrics (rows); i++)
    {
      const CsVtuneMetric *metric = cs_vtune_rows_get_metric (rows, i);
      const double value = cs_vtune_rows_get_value (rows, row, metric->column);

      if (!isnan (value))
        cs_builder_add_value (builder, node, metric->target, value);
      if (cs_vtune_rows_has_callees (rows, row, i))
        cs_builder_mark_caller (builder, node, metric->target);
    }
}

static gboolean
is_listed (const CsVtuneRows *rows, guint row)
{
  return !cs_vtune_rows_is_blank (rows, row) && !cs_vtune_rows_is_total (rows, row);
}

/* A row's own cost is no more than its ":Total". If that is a share, and the row has a larger share
 * of the list, then the list is not the whole run. */
static gboolean
check_totals (CsVtuneRows *rows, guint metric, CsBuilder *builder, GError **error)
{
  const CsGrid *grid = cs_vtune_rows_get_grid (rows);
  const CsVtuneMetric *info = cs_vtune_rows_get_metric (rows, metric);
  double sum = 0;
  double least_run = 0;

  for (guint row = 0; row < grid->rows->len; row++)
    if (is_listed (rows, row))
      {
        const double own = cs_vtune_rows_get_cost (rows, row, metric);
        const double least_own = own - cs_vtune_rows_get_rounding (rows, row, info->column);
        const double total = cs_vtune_rows_get_value (rows, row, info->total_column)
                             + cs_vtune_rows_get_rounding (rows, row, info->total_column);

        sum += own;
        if (info->is_total_percent && total > 0)
          least_run = fmax (least_run, 100 * least_own / total);
        else if (least_own > total && total >= 0 && !info->is_total_percent)
          return cs_fail (
            error, CS_ERROR_DAMAGED, _ ("line %u has a larger value under “%s” than under “%s”"),
            cs_grid_get_row (grid, row)->line, info->title, grid->header[info->total_column]);
      }

  if (metric == 0 && sum < least_run * (1 - NOTABLE_PERCENT / 100))
    cs_builder_take_warning (
      builder, g_strdup_printf (_ ("According to “%s”, the rows hold at most %.0f%% of the run. "
                                   "Shares here are of the rows’ sum."),
                                grid->header[info->total_column], 100 * sum / least_run));
  return TRUE;
}

static gboolean
check_metrics (CsVtuneRows *rows, CsBuilder *builder, GError **error)
{
  for (guint i = 0; i < cs_vtune_rows_get_n_metrics (rows); i++)
    if (cs_vtune_rows_get_metric (rows, i)->total_column != CS_VTUNE_NO_COLUMN
        && !check_totals (rows, i, builder, error))
      return FALSE;
  return TRUE;
}

/* Indentation is the sign of a layout in which rows repeat the costs of others. Numbers may be
 * aligned on the right. */
gboolean
cs_vtune_add_list (CsVtuneRows *rows, CsBuilder *builder, GError **error)
{
  const CsGrid *grid = cs_vtune_rows_get_grid (rows);
  const CsVtuneHeader *header = cs_vtune_rows_get_header (rows);
  const gboolean has_lines = cs_vtune_has_key (header, CS_VTUNE_LINE);
  const guint indented = cs_vtune_has_key (header, CS_VTUNE_FUNCTION) ? header->name : 0;
  const CsGridRow *first = NULL;

  for (guint row = 0; row < grid->rows->len; row++)
    if (is_listed (rows, row))
      {
        const CsGridRow *place = cs_grid_get_row (grid, row);
        const CsFunctionInfo function = cs_vtune_rows_get_function (rows, row);
        const char initial = *cs_grid_get_cell (grid, row, indented);
        const gboolean shows_depth = initial != '\0' && !g_ascii_isdigit (initial) && !has_lines;

        first = first == NULL && shows_depth ? place : first;
        if ((shows_depth && place->indent != first->indent)
            || g_str_has_prefix (function.name, CALLERS_MARK))
          return cs_vtune_refuse_layout (place->line, _ ("the row is part of another"), error);

        add_row (rows, row, &function, builder);
      }
  return check_metrics (rows, builder, error);
}

/* "solve <cycle 2>" is a member of a recursive cycle, and "<cycle 2 as a whole>" their sum. */
gboolean
cs_vtune_add_call_graph (CsVtuneRows *rows, CsBuilder *builder, GError **error)
{
  const CsGrid *grid = cs_vtune_rows_get_grid (rows);

  for (guint row = 0; row < grid->rows->len; row++)
    if (*cs_grid_get_cell (grid, row, 0) == '[')
      {
        CsFunctionInfo function = cs_vtune_rows_get_function (rows, row);
        const char *cycle = strstr (function.name, "<cycle ");
        g_autofree char *name = g_strchomp (g_strndup (
          function.name, cycle != NULL ? (gsize) (cycle - function.name) : strlen (function.name)));

        function.name = name;
        function.full_name = cycle == NULL ? function.full_name : NULL;
        if (*name != '\0')
          add_row (rows, row, &function, builder);
      }
  return TRUE;
}

/* A row of a nested list whose parts are being read. */
typedef struct
{
  guint row;
  gboolean has_parts;
  double *rests;     /* by metric: its cost less that of the parts */
  double *roundings; /* of each rest */
} Whole;

static void
clear_whole (gpointer data)
{
  g_free (((Whole *) data)->rests);
  g_free (((Whole *) data)->roundings);
}

static void
open_whole (CsVtuneRows *rows, guint row, GArray *path)
{
  const guint n_metrics = cs_vtune_rows_get_n_metrics (rows);
  Whole *above = path->len > 0 ? &g_array_index (path, Whole, path->len - 1) : NULL;
  const Whole whole = { row, FALSE, g_new (double, n_metrics), g_new (double, n_metrics) };

  for (guint i = 0; i < n_metrics; i++)
    {
      whole.rests[i] = cs_vtune_rows_get_cost (rows, row, i);
      whole.roundings[i] =
        cs_vtune_rows_get_rounding (rows, row, cs_vtune_rows_get_metric (rows, i)->column);
      if (above != NULL)
        {
          above->has_parts = TRUE;
          above->rests[i] = cs_value_add (above->rests[i], -whole.rests[i]);
          above->roundings[i] += whole.roundings[i];
        }
    }
  g_array_append_val (path, whole);
}

/* A grid grouped by module need not repeat the module in each row. */
static CsFunctionInfo
get_nested_function (const CsVtuneRows *rows, const GArray *path)
{
  const guint module_depth = cs_vtune_rows_get_header (rows)->module_depth;
  CsFunctionInfo function =
    cs_vtune_rows_get_function (rows, g_array_index (path, Whole, path->len - 1).row);

  if (module_depth < path->len)
    function.module =
      cs_vtune_rows_get_function (rows, g_array_index (path, Whole, module_depth).row).name;
  return function;
}

/* A function is listed whole, whichever of its callers are expanded. A group above the functions,
 * such as a module, is listed with what its rows leave over, under a name that no function has. */
static gboolean
close_whole (CsVtuneRows *rows, GArray *path, CsBuilder *builder, GError **error)
{
  const guint function_depth = cs_vtune_rows_get_header (rows)->function_depth;
  const guint depth = path->len - 1;
  const Whole *whole = &g_array_index (path, Whole, depth);
  CsFunctionInfo function = get_nested_function (rows, path);
  g_autofree char *group_name = NULL;

  if (whole->has_parts && whole->rests[0] < -2 * whole->roundings[0]
      && cs_vtune_rows_get_cost (rows, whole->row, 0) >= 0)
    return cs_fail (error, CS_ERROR_DAMAGED,
                    _ ("the rows below line %u add up to more than that line’s cost"),
                    cs_grid_get_row (cs_vtune_rows_get_grid (rows), whole->row)->line);

  if (depth < function_depth)
    {
      group_name =
        g_strdup_printf ("<%sfunctions in %s>", whole->has_parts ? "other " : "", function.name);
      function = (CsFunctionInfo){ group_name, function.module, function.file };
    }

  if (depth == function_depth || (depth < function_depth && !whole->has_parts))
    add_row (rows, whole->row, &function, builder);
  else if (depth < function_depth)
    for (guint i = 0; i < cs_vtune_rows_get_n_metrics (rows); i++)
      if (whole->rests[i] > 2 * whole->roundings[i])
        cs_builder_add_value (builder,
                              cs_builder_add_function (builder, CS_ROOT_ROW, &function, FALSE),
                              cs_vtune_rows_get_metric (rows, i)->target, whole->rests[i]);

  g_array_set_size (path, depth);
  return TRUE;
}

/* Whether a top row is a caller, or a function of the module that the row @above stands for. */
static gboolean
has_lost_indentation (const CsVtuneRows *rows, guint row, guint above)
{
  const CsFunctionInfo function = cs_vtune_rows_get_function (rows, row);

  return g_str_has_prefix (function.name, CALLERS_MARK)
         || (cs_vtune_rows_get_header (rows)->function_depth > 0 && above != row
             && *function.module != '[' && *function.module != '\0'
             && !g_str_equal (function.name, function.module)
             && g_str_equal (cs_vtune_rows_get_function (rows, above).name, function.module));
}

gboolean
cs_vtune_add_nested_list (CsVtuneRows *rows, CsBuilder *builder, GError **error)
{
  const CsGrid *grid = cs_vtune_rows_get_grid (rows);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Whole));

  g_array_set_clear_func (path, clear_whole);
  for (guint row = 0; row < grid->rows->len; row++)
    {
      const CsGridRow *place = cs_grid_get_row (grid, row);
      const guint top = path->len > 0 ? g_array_index (path, Whole, 0).row : row;

      if (!is_listed (rows, row))
        continue;
      if (place->indent < cs_grid_get_row (grid, top)->indent)
        return cs_vtune_refuse_layout (cs_grid_get_row (grid, top)->line,
                                       _ ("the row is part of one that is missing"), error);

      while (path->len > 0
             && cs_grid_get_row (grid, g_array_index (path, Whole, path->len - 1).row)->indent
                  >= place->indent)
        if (!close_whole (rows, path, builder, error))
          return FALSE;

      if (path->len == 0 && has_lost_indentation (rows, row, top))
        return cs_vtune_refuse_layout (place->line, _ ("the row has lost its indentation"), error);
      open_whole (rows, row, path);
    }

  while (path->len > 0)
    if (!close_whole (rows, path, builder, error))
      return FALSE;
  return TRUE;
}
