#include "app/timeline/cs-timeline-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/timeline/cs-image-loader.h"
#include "app/timeline/cs-timeline-canvas.h"
#include "app/timeline/cs-timeline-gestures.h"
#include "app/timeline/cs-timeline-menu.h"
#include "app/widgets/cs-drawing.h"
#include "app/widgets/cs-menus.h"
#include "report/timeline/cs-place-words.h"
#include "report/timeline/cs-trace-words.h"

#define LEAST_WIDTH 300
#define LEAST_HEIGHT 100
#define STEPS_PER_WIDTH 100
#define PAN_PER_KEY 0.2
#define ZOOM_PER_KEY 2.0

struct _CsTimelineView
{
  CsPane parent_instance;

  CsTimelineState *state;
  CsImageLoader *loader;
  CsTimelineGestures *gestures;
  CsTimelineLayout *layout;
  GskRenderNode *picture;
  GtkWidget *menu;
  gboolean wants_menu; /* once the context at the cursor has been read */

  /* The corner that stays while keys extend the selection. */
  gboolean has_anchor;
  CsTraceMoment anchor;
};

G_DEFINE_FINAL_TYPE (CsTimelineView, cs_timeline_view, CS_TYPE_PANE)

static guint
find_track (const CsTimelineView *self, double y)
{
  return cs_trace_region_get_track (self->layout->region,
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
  return cs_trace_region_dup_pointed (self->layout->region, get_raster (self), find_track (self, y),
                                      time);
}

static void
tell_pointed (CsTimelineView *self)
{
  g_autofree char *text = dup_pointed_text (self);

  g_signal_emit_by_name (self, "pointed", text);
}

static void
describe (CsTimelineView *self)
{
  const CsTraceRegion *visible = cs_navigator_get_visible (self->state->navigator);
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->state->cursor);
  const CsStackCut *cut = cs_cut_loader_get_cut (self->state->cuts);
  const CsLabel label =
    cursor->context != CS_NO_ROW ? cut->labels[cursor->context] : CS_LABEL_NO_ACTIVITY;
  g_autofree char *title = cs_timeline_dup_label (cut);
  g_autofree char *region = cs_trace_region_dup_description (visible);
  g_autofree char *place = cs_trace_region_dup_place (visible, cursor->track, cursor->time);
  g_autofree char *name = cs_label_dup_name (cut, label);
  g_autofree char *text =
    g_strdup_printf (_ ("Cursor in %s, on %s. Visible: %s."), name, place, region);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
redraw (CsTimelineView *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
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
  cs_timeline_cursor_pick (self->state->cursor, get_raster (self), find_track (self, y),
                           find_slice (self, x));
}

static void
pop_up_menu (CsTimelineView *self)
{
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->state->cursor);
  g_autoptr (GMenuModel) model = NULL;
  double x, y;

  if (!self->wants_menu || cs_timeline_cursor_is_busy (self->state->cursor))
    return;

  self->wants_menu = FALSE;
  if (self->layout == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  model = cs_timeline_menu_prepare (self->state);
  x = cs_time_scale_get_x (&self->layout->scale, cursor->time);
  y = cs_timeline_layout_get_y (self->layout,
                                cs_trace_region_find (self->layout->region, cursor->track) + 0.5);
  cs_menu_pop_up (&self->menu, GTK_WIDGET (self), model, (GdkRectangle){ (int) x, (int) y, 1, 1 });
}

static void
menu_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);

  cs_navigator_fetch_cursor (self->state->navigator);
  self->wants_menu = TRUE;
  pop_up_menu (self);
}

static void
right_clicked_cb (CsTimelineView *self, int n_presses, double x, double y)
{
  if (self->layout == NULL)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  clicked_cb (
    self, CLAMP (x, self->layout->plot.x, self->layout->plot.x + self->layout->plot.width - 1), y);
  self->wants_menu = TRUE;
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

  cs_widget_snapshot_picture (widget, snapshot, &self->picture, draw);
  cs_canvas_snapshot_selection (snapshot, self->layout,
                                band != NULL ? band : self->state->selection, palette);
  cs_canvas_snapshot_cursor (snapshot, self->layout, cs_timeline_cursor_get (self->state->cursor),
                             TRUE, palette);
}

static void
cs_timeline_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);

  lay_out (self);
  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
}

static guint
find_position (const CsTimelineView *self, guint track)
{
  const CsTraceRegion *whole = cs_navigator_get_whole (self->state->navigator);

  return MIN (cs_trace_region_find (whole, track), whole->tracks->len - 1);
}

/* With @seeks_activity, a step along a GPU track stops on a kernel that it would have passed. */
static void
step_cursor (CsTimelineView *self, int dx, int dy, gboolean seeks_activity)
{
  const CsTraceRegion *whole = cs_navigator_get_whole (self->state->navigator);
  const CsTraceRegion *visible = cs_navigator_get_visible (self->state->navigator);
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->state->cursor);
  const gint64 step = MAX (cs_time_range_get_length (visible->range) / STEPS_PER_WIDTH, 1);
  const gint64 time = CLAMP (cursor->time + dx * step, whole->range.start, whole->range.end - 1);
  const guint position =
    CLAMP ((gint64) find_position (self, cursor->track) + dy, 0, whole->tracks->len - 1);
  const gint64 reach =
    seeks_activity && dx != 0 && cs_trace_region_get_thread (whole, position)->is_gpu_stream
      ? (step - 1) / 2
      : 0;

  cs_timeline_cursor_pick (
    self->state->cursor, NULL, cs_trace_region_get_track (whole, position),
    cs_time_range_intersect ((CsTimeRange){ time - reach, time + reach + 1 }, whole->range));
  cs_navigator_reveal_cursor (self->state->navigator);
}

static void
step_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);
  int dx, dy;

  g_variant_get (parameter, "(ii)", &dx, &dy);
  self->has_anchor = FALSE;
  cs_navigator_fetch_cursor (self->state->navigator);
  step_cursor (self, dx, dy, TRUE);
}

static void
extend_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);
  const CsTraceMoment *cursor = cs_timeline_cursor_get (self->state->cursor);
  g_autoptr (CsTraceRegion) region = NULL;
  CsTimeRange range;
  int dx, dy;

  g_variant_get (parameter, "(ii)", &dx, &dy);
  cs_navigator_fetch_cursor (self->state->navigator);
  if (!self->has_anchor || self->state->selection == NULL)
    self->anchor = *cursor;
  self->has_anchor = TRUE;
  step_cursor (self, dx, dy, FALSE);

  range =
    (CsTimeRange){ MIN (self->anchor.time, cursor->time), MAX (self->anchor.time, cursor->time) };
  if (cs_time_range_get_length (range) == 0)
    range = cs_navigator_get_visible (self->state->navigator)->range;
  region = cs_trace_region_new_part (cs_navigator_get_whole (self->state->navigator),
                                     find_position (self, self->anchor.track),
                                     find_position (self, cursor->track), range);
  cs_timeline_state_select (self->state, region);
}

static void
pan_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsTimelineState *state = CS_TIMELINE_VIEW (widget)->state;
  const CsViewport viewport = cs_navigator_get_viewport (state->navigator);
  int dx, dy;

  g_variant_get (parameter, "(ii)", &dx, &dy);
  cs_navigator_move (state->navigator,
                     cs_viewport_pan (viewport, dx * PAN_PER_KEY,
                                      dy * MAX (PAN_PER_KEY, 1 / viewport.n_tracks),
                                      cs_navigator_get_whole (state->navigator)));
}

static void
go_to_end_action (GtkWidget *widget, const char *name, GVariant *is_end)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (widget);
  const guint track = cs_timeline_cursor_get (self->state->cursor)->track;
  const CsTimeRange extent = cs_trace_get_track (self->state->trace, track)->extent;
  const gint64 time =
    g_variant_get_boolean (is_end) ? MAX (extent.end - 1, extent.start) : extent.start;

  self->has_anchor = FALSE;
  cs_timeline_cursor_place (self->state->cursor, track, time);
  cs_navigator_reveal_cursor (self->state->navigator);
}

static void
zoom_tracks_action (GtkWidget *widget, const char *name, GVariant *factor)
{
  cs_navigator_zoom (CS_TIMELINE_VIEW (widget)->state->navigator, 1, g_variant_get_double (factor));
}

static gboolean
cancel_drag_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return cs_timeline_gestures_cancel (CS_TIMELINE_VIEW (widget)->gestures);
}

static void
add_keys (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    int dx;
    int dy;
  } arrows[] = {
    { GDK_KEY_Left, -1, 0 },
    { GDK_KEY_Right, 1, 0 },
    { GDK_KEY_Up, 0, -1 },
    { GDK_KEY_Down, 0, 1 },
  };
  static const struct
  {
    GdkModifierType modifiers;
    const char *name;
    GtkWidgetActionActivateFunc func;
  } moves[] = {
    { 0, "cursor.step", step_action },
    { GDK_SHIFT_MASK, "cursor.extend", extend_action },
    { GDK_CONTROL_MASK, "viewport.pan", pan_action },
  };
  static const struct
  {
    const char *keys;
    const char *action;
  } commands[] = {
    { "plus|equal|KP_Add", "timeline.zoom-in" },
    { "minus|KP_Subtract", "timeline.zoom-out" },
    { "0|KP_0", "timeline.show-all" },
    { "Return|KP_Enter", "timeline.zoom-to-selection" },
    { "BackSpace", "profile.back" },
    { "<Control>a", "timeline.select-visible" },
    { "bracketleft", "timeline.shallower" },
    { "bracketright", "timeline.deeper" },
    { "m", "timeline.deepest" },
    { "k", "timeline.toggle-color" },
    { "s", "timeline.sort" },
    { "<Shift>s", "timeline.unsort" },
    { "slash", "timeline.search" },
    { "Menu|<Shift>F10", "menu.popup" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (moves); i++)
    {
      gtk_widget_class_install_action (widget_class, moves[i].name, "(ii)", moves[i].func);
      for (gsize j = 0; j < G_N_ELEMENTS (arrows); j++)
        gtk_widget_class_add_binding_action (widget_class, arrows[j].key, moves[i].modifiers,
                                             moves[i].name, "(ii)", arrows[j].dx, arrows[j].dy);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GtkShortcut) shortcut =
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (commands[i].keys),
                          gtk_named_action_new (commands[i].action));

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }

  gtk_widget_class_install_action (widget_class, "cursor.go-to-end", "b", go_to_end_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Home, 0, "cursor.go-to-end", "b",
                                       FALSE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_End, 0, "cursor.go-to-end", "b", TRUE);

  gtk_widget_class_install_action (widget_class, "viewport.zoom-lines", "d", zoom_tracks_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Up, 0, "viewport.zoom-lines", "d",
                                       ZOOM_PER_KEY);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Down, 0, "viewport.zoom-lines",
                                       "d", 1 / ZOOM_PER_KEY);

  gtk_widget_class_install_action (widget_class, "menu.popup", NULL, menu_action);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, cancel_drag_cb, NULL);
}

static void
cs_timeline_view_dispose (GObject *object)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (object);

  g_clear_pointer (&self->menu, gtk_widget_unparent);

  G_OBJECT_CLASS (cs_timeline_view_parent_class)->dispose (object);

  g_clear_object (&self->gestures);
  g_clear_object (&self->loader);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_clear_pointer (&self->layout, cs_timeline_layout_free);
}

static void
cs_timeline_view_bind (CsPane *pane, GObject *state)
{
  CsTimelineView *self = CS_TIMELINE_VIEW (pane);

  self->state = CS_TIMELINE_STATE (state);
  self->loader = cs_image_loader_new (self->state, NULL);
  self->gestures = cs_timeline_gestures_new (GTK_WIDGET (self), self->state, &self->layout, TRUE);

  cs_follow (self->state->navigator, "notify::visible", lay_out, self);
  cs_follow (self->state->cuts, "notify::cut", lay_out, self);
  cs_follow (self->state->highlighter, "notify::highlight", lay_out, self);
  cs_follow (self->state->cursor, "notify::moment", gtk_widget_queue_draw, self);
  cs_follow (self->state, "notify::selection", gtk_widget_queue_draw, self);
  cs_follow (self->state->navigator, "stopped-moving", describe, self);
  cs_follow (self->state->cuts, "notify::cut", describe, self);
  cs_follow (self->state->cursor, "notify::moment", describe, self);
  cs_follow (self->state->cursor, "notify::moment", pop_up_menu, self);
  cs_canvas_follow_colors (self->state, G_CALLBACK (lay_out), self);
  cs_follow (self->loader, "changed", redraw, self);
  cs_follow (self->loader, "changed", tell_pointed, self);
  cs_follow (self->gestures, "pointed", tell_pointed, self);
  cs_follow (self->gestures, "clicked", clicked_cb, self);
  describe (self);
}

static void
cs_timeline_view_class_init (CsTimelineViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_timeline_view_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_timeline_view_dispose;
  widget_class->size_allocate = cs_timeline_view_size_allocate;
  widget_class->snapshot = cs_timeline_view_snapshot;

  cs_class_add_signal (klass, "pointed", G_TYPE_STRING);

  gtk_widget_class_set_css_name (widget_class, "timelineview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  add_keys (widget_class);
}

static void
cs_timeline_view_init (CsTimelineView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  cs_follow (click, "pressed", right_clicked_cb, self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self), LEAST_WIDTH, LEAST_HEIGHT);
  gtk_widget_add_css_class (GTK_WIDGET (self), "scaled-text");
  g_signal_connect (self, "map", G_CALLBACK (lay_out), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (lay_out), NULL);
}

CsJob *
cs_timeline_view_get_job (const CsTimelineView *self)
{
  return cs_image_loader_get_job (self->loader);
}
