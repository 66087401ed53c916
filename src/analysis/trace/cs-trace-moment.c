#include "analysis/trace/cs-trace-moment.h"

#include "analysis/trace/cs-trace-call.h"
#include "analysis/trace/cs-track-history.h"
#include "model/cs-trace-cursor.h"

static gboolean
find_typical (CsTrace *trace,
              guint track,
              CsTimeRange slice,
              CsTraceMoment *moment,
              CsProgress *progress,
              GError **error)
{
  g_autoptr (GArray) history = cs_list_track_history (trace, track, slice, 1, progress, error);
  g_autoptr (CsTraceCursor) cursor = NULL;
  CsSpan span;

  if (history == NULL)
    return FALSE;

  *moment = (CsTraceMoment){ track, cs_time_range_get_edge (slice, 1, 2),
                             g_array_index (history, CsRow, 0) };
  cursor = cs_trace_cursor_new (trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress,
                                cs_trace_get_track (trace, track)->n_records);
  cs_trace_cursor_begin (cursor, track, slice);
  while (cs_trace_cursor_take (cursor, slice.end, &span))
    if (span.row == moment->context)
      {
        moment->time = CLAMP (moment->time, span.start, span.end - 1);
        break;
      }
  return cs_trace_cursor_check (cursor, error);
}

static gboolean
find_marked (const CsTraceRegion *region,
             const GByteArray *marks,
             CsTraceMoment *moment,
             CsProgress *progress,
             GError **error)
{
  g_autoptr (CsTraceCursor) cursor =
    cs_trace_cursor_new (region->trace, CS_TRACE_CURSOR_FULL_CAPACITY, progress,
                         cs_trace_region_estimate_records (region));
  CsSpan span;

  for (guint i = 0; i < region->tracks->len; i++)
    {
      const guint track = cs_trace_region_get_track (region, i);

      cs_trace_cursor_begin (cursor, track, region->range);
      while (cs_trace_cursor_take (cursor, region->range.end, &span))
        if (marks->data[span.row])
          {
            *moment = (CsTraceMoment){ track, span.start + (span.end - span.start) / 2, span.row };
            return TRUE;
          }
    }
  return cs_trace_cursor_check (cursor, error);
}

GVariant *
cs_trace_moment_describe (const CsTraceMoment *self)
{
  return g_variant_new (CS_MOMENT_TYPE, self->track, self->time, self->context);
}

gboolean
cs_trace_moment_parse (CsTraceMoment *self,
                       const CsTrace *trace,
                       GVariant *description,
                       GError **error)
{
  g_variant_get (description, CS_MOMENT_TYPE, &self->track, &self->time, &self->context);
  return (self->track < cs_thread_list_get_length (cs_trace_get_threads (trace))
          && self->time >= -CS_LATEST_TIME && self->time <= CS_LATEST_TIME
          && (self->context <= cs_trace_get_idle_row (trace) || self->context == CS_NO_ROW))
         || cs_fail_as_malformed (error);
}

static GVariant *
serve_moment (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  CsTraceMoment moment;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, CS_NEEDS_TRACKS, progress, error))
    return NULL;

  return cs_find_typical_moment (asked.region, asked.marks, &moment, progress, error)
           ? cs_trace_moment_describe (&moment)
           : NULL;
}

const CsRemoteCall cs_moment_call = CS_TRACE_CALL ("moment", "()", CS_MOMENT_TYPE, serve_moment);

gboolean
cs_find_typical_moment (const CsTraceRegion *region,
                        const GByteArray *marks,
                        CsTraceMoment *moment,
                        CsProgress *progress,
                        GError **error)
{
  if (cs_trace_is_remote (region->trace))
    {
      g_autoptr (GVariant) found =
        cs_trace_call (&cs_moment_call, region, NULL, marks, NULL, progress, error);

      return found != NULL && cs_trace_moment_parse (moment, region->trace, found, error);
    }

  return find_typical (region->trace, cs_trace_region_get_track (region, 0), region->range, moment,
                       progress, error)
         && (marks == NULL || (moment->context != CS_NO_ROW && marks->data[moment->context])
             || find_marked (region, marks, moment, progress, error));
}
