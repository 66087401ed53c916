#include "analysis/cs-view-order.h"

#include <stdlib.h>
#include <string.h>

#include "model/cs-compare.h"

typedef struct
{
  double value;
  const char *stem;
  CsRow row;
} Key;

typedef struct
{
  const CsView *view;
  int direction;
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

  return sorting->direction * (order != 0 ? order : compare_places (sorting->view, a->row, b->row));
}

static int
compare_values (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const Sorting *sorting = user_data;
  const Key *a = first;
  const Key *b = second;
  const int order = CS_COMPARE (!!isnan (a->value), !!isnan (b->value));

  return order != 0 ? order : sorting->direction * CS_COMPARE (a->value, b->value);
}

/* Looking a name up costs more than comparing it, so that is done once for each row. */
static void
sort_by_name (Key *keys, guint n_keys, Sorting sorting)
{
  if (n_keys < 2)
    return;

  for (guint i = 0; i < n_keys; i++)
    {
      const CsScope scope = cs_view_get_scope (sorting.view, keys[i].row);

      keys[i].stem = get_stem (&scope);
    }
  qsort_r (keys, n_keys, sizeof (Key), compare_names, &sorting);
}

static void
sort_by_value (Key *keys, guint n_keys, guint n_needed, const CsMetric *metric, Sorting sorting)
{
  for (guint i = 0; i < n_keys; i++)
    keys[i].value = cs_view_get_value (sorting.view, keys[i].row, metric);
  qsort_r (keys, n_keys, sizeof (Key), compare_values, &sorting);

  for (guint start = 0, end = 0; start < MIN (n_keys, n_needed); start = end)
    {
      while (end < n_keys && compare_values (&keys[start], &keys[end], &sorting) == 0)
        end++;
      sort_by_name (&keys[start], end - start, (Sorting){ sorting.view, 1 });
    }
}

void
cs_view_sort_rows (const CsView *self, GArray *rows, guint n_needed, const CsOrder *order)
{
  const Sorting sorting = { self, order->is_ascending ? 1 : -1 };
  g_autofree Key *keys = NULL;

  if (rows->len < 2)
    return;

  keys = g_new (Key, rows->len);
  for (guint i = 0; i < rows->len; i++)
    keys[i].row = g_array_index (rows, CsRow, i);
  if (order->metric != NULL)
    sort_by_value (keys, rows->len, n_needed, order->metric, sorting);
  else
    sort_by_name (keys, rows->len, sorting);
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
