#include "app/timeline/cs-timeline-gestures.h"

#include <math.h>

#include "report/timeline/cs-trace-words.h"

#define ZOOM_PER_CLICK 1.3
#define PAN_PER_CLICK 0.1
#define PIXELS_PER_CLICK 30

typedef enum
{
  PRESS_NONE,
  PRESS_CLICK,
  PRESS_SELECT,
  PRESS_PAN,
} Press;

struct _CsTimelineGestures
{
  GObject parent_instance;

  GtkWidget *widget;
  CsTimelineState *state;
  CsTimelineLayout *const *layout;
  gboolean shows_tracks;

  gboolean has_pointer;
  double x;
  double y;

  Press press;
  double press_x;
  double press_y;
  CsTraceRegion *band;
  CsViewport origin; /* where a pan or a pinch began */
};

static guint clicked_signal;

G_DEFINE_FINAL_TYPE (CsTimelineGestures, cs_timeline_gestures, G_TYPE_OBJECT)

static const cairo_rectangle_t *
get_plot (const CsTimelineGestures *self)
{
  return &(*self->layout)->plot;
}

static double
get_x_fraction (const CsTimelineGestures *self, double x)
{
  return CLAMP ((x - get_plot (self)->x) / get_plot (self)->width, 0, 1);
}

static double
get_y_fraction (const CsTimelineGestures *self, double y)
{
  return self->shows_tracks ? CLAMP ((y - get_plot (self)->y) / get_plot (self)->height, 0, 1)
                            : 0.5;
}

static gboolean
is_in_plot (const CsTimelineGestures *self, double x, double y)
{
  const cairo_rectangle_t *plot = get_plot (self);

  return x >= plot->x && x < plot->x + plot->width && y >= plot->y && y < plot->y + plot->height;
}

static void
motion_cb (CsTimelineGestures *self, double x, double y)
{
  /* GTK repeats the last motion after each layout. */
  if (self->has_pointer && x == self->x && y == self->y)
    return;

  self->has_pointer = TRUE;
  self->x = x;
  self->y = y;
  g_signal_emit_by_name (self, "pointed");
}

static void
leave_cb (CsTimelineGestures *self)
{
  self->has_pointer = FALSE;
  g_signal_emit_by_name (self, "pointed");
}

static CsViewport
zoom (const CsTimelineGestures *self,
      CsViewport viewport,
      double x,
      double y,
      double factor,
      GdkModifierType modifiers)
{
  const CsTraceRegion *whole = cs_navigator_get_whole (self->state->navigator);

  return (modifiers & GDK_CONTROL_MASK) != 0
           ? cs_viewport_zoom_tracks (viewport, get_y_fraction (self, y), factor, whole)
           : cs_viewport_zoom_time (viewport, get_x_fraction (self, x), factor, whole);
}

static gboolean
scroll_cb (CsTimelineGestures *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  const GdkModifierType modifiers =
    gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  const gboolean is_wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;
  const double clicks = (fabs (dx) > fabs (dy) ? dx : dy) / (is_wheel ? 1 : PIXELS_PER_CLICK);
  const CsTraceRegion *whole = cs_navigator_get_whole (self->state->navigator);
  CsViewport viewport = cs_navigator_get_viewport (self->state->navigator);

  if (*self->layout == NULL || self->press != PRESS_NONE)
    return GDK_EVENT_STOP;

  if (fabs (dx) > fabs (dy) || (modifiers & GDK_SHIFT_MASK) != 0)
    viewport = cs_viewport_pan (viewport, clicks * PAN_PER_CLICK, 0, whole);
  else if ((modifiers & GDK_ALT_MASK) != 0
           || (self->x < get_plot (self)->x && (modifiers & GDK_CONTROL_MASK) == 0))
    viewport =
      cs_viewport_pan (viewport, 0, clicks * MAX (PAN_PER_CLICK, 1 / viewport.n_tracks), whole);
  else
    viewport = zoom (self, viewport, self->x, self->y, pow (ZOOM_PER_CLICK, -clicks), modifiers);
  cs_navigator_move (self->state->navigator, viewport);
  return GDK_EVENT_STOP;
}

static void
pinch_begin_cb (CsTimelineGestures *self)
{
  cs_timeline_gestures_cancel (self);
  self->origin = cs_navigator_get_viewport (self->state->navigator);
}

static void
pinch_cb (CsTimelineGestures *self, double factor, GtkGesture *pinch)
{
  const GdkModifierType modifiers =
    gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (pinch));
  double x, y;

  if (*self->layout != NULL && factor > 0 && gtk_gesture_get_bounding_box_center (pinch, &x, &y))
    cs_navigator_move (self->state->navigator, zoom (self, self->origin, x, y, factor, modifiers));
}

static void
drag_begin_cb (CsTimelineGestures *self, double x, double y, GtkGestureSingle *drag)
{
  const guint button = gtk_gesture_single_get_current_button (drag);
  const GdkModifierType modifiers =
    gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (drag));

  if (*self->layout == NULL || button > GDK_BUTTON_MIDDLE)
    return;

  gtk_widget_grab_focus (self->widget);
  self->press_x = x;
  self->press_y = y;
  self->origin = cs_navigator_get_viewport (self->state->navigator);
  self->press =
    button == GDK_BUTTON_MIDDLE || (modifiers & GDK_CONTROL_MASK) != 0 ? PRESS_PAN : PRESS_CLICK;
  if (self->press == PRESS_PAN)
    gtk_widget_set_cursor_from_name (self->widget, "grabbing");
}

/* A drag from the time axis takes all the visible tracks, and one from the labels all the time. */
static CsTraceRegion *
dup_band (const CsTimelineGestures *self, double end_x, double end_y)
{
  const double x = self->press_x;
  const double y = self->press_y;
  const CsTimelineLayout *layout = *self->layout;
  const CsTraceRegion *visible = layout->region;
  CsTimeRange range = { cs_time_scale_get_time (&layout->scale, MIN (x, end_x)),
                        cs_time_scale_get_time (&layout->scale, MAX (x, end_x)) };

  range = cs_time_range_intersect (range, visible->range);
  if (x < layout->plot.x && end_x < layout->plot.x)
    range = visible->range;
  if (cs_time_range_get_length (range) == 0)
    return NULL;

  range = cs_time_range_round (range, cs_trace_get_extent (visible->trace));
  if (!self->shows_tracks || MIN (y, end_y) >= layout->plot.y + layout->plot.height)
    return cs_trace_region_new_part (visible, 0, visible->tracks->len - 1, range);
  return cs_trace_region_new_part (visible, cs_timeline_layout_find_position (layout, y),
                                   cs_timeline_layout_find_position (layout, end_y), range);
}

static void
drag_update_cb (CsTimelineGestures *self, double dx, double dy)
{
  if (self->press == PRESS_PAN)
    cs_navigator_move (self->state->navigator,
                       cs_viewport_pan (self->origin, -dx / get_plot (self)->width,
                                        self->shows_tracks ? -dy / get_plot (self)->height : 0,
                                        cs_navigator_get_whole (self->state->navigator)));
  if (self->press == PRESS_CLICK
      && gtk_drag_check_threshold (self->widget, 0, 0, (int) dx, (int) dy))
    self->press = PRESS_SELECT;
  if (self->press != PRESS_SELECT)
    return;

  g_clear_pointer (&self->band, cs_trace_region_unref);
  self->band = dup_band (self, self->press_x + dx, self->press_y + dy);
  gtk_widget_queue_draw (self->widget);
  g_signal_emit_by_name (self, "pointed");
}

static void
drag_end_cb (CsTimelineGestures *self)
{
  if (self->band != NULL)
    cs_timeline_state_select (self->state, self->band);
  else if (self->press == PRESS_CLICK && is_in_plot (self, self->press_x, self->press_y))
    g_signal_emit (self, clicked_signal, 0, self->press_x, self->press_y);
  cs_timeline_gestures_cancel (self);
}

static void
cs_timeline_gestures_finalize (GObject *object)
{
  CsTimelineGestures *self = CS_TIMELINE_GESTURES (object);

  g_clear_object (&self->state);
  g_clear_pointer (&self->band, cs_trace_region_unref);

  G_OBJECT_CLASS (cs_timeline_gestures_parent_class)->finalize (object);
}

static void
cs_timeline_gestures_class_init (CsTimelineGesturesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_timeline_gestures_finalize;

  clicked_signal = g_signal_new ("clicked", CS_TYPE_TIMELINE_GESTURES, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  cs_class_add_signal (klass, "pointed", G_TYPE_NONE);
}

static void
cs_timeline_gestures_init (CsTimelineGestures *self)
{
}

CsTimelineGestures *
cs_timeline_gestures_new (GtkWidget *widget,
                          CsTimelineState *state,
                          CsTimelineLayout *const *layout,
                          gboolean shows_tracks)
{
  CsTimelineGestures *self = g_object_new (CS_TYPE_TIMELINE_GESTURES, NULL);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
    gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->widget = widget;
  self->state = g_object_ref (state);
  self->layout = layout;
  self->shows_tracks = shows_tracks;

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  cs_follow (motion, "enter", motion_cb, self);
  cs_follow (motion, "motion", motion_cb, self);
  cs_follow (motion, "leave", leave_cb, self);
  cs_follow (scroll, "scroll", scroll_cb, self);
  cs_follow (pinch, "begin", pinch_begin_cb, self);
  cs_follow (pinch, "scale-changed", pinch_cb, self);
  cs_follow (drag, "drag-begin", drag_begin_cb, self);
  cs_follow (drag, "drag-update", drag_update_cb, self);
  cs_follow (drag, "drag-end", drag_end_cb, self);
  cs_follow (drag, "cancel", cs_timeline_gestures_cancel, self);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  return self;
}

gboolean
cs_timeline_gestures_get_pointer (const CsTimelineGestures *self, double *x, double *y)
{
  *x = self->x;
  *y = self->y;
  return self->has_pointer && *self->layout != NULL && is_in_plot (self, *x, *y);
}

const CsTraceRegion *
cs_timeline_gestures_get_band (const CsTimelineGestures *self)
{
  return self->band;
}

gboolean
cs_timeline_gestures_cancel (CsTimelineGestures *self)
{
  if (self->press == PRESS_NONE)
    return FALSE;

  self->press = PRESS_NONE;
  g_clear_pointer (&self->band, cs_trace_region_unref);
  gtk_widget_set_cursor (self->widget, NULL);
  gtk_widget_queue_draw (self->widget);
  g_signal_emit_by_name (self, "pointed");
  return TRUE;
}
