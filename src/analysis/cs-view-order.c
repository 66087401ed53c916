#include "analysis/cs-view-order.h"

#include <stdlib.h>
#include <string.h>

#include "model/cs-compare.h"

typedef struct
{
  double value;
  double tie_value;
  const char *stem;
  CsRow row;
} Key;

typedef struct
{
  const CsView *view;
  int direction;
  int name_direction;
} Sorting;

/* The name without its line number, which is compared as a number. */
static const char *
get_stem (const CsScope *scope)
{
  if (scope->kind == CS_KIND_LOOP)
    return "loop at";
  return scope->kind == CS_KIND_LINE ? cs_path_get_base (scope->file) : scope->procedure;
}

static int
compare_places (const CsView *view, CsRow first, CsRow second)
{
  const CsScope a = cs_view_get_scope (view, first);
  const CsScope b = cs_view_get_scope (view, second);
  int order = strcmp (cs_path_get_base (a.file), cs_path_get_base (b.file));

  if (order == 0)
    order = CS_COMPARE (a.line, b.line);
  if (order == 0)
    order = CS_COMPARE (a.call_line, b.call_line);
  if (order == 0)
    order = CS_COMPARE (cs_view_get_id (view, first), cs_view_get_id (view, second));
  return order;
}

static int
compare_names (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const Sorting *sorting = user_data;
  const Key *a = first;
  const Key *b = second;
  const int order = g_ascii_strcasecmp (a->stem, b->stem);

  return sorting->name_direction
         * (order != 0 ? order : compare_places (sorting->view, a->row, b->row));
}

static int
compare_numbers (double a, double b, int direction)
{
  const int order = CS_COMPARE (!!isnan (a), !!isnan (b));

  return order != 0 ? order : direction * CS_COMPARE (a, b);
}

static int
compare_values (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const Sorting *sorting = user_data;
  const Key *a = first;
  const Key *b = second;
  const int order = compare_numbers (a->value, b->value, sorting->direction);

  return order != 0 ? order : compare_numbers (a->tie_value, b->tie_value, -1);
}

static void
look_up_name (const CsView *view, Key *key)
{
  const CsScope scope = cs_view_get_scope (view, key->row);

  key->stem = get_stem (&scope);
}

static Key
get_key (const CsView *view, CsRow row, const CsOrder *order)
{
  Key key = { .row = row };

  if (order->metric != NULL)
    key.value = cs_view_get_value (view, row, order->metric);
  if (order->metric != NULL && order->tie_metric != NULL)
    key.tie_value = cs_view_get_value (view, row, order->tie_metric);
  return key;
}

static Sorting
get_sorting (const CsView *view, const CsOrder *order)
{
  const int direction = order->is_ascending ? 1 : -1;

  return (Sorting){ view, direction, order->metric != NULL ? 1 : direction };
}

void
cs_view_sort_rows (const CsView *self, GArray *rows, guint n_needed, const CsOrder *order)
{
  Sorting sorting = get_sorting (self, order);
  g_autofree Key *keys = NULL;

  if (rows->len < 2)
    return;

  keys = g_new (Key, rows->len);
  for (guint i = 0; i < rows->len; i++)
    keys[i] = get_key (self, g_array_index (rows, CsRow, i), order);
  if (order->metric != NULL)
    qsort_r (keys, rows->len, sizeof (Key), compare_values, &sorting);

  /* Looking a name up costs more than comparing it, so that is done once for each row that ties. */
  for (guint start = 0, end = 0; start < MIN (rows->len, n_needed); start = end)
    {
      while (end < rows->len && compare_values (&keys[start], &keys[end], &sorting) == 0)
        end++;
      for (guint i = start; end - start > 1 && i < end; i++)
        look_up_name (self, &keys[i]);
      qsort_r (&keys[start], end - start, sizeof (Key), compare_names, &sorting);
    }

  for (guint i = 0; i < rows->len; i++)
    g_array_index (rows, CsRow, i) = keys[i].row;
}

GArray *
cs_view_list_sorted_children (const CsView *self, CsRow row, const CsOrder *order)
{
  GArray *children = cs_view_list_children (self, row);

  cs_view_sort_rows (self, children, children->len, order);
  return children;
}

CsRow
cs_view_find_first_child (const CsView *self, CsRow row, const CsOrder *order)
{
  g_autoptr (GArray) children = cs_view_list_children (self, row);
  Sorting sorting = get_sorting (self, order);
  Key first = { .row = CS_NO_ROW };

  for (guint i = 0; i < children->len; i++)
    {
      Key key = get_key (self, g_array_index (children, CsRow, i), order);
      const int by_value = i > 0 ? compare_values (&key, &first, &sorting) : -1;

      if (by_value > 0)
        continue;
      look_up_name (self, &key);
      if (by_value < 0 || compare_names (&key, &first, &sorting) < 0)
        first = key;
    }
  return first.row;
}
