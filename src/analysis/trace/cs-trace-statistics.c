#include "analysis/trace/cs-trace-statistics.h"

#include <string.h>

#include "analysis/trace/cs-row-times.h"
#include "analysis/trace/cs-trace-call.h"

typedef struct
{
  const CsLabel *labels;
  double *times;
} Sums;

static void
add_track_cb (guint position, const GArray *times, gpointer user_data)
{
  const Sums *sums = user_data;

  for (guint i = 0; i < times->len; i++)
    {
      const CsRowTime *entry = &g_array_index (times, CsRowTime, i);

      sums->times[sums->labels[entry->row]] += (double) entry->time;
    }
}

GVariant *
cs_trace_statistics_describe (const CsTraceStatistics *self)
{
  GVariantBuilder ranking;

  g_variant_builder_init (&ranking, G_VARIANT_TYPE ("a(ud)"));
  for (guint i = 0; i < self->ranking->len; i++)
    g_variant_builder_add (&ranking, "(ud)",
                           g_array_index (self->ranking, CsProcedureTime, i).label,
                           g_array_index (self->ranking, CsProcedureTime, i).seconds);
  return g_variant_new (CS_STATISTICS_TYPE, self->total, &ranking);
}

static CsTraceStatistics *
new_empty (CsStackCut *cut)
{
  CsTraceStatistics *self = g_new0 (CsTraceStatistics, 1);

  self->cut = cs_stack_cut_ref (cut);
  self->ranking = g_array_new (FALSE, FALSE, sizeof (CsProcedureTime));
  return self;
}

CsTraceStatistics *
cs_trace_statistics_fetch (const CsRemoteCall *call,
                           const CsTraceRegion *region,
                           CsStackCut *cut,
                           CsProgress *progress,
                           GError **error)
{
  g_autoptr (GVariant) result = cs_trace_call (call, region, cut, NULL, NULL, progress, error);
  g_autoptr (CsTraceStatistics) self = new_empty (cut);
  g_autoptr (GVariantIter) ranking = NULL;
  CsProcedureTime entry;

  if (result == NULL)
    return NULL;

  g_variant_get (result, CS_STATISTICS_TYPE, &self->total, &ranking);
  while (g_variant_iter_next (ranking, "(ud)", &entry.label, &entry.seconds))
    {
      if (entry.label >= cut->scopes->len || !(entry.seconds > 0 && entry.seconds <= self->total))
        {
          cs_fail_as_malformed (error);
          return NULL;
        }
      g_array_append_vals (self->ranking, &entry, 1);
    }
  return g_steal_pointer (&self);
}

static GVariant *
serve_statistics (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  g_autoptr (CsTraceStatistics) self = NULL;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, CS_NEEDS_CUT, progress, error))
    return NULL;

  self = cs_trace_statistics_new (asked.region, asked.cut, progress, error);
  return self != NULL ? cs_trace_statistics_describe (self) : NULL;
}

const CsRemoteCall cs_statistics_call =
  CS_TRACE_CALL ("statistics", "()", CS_STATISTICS_TYPE, serve_statistics);

CsTraceStatistics *
cs_trace_statistics_new (const CsTraceRegion *region,
                         CsStackCut *cut,
                         CsProgress *progress,
                         GError **error)
{
  g_autofree double *times = g_new0 (double, cut->scopes->len);

  if (cs_trace_is_remote (region->trace))
    return cs_trace_statistics_fetch (&cs_statistics_call, region, cut, progress, error);
  if (!cs_measure_row_times (region, add_track_cb, &(Sums){ cut->labels, times }, progress, error))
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
  CsTraceStatistics *self = new_empty (cut);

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
