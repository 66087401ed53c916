#include "analysis/trace/cs-line-order.h"

static int
compare_times (gconstpointer first, gconstpointer second, gpointer times)
{
  const gint64 a = ((const gint64 *) times)[*(const guint *) first];
  const gint64 b = ((const gint64 *) times)[*(const guint *) second];

  return (a < b) - (a > b);
}

CsLineOrder *
cs_line_order_new (const char *name, CsTimeRange range, gint64 *times, guint n_lines)
{
  CsLineOrder *self = g_atomic_rc_box_new (CsLineOrder);
  g_autoptr (GArray) lines = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_lines);

  *self = (CsLineOrder){ g_strdup (name), range, times, g_new (guint, n_lines) };
  for (guint line = 0; line < n_lines; line++)
    g_array_append_val (lines, line);
  g_array_sort_with_data (lines, compare_times, times);
  for (guint place = 0; place < n_lines; place++)
    self->places[g_array_index (lines, guint, place)] = place;
  return self;
}

CsLineOrder *
cs_line_order_new_by_group (const CsThreadList *lines, CsTimeRange range, const CsGroups *groups)
{
  const guint n_lines = cs_thread_list_get_length (lines);
  gint64 *keys = g_new (gint64, n_lines);

  for (guint line = 0; line < n_lines; line++)
    keys[line] = (cs_groups_find (groups, cs_thread_list_get (lines, line)) + 1)
                 % (cs_groups_get_length (groups) + 1);
  return cs_line_order_new (NULL, range, keys, n_lines);
}

CsLineOrder *
cs_line_order_ref (CsLineOrder *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_order (gpointer data)
{
  CsLineOrder *self = data;

  g_free (self->name);
  g_free (self->times);
  g_free (self->places);
}

void
cs_line_order_unref (CsLineOrder *self)
{
  g_atomic_rc_box_release_full (self, clear_order);
}
