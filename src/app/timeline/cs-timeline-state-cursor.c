#include "analysis/trace/cs-line-choice.h"
#include "app/timeline/cs-timeline-state-private.h"
#include "report/timeline/cs-raster-cell.h"

typedef struct
{
  CsTrace *trace;
  CsTraceRaster *raster;
  guint line;
  CsTimeRange slice;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->trace);
  g_clear_pointer (&request->raster, cs_trace_raster_unref);
  g_free (request);
}

static gpointer
cursor_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  CsTraceMoment moment;

  if (!cs_find_shown_moment (request->trace, request->raster, request->line, request->slice,
                             &moment, progress, error))
    return NULL;
  return g_memdup2 (&moment, sizeof moment);
}

static void
cursor_found_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTimelineState *self = owner;
  g_autofree CsTraceMoment *moment = result;

  if (moment != NULL)
    self->cursor = *moment;
  else
    self->cursor.context = CS_NO_ROW;
  g_signal_emit_by_name (self, "cursor-changed");
  cs_timeline_state_note_read (self, error);
}

const CsJobFuncs cs_timeline_state_cursor_funcs = {
  .work = cursor_worker,
  .done = cursor_found_cb,
  .free_request = free_request,
  .free_result = g_free,
};

const CsTraceMoment *
cs_timeline_state_get_cursor (const CsTimelineState *self)
{
  return &self->cursor;
}

void
cs_timeline_state_pick (CsTimelineState *self, CsTraceRaster *raster, guint line, CsTimeRange slice)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ g_object_ref (self->whole->trace),
                        raster != NULL ? cs_trace_raster_ref (raster) : NULL, line, slice };
  self->cursor.line = line;
  self->cursor.time = cs_time_range_get_edge (slice, 1, 2);
  cs_job_start (self->cursor_job, request);
  g_signal_emit_by_name (self, "cursor-changed");
}

void
cs_timeline_state_place_cursor (CsTimelineState *self, guint line, CsTimeRange slice)
{
  cs_timeline_state_pick (self, NULL, line, slice);
}

void
cs_timeline_state_start_cursor (CsTimelineState *self)
{
  const CsTrace *trace = self->whole->trace;
  guint line = 0;
  gint64 time;

  while (line + 1 < self->whole->lines->len
         && cs_time_range_get_length (cs_trace_get_line (trace, line)->extent) == 0)
    line++;
  time = cs_time_range_get_edge (cs_trace_get_line (trace, line)->extent, 1, 2);
  cs_timeline_state_place_cursor (self, line, (CsTimeRange){ time, time + 1 });
}

void
cs_timeline_state_fetch_cursor (CsTimelineState *self)
{
  const CsTraceRegion *visible = self->visible;
  const guint position = cs_lines_find (visible->lines, self->cursor.line);
  const guint line = cs_trace_region_get_line (visible, MIN (position, visible->lines->len - 1));
  const gint64 time = CLAMP (self->cursor.time, visible->range.start, visible->range.end - 1);

  if (line != self->cursor.line || time != self->cursor.time)
    cs_timeline_state_place_cursor (self, line, (CsTimeRange){ time, time + 1 });
}
