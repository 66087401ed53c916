#include <glib/gi18n.h>
#include <math.h>

#include "app/cs-drawing.h"
#include "app/timeline/cs-timeline-canvas.h"
#include "app/timeline/cs-timeline-view-private.h"
#include "report/cs-text.h"
#include "report/timeline/cs-place-words.h"
#include "report/timeline/cs-trace-words.h"

#define LEAST_WIDTH 300
#define LEAST_HEIGHT 100

static guint pointed_signal;

G_DEFINE_FINAL_TYPE (CsTimelineView, cs_timeline_view, GTK_TYPE_WIDGET)

static guint
find_line (const CsTimelineView *self, double y)
{
  return cs_trace_region_get_line (self->layout->region,
                                   cs_timeline_layout_find_position (self->layout, y));
}

/* The time of the screen's pixel at @x. */
static CsTimeRange
find_slice (const CsTimelineView *self, double x)
{
  const CsTimelineLayout *layout = self->layout;
  const double left = floor (x / layout->pixel) * layout->pixel;
  const gint64 start = cs_time_scale_get_time (&layout->scale, left);

  return (CsTimeRange){ start, MAX (cs_time_scale_get_time (&layout->scale, left + layout->pixel),
                                    start + 1) };
}

static CsTraceRaster *
get_raster (const CsTimelineView *self)
{
  const CsTimelineImage *image = cs_image_loader_get_image (self->loader);

  return image != NULL ? image->raster : NULL;
}

static char *
dup_pointed_text (const CsTimelineView *self)
{
  const CsTraceRegion *band = cs_timeline_gestures_get_band (self->gestures);
  double x, y;
  gint64 time;

  if (band != NULL)
    return cs_trace_region_dup_description (band);
  if (!cs_timeline_gestures_get_pointer (self->gestures, &x, &y))
    return NULL;

  time = cs_time_range_get_edge (find_slice (self, x), 1, 2);
  return cs_trace_region_dup_pointed (self->layout->region, get_raster (self), find_line (self, y),
                                      time);
}

static void
tell_pointed (CsTimelineView *self)
{
  g_autofree char *text = dup_pointed_text (self);

  g_signal_emit (self, pointed_signal, 0, text);
}

static void
describe (CsTimelineView *self)
{
  const CsTraceRegion *visible = cs_timeline_state_get_visible (self->state);
  const CsTraceMoment *cursor = cs_timeline_state_get_cursor (self->state);
  const CsStackCut *cut = cs_timeline_state_get_cut (self->state);
  const CsLabel label =
    cursor->context != CS_NO_ROW ? cut->labels[cursor->context] : CS_LABEL_NO_ACTIVITY;
  g_autofree char *title = cs_timeline_dup_label (cut);
  g_autofree char *region = cs_trace_region_dup_description (visible);
  g_autofree char *place = cs_trace_region_dup_place (visible, cursor->line, cursor->time);
  g_autofree char *name = cs_scope_dup_short_name (cs_stack_cut_get_scope (cut, label));
  g_autofree char *text =
    g_strdup_printf (_ ("Cursor in %s, on %s. In sight: %s."), name, place, region);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
redraw (CsTimelineView *self)
{
  g_clear_object (&self->picture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
lay_out (CsTimelineView *self)
{
  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return;

  g_clear_pointer (&self->layout, cs_timeline_layout_free);
  self->layout = cs_canvas_lay_out (GTK_WIDGET (self), self->state);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    cs_image_loader_load (self->loader, self->layout);
  redraw (self);
}

static void
clicked_cb (CsTimelineView *self, double x, double y)
{
  self->has_anchor = FALSE;
  cs_timeline_state_pick (self->state, get_raster (self), find_line (self, y),
                          find_slice (self, x));
}

static void
draw (GtkWidget *widget, cairo_t *cr)
{
  const CsTimelineView *self = CS_TIMELINE_VIEW (widget);
  const CsChartStyle style = cs_widget_get_chart_style (widget);

  cs_image_loader_draw (self->loader, self->layout, cr, &style);
  cs_timeline_layout_draw (self->layout, cr, &style);
}

static void
cs_timeline_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);
  const CsPalette *palette = cs_get_current_palette ();
  const CsTraceRegion *band = cs_timeline_gestures_get_band (self->gestures);

  if (self->layout == NULL)
    return;

  cs_canvas_snapshot_picture (widget, snapshot, &self->picture, draw);
  cs_canvas_snapshot_selection (snapshot, self->layout,
                                band != NULL ? band : cs_timeline_state_get_selection (self->state),
                                palette);
  cs_canvas_snapshot_cursor (snapshot, self->layout, cs_timeline_state_get_cursor (self->state),
                             TRUE, palette);
}

static void
cs_timeline_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  lay_out (CS_TIMELINE_VIEW (widget));
}

static void
cs_timeline_view_dispose (GObject *object)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (object);

  G_OBJECT_CLASS (cs_timeline_view_parent_class)->dispose (object);

  g_clear_object (&self->gestures);
  g_clear_object (&self->loader);
  g_clear_object (&self->state);
  g_clear_object (&self->picture);
  g_clear_pointer (&self->layout, cs_timeline_layout_free);
}

static void
cs_timeline_view_class_init (CsTimelineViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_timeline_view_dispose;
  widget_class->size_allocate = cs_timeline_view_size_allocate;
  widget_class->snapshot = cs_timeline_view_snapshot;

  pointed_signal = g_signal_new ("pointed", CS_TYPE_TIMELINE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_css_name (widget_class, "timelineview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  cs_timeline_view_bind_keys (widget_class);
}

static void
cs_timeline_view_init (CsTimelineView *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_size_request (GTK_WIDGET (self), LEAST_WIDTH, LEAST_HEIGHT);
  gtk_widget_add_css_class (GTK_WIDGET (self), "scaled-text");
  g_signal_connect (self, "map", G_CALLBACK (lay_out), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (lay_out), NULL);
}

GtkWidget *
cs_timeline_view_new (CsTimelineState *state)
{
  static const struct
  {
    const char *signal;
    GCallback callback;
  } changes[] = {
    { "moved", G_CALLBACK (lay_out) },
    { "cut-changed", G_CALLBACK (lay_out) },
    { "colors-changed", G_CALLBACK (lay_out) },
    { "highlight-changed", G_CALLBACK (lay_out) },
    { "cursor-changed", G_CALLBACK (gtk_widget_queue_draw) },
    { "selection-changed", G_CALLBACK (gtk_widget_queue_draw) },
    { "settled", G_CALLBACK (describe) },
    { "cut-changed", G_CALLBACK (describe) },
    { "cursor-changed", G_CALLBACK (describe) },
  };
  CsTimelineView *self = g_object_new (CS_TYPE_TIMELINE_VIEW, NULL);

  self->state = g_object_ref (state);
  self->loader = cs_image_loader_new (state, NULL);
  self->gestures = cs_timeline_gestures_new (GTK_WIDGET (self), state, &self->layout, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (state, changes[i].signal, changes[i].callback, self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->loader, "changed", G_CALLBACK (redraw), self);
  g_signal_connect_swapped (self->loader, "changed", G_CALLBACK (tell_pointed), self);
  g_signal_connect_swapped (self->gestures, "pointed", G_CALLBACK (tell_pointed), self);
  g_signal_connect_swapped (self->gestures, "clicked", G_CALLBACK (clicked_cb), self);
  describe (self);
  return GTK_WIDGET (self);
}

CsJob *
cs_timeline_view_get_job (const CsTimelineView *self)
{
  return cs_image_loader_get_job (self->loader);
}
