#include "analysis/cs-hot-path.h"

#include "analysis/cs-view-order.h"
#include "analysis/spread/cs-view-spread.h"

/* After a failure their values are undefined, which ends the path. */
static GArray *
list_ready_children (const CsView *self, CsRow row, const CsOrder *order)
{
  if (cs_view_has_figure_inputs (self))
    {
      g_autoptr (GArray) children = cs_view_list_children (self, row);

      cs_view_prepare_rows (self, children, NULL, NULL);
    }
  return cs_view_list_sorted_children (self, row, order);
}

GArray *
cs_view_find_hot_path (const CsView *self, CsRow start, const CsMetric *metric, double threshold)
{
  const CsOrder descending = { .metric = metric };
  GArray *path = g_array_new (FALSE, FALSE, sizeof (CsRow));
  CsRow row = start;

  g_array_append_val (path, row);
  while (cs_view_has_children (self, row))
    {
      g_autoptr (GArray) children = list_ready_children (self, row, &descending);
      /* <other> is no place in the code, so the path passes it over. */
      const guint first = g_array_index (children, CsRow, 0) == cs_view_get_other_row (self);
      CsRow largest;
      double value;

      if (first == children->len)
        break;

      largest = g_array_index (children, CsRow, first);
      value = cs_view_get_value (self, largest, metric);
      if (!(value > 0 && value >= threshold * cs_view_get_value (self, row, metric)))
        break;

      row = largest;
      g_array_append_val (path, row);
    }
  return path;
}
