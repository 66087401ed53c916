#include "formats/reports/cs-vtune-rows.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* Rows may differ from their total by this much, from rounding. */
#define TOLERANCE 1e-3

typedef struct
{
  const CsGrid *grid;
  const CsVtuneColumns *columns;
  CsReportBuilder *builder;
  double sum; /* of the first metric, over the rows that are not called Total */
} Report;

static gboolean
has (const CsVtuneColumns *columns, CsVtuneKey key)
{
  return columns->keys[key] != CS_VTUNE_NO_COLUMN;
}

static const char *
get_key (const Report *self, guint row, CsVtuneKey key)
{
  return has (self->columns, key) ? cs_grid_get_cell (self->grid, row, self->columns->keys[key])
                                  : "";
}

static const CsVtuneMetric *
get_metric (const Report *self, guint position)
{
  return &g_array_index (self->columns->metrics, CsVtuneMetric, position);
}

static double
get_value (const Report *self, guint row, guint metric)
{
  return cs_vtune_get_value (self->grid, self->columns, row, get_metric (self, metric)->column);
}

static double
get_cost (const Report *self, guint row, guint metric)
{
  const double value = get_metric (self, metric)->is_additive ? get_value (self, row, metric) : 0;

  return isnan (value) ? 0 : value;
}

static gboolean
has_cost (const Report *self, guint row)
{
  for (guint i = 0; i < self->columns->metrics->len; i++)
    if (get_cost (self, row, i) != 0)
      return TRUE;
  return FALSE;
}

static gboolean
is_nameless (const Report *self, guint row)
{
  for (CsVtuneKey key = 0; key < CS_VTUNE_N_KEYS; key++)
    if (key != CS_VTUNE_LINE && *get_key (self, row, key) != '\0')
      return FALSE;
  return TRUE;
}

/* An added column, such as one that numbers the rows, may fill a blank one too. */
static gboolean
is_blank (const Report *self, guint row)
{
  return is_nameless (self, row) && !has_cost (self, row);
}

static gboolean
is_among (const char *const *words, const char *cell)
{
  while (*words != NULL && g_ascii_strcasecmp (*words, cell) != 0)
    words++;
  return *words != NULL;
}

/* A function that happens to have such a name also has a module or a file. A line says nothing,
 * since a spreadsheet adds those up too. */
static gboolean
is_named_only (const Report *self, guint row, const char *const *words)
{
  gboolean is_named_so = is_among (words, cs_grid_get_cell (self->grid, row, 0));

  for (CsVtuneKey key = 0; key < CS_VTUNE_N_KEYS; key++)
    {
      const char *cell = get_key (self, row, key);

      if (is_among (words, cell))
        is_named_so = TRUE;
      else if (key != CS_VTUNE_LINE
               && !is_among ((const char *const[]){ "", "-", "[Unknown]", NULL }, cell))
        return FALSE;
    }
  return is_named_so;
}

static gboolean
is_caller (const Report *self, guint row)
{
  return row < self->grid->rows->len && *get_key (self, row, CS_VTUNE_FUNCTION) == '\0'
         && *get_key (self, row, CS_VTUNE_STACK) != '\0';
}

static gboolean
is_called_total (const Report *self, guint row)
{
  static const char *const words[] = {
    "Total", "Total:", "Totals", "[Total]", "Grand Total", NULL
  };

  return is_named_only (self, row, words);
}

/* A total may be rounded, or the rows cut short, but a small one is a function. "sum" is a likely
 * name for a function, so such a row must hold just as much as the others. */
static gboolean
is_total (const Report *self, guint row)
{
  const double own = get_cost (self, row, 0);

  if (is_called_total (self, row))
    return own == 0 || own >= self->sum / 2;
  return own != 0 && fabs (self->sum - 2 * own) <= TOLERANCE * own
         && (is_nameless (self, row)
             || is_named_only (self, row, (const char *const[]){ "Sum", NULL }));
}

static double
add_up (const Report *self)
{
  double sum = 0;

  for (guint row = 0; row < self->grid->rows->len; row++)
    if (!is_called_total (self, row)
        && !(has (self->columns, CS_VTUNE_FUNCTION) && is_caller (self, row)))
      sum += get_cost (self, row, 0);
  return sum;
}

static CsNode
add_function (const Report *self, CsNode parent, guint row, const char *name, gboolean is_distinct)
{
  const CsReportFunction function = { name, get_key (self, row, CS_VTUNE_MODULE),
                                      get_key (self, row, CS_VTUNE_FUNCTION_FILE) };

  return cs_report_builder_add_function (self->builder, parent, &function, is_distinct);
}

static void
add_values (const Report *self, CsNode node, guint row)
{
  for (guint i = 0; i < self->columns->metrics->len; i++)
    {
      const CsVtuneMetric *metric = get_metric (self, i);
      const double value = get_value (self, row, i);

      if (isnan (value))
        continue;
      if (metric->is_additive && metric->is_inclusive)
        cs_report_builder_add_inclusive (self->builder, node, metric->target, value);
      else
        cs_report_builder_add_value (self->builder, node, metric->target, value);
    }
}

/* Lines need a function to lie in, so without one each file stands in for it. */
static char *
dup_row_name (const Report *self, guint row)
{
  static const CsVtuneKey keys[] = { CS_VTUNE_FUNCTION, CS_VTUNE_FILE, CS_VTUNE_GROUP,
                                     CS_VTUNE_MODULE };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (has (self->columns, keys[i]))
      return g_strdup (get_key (self, row, keys[i]));
  return g_strdup ("");
}

/* Line numbers may be written "1,146", and are never fractions. */
static guint32
get_line (const Report *self, guint row)
{
  guint64 line = 0;

  for (const char *at = get_key (self, row, CS_VTUNE_LINE); *at != '\0' && line <= G_MAXUINT32;
       at++)
    if (g_ascii_isdigit (*at))
      line = 10 * line + (*at - '0');
    else if (g_ascii_ispunct (*at) && strspn (at + 1, "0123456789") != 3)
      break;
  return line <= G_MAXUINT32 ? line : 0;
}

static void
add_list (const Report *self)
{
  const gboolean has_lines = has (self->columns, CS_VTUNE_LINE);

  for (guint row = 0; row < self->grid->rows->len; row++)
    if (!is_blank (self, row) && !is_total (self, row))
      {
        g_autofree char *name = dup_row_name (self, row);
        const CsNode function = add_function (self, CS_ROOT_ROW, row, name, !has_lines);

        add_values (self,
                    has_lines ? cs_report_builder_add_line (self->builder, function,
                                                            get_key (self, row, CS_VTUNE_FILE),
                                                            get_line (self, row))
                              : function,
                    row);
      }
}

static gboolean
add_top_down (const Report *self, GError **error)
{
  g_autoptr (GArray) path = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (CsNode)), 1);
  guint top_indent = G_MAXUINT;
  gboolean is_below_total = FALSE;

  for (guint row = 0; row < self->grid->rows->len; row++)
    {
      const CsGridRow *place = cs_grid_get_row (self->grid, row);
      const gboolean is_root =
        place->indent == 0
        && (is_called_total (self, row) || (is_nameless (self, row) && is_total (self, row)));
      CsNode node;

      is_below_total |= is_root;
      if (is_blank (self, row) || is_root)
        continue;

      if (top_indent == G_MAXUINT && place->indent == 0 && is_below_total)
        return cs_fail (error, CS_ERROR_DAMAGED,
                        _ ("line %u is not indented below “Total”, so the call tree is lost; write "
                           "the report again"),
                        place->line);
      if (top_indent == G_MAXUINT)
        top_indent = place->indent;
      if (place->indent < top_indent || place->indent - top_indent >= path->len)
        return cs_fail (error, CS_ERROR_DAMAGED, _ ("line %u is indented so that it has no caller"),
                        place->line);

      g_array_set_size (path, place->indent - top_indent + 1);
      node = add_function (self, g_array_index (path, CsNode, path->len - 1), row,
                           get_key (self, row, CS_VTUNE_STACK), TRUE);
      g_array_append_val (path, node);
      add_values (self, node, row);
    }
  return TRUE;
}

/* Adds the chain that begins at @first, innermost caller first, and gives the row after it. */
static guint
add_chain (const Report *self, guint function, guint first, CsNode *node)
{
  guint end = first + 1;

  while (is_caller (self, end) && !has_cost (self, end))
    end++;

  *node = CS_ROOT_ROW;
  for (guint row = end; row-- > first;)
    *node = add_function (self, *node, row, get_key (self, row, CS_VTUNE_STACK), FALSE);
  *node = add_function (self, *node, function, get_key (self, function, CS_VTUNE_FUNCTION), FALSE);
  return end;
}

/* Text for people rounds times to the millisecond. */
static double
get_resolution (const Report *self, guint row, guint metric)
{
  const char *cell = cs_grid_get_cell (self->grid, row, get_metric (self, metric)->column);

  return g_str_has_suffix (cell, "s") && g_ascii_isdigit (cell[strlen (cell) - 2]) ? 1.001e-3 : 0;
}

/* A function's own row has all its cost, and the first row of each chain has that chain's part. */
static gboolean
add_callers (const Report *self, guint function, guint *row, GError **error)
{
  const guint n_metrics = self->columns->metrics->len;
  g_autofree double *in_chains = g_new0 (double, n_metrics);
  g_autofree double *slack = g_new0 (double, n_metrics);
  g_autofree CsNode *last_costly = g_new0 (CsNode, n_metrics);

  while (is_caller (self, *row) || (*row < self->grid->rows->len && is_blank (self, *row)))
    {
      const guint first = *row;
      CsNode node = CS_ROOT_ROW;

      *row = is_caller (self, first) ? add_chain (self, function, first, &node) : first + 1;
      for (guint i = 0; i < n_metrics; i++)
        if (get_cost (self, first, i) != 0)
          {
            cs_report_builder_add_value (self->builder, node, get_metric (self, i)->target,
                                         get_cost (self, first, i));
            in_chains[i] += get_cost (self, first, i);
            slack[i] += get_resolution (self, first, i);
            last_costly[i] = node;
          }
    }

  for (guint i = 0; i < n_metrics; i++)
    {
      const double whole = get_cost (self, function, i);
      const double rest = cs_value_add (whole, -in_chains[i]);
      const gboolean is_rounding =
        in_chains[i] > 0 && fabs (rest) <= fmax (TOLERANCE * in_chains[i], slack[i]);

      if (rest < 0 && !is_rounding)
        return cs_fail (error, CS_ERROR_DAMAGED,
                        _ ("the callers of the function on line %u add up to more than it has"),
                        cs_grid_get_row (self->grid, function)->line);
      if (rest != 0)
        cs_report_builder_add_value (
          self->builder,
          is_rounding ? last_costly[i]
                      : add_function (self, CS_ROOT_ROW, function,
                                      get_key (self, function, CS_VTUNE_FUNCTION), FALSE),
          get_metric (self, i)->target, rest);
    }
  return TRUE;
}

static gboolean
add_call_stacks (const Report *self, GError **error)
{
  for (guint row = 0; row < self->grid->rows->len;)
    {
      const guint function = row++;

      if (is_caller (self, function))
        return cs_fail (error, CS_ERROR_DAMAGED,
                        _ ("line %u has a caller, but no function above it"),
                        cs_grid_get_row (self->grid, function)->line);
      if (!is_blank (self, function) && !is_total (self, function)
          && !add_callers (self, function, &row, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
cs_vtune_add_rows (const CsGrid *grid,
                   const CsVtuneColumns *columns,
                   CsReportBuilder *builder,
                   GError **error)
{
  Report report = { grid, columns, builder };

  report.sum = add_up (&report);
  if (has (columns, CS_VTUNE_STACK))
    return has (columns, CS_VTUNE_FUNCTION) ? add_call_stacks (&report, error)
                                            : add_top_down (&report, error);

  add_list (&report);
  return TRUE;
}

char *
cs_vtune_dup_layout_name (const CsGrid *grid, const CsVtuneColumns *columns)
{
  static const CsVtuneKey keys[] = { CS_VTUNE_LINE, CS_VTUNE_FUNCTION, CS_VTUNE_FILE,
                                     CS_VTUNE_GROUP, CS_VTUNE_MODULE };
  g_autofree char *grouping = NULL;
  gsize key = 0;

  if (has (columns, CS_VTUNE_STACK))
    return g_strdup (has (columns, CS_VTUNE_FUNCTION) ? "VTune call stacks" : "VTune top-down");

  while (!has (columns, keys[key]))
    key++;
  grouping = keys[key] == CS_VTUNE_FUNCTION
               ? g_strdup ("function")
               : g_utf8_strdown (grid->header[columns->keys[keys[key]]], -1);
  return g_strconcat ("VTune by ", grouping, NULL);
}
