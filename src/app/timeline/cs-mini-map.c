#include "app/timeline/cs-mini-map.h"

#include <glib/gi18n.h>

#include "app/timeline/cs-image-loader.h"
#include "app/timeline/cs-timeline-canvas.h"
#include "app/widgets/cs-drawing.h"
#include "report/timeline/cs-trace-words.h"

#define LEAST_WIDTH 60

struct _CsMiniMap
{
  CsPane parent_instance;

  CsTimelineState *state;
  CsImageLoader *loader;
  CsTimelineLayout *layout;
  GskRenderNode *picture;

  /* The middle of the frame when a drag began. */
  double start_x;
  double start_y;
};

G_DEFINE_FINAL_TYPE (CsMiniMap, cs_mini_map, CS_TYPE_PANE)

static void
redraw (CsMiniMap *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
lay_out (CsMiniMap *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const cairo_rectangle_t bounds = { 0, 0, gtk_widget_get_width (widget),
                                     gtk_widget_get_height (widget) };

  if (bounds.width == 0)
    return;

  g_clear_pointer (&self->layout, cs_timeline_layout_free);
  self->layout = cs_timeline_layout_new_bare (cs_navigator_get_whole (self->state->navigator),
                                              bounds, 1.0 / gtk_widget_get_scale_factor (widget));
  if (gtk_widget_get_mapped (widget))
    cs_image_loader_load (self->loader, self->layout);
  redraw (self);
}

static void
describe (CsMiniMap *self)
{
  g_autofree char *text =
    cs_trace_region_dup_description (cs_navigator_get_visible (self->state->navigator));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Map of the whole timeline"),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
drag_update_cb (CsMiniMap *self, double dx, double dy)
{
  const cairo_rectangle_t *plot = &self->layout->plot;

  cs_navigator_move (self->state->navigator,
                     cs_viewport_center (cs_navigator_get_viewport (self->state->navigator),
                                         (self->start_x + dx) / plot->width,
                                         (self->start_y + dy) / plot->height,
                                         self->layout->region));
}

/* A press inside the frame takes hold of it, and one outside fetches it. */
static void
drag_begin_cb (CsMiniMap *self, double x, double y)
{
  const CsViewport viewport = cs_navigator_get_viewport (self->state->navigator);
  const double left = cs_time_scale_get_x (&self->layout->scale, viewport.range.start);
  const double right = cs_time_scale_get_x (&self->layout->scale, viewport.range.end);
  const double top = cs_timeline_layout_get_y (self->layout, viewport.first_track);
  const double bottom =
    cs_timeline_layout_get_y (self->layout, viewport.first_track + viewport.n_tracks);
  const gboolean is_inside = x >= left && x <= right && y >= top && y <= bottom;

  self->start_x = is_inside ? (left + right) / 2 : x;
  self->start_y = is_inside ? (top + bottom) / 2 : y;
  if (!is_inside)
    drag_update_cb (self, 0, 0);
}

static void
draw (GtkWidget *widget, cairo_t *cr)
{
  const CsMiniMap *self = CS_MINI_MAP (widget);
  const CsChartStyle style = cs_widget_get_chart_style (widget);

  cs_image_loader_draw (self->loader, self->layout, cr, &style);
}

static void
cs_mini_map_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsMiniMap *self = CS_MINI_MAP (widget);

  if (self->layout == NULL)
    return;

  cs_widget_snapshot_picture (widget, snapshot, &self->picture, draw);
  cs_canvas_snapshot_selection (snapshot, self->layout,
                                cs_navigator_get_visible (self->state->navigator),
                                cs_get_current_palette ());
}

static void
cs_mini_map_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  lay_out (CS_MINI_MAP (widget));
}

static void
cs_mini_map_dispose (GObject *object)
{
  CsMiniMap *self = CS_MINI_MAP (object);

  G_OBJECT_CLASS (cs_mini_map_parent_class)->dispose (object);

  g_clear_object (&self->loader);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->layout, cs_timeline_layout_free);
}

static void
cs_mini_map_bind (CsPane *pane, GObject *state)
{
  CsMiniMap *self = CS_MINI_MAP (pane);

  self->state = CS_TIMELINE_STATE (state);
  cs_follow (self->state->navigator, "notify::whole", lay_out, self);
  cs_follow (self->state->cuts, "notify::cut", lay_out, self);
  cs_follow (self->state->highlighter, "notify::highlight", lay_out, self);
  cs_follow (self->state->navigator, "notify::visible", gtk_widget_queue_draw, self);
  cs_follow (self->state->navigator, "stopped-moving", describe, self);
  cs_canvas_follow_colors (self->state, G_CALLBACK (lay_out), self);
  describe (self);
}

static void
cs_mini_map_class_init (CsMiniMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_mini_map_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_mini_map_dispose;
  widget_class->size_allocate = cs_mini_map_size_allocate;
  widget_class->snapshot = cs_mini_map_snapshot;

  gtk_widget_class_set_css_name (widget_class, "minimap");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
cs_mini_map_init (CsMiniMap *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
  gtk_widget_set_size_request (widget, LEAST_WIDTH, -1);
  gtk_widget_set_cursor_from_name (widget, "grab");
  gtk_widget_set_tooltip_text (widget, _ ("Drag the Frame to Move the Visible Part"));
  g_signal_connect (self, "map", G_CALLBACK (lay_out), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (lay_out), NULL);
}

void
cs_mini_map_follow (CsMiniMap *self, CsJob *view_job)
{
  self->loader = cs_image_loader_new (self->state, view_job);
  cs_follow (self->loader, "changed", redraw, self);
}
