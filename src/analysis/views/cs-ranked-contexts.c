#include "analysis/views/cs-ranked-contexts.h"

#include <math.h>

#include "model/cs-compare.h"

typedef struct
{
  CsRow context;
  double value;
} Entry;

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first;
  const Entry *b = second;

  return CS_COMPARE (b->value, a->value);
}

static GArray *
rank (const CsView *view, const GArray *contexts, const CsMetric *metric)
{
  g_autoptr (GArray) entries = g_array_sized_new (FALSE, FALSE, sizeof (Entry), contexts->len);
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (CsRow), contexts->len);

  for (guint i = 0; i < contexts->len; i++)
    {
      const CsRow context = g_array_index (contexts, CsRow, i);
      const double value = metric != NULL ? cs_view_get_value (view, context, metric) : 0;
      const Entry entry = { context, isnan (value) ? -INFINITY : value };

      g_array_append_val (entries, entry);
    }

  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++)
    g_array_append_val (rows, g_array_index (entries, Entry, i).context);
  return rows;
}

CsRankedContexts *
cs_ranked_contexts_new (const CsView *view,
                        CsRow row,
                        const CsMetric *metric,
                        CsProgress *progress,
                        GError **error)
{
  g_autoptr (CsContextSet) set = cs_view_list_contexts (view, row);
  const GArray *contexts = cs_context_set_get_rows (
    set, metric != NULL ? cs_metric_get_info (metric)->cost : CS_COST_EXCLUSIVE);
  CsView *top_down = cs_view_new_of_contexts (view, metric, progress, error);
  CsRankedContexts *self;

  if (top_down == NULL)
    return NULL;

  self = g_new (CsRankedContexts, 1);
  *self = (CsRankedContexts){
    .view = top_down,
    .rows = rank (top_down, contexts, metric),
    .n_nested = cs_context_set_get_rows (set, CS_COST_EXCLUSIVE)->len - contexts->len,
  };
  return self;
}

void
cs_ranked_contexts_free (CsRankedContexts *self)
{
  g_object_unref (self->view);
  g_array_unref (self->rows);
  g_free (self);
}
