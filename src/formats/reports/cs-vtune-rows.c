#include "formats/reports/cs-vtune-rows.h"

#include <glib/gi18n.h>

#include "formats/reports/cs-vtune-numbers.h"
#include "model/cs-error.h"

/* Rows may differ from their total by this much, from rounding. */
#define TOLERANCE 1e-3

#define CALL_GRAPH_FOOTER "Index"

struct _CsVtuneRows
{
  const CsGrid *grid;
  const CsVtuneHeader *header;
  GArray *metrics;
  char point;
  double *first_values;  /* by row: the first metric, which is asked for most */
  double sum;            /* of the first metric, over the rows that are not called Total */
  double *runs;          /* by metric: the sum without any total, or 0 until it is needed */
  double *last_places;   /* by column: the least worth of a last digit, or 0 until it is needed */
  gboolean *is_overload; /* by row */
};

const CsGrid *
cs_vtune_rows_get_grid (const CsVtuneRows *self)
{
  return self->grid;
}

const CsVtuneHeader *
cs_vtune_rows_get_header (const CsVtuneRows *self)
{
  return self->header;
}

guint
cs_vtune_rows_get_n_metrics (const CsVtuneRows *self)
{
  return self->metrics->len;
}

const CsVtuneMetric *
cs_vtune_rows_get_metric (const CsVtuneRows *self, guint metric)
{
  return &g_array_index (self->metrics, CsVtuneMetric, metric);
}

static const char *
get_cell (const CsVtuneRows *self, guint row, guint column)
{
  return column != CS_VTUNE_NO_COLUMN ? cs_grid_get_cell (self->grid, row, column) : "";
}

const char *
cs_vtune_rows_get_key (const CsVtuneRows *self, guint row, CsVtuneKey key)
{
  return get_cell (self, row, self->header->keys[key]);
}

static double
parse_cell (const CsVtuneRows *self, guint row, guint column)
{
  double value;
  CsUnit unit;

  return cs_vtune_parse_number (get_cell (self, row, column), self->point, &value, &unit) ? value
                                                                                          : NAN;
}

double
cs_vtune_rows_get_value (const CsVtuneRows *self, guint row, guint column)
{
  return column == cs_vtune_rows_get_metric (self, 0)->column ? self->first_values[row]
                                                              : parse_cell (self, row, column);
}

/* A spreadsheet drops final zeros, so the column's longest number shows the precision. Only sizes,
 * such as "1.6 GB", each have their own. */
double
cs_vtune_rows_get_rounding (CsVtuneRows *self, guint row, guint column)
{
  const char *cell = get_cell (self, row, column);
  double *place;

  if (*cell == '\0')
    return 0;
  if (g_str_has_suffix (cell, "B"))
    return cs_vtune_get_last_place (cell, self->point) / 2;

  place = &self->last_places[column];
  if (*place == 0)
    {
      *place = NAN;
      for (guint i = 0; i < self->grid->rows->len; i++)
        *place = fmin (*place, cs_vtune_get_last_place (get_cell (self, i, column), self->point));
    }
  return *place > 0 ? *place / 2 : 0;
}

double
cs_vtune_rows_get_cost (const CsVtuneRows *self, guint row, guint metric)
{
  const CsVtuneMetric *info = cs_vtune_rows_get_metric (self, metric);
  const double value = info->is_additive ? cs_vtune_rows_get_value (self, row, info->column) : 0;

  return isnan (value) ? 0 : value;
}

gboolean
cs_vtune_rows_has_cost (const CsVtuneRows *self, guint row)
{
  for (guint i = 0; i < self->metrics->len; i++)
    if (cs_vtune_rows_get_cost (self, row, i) != 0)
      return TRUE;
  return FALSE;
}

static gboolean
is_nameless (const CsVtuneRows *self, guint row)
{
  for (CsVtuneKey key = 0; key < CS_VTUNE_N_KEYS; key++)
    if (key != CS_VTUNE_LINE && *cs_vtune_rows_get_key (self, row, key) != '\0')
      return FALSE;
  return TRUE;
}

/* An added column, such as one that numbers the rows, may fill a blank one too. */
gboolean
cs_vtune_rows_is_blank (const CsVtuneRows *self, guint row)
{
  return is_nameless (self, row) && !cs_vtune_rows_has_cost (self, row);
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
is_named_only (const CsVtuneRows *self, guint row, const char *const *words)
{
  gboolean is_named_so = FALSE;

  for (CsVtuneKey key = 0; key < CS_VTUNE_N_KEYS; key++)
    {
      const char *cell = cs_vtune_rows_get_key (self, row, key);

      if (is_among (words, cell))
        is_named_so = TRUE;
      else if (key != CS_VTUNE_LINE
               && !is_among ((const char *const[]){ "", "-", "[Unknown]", NULL }, cell))
        return FALSE;
    }
  return is_named_so || is_among (words, cs_grid_get_cell (self->grid, row, 0));
}

gboolean
cs_vtune_rows_is_caller (const CsVtuneRows *self, guint row)
{
  return row < self->grid->rows->len
         && *cs_vtune_rows_get_key (self, row, CS_VTUNE_FUNCTION) == '\0'
         && *cs_vtune_rows_get_key (self, row, CS_VTUNE_STACK) != '\0';
}

gboolean
cs_vtune_rows_is_called_total (const CsVtuneRows *self, guint row)
{
  static const char *const words[] = {
    "Total", "Total:", "Totals", "[Total]", "Grand Total", NULL
  };

  return is_named_only (self, row, words);
}

/* A total may be rounded, or the rows cut short, but a small one is a function. "sum" is a likely
 * name for a function, so such a row must hold just as much as the others. */
gboolean
cs_vtune_rows_is_total (const CsVtuneRows *self, guint row)
{
  const gboolean is_called_total = cs_vtune_rows_is_called_total (self, row);
  double own;

  if (!is_called_total && !is_nameless (self, row)
      && !is_named_only (self, row, (const char *const[]){ "Sum", NULL }))
    return FALSE;

  own = cs_vtune_rows_get_cost (self, row, 0);
  return is_called_total ? own == 0 || own >= self->sum / 2
                         : own != 0 && fabs (self->sum - 2 * own) <= TOLERANCE * own;
}

static gboolean
is_counted (const CsVtuneRows *self, guint row)
{
  if (self->header->layout == CS_VTUNE_CALL_STACKS)
    return !cs_vtune_rows_is_caller (self, row);
  return self->header->layout != CS_VTUNE_NESTED_LIST
         || cs_grid_get_row (self->grid, row)->indent == 0;
}

static double
add_up (const CsVtuneRows *self)
{
  double sum = 0;

  for (guint row = 0; row < self->grid->rows->len; row++)
    if (!cs_vtune_rows_is_called_total (self, row) && is_counted (self, row))
      sum += cs_vtune_rows_get_cost (self, row, 0);
  return sum;
}

static double
get_run (CsVtuneRows *self, guint metric)
{
  if (self->runs[metric] == 0)
    for (guint row = 0; row < self->grid->rows->len; row++)
      if (is_counted (self, row) && !cs_vtune_rows_is_total (self, row))
        self->runs[metric] += cs_vtune_rows_get_cost (self, row, metric);
  return self->runs[metric];
}

/* A share that is too small for the row's own cost shows that rows are missing. Nothing then rules
 * out callees. */
gboolean
cs_vtune_rows_has_callees (CsVtuneRows *self, guint row, guint metric)
{
  const CsVtuneMetric *info = cs_vtune_rows_get_metric (self, metric);
  const double own = cs_vtune_rows_get_cost (self, row, metric);
  const double total = cs_vtune_rows_get_value (self, row, info->total_column);
  double scale;

  if (isnan (total))
    return cs_vtune_rows_get_value (self, row, info->children_column) > 0;
  if (own == 0)
    return total != 0;

  scale = info->is_total_percent ? get_run (self, metric) / 100 : 1;
  return fabs (total * scale - own)
         > cs_vtune_rows_get_rounding (self, row, info->total_column) * fabs (scale)
             + cs_vtune_rows_get_rounding (self, row, info->column)
             + (info->is_total_percent ? TOLERANCE * fabs (own) : 0);
}

static const char *
get_name (const CsVtuneRows *self, guint row)
{
  return self->header->layout == CS_VTUNE_CALL_STACKS && cs_vtune_rows_is_caller (self, row)
           ? cs_vtune_rows_get_key (self, row, CS_VTUNE_STACK)
           : get_cell (self, row, self->header->name);
}

/* NULL if the report does not give it. */
static const char *
get_full_name (const CsVtuneRows *self, guint row)
{
  const char *name = cs_vtune_rows_get_key (self, row, CS_VTUNE_FULL_NAME);

  return *name != '\0' && !g_str_equal (name, "[Unknown]") ? name : NULL;
}

CsFunctionInfo
cs_vtune_rows_get_function (const CsVtuneRows *self, guint row)
{
  return (CsFunctionInfo){
    self->is_overload[row] ? get_full_name (self, row) : get_name (self, row),
    cs_vtune_rows_get_key (self, row, CS_VTUNE_MODULE),
    cs_vtune_rows_get_key (self, row, CS_VTUNE_FUNCTION_FILE),
    get_name (self, row),
    *get_name (self, row) != '\0' ? get_full_name (self, row) : NULL,
  };
}

/* Overloads have one name in one module, and several full names. */
static void
find_overloads (CsVtuneRows *self)
{
  const guint n_rows = self->grid->rows->len;
  g_autoptr (GHashTable) first_rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint *firsts = g_new (guint, n_rows);

  for (guint row = 0; row < n_rows; row++)
    {
      const char *full_name = get_full_name (self, row);
      g_autofree char *key = NULL;
      gpointer first;

      firsts[row] = row;
      if (full_name == NULL)
        continue;

      key = g_strconcat (get_name (self, row), "\n",
                         cs_vtune_rows_get_key (self, row, CS_VTUNE_MODULE), NULL);
      if (!g_hash_table_lookup_extended (first_rows, key, NULL, &first))
        {
          g_hash_table_insert (first_rows, g_steal_pointer (&key), GUINT_TO_POINTER (row));
          continue;
        }

      firsts[row] = GPOINTER_TO_UINT (first);
      if (!g_str_equal (full_name, get_full_name (self, firsts[row])))
        self->is_overload[firsts[row]] = TRUE;
    }

  for (guint row = 0; row < n_rows; row++)
    self->is_overload[row] = self->is_overload[firsts[row]];
}

/* Several rows with a cost but no name are the sign of a layout that is not understood. */
static gboolean
check_names (const CsVtuneRows *self, GError **error)
{
  guint n_nameless = 0;

  if (self->header->layout == CS_VTUNE_CALL_GRAPH || cs_vtune_has_key (self->header, CS_VTUNE_LINE))
    return TRUE;

  for (guint row = 0; row < self->grid->rows->len; row++)
    if (*get_name (self, row) == '\0' && cs_vtune_rows_has_cost (self, row)
        && !cs_vtune_rows_is_total (self, row) && ++n_nameless > 1)
      return cs_vtune_refuse_layout (cs_grid_get_row (self->grid, row)->line,
                                     _ ("the row has a cost but no name"), error);
  return TRUE;
}

static gboolean
read_grid (CsGrid *grid, const CsVtuneHeader *header, GError **error)
{
  const gboolean has_function =
    cs_vtune_has_key (header, CS_VTUNE_FUNCTION) || cs_vtune_has_key (header, CS_VTUNE_STACK);

  /* An index of the names follows a call graph. */
  if (!cs_grid_read_rows (grid, has_function ? header->name : 0,
                          header->layout == CS_VTUNE_CALL_GRAPH ? CALL_GRAPH_FOOTER : NULL, error))
    return FALSE;
  return strstr (grid->unread, ":Children") == NULL
         || cs_fail (error, CS_ERROR_FORMAT,
                     _ ("the file holds several reports; put each in a file of its own"));
}

CsVtuneRows *
cs_vtune_rows_read (CsGrid *grid, const CsVtuneHeader *header, CsBuilder *builder, GError **error)
{
  g_autoptr (CsVtuneRows) self = NULL;
  GArray *metrics;
  char point;

  if (!read_grid (grid, header, error)
      || (metrics = cs_vtune_add_metrics (grid, header, builder, &point, error)) == NULL)
    return NULL;

  self = g_new (CsVtuneRows, 1);
  *self = (CsVtuneRows){ grid, header, metrics, point };
  self->runs = g_new0 (double, metrics->len);
  self->last_places = g_new0 (double, grid->n_columns);
  self->is_overload = g_new0 (gboolean, grid->rows->len);
  self->first_values = g_new (double, grid->rows->len);
  for (guint row = 0; row < grid->rows->len; row++)
    self->first_values[row] = parse_cell (self, row, cs_vtune_rows_get_metric (self, 0)->column);
  self->sum = add_up (self);
  if (cs_vtune_has_key (header, CS_VTUNE_FULL_NAME))
    find_overloads (self);
  return check_names (self, error) ? g_steal_pointer (&self) : NULL;
}

void
cs_vtune_rows_free (CsVtuneRows *self)
{
  g_array_unref (self->metrics);
  g_free (self->first_values);
  g_free (self->runs);
  g_free (self->last_places);
  g_free (self->is_overload);
  g_free (self);
}
