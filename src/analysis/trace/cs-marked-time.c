#include "analysis/trace/cs-marked-time.h"

#include "analysis/trace/cs-row-times.h"
#include "analysis/trace/cs-trace-call.h"

typedef struct
{
  const guint8 *flags;
  gint64 *times;
} Sums;

static void
add_track_cb (guint track, const GArray *times, gpointer user_data)
{
  const Sums *sums = user_data;

  for (guint i = 0; i < times->len; i++)
    if (sums->flags[g_array_index (times, CsRowTime, i).row])
      sums->times[track] += g_array_index (times, CsRowTime, i).time;
}

static GVariant *
serve_order (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  g_autoptr (CsTrackOrder) order = NULL;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, CS_NEEDS_MARKS, progress, error))
    return NULL;

  order =
    cs_order_tracks (asked.region->trace, asked.region->range, asked.marks, NULL, progress, error);
  return order != NULL
           ? cs_pack (order->times,
                      cs_thread_list_get_length (cs_trace_get_threads (asked.region->trace)),
                      sizeof (gint64))
           : NULL;
}

const CsRemoteCall cs_track_order_call = CS_TRACE_CALL ("line-order", "()", "ay", serve_order);

static gboolean
measure (const CsTraceRegion *all,
         const GByteArray *marks,
         gint64 *times,
         CsProgress *progress,
         GError **error)
{
  g_autoptr (GVariant) packed = NULL;

  if (!cs_trace_is_remote (all->trace))
    return cs_measure_row_times (all, add_track_cb, &(Sums){ marks->data, times }, progress, error);

  packed = cs_trace_call (&cs_track_order_call, all, NULL, marks, NULL, progress, error);
  return packed != NULL && cs_unpack_into (packed, times, all->tracks->len, sizeof *times, error);
}

CsTrackOrder *
cs_order_tracks (CsTrace *trace,
                 CsTimeRange range,
                 const GByteArray *marks,
                 const char *name,
                 CsProgress *progress,
                 GError **error)
{
  g_autoptr (CsTraceRegion) all = cs_trace_region_new (trace, NULL, range);
  g_autofree gint64 *times = g_new0 (gint64, all->tracks->len);

  if (!measure (all, marks, times, progress, error))
    return NULL;
  return cs_track_order_new (name, range, g_steal_pointer (&times), all->tracks->len);
}

/* The first or the last place within @range where marked time begins. */
static gboolean
find_on_track (CsTraceCursor *cursor,
               const GByteArray *marks,
               guint track,
               CsTimeRange range,
               gboolean wants_last,
               CsTraceMoment *moment)
{
  gboolean was_marked = FALSE;
  gboolean is_found = FALSE;
  CsSpan span;

  /* From just before, to tell what begins at the start from what goes on there. */
  cs_trace_cursor_begin (cursor, track, (CsTimeRange){ range.start - 1, range.end });
  while ((wants_last || !is_found) && cs_trace_cursor_take (cursor, range.end, &span))
    {
      if (marks->data[span.row] && !was_marked && span.start >= range.start)
        {
          *moment = (CsTraceMoment){ track, span.start, span.row };
          is_found = TRUE;
        }
      was_marked = marks->data[span.row];
    }
  return is_found;
}

/* @origin is the position of the track to begin with. */
static gboolean
search (const CsTraceRegion *region,
        guint origin,
        const GByteArray *marks,
        gboolean is_backward,
        CsTraceMoment *moment,
        CsProgress *progress,
        GError **error)
{
  const guint n_tracks = region->tracks->len;
  const CsTimeRange rest = is_backward ? (CsTimeRange){ region->range.start, moment->time }
                                       : (CsTimeRange){ moment->time + 1, region->range.end };
  g_autoptr (CsTraceCursor) cursor =
    cs_trace_cursor_new (region->trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress,
                         cs_trace_region_estimate_records (region));

  moment->context = CS_NO_ROW;
  for (guint i = 0; i <= n_tracks && cursor->error == NULL; i++)
    {
      const guint position = (origin + (is_backward ? n_tracks - i : i)) % n_tracks;

      if (find_on_track (cursor, marks, cs_trace_region_get_track (region, position),
                         i == 0 ? rest : region->range, is_backward, moment))
        break;
    }
  return cs_trace_cursor_check (cursor, error);
}

static GVariant *
serve_occurrence (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  g_autoptr (GVariant) start = NULL;
  CsTraceMoment moment;
  gboolean is_backward;
  guint origin;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, CS_NEEDS_MARKS | CS_NEEDS_TRACKS,
                                 progress, error))
    return NULL;

  g_variant_get (asked.details, "(ub*)", &origin, &is_backward, &start);
  return cs_trace_moment_parse (&moment, asked.region->trace, start, error)
             && search (asked.region, origin, asked.marks, is_backward, &moment, progress, error)
           ? cs_trace_moment_describe (&moment)
           : NULL;
}

const CsRemoteCall cs_occurrence_call =
  CS_TRACE_CALL ("occurrence", "(ub" CS_MOMENT_TYPE ")", CS_MOMENT_TYPE, serve_occurrence);

gboolean
cs_find_occurrence (const CsTraceRegion *region,
                    const GByteArray *marks,
                    int direction,
                    CsTraceMoment *moment,
                    CsProgress *progress,
                    GError **error)
{
  const guint origin = cs_trace_region_find (region, moment->track);
  g_autoptr (GVariant) found = NULL;

  if (!cs_trace_is_remote (region->trace))
    return search (region, origin, marks, direction < 0, moment, progress, error);

  moment->context = CS_NO_ROW;
  found = cs_trace_call (
    &cs_occurrence_call, region, NULL, marks,
    g_variant_new ("(ub*)", origin, direction < 0, cs_trace_moment_describe (moment)), progress,
    error);
  return found != NULL && cs_trace_moment_parse (moment, region->trace, found, error);
}
