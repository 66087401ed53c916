#include "app/timeline/cs-time-strip.h"

#include "app/state/cs-job.h"
#include "app/timeline/cs-timeline-canvas.h"
#include "app/timeline/cs-timeline-gestures.h"
#include "app/timeline/cs-trace-request.h"
#include "app/widgets/cs-drawing.h"
#include "report/timeline/cs-stack-plot.h"
#include "report/timeline/cs-summary-plot.h"
#include "report/timeline/cs-trace-words.h"

#define LEAST_HEIGHT 60
#define BOTTOM_MARGIN 9

struct _CsTimeStrip
{
  CsPane parent_instance;

  CsTimelineState *state;
  CsTimelineGestures *gestures;
  CsTimelineLayout *layout;
  GskRenderNode *picture;

  CsStripKind kind;
  CsJob *job;
  CsTraceRequest *asked;
  CsTraceSummary *summary; /* at most one of these two is there */
  CsTrackStacks *stacks;
};

G_DEFINE_FINAL_TYPE (CsTimeStrip, cs_time_strip, CS_TYPE_PANE)

static CsSummaryPlot
get_summary_plot (const CsTimeStrip *self)
{
  const CsTimelineLayout *layout = self->layout;

  return (CsSummaryPlot){ self->summary, layout->scale, layout->plot.y, layout->plot.height };
}

static CsStackPlot
get_stack_plot (CsTimeStrip *self)
{
  const CsTimelineLayout *layout = self->layout;
  const CsChartStyle style = cs_widget_get_chart_style (GTK_WIDGET (self));

  return (CsStackPlot){
    .stacks = self->stacks,
    .scale = layout->scale,
    .y = layout->plot.y,
    .height = layout->plot.height,
    .line_height = cs_chart_style_get_line_height (&style),
    .depth = cs_cut_loader_get_depth (self->state->cuts),
  };
}

static void
redraw (CsTimeStrip *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
forget_results (CsTimeStrip *self)
{
  g_clear_pointer (&self->summary, cs_trace_summary_free);
  g_clear_pointer (&self->stacks, cs_track_stacks_free);
}

static gpointer
summary_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const CsTraceRequest *request = data;

  return cs_trace_summary_new (request->region, request->cut, request->options.width, progress,
                               error);
}

static gpointer
stacks_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const CsTraceRequest *request = data;
  const CsTraceRegion *region = request->region;

  return cs_track_stacks_new (region->trace, request->cut, cs_trace_region_get_track (region, 0),
                              region->range, request->options.width, progress, error);
}

static void
describe (CsTimeStrip *self)
{
  g_autofree char *label = self->summary != NULL ? cs_trace_summary_dup_label (self->summary)
                                                 : cs_track_stacks_dup_label (self->stacks);
  g_autofree char *text = self->summary != NULL ? cs_trace_summary_dup_description (self->summary)
                                                : cs_track_stacks_dup_description (self->stacks);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
loaded_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTimeStrip *self = owner;

  forget_results (self);
  if (self->kind == CS_STRIP_SUMMARY)
    self->summary = result;
  else
    self->stacks = result;

  if (result != NULL)
    describe (self);
  redraw (self);
  cs_timeline_state_note_read (self->state, error);
}

static void
load (CsTimeStrip *self)
{
  CsTraceRegion *visible = cs_navigator_get_visible (self->state->navigator);
  g_autoptr (CsTraceRegion) track = cs_trace_region_new_for_track (
    visible->trace, cs_timeline_cursor_get (self->state->cursor)->track, visible->range);
  CsTraceRequest requested = { self->kind == CS_STRIP_SUMMARY ? visible : track,
                               cs_cut_loader_get_cut (self->state->cuts) };

  if (self->layout == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  requested.options.width = cs_timeline_layout_count_columns (self->layout);
  if (cs_trace_request_update (&self->asked, &requested))
    cs_job_start (self->job, cs_trace_request_copy (&requested));
}

static void
lay_out (CsTimeStrip *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (gtk_widget_get_width (widget) == 0)
    return;

  /* It shares the time axis above it. */
  g_clear_pointer (&self->layout, cs_timeline_layout_free);
  self->layout = cs_canvas_lay_out (widget, self->state);
  self->layout->plot.height = gtk_widget_get_height (widget) - self->layout->plot.y - BOTTOM_MARGIN;
  redraw (self);
}

/* The last picture is stretched, and the cores are left to the timeline until it stops moving. */
static void
moved_cb (CsTimeStrip *self)
{
  cs_job_cancel (self->job);
  g_clear_pointer (&self->asked, cs_trace_request_free);
  lay_out (self);
}

static char *
dup_pointed_text (CsTimeStrip *self)
{
  const CsTraceRegion *band = cs_timeline_gestures_get_band (self->gestures);
  double x, y;

  if (band != NULL)
    return cs_trace_region_dup_description (band);
  if (!cs_timeline_gestures_get_pointer (self->gestures, &x, &y))
    return NULL;

  if (self->summary != NULL)
    {
      const CsSummaryPlot plot = get_summary_plot (self);

      return cs_summary_plot_dup_text (&plot, x, y);
    }
  if (self->stacks != NULL)
    {
      const CsStackPlot plot = get_stack_plot (self);

      return cs_stack_plot_dup_text (&plot, x, y);
    }
  return NULL;
}

static void
pointed_cb (CsTimeStrip *self)
{
  g_autofree char *text = dup_pointed_text (self);

  g_signal_emit_by_name (self, "pointed", text);
}

static void
clicked_cb (CsTimeStrip *self, double x, double y)
{
  const gint64 time = cs_time_scale_get_time (&self->layout->scale, x);
  const CsStackPlot plot = get_stack_plot (self);
  const CsStackBox *box = self->stacks != NULL ? cs_stack_plot_hit_test (&plot, x, y) : NULL;
  const gint64 end = cs_time_scale_get_time (&self->layout->scale, x + self->layout->pixel);

  if (box != NULL)
    cs_cut_loader_set_depth (self->state->cuts, box->depth);
  cs_timeline_cursor_pick (self->state->cursor, NULL,
                           cs_timeline_cursor_get (self->state->cursor)->track,
                           (CsTimeRange){ time, MAX (end, time + 1) });
}

static void
draw (GtkWidget *widget, cairo_t *cr)
{
  CsTimeStrip *self = CS_TIME_STRIP (widget);
  const CsChartStyle style = cs_widget_get_chart_style (widget);
  const CsProcedureColors *colors = cs_page_colors_get (self->state->page->colors);
  const CsSummaryPlot summary_plot = get_summary_plot (self);
  const CsStackPlot stack_plot = get_stack_plot (self);

  if (self->summary != NULL)
    cs_summary_plot_draw (&summary_plot, colors, cr, &style);
  if (self->stacks != NULL)
    cs_stack_plot_draw (&stack_plot, colors, cr, &style);
}

static void
cs_time_strip_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsTimeStrip *self = CS_TIME_STRIP (widget);
  const CsPalette *palette = cs_get_current_palette ();
  const CsTraceRegion *selection = cs_timeline_gestures_get_band (self->gestures);

  if (self->layout == NULL)
    return;

  cs_widget_snapshot_picture (widget, snapshot, &self->picture, draw);
  if (selection == NULL)
    selection = self->state->selection;
  if (selection != NULL)
    {
      const CsTraceRegion column = { selection->trace, self->layout->region->tracks,
                                     selection->range, self->layout->region->order };

      cs_canvas_snapshot_selection (snapshot, self->layout, &column, palette);
    }
  cs_canvas_snapshot_cursor (snapshot, self->layout, cs_timeline_cursor_get (self->state->cursor),
                             FALSE, palette);
}

static void
refresh (CsTimeStrip *self)
{
  lay_out (self);
  load (self);
}

static void
cs_time_strip_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  refresh (CS_TIME_STRIP (widget));
}

static void
cs_time_strip_dispose (GObject *object)
{
  CsTimeStrip *self = CS_TIME_STRIP (object);

  G_OBJECT_CLASS (cs_time_strip_parent_class)->dispose (object);

  forget_results (self);
  g_clear_object (&self->job);
  g_clear_object (&self->gestures);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->asked, cs_trace_request_free);
  g_clear_pointer (&self->layout, cs_timeline_layout_free);
}

static void
cs_time_strip_bind (CsPane *pane, GObject *state)
{
  CsTimeStrip *self = CS_TIME_STRIP (pane);

  self->state = CS_TIMELINE_STATE (state);
  self->gestures = cs_timeline_gestures_new (GTK_WIDGET (self), self->state, &self->layout, FALSE);
  cs_time_strip_set_kind (self, CS_STRIP_SUMMARY);

  cs_follow (self->state->navigator, "notify::visible", moved_cb, self);
  cs_follow (self->state->navigator, "stopped-moving", load, self);
  cs_follow (self->state->cuts, "notify::cut", load, self);
  cs_follow (self->state->cursor, "notify::moment", load, self);
  cs_follow (self->state->cuts, "notify::depth", redraw, self);
  cs_follow (self->state->cursor, "notify::moment", gtk_widget_queue_draw, self);
  cs_follow (self->state, "notify::selection", gtk_widget_queue_draw, self);
  cs_canvas_follow_colors (self->state, G_CALLBACK (redraw), self);
  cs_follow (self->gestures, "pointed", pointed_cb, self);
  cs_follow (self->gestures, "clicked", clicked_cb, self);
}

static void
cs_time_strip_class_init (CsTimeStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_time_strip_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_time_strip_dispose;
  widget_class->size_allocate = cs_time_strip_size_allocate;
  widget_class->snapshot = cs_time_strip_snapshot;

  cs_class_add_signal (klass, "pointed", G_TYPE_STRING);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
cs_time_strip_init (CsTimeStrip *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, LEAST_HEIGHT);
  gtk_widget_add_css_class (GTK_WIDGET (self), "scaled-text");
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (refresh), NULL);
}

void
cs_time_strip_set_kind (CsTimeStrip *self, CsStripKind kind)
{
  static const CsJobFuncs funcs[] = {
    [CS_STRIP_SUMMARY] = { summary_worker, loaded_cb, cs_trace_request_free,
                           (GDestroyNotify) cs_trace_summary_free },
    [CS_STRIP_STACKS] = { stacks_worker, loaded_cb, cs_trace_request_free,
                          (GDestroyNotify) cs_track_stacks_free },
  };

  g_clear_object (&self->job);
  g_clear_pointer (&self->asked, cs_trace_request_free);
  forget_results (self);
  self->kind = kind;
  self->job = cs_job_new (&funcs[kind], self);
  refresh (self);
}
