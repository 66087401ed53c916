#include "analysis/trace/cs-trace-statistics.h"

#include <string.h>

#include "analysis/trace/cs-row-times.h"

typedef struct
{
  const CsLabel *labels;
  double *times;
} Sums;

static void
add_line_cb (guint position, const GArray *times, gpointer user_data)
{
  const Sums *sums = user_data;

  for (guint i = 0; i < times->len; i++)
    {
      const CsRowTime *entry = &g_array_index (times, CsRowTime, i);

      sums->times[sums->labels[entry->row]] += (double) entry->time;
    }
}

CsTraceStatistics *
cs_trace_statistics_new (const CsTraceRegion *region,
                         CsStackCut *cut,
                         CsProgress *progress,
                         GError **error)
{
  g_autofree double *times = g_new0 (double, cut->scopes->len);

  if (!cs_measure_row_times (region, add_line_cb, &(Sums){ cut->labels, times }, progress, error))
    return NULL;
  return cs_trace_statistics_new_from_times (cut, times);
}

static int
compare_times (gconstpointer first, gconstpointer second, gpointer cut)
{
  const CsProcedureTime *a = first;
  const CsProcedureTime *b = second;

  if (a->seconds != b->seconds)
    return a->seconds > b->seconds ? -1 : 1;
  return strcmp (cs_stack_cut_get_scope (cut, a->label)->procedure,
                 cs_stack_cut_get_scope (cut, b->label)->procedure);
}

CsTraceStatistics *
cs_trace_statistics_new_from_times (CsStackCut *cut, const double *times)
{
  CsTraceStatistics *self = g_new0 (CsTraceStatistics, 1);

  self->cut = cs_stack_cut_ref (cut);
  self->ranking = g_array_new (FALSE, FALSE, sizeof (CsProcedureTime));
  for (CsLabel label = 0; label < cut->scopes->len; label++)
    if (times[label] > 0)
      {
        const CsProcedureTime entry = { label, times[label] / CS_NANOSECONDS_PER_SECOND };

        g_array_append_vals (self->ranking, &entry, 1);
        self->total += times[label];
      }

  self->total /= CS_NANOSECONDS_PER_SECOND;
  g_array_sort_with_data (self->ranking, compare_times, cut);
  return self;
}

void
cs_trace_statistics_free (CsTraceStatistics *self)
{
  cs_stack_cut_unref (self->cut);
  g_array_unref (self->ranking);
  g_free (self);
}
