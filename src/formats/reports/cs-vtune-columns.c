#include "formats/reports/cs-vtune-columns.h"

#include <glib/gi18n.h>

#include "formats/reports/cs-vtune-numbers.h"
#include "model/cs-error.h"

#define HYBRID_CORE "(?:(?:Performance|Efficient)-core \\([PE]-core\\):)?"

/* A column can be added up only if it is known to be a time or a count: a missing "(%)" proves
 * nothing. Its parts, as in "CPU Time:Spin Time", are of the same sort. */
#define NO_STATISTIC                                                                               \
  "(?!.*(?:%|\\b(?:Average|Mean|Median|Min|Minimum|Max|Maximum|Cumulative|per)\\b))"
#define TIMES "^" NO_STATISTIC HYBRID_CORE "(?!Elapsed|Start|End)[^:]* Time(?::|$| \\(s(?:ec)?\\)$)"
#define COUNTS                                                                                     \
  "^Hardware Event Count:|^" NO_STATISTIC HYBRID_CORE                                              \
  "(?:Clockticks|Instructions Retired|Loads|Stores|(?![^:]*Thread)[^:]* Count)(?::|$)"

#define IDENTITIES "^(?:Function \\(Full\\)|Start Address|(?:Source File|Module) Path|[PT]ID|#|)$"
#define GROUPINGS                                                                                  \
  ("^(?:Package|Process|Thread|(?:Physical |Logical )?Core|H/W Context|Task Type|OpenMP "          \
   "Region|Computing Task)$")

#define HOW_TO_REPORT "vtune -report hotspots -format csv -report-output hotspots.csv -r RESULT"

/* What the cells of one column hold. */
typedef struct
{
  gboolean is_metric;
  CsUnit unit;
  char *quantity;
  gboolean is_total;
  gboolean is_additive;
} Column;

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS, 0);
}

static guint
find_header (const char *const *cells, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  for (guint i = 0; cells[i] != NULL; i++)
    if (g_regex_match (regex, cells[i], 0, NULL))
      return i;
  return CS_VTUNE_NO_COLUMN;
}

guint
cs_vtune_rate_header (const char *const *cells)
{
  const gboolean has_key =
    find_header (cells, "^(?:(?:Source )?Function(?: Stack| / .*)?|Source (?:File|Line)|Module)$")
      != CS_VTUNE_NO_COLUMN
    || find_header (cells, GROUPINGS) != CS_VTUNE_NO_COLUMN;
  const gboolean has_metric =
    find_header (
      cells, "^(?:(?:CPU|Wait) Time|Hardware Event Count|Clockticks|Instructions Retired)(?::|$)")
    != CS_VTUNE_NO_COLUMN;

  /* A summary report has rows such as "1,CPU Time,0.5". */
  if (find_header (cells, "^[-+]?[0-9][0-9.,]*$") != CS_VTUNE_NO_COLUMN)
    return 0;
  return find_header (cells, "^Hierarchy Level$") != CS_VTUNE_NO_COLUMN ? CS_SURE_HEADER
                                                                        : has_key + 2 * has_metric;
}

gboolean
cs_vtune_find_keys (const CsGrid *grid, CsVtuneColumns *columns, GError **error)
{
  static const char *const patterns[] = {
    [CS_VTUNE_FUNCTION] = "^(?:Source )?Function(?: / .*)?$",
    [CS_VTUNE_STACK] = "^(?:Source )?Function Stack$",
    [CS_VTUNE_MODULE] = "^Module$",
    [CS_VTUNE_FILE] = "^Source File$",
    [CS_VTUNE_LINE] = "^Source Line$",
    [CS_VTUNE_GROUP] = GROUPINGS,
  };
  const char *const *header = (const char *const *) grid->header;
  gboolean has_key = FALSE;

  if (find_header (header, "^Hierarchy Level$") != CS_VTUNE_NO_COLUMN)
    return cs_fail (
      error, CS_ERROR_UNSUPPORTED,
      _ ("this is a VTune summary report, which lists no functions; write one that does with: %s"),
      HOW_TO_REPORT);
  if (find_header (header, "^(?:Assembly|Basic Block)$") != CS_VTUNE_NO_COLUMN)
    return cs_fail (
      error, CS_ERROR_UNSUPPORTED,
      _ ("this is a VTune assembly report, which lists no functions; write one that does with: %s"),
      HOW_TO_REPORT);

  for (CsVtuneKey key = 0; key < G_N_ELEMENTS (patterns); key++)
    {
      columns->keys[key] = find_header (header, patterns[key]);
      has_key |= columns->keys[key] != CS_VTUNE_NO_COLUMN;
    }

  columns->keys[CS_VTUNE_FUNCTION_FILE] = columns->keys[CS_VTUNE_FILE];
  for (guint i = 0; i < grid->n_columns; i++)
    if (columns->keys[CS_VTUNE_FUNCTION] != CS_VTUNE_NO_COLUMN
        && g_ascii_strcasecmp (header[i], "Source File") == 0)
      columns->keys[CS_VTUNE_FUNCTION_FILE] = i;

  if (!has_key && (matches (TIMES, header[0]) || matches (COUNTS, header[0])))
    return cs_fail (error, CS_ERROR_FORMAT,
                    _ ("no column says what the rows are; write a report with: %s"), HOW_TO_REPORT);
  if (!has_key)
    columns->keys[CS_VTUNE_GROUP] = 0;
  return TRUE;
}

static gboolean
is_empty (const char *cell)
{
  return *cell == '\0' || g_str_equal (cell, "-") || g_ascii_strcasecmp (cell, "[Unknown]") == 0
         || g_ascii_strcasecmp (cell, "N/A") == 0;
}

double
cs_vtune_get_value (const CsGrid *grid, const CsVtuneColumns *columns, guint row, guint column)
{
  double value;
  CsUnit unit;

  return cs_vtune_parse_number (cs_grid_get_cell (grid, row, column), columns->point, &value, &unit)
           ? value
           : NAN;
}

/* "CPU Time:Self" and "Memory Bound:Total(%)" name a quantity and a cost. */
static Column
describe (const char *header)
{
  g_autoptr (GRegex) regex = g_regex_new ("^(.*?)(?::\\s*(Total|Self))?\\s*(\\(%\\))?$",
                                          G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
  g_auto (GStrv) parts = g_regex_split (regex, header, 0);
  const guint n_parts = g_strv_length (parts);
  const gboolean is_percent = g_str_has_suffix (header, "(%)");
  Column column = { .quantity = g_strdup (n_parts > 1 ? parts[1] : header) };

  column.is_total = n_parts > 2 && g_ascii_strcasecmp (parts[2], "Total") == 0;
  column.is_additive =
    !is_percent && (matches (TIMES, column.quantity) || matches (COUNTS, column.quantity));
  if (is_percent)
    column.unit = CS_UNIT_PERCENT;
  else if (matches (TIMES, column.quantity))
    column.unit = CS_UNIT_SECONDS;
  return column;
}

/* A cell that shows which mark is the decimal point, or that could be read both ways. */
typedef struct
{
  const char *text;
  guint line;
} Witness;

typedef struct
{
  Witness dot;
  Witness comma;
  Witness ambiguous;
} Evidence;

static void
note (Witness *witness, const char *text, guint line)
{
  if (witness->text == NULL)
    *witness = (Witness){ text, line };
}

/* Gives the first row that is no number, or the number of rows. */
static guint
examine (const CsGrid *grid, guint position, Column *column, Evidence *evidence)
{
  for (guint row = 0; row < grid->rows->len; row++)
    {
      const char *cell = cs_grid_get_cell (grid, row, position);
      const guint line = cs_grid_get_row (grid, row)->line;
      double with_dot = NAN;
      double with_comma = NAN;
      CsUnit unit = CS_UNIT_NONE;
      const gboolean fits_dot = cs_vtune_parse_number (cell, '.', &with_dot, &unit);
      const gboolean fits_comma = cs_vtune_parse_number (cell, ',', &with_comma, &unit);

      if (!fits_dot && !fits_comma && !is_empty (cell))
        return row;

      column->is_metric |= fits_dot || fits_comma;
      if (unit != CS_UNIT_NONE)
        column->unit = unit;

      /* Times such as "3.370s" always have decimals. */
      if (fits_dot != fits_comma)
        note (fits_dot ? &evidence->dot : &evidence->comma, cell, line);
      else if (with_dot != with_comma && unit == CS_UNIT_SECONDS)
        note (fabs (with_dot) < fabs (with_comma) ? &evidence->dot : &evidence->comma, cell, line);
      else if (fits_dot && with_dot != with_comma
               && (grid->delimiter == ';' || strchr (cell, ',') != NULL))
        note (&evidence->ambiguous, cell, line);
    }
  return grid->rows->len;
}

static gboolean
choose_point (const Evidence *evidence, char *point, GError **error)
{
  if (evidence->dot.text != NULL && evidence->comma.text != NULL)
    return cs_fail (
      error, CS_ERROR_FORMAT,
      _ ("the numbers mix decimal points and commas: “%s” on line %u, “%s” on line %u"),
      evidence->dot.text, evidence->dot.line, evidence->comma.text, evidence->comma.line);
  if (evidence->dot.text == NULL && evidence->comma.text == NULL
      && evidence->ambiguous.text != NULL)
    return cs_fail (error, CS_ERROR_FORMAT,
                    _ ("line %u: “%s” may have decimals or thousands; save the numbers without "
                       "separators of thousands"),
                    evidence->ambiguous.line, evidence->ambiguous.text);

  *point = evidence->comma.text != NULL ? ',' : '.';
  return TRUE;
}

static gboolean
is_key (const CsGrid *grid, const CsVtuneColumns *columns, guint position)
{
  for (CsVtuneKey key = 0; key < CS_VTUNE_N_KEYS; key++)
    if (columns->keys[key] != CS_VTUNE_NO_COLUMN
        && g_ascii_strcasecmp (grid->header[columns->keys[key]], grid->header[position]) == 0)
      return TRUE;
  return matches (IDENTITIES, grid->header[position])
         || matches (GROUPINGS, grid->header[position]);
}

static gboolean
examine_all (const CsGrid *grid,
             CsVtuneColumns *columns,
             Column *described,
             GPtrArray *warnings,
             GError **error)
{
  Evidence evidence = { 0 };

  for (guint i = 0; i < grid->n_columns; i++)
    {
      Evidence with_column = evidence;
      Column *column = &described[i];
      guint row;

      if (is_key (grid, columns, i))
        continue;

      row = examine (grid, i, column, &with_column);
      if (row < grid->rows->len && column->is_additive)
        return cs_fail (error, CS_ERROR_DAMAGED, _ ("line %u: “%s” under “%s” is not a number"),
                        cs_grid_get_row (grid, row)->line, cs_grid_get_cell (grid, row, i),
                        grid->header[i]);
      if (row < grid->rows->len && column->is_metric)
        g_ptr_array_add (
          warnings,
          g_strdup_printf (_ ("The column “%s” is left out, because line %u has no number there."),
                           grid->header[i], cs_grid_get_row (grid, row)->line));

      column->is_metric = row == grid->rows->len && (column->is_metric || column->is_additive);
      column->is_additive &= column->unit != CS_UNIT_PERCENT || column->is_total;
      if (column->is_metric)
        evidence = with_column;
    }
  return choose_point (&evidence, &columns->point, error);
}

static guint
find_quantity (const Column *described, guint n_columns, const char *quantity, gboolean is_total)
{
  for (guint i = 0; i < n_columns; i++)
    if (described[i].is_metric && !described[i].is_total == !is_total
        && g_ascii_strcasecmp (described[i].quantity, quantity) == 0)
      return i;
  return CS_VTUNE_NO_COLUMN;
}

static guint
find_target (const CsVtuneColumns *columns, const Column *described, const char *quantity)
{
  for (guint i = 0; i < columns->metrics->len; i++)
    {
      const CsVtuneMetric *metric = &g_array_index (columns->metrics, CsVtuneMetric, i);

      if (metric->is_additive && !metric->is_inclusive
          && g_ascii_strcasecmp (described[metric->column].quantity, quantity) == 0)
        return metric->target;
    }
  return CS_VTUNE_NO_COLUMN;
}

static gboolean
peaks_at_100 (const CsGrid *grid, const CsVtuneColumns *columns, guint position)
{
  double peak = 0;

  for (guint row = 0; row < grid->rows->len; row++)
    peak = fmax (peak, cs_vtune_get_value (grid, columns, row, position));
  return peak == 100;
}

static void
add_metric (const CsGrid *grid,
            CsVtuneColumns *columns,
            const Column *described,
            guint position,
            CsReportBuilder *builder)
{
  const Column *column = &described[position];
  CsReportColumn target = {
    .name = column->quantity,
    .unit = column->unit,
    .is_additive = column->is_additive,
    .is_hidden = strchr (column->quantity, ':') != NULL
                 && !matches ("^Hardware Event Count:", column->quantity),
    .has_cost = { column->is_additive || column->is_total,
                  column->is_additive || !column->is_total },
  };
  CsVtuneMetric metric = { position, .is_additive = column->is_additive,
                           .is_inclusive = column->is_total };

  /* ":Total" is a percentage, although its header does not say so. Own costs say more. */
  if (column->is_additive && column->is_total
      && find_quantity (described, grid->n_columns, column->quantity, FALSE) != CS_VTUNE_NO_COLUMN)
    return;
  if (column->is_additive && column->is_total && peaks_at_100 (grid, columns, position))
    target.unit = CS_UNIT_PERCENT;

  metric.target = cs_report_builder_add_column (builder, &target);
  g_array_append_val (columns->metrics, metric);
}

static gboolean
add_examined (const CsGrid *grid,
              CsVtuneColumns *columns,
              const Column *described,
              CsReportBuilder *builder,
              GError **error)
{
  const gboolean has_cpi =
    find_quantity (described, grid->n_columns, "Clockticks", FALSE) != CS_VTUNE_NO_COLUMN
    && find_quantity (described, grid->n_columns, "Instructions Retired", FALSE)
         != CS_VTUNE_NO_COLUMN;

  /* Time comes first, wherever a spreadsheet has put it. */
  const guint time = find_quantity (described, grid->n_columns, "CPU Time", FALSE);

  if (time != CS_VTUNE_NO_COLUMN)
    add_metric (grid, columns, described, time, builder);

  for (guint i = 0; i < grid->n_columns; i++)
    {
      if (described[i].is_metric
          && find_quantity (described, grid->n_columns, described[i].quantity,
                            described[i].is_total)
               != i)
        return cs_fail (error, CS_ERROR_FORMAT, _ ("two columns are named “%s”"), grid->header[i]);
      if (described[i].is_metric && i != time
          && !(has_cpi && g_ascii_strcasecmp (described[i].quantity, "CPI Rate") == 0))
        add_metric (grid, columns, described, i, builder);
    }

  if (has_cpi && find_target (columns, described, "Clockticks") != CS_VTUNE_NO_COLUMN
      && find_target (columns, described, "Instructions Retired") != CS_VTUNE_NO_COLUMN)
    cs_report_builder_add_ratio (builder,
                                 &(CsReportColumn){ "CPI Rate", "Clockticks / Instructions Retired",
                                                    .has_cost = { TRUE, TRUE } },
                                 find_target (columns, described, "Clockticks"),
                                 find_target (columns, described, "Instructions Retired"), 1);

  if (columns->metrics->len == 0)
    return cs_fail (error, CS_ERROR_FORMAT, _ ("no column holds numbers; write a report with: %s"),
                    HOW_TO_REPORT);
  return TRUE;
}

gboolean
cs_vtune_add_metrics (const CsGrid *grid,
                      CsVtuneColumns *columns,
                      CsReportBuilder *builder,
                      GPtrArray *warnings,
                      GError **error)
{
  g_autofree Column *described = g_new0 (Column, grid->n_columns);
  g_autoptr (GPtrArray) quantities = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < grid->n_columns; i++)
    {
      described[i] = describe (grid->header[i]);
      g_ptr_array_add (quantities, described[i].quantity);
    }
  return examine_all (grid, columns, described, warnings, error)
         && add_examined (grid, columns, described, builder, error);
}
