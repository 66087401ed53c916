#include "app/state/cs-timeline-cursor.h"

#include "app/state/cs-job.h"
#include "report/timeline/cs-raster-cell.h"

/* Shorter waits would only flicker. */
#define STALE_MILLISECONDS 200

struct _CsTimelineCursor
{
  GObject parent_instance;

  CsTrace *trace;
  CsJob *job;
  guint stale_source;
  gboolean has_context;
  CsTraceMoment moment;
  const CsTraceMoment *address; /* of the moment */
};

typedef struct
{
  CsTrace *trace;
  CsTraceRaster *raster;
  guint track;
  CsTimeRange slice;
} Request;

G_DEFINE_FINAL_TYPE (CsTimelineCursor, cs_timeline_cursor, G_TYPE_OBJECT)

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

  if (!cs_find_shown_moment (request->trace, request->raster, request->track, request->slice,
                             &moment, progress, error))
    return NULL;
  return g_memdup2 (&moment, sizeof moment);
}

static void
cursor_found_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTimelineCursor *self = owner;
  g_autofree CsTraceMoment *moment = result;

  g_clear_handle_id (&self->stale_source, g_source_remove);
  self->has_context = moment != NULL;
  if (moment != NULL)
    self->moment = *moment;
  else
    self->moment.context = CS_NO_ROW;
  g_object_notify (G_OBJECT (self), "moment");
  if (error != NULL)
    g_signal_emit_by_name (self, "failed", error);
}

static void
stale_cb (gpointer user_data)
{
  CsTimelineCursor *self = user_data;

  self->stale_source = 0;
  self->has_context = FALSE;
  self->moment.context = CS_NO_ROW;
  g_object_notify (G_OBJECT (self), "moment");
}

static void
cs_timeline_cursor_finalize (GObject *object)
{
  CsTimelineCursor *self = CS_TIMELINE_CURSOR (object);

  g_clear_handle_id (&self->stale_source, g_source_remove);
  g_clear_object (&self->job);
  g_clear_object (&self->trace);

  G_OBJECT_CLASS (cs_timeline_cursor_parent_class)->finalize (object);
}

static void
cs_timeline_cursor_class_init (CsTimelineCursorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_timeline_cursor_finalize;

  cs_class_add_field (klass, "moment", G_TYPE_POINTER, offsetof (CsTimelineCursor, address));
  cs_class_add_signal (klass, "failed", G_TYPE_POINTER);
}

static void
cs_timeline_cursor_init (CsTimelineCursor *self)
{
  static const CsJobFuncs funcs = { cursor_worker, cursor_found_cb, free_request, g_free };

  self->job = cs_job_new (&funcs, self);
  self->moment.context = CS_NO_ROW;
  self->address = &self->moment;
}

CsTimelineCursor *
cs_timeline_cursor_new (CsTrace *trace)
{
  CsTimelineCursor *self = g_object_new (CS_TYPE_TIMELINE_CURSOR, NULL);
  guint track = 0;

  while (track + 1 < cs_thread_list_get_length (cs_trace_get_threads (trace))
         && cs_time_range_get_length (cs_trace_get_track (trace, track)->extent) == 0)
    track++;

  self->trace = g_object_ref (trace);
  cs_timeline_cursor_place (
    self, track, cs_time_range_get_edge (cs_trace_get_track (trace, track)->extent, 1, 2));
  return self;
}

const CsTraceMoment *
cs_timeline_cursor_get (const CsTimelineCursor *self)
{
  return &self->moment;
}

gboolean
cs_timeline_cursor_has_context (const CsTimelineCursor *self)
{
  return self->has_context;
}

gboolean
cs_timeline_cursor_is_busy (const CsTimelineCursor *self)
{
  return cs_job_is_busy (self->job);
}

void
cs_timeline_cursor_pick (CsTimelineCursor *self,
                         CsTraceRaster *raster,
                         guint track,
                         CsTimeRange slice)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ g_object_ref (self->trace),
                        raster != NULL ? cs_trace_raster_ref (raster) : NULL, track, slice };
  self->moment.track = track;
  self->moment.time = cs_time_range_get_edge (slice, 1, 2);
  if (self->stale_source == 0)
    self->stale_source = g_timeout_add_once (STALE_MILLISECONDS, stale_cb, self);
  cs_job_start (self->job, request);
  g_object_notify (G_OBJECT (self), "moment");
}

void
cs_timeline_cursor_place (CsTimelineCursor *self, guint track, gint64 time)
{
  cs_timeline_cursor_pick (self, NULL, track, (CsTimeRange){ time, time + 1 });
}
