#include "analysis/cs-view-order.h"

#include <string.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct
{
  double value;
  CsRow row;
} Key;

typedef struct
{
  const CsView *view;
  const CsOrder *order;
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
compare_names (const CsView *view, CsRow first, CsRow second)
{
  const CsScope a = cs_view_get_scope (view, first);
  const CsScope b = cs_view_get_scope (view, second);
  int order = g_ascii_strcasecmp (get_stem (&a), get_stem (&b));

  if (order == 0)
    order = strcmp (cs_path_get_base (a.file), cs_path_get_base (b.file));
  if (order == 0)
    order = COMPARE (a.line, b.line);
  if (order == 0)
    order = COMPARE (a.call_line, b.call_line);
  if (order == 0)
    order = COMPARE (cs_view_get_id (view, first), cs_view_get_id (view, second));
  return order;
}

static int
compare_keys (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const Sorting *sorting = user_data;
  const int direction = sorting->order->is_ascending ? 1 : -1;
  const Key *a = first;
  const Key *b = second;
  int order;

  if (sorting->order->metric == NULL)
    return direction * compare_names (sorting->view, a->row, b->row);

  order = COMPARE (!!isnan (a->value), !!isnan (b->value));
  if (order == 0)
    order = direction * COMPARE (a->value, b->value);
  return order != 0 ? order : compare_names (sorting->view, a->row, b->row);
}

GArray *
cs_view_list_sorted_children (const CsView *self, CsRow row, const CsOrder *order)
{
  GArray *children = cs_view_list_children (self, row);
  g_autoptr (GArray) keys = NULL;
  Sorting sorting = { self, order };

  if (children->len < 2)
    return children;

  keys = g_array_sized_new (FALSE, FALSE, sizeof (Key), children->len);
  for (guint i = 0; i < children->len; i++)
    {
      const CsRow child = g_array_index (children, CsRow, i);
      const Key key = { order->metric != NULL ? cs_view_get_value (self, child, order->metric) : 0,
                        child };

      g_array_append_val (keys, key);
    }

  g_array_sort_with_data (keys, compare_keys, &sorting);
  for (guint i = 0; i < children->len; i++)
    g_array_index (children, CsRow, i) = g_array_index (keys, Key, i).row;
  return children;
}
