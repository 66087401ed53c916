#include "app/export/cs-export.h"
#include "app/timeline/cs-timeline-panes-private.h"
#include "app/timeline/cs-trace-request.h"
#include "report/timeline/cs-timeline-chart.h"

typedef struct
{
  CsTraceRequest *picture;
  char *marked_name;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  cs_trace_request_free (request->picture);
  g_free (request->marked_name);
  g_free (request);
}

static gpointer
chart_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  const CsTimelineOptions options = {
    .region = request->picture->region,
    .cut = request->picture->cut,
    .colors = request->picture->colors,
    .marked = request->picture->options.marked,
    .marked_name = request->marked_name,
    .width = CS_PICTURE_WIDTH,
    .height = CS_PICTURE_HEIGHT,
  };

  return cs_timeline_chart_new (&options, progress, error);
}

static void
chart_made_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTimelinePanes *self = owner;
  g_autoptr (CsChart) chart = result;
  g_autofree char *name = chart != NULL ? cs_chart_dup_label (chart) : NULL;

  if (chart != NULL)
    cs_export_chart (GTK_WIDGET (self), chart, name);
  cs_timeline_state_note_read (self->state, error);
}

void
cs_timeline_panes_export (CsTimelinePanes *self)
{
  static const CsJobFuncs funcs = { chart_worker, chart_made_cb, free_request, g_object_unref };
  const CsHighlight *highlight = cs_timeline_state_get_highlight (self->state);
  const CsTraceRequest picture = {
    .region = cs_timeline_state_get_visible (self->state),
    .cut = cs_timeline_state_get_cut (self->state),
    .options.marked = highlight != NULL ? highlight->contexts : NULL,
    .colors = cs_timeline_state_get_colors (self->state),
  };
  Request *request = g_new (Request, 1);

  if (self->export_job == NULL)
    {
      self->export_job = cs_job_new (&funcs, self);
      cs_job_spinner_add (self->spinner, self->export_job);
    }

  *request = (Request){ cs_trace_request_copy (&picture),
                        highlight != NULL ? g_strdup (highlight->name) : NULL };
  cs_job_start (self->export_job, request);
}
