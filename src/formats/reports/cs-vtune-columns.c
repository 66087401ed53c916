#include "formats/reports/cs-vtune-columns.h"

#include <glib/gi18n.h>

#include "formats/reports/cs-vtune-numbers.h"
#include "model/cs-error.h"

/* A column can be added up only if it is known to be a time or a count: a missing "(%)" proves
 * nothing. Its parts, as in "CPU Time:Spin Time", are of the same sort. */
#define NO_STATISTIC                                                                               \
  "(?!.*(?:%|:Children$|\\b(?:Average|Mean|Median|Min|Minimum|Max|Maximum|Cumulative|per)\\b))"
#define SUM_OF(names) NO_STATISTIC CS_VTUNE_METRIC_PREFIX "(?:" names ")(?::.*)?"
#define TIMES SUM_OF ("(?!Elapsed|Start|End)[^:]* Time(?: by [^:]*| \\(s(?:ec)?\\))?")
#define SIZES                                                                                      \
  SUM_OF ("(?:De)?allocation Size|Allocation/Deallocation Delta|Memory Consumption|"               \
          "Data Transferred:Size|Transfer Size")
#define COUNTS                                                                                     \
  CS_VTUNE_METRIC_PREFIX "Hardware Event Count:.*|" SUM_OF (                                       \
    "Clockticks|Instructions Retired|GPU Instructions Executed|Loads|Stores|(?:De)?allocations|"   \
    "(?![^:]*Thread)[^:]* Count")

/* The parts of a sum start hidden. */
#define WHOLES CS_VTUNE_METRIC_PREFIX "(?:Hardware Event Count:.*|[^:]*)"

/* What the cells of one column hold. */
typedef struct
{
  gboolean is_metric;
  CsUnit unit;
  char *quantity;
  gboolean is_total;
  gboolean is_additive;
  gboolean is_count;
} Column;

typedef struct
{
  const CsGrid *grid;
  const CsVtuneHeader *header;
  CsBuilder *builder;
  Column *columns;
  GArray *metrics;
  char point;
} Table;

static gboolean
is_empty (const char *cell)
{
  return *cell == '\0' || g_str_equal (cell, "-") || g_ascii_strcasecmp (cell, "[Unknown]") == 0
         || g_ascii_strcasecmp (cell, "N/A") == 0;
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
  column.is_count =
    !is_percent && !column.is_total && cs_vtune_title_matches (COUNTS, column.quantity);
  column.is_additive =
    !is_percent && cs_vtune_title_matches (TIMES "|" SIZES "|" COUNTS, column.quantity);
  if (is_percent || *header == '%')
    column.unit = CS_UNIT_PERCENT;
  else if (cs_vtune_title_matches (TIMES "|(?!.*%).* Time(?::Children)?", column.quantity))
    column.unit = CS_UNIT_SECONDS;
  else if (cs_vtune_title_matches (SIZES, column.quantity))
    column.unit = CS_UNIT_BYTES;
  return column;
}

/* A cell that shows which mark is the decimal point, or that could be read both ways. */
typedef struct
{
  const char *text;
  guint line;
} ExampleCell;

typedef struct
{
  ExampleCell dot;
  ExampleCell comma;
  ExampleCell ambiguous;
  ExampleCell count; /* ambiguous but for the fact that a count has no decimals */
} Evidence;

static void
note (ExampleCell *example, const char *text, guint line)
{
  if (example->text == NULL)
    *example = (ExampleCell){ text, line };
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
        note (column->is_count ? &evidence->count : &evidence->ambiguous, cell, line);
    }
  return grid->rows->len;
}

static char
get_mark (const ExampleCell *example)
{
  return strchr (example->text, ',') != NULL ? ',' : '.';
}

static gboolean
choose_point (const Evidence *evidence, char *point, GError **error)
{
  const ExampleCell *ambiguous = &evidence->ambiguous;
  const ExampleCell *count = &evidence->count;

  if (evidence->dot.text != NULL && evidence->comma.text != NULL)
    return cs_fail (
      error, CS_ERROR_FORMAT,
      _ ("the numbers mix decimal points and commas: “%s” on line %u, “%s” on line %u"),
      evidence->dot.text, evidence->dot.line, evidence->comma.text, evidence->comma.line);

  *point = evidence->comma.text != NULL ? ',' : '.';
  if (evidence->dot.text != NULL || evidence->comma.text != NULL)
    return TRUE;

  /* A spreadsheet may give every column three decimals, counts included. */
  if (ambiguous->text != NULL && (count->text == NULL || get_mark (count) == get_mark (ambiguous)))
    return cs_fail (error, CS_ERROR_FORMAT,
                    _ ("line %u: “%s” may have decimals or thousands; save the numbers without "
                       "separators of thousands"),
                    ambiguous->line, ambiguous->text);

  if (count->text != NULL && get_mark (count) == '.')
    *point = ',';
  return TRUE;
}

static gboolean
examine_all (Table *self, GError **error)
{
  const CsGrid *grid = self->grid;
  Evidence evidence = { 0 };

  for (guint i = 0; i < grid->n_columns; i++)
    {
      Evidence with_column = evidence;
      Column *column = &self->columns[i];
      guint row;

      if (cs_vtune_is_label (grid, self->header, i))
        continue;

      row = examine (grid, i, column, &with_column);
      if (row < grid->rows->len && column->is_additive)
        return cs_fail (error, CS_ERROR_DAMAGED, _ ("line %u: “%s” under “%s” is not a number"),
                        cs_grid_get_row (grid, row)->line, cs_grid_get_cell (grid, row, i),
                        grid->header[i]);
      if (row < grid->rows->len && column->is_metric)
        cs_builder_take_warning (
          self->builder,
          g_strdup_printf (_ ("The column “%s” is left out, because line %u has no number there."),
                           grid->header[i], cs_grid_get_row (grid, row)->line));

      column->is_metric = row == grid->rows->len && (column->is_metric || column->is_additive);
      column->is_additive &= column->unit != CS_UNIT_PERCENT || column->is_total;
      if (column->is_metric)
        evidence = with_column;
    }
  return choose_point (&evidence, &self->point, error);
}

static guint
find_quantity (const Table *self, const char *quantity, gboolean is_total)
{
  for (guint i = 0; i < self->grid->n_columns; i++)
    if (self->columns[i].is_metric && !self->columns[i].is_total == !is_total
        && g_ascii_strcasecmp (self->columns[i].quantity, quantity) == 0)
      return i;
  return CS_VTUNE_NO_COLUMN;
}

static guint
find_sum (const Table *self, const char *quantity)
{
  const guint position = find_quantity (self, quantity, FALSE);

  return position != CS_VTUNE_NO_COLUMN && self->columns[position].is_additive ? position
                                                                               : CS_VTUNE_NO_COLUMN;
}

static guint
find_time (const Table *self)
{
  static const char *const names[] = { "CPU Time", "Result 1:CPU Time",
                                       "Computing Task:Total Time" };
  guint position = CS_VTUNE_NO_COLUMN;

  for (gsize i = 0; i < G_N_ELEMENTS (names) && position == CS_VTUNE_NO_COLUMN; i++)
    position = find_sum (self, names[i]);
  return position;
}

static guint
find_target (const Table *self, guint position)
{
  const CsVtuneMetric *metric = (gconstpointer) self->metrics->data;

  while (metric->column != position)
    metric++;
  return metric->target;
}

/* ":Total" is a percentage although its header does not say so, unless the GUI shows costs. */
static gboolean
is_percent (const Table *self, guint position)
{
  gboolean is_within_100 = TRUE;
  gboolean has_100 = FALSE;

  for (guint row = 0; row < self->grid->rows->len; row++)
    {
      double value;
      CsUnit unit;

      if (!cs_vtune_parse_number (cs_grid_get_cell (self->grid, row, position), self->point, &value,
                                  &unit))
        continue;
      if (unit != CS_UNIT_NONE)
        return unit == CS_UNIT_PERCENT;
      is_within_100 &= value <= 100;
      has_100 |= value == 100;
    }
  return is_within_100 && has_100;
}

/* A list does not say who calls whom, so only a further column can tell an inclusive cost. */
static gboolean
tells_inclusive_cost (const Table *self, const char *quantity)
{
  return (self->header->layout != CS_VTUNE_LIST && self->header->layout != CS_VTUNE_NESTED_LIST)
         || find_quantity (self, quantity, TRUE) != CS_VTUNE_NO_COLUMN;
}

/* In a list, one function's ":Total" holds those of others, so it is not added up. */
static void
add_metric (const Table *self, guint position)
{
  const Column *column = &self->columns[position];
  const gboolean is_tree = self->header->layout == CS_VTUNE_TOP_DOWN;
  const gboolean is_sum = column->is_additive && (is_tree || !column->is_total);
  const gboolean is_total_of_sum = column->is_additive && column->is_total;
  const guint total = is_sum ? find_quantity (self, column->quantity, TRUE) : CS_VTUNE_NO_COLUMN;
  g_autofree char *total_name = g_strconcat (column->quantity, ":Total", NULL);
  g_autofree char *children_name = g_strconcat (column->quantity, ":Children", NULL);
  CsColumnInfo target = {
    .name = is_total_of_sum && !is_tree ? total_name : column->quantity,
    .unit = is_total_of_sum && is_percent (self, position) ? CS_UNIT_PERCENT : column->unit,
    .is_additive = is_sum,
    .is_hidden = !cs_vtune_title_matches (WHOLES, column->quantity),
    .lacks_callees = is_sum && !tells_inclusive_cost (self, column->quantity),
    .has_cost = { is_sum || column->is_total, is_sum || !column->is_total },
  };
  CsVtuneMetric metric = {
    .title = self->grid->header[position],
    .column = is_sum && column->is_total ? CS_VTUNE_NO_COLUMN : position,
    .total_column = total,
    .children_column = is_sum ? find_quantity (self, children_name, FALSE) : CS_VTUNE_NO_COLUMN,
    .is_additive = is_sum,
    .is_total_percent = total != CS_VTUNE_NO_COLUMN && is_percent (self, total),
  };

  if (is_sum && column->is_total && find_sum (self, column->quantity) != CS_VTUNE_NO_COLUMN)
    return;

  metric.target = cs_builder_add_column (self->builder, &target);
  g_array_append_val (self->metrics, metric);
}

static gboolean
add_examined (const Table *self, GError **error)
{
  const guint ticks = find_sum (self, "Clockticks");
  const guint instructions = find_sum (self, "Instructions Retired");
  const gboolean has_cpi = ticks != CS_VTUNE_NO_COLUMN && instructions != CS_VTUNE_NO_COLUMN;

  const guint time = find_time (self);

  /* Time comes first, wherever a spreadsheet has put it. */
  if (time != CS_VTUNE_NO_COLUMN)
    add_metric (self, time);

  for (guint i = 0; i < self->grid->n_columns; i++)
    {
      const Column *column = &self->columns[i];

      if (column->is_metric && find_quantity (self, column->quantity, column->is_total) != i)
        return cs_fail (error, CS_ERROR_FORMAT, _ ("two columns are named “%s”"),
                        self->grid->header[i]);
      if (column->is_metric && i != time
          && !(has_cpi && g_ascii_strcasecmp (column->quantity, "CPI Rate") == 0))
        add_metric (self, i);
    }

  if (has_cpi)
    cs_builder_add_column (
      self->builder, &(CsColumnInfo){ "CPI Rate", "Clockticks / Instructions Retired",
                                      .lacks_callees = !tells_inclusive_cost (self, "Clockticks"),
                                      .has_cost = { TRUE, TRUE }, .factor = 1,
                                      .numerator = find_target (self, ticks),
                                      .denominator = find_target (self, instructions) });

  return self->metrics->len > 0
         || cs_fail (error, CS_ERROR_FORMAT, _ ("no column holds numbers; write a report with: %s"),
                     CS_VTUNE_HOW_TO_REPORT);
}

GArray *
cs_vtune_add_metrics (const CsGrid *grid,
                      const CsVtuneHeader *header,
                      CsBuilder *builder,
                      char *point,
                      GError **error)
{
  g_autofree Column *columns = g_new0 (Column, grid->n_columns);
  g_autoptr (GPtrArray) quantities = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) metrics = g_array_new (FALSE, FALSE, sizeof (CsVtuneMetric));
  Table table = { grid, header, builder, columns, metrics };

  for (guint i = 0; i < grid->n_columns; i++)
    {
      columns[i] = describe (grid->header[i]);
      g_ptr_array_add (quantities, columns[i].quantity);
    }
  if (!examine_all (&table, error) || !add_examined (&table, error))
    return NULL;

  *point = table.point;
  return g_steal_pointer (&metrics);
}
